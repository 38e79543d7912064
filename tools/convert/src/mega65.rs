//! Art for the MEGA65: every object in its own colours.

use crate::blob::Blob;
use crate::cast::{Bits, Cast, stack_in};
use crate::color::{Rgb, Shade, cheapest};
use crate::pages::Stationery;
use crate::picture::Picture;
use crate::shot::{self, SCREEN, Studio, View};
use crate::skin::Outfit;
use crate::sound::Score;
use crate::{codes, dress};
use bytecell::Cartridge;
use bytecell_compiler::Compiled;
use bytecell_formats::mega65::{self as format, BACKGROUND, FONT, Fit, MAX_SIDE, PALETTE, PIXELS};
use bytecell_formats::{TITLE_ROWS, Word};
use bytecell_puzzlescript::model::Game;
use std::sync::Arc;

/// How a game looks and sounds on the MEGA65, without fitting it into memory. `name` stands in
/// for a missing title.
pub fn rehearse(game: &Game, compiled: &Compiled, skin: &Outfit, name: &str) -> (Studio, Score) {
    let (compiled, title) = dress::titled(game, compiled, skin, name);
    let bytes = compiled.cartridge();
    let cartridge = Cartridge::trusted(&bytes);
    let cast = dress::cast(game, skin, cartridge, compiled.objects(), &title);
    let score = Score::for_sid(&dress::effects(skin, cartridge), &skin.tune);
    let studio = Studio {
        cartridge: bytes,
        codes: codes::assign(game, &skin.codes).concat(),
        words: dress::words(game, skin, "ESC"),
        painter: Arc::new(Art::new(&cast).painter),
        front: skin.front(),
    };
    (studio, score)
}

/// A game's art as the MEGA65's driver reads it.
pub struct Art {
    /// The records of `bytecell_formats::mega65`.
    pub records: Vec<u8>,
    /// The font, the palette and all pixels.
    pub far: Vec<u8>,
    /// Draws levels as the driver does.
    pub painter: Mega65Painter,
}

impl Art {
    /// Converts every visible piece.
    pub fn new(cast: &Cast) -> Self {
        let visible = || {
            cast.pieces
                .iter()
                .filter(|piece| piece.picture.is_visible())
        };
        let side = visible()
            .map(|piece| piece.picture.width())
            .max()
            .unwrap_or(1);
        let side = side.min(MAX_SIDE.into());
        let mut palette = Palette::new(cast);
        let mut far = Blob {
            bytes: vec![0; PIXELS.into()],
        };
        let mut records = Blob::after::<format::Art>();
        let mut pictures = Vec::new();
        for piece in visible() {
            let picture = piece.picture.stretched([side; 2]);
            let pixels = palette.pixels(&picture, side * side, |at| (at / side, at % side));
            pictures.push(Picture::from_fn(side, side, |x, y| {
                let index = pixels[x * side + y];
                (index != 0).then(|| palette.0[usize::from(index)])
            }));
            let pixels = far.push(&pixels);
            records.push(&[format::Piece {
                bits: piece.bits,
                figure: piece.figure,
                pixels,
            }]);
        }

        let title = cast.title.padded_to_characters();
        let strip = 8 * title.height();
        let place = |at: usize| (at / strip * 8 + at % 8, at % strip / 8);
        let pixels = palette.pixels(&title, title.pixels().len(), place);
        let (columns, rows) = (title.width() as u16 / 8, title.height() / 8);
        let header = format::Art {
            side: side as u8,
            pieces: Word::new(visible().count() as u16),
            title_column: (40 - columns as u8) / 2,
            title_size: [columns as u8, rows as u8],
            title_pixels: far.push(&pixels),
        };
        records.put(0, &[header]);
        far.put(FONT.into(), cast.font.glyphs());
        for channel in 0..3 {
            let levels: Vec<u8> = palette
                .0
                .iter()
                .map(|rgb| rgb[channel].rotate_left(4))
                .collect();
            far.put(usize::from(PALETTE) + 256 * channel, &levels);
        }
        let stationery = stationery(cast, &palette, &header, &pixels);
        Self {
            records: records.bytes,
            far: far.bytes,
            painter: Mega65Painter {
                side: side as u8,
                bits: visible().map(|piece| piece.bits).collect(),
                pictures,
                stationery,
            },
        }
    }
}

/// `pixels` are the title's, in strips eight wide.
fn stationery(cast: &Cast, palette: &Palette, header: &format::Art, pixels: &[u8]) -> Stationery {
    let color = |index: u8| palette.0[usize::from(index)];
    let [width, height] = header.title_size.map(|side| 8 * usize::from(side));
    let picture = Picture::from_fn(width, height, |x, y| {
        Some(color(pixels[x / 8 * 8 * height + 8 * y + x % 8]))
    });
    let rows = header.title_size[1];
    let top = (TITLE_ROWS + 2 - rows) / 2;
    let mut title = Picture::clear(SCREEN);
    let [left, above] = [header.title_column, top].map(|it| 8 * usize::from(it));
    title.draw(left, above, &picture);
    Stationery {
        background: color(BACKGROUND),
        inks: [1, 2, 3].map(|ink| color(BACKGROUND + ink)),
        font: cast.font.clone(),
        title,
        title_bottom: if rows == 0 { 0 } else { top + rows + 1 },
    }
}

/// Draws a level on the host as the MEGA65's driver would.
#[derive(Debug)]
pub struct Mega65Painter {
    side: u8,
    bits: Vec<Bits>,
    pictures: Vec<Picture>,
    stationery: Stationery,
}

impl shot::Painter for Mega65Painter {
    fn stationery(&self) -> &Stationery {
        &self.stationery
    }

    fn shown(&self, wanted: [u8; 2]) -> [u8; 2] {
        Fit::new(self.side, wanted).shown
    }

    fn paint(&self, view: &View) -> Picture {
        let (background, ink) = (self.stationery.background, self.stationery.inks[0]);
        let fit = Fit::new(self.side, view.wanted);
        let (size, [left, top]) = (usize::from(fit.size), fit.corner.map(usize::from));
        let pictures: Vec<_> = self
            .pictures
            .iter()
            .map(|it| it.stretched([size; 2]))
            .collect();
        let mut screen = Picture::filled(SCREEN, background);
        for (x, y, cell) in view.cells() {
            for id in stack_in(&self.bits, cell) {
                screen.draw(left + x * size, top + y * size, &pictures[id]);
            }
        }
        view.caption(&mut screen, ink, background, 0);
        screen
    }
}

/// Gives out colours until none is left, and then the nearest.
struct Palette(Vec<Rgb>);

impl Palette {
    /// The VIC-IV takes the last index for each character's own colour.
    const SIZE: usize = 255;

    fn new(cast: &Cast) -> Self {
        let page = [cast.colors.background; 2].into_iter();
        Self(page.chain(cast.colors.inks()).map(Self::shown).collect())
    }

    /// The lowest bit of red is no part of the colour.
    fn shown([red, green, blue]: Rgb) -> Rgb {
        [red & !1, green, blue]
    }

    fn index(&mut self, rgb: Rgb) -> u8 {
        let rgb = Self::shown(rgb);
        if !self.0.contains(&rgb) && self.0.len() < Self::SIZE {
            self.0.push(rgb);
        }
        let exact = (1..self.0.len()).find(|&index| self.0[index] == rgb);
        let distance = |&index: &usize| Shade::of(rgb).distance(Shade::of(self.0[index]));
        exact
            .or_else(|| cheapest(1..self.0.len(), distance))
            .unwrap_or(0) as u8
    }

    fn pixels(
        &mut self,
        picture: &Picture,
        count: usize,
        place: impl Fn(usize) -> (usize, usize),
    ) -> Vec<u8> {
        (0..count)
            .map(place)
            .map(|(x, y)| picture.at(x, y).map_or(0, |rgb| self.index(rgb)))
            .collect()
    }
}
