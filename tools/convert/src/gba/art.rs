//! Every object in its own colours, at each size that a level needs.

use crate::cast::{Cast, stack_in};
use crate::color::{Rgb, Shade, cheapest};
use crate::pages::Stationery;
use crate::picture::Picture;
use crate::shot::{Painter, View};
use bytecell_formats::Word;
use bytecell_formats::gba::{
    FIRST_INK, Fit, LETTER, MAX_SIDE, Piece, SCALES, SCREEN, Span, TileSet,
};
use std::collections::{BTreeMap, HashMap};

/// The most pixels along the side of a cell.
const MAX_SIZE: usize = 40;
/// The side of PuzzleScript's sprites.
const SPRITE: usize = 5;

#[derive(Debug)]
pub struct Art {
    pub palette: Palette,
    pub pieces: Vec<Piece>,
    /// The largest first, each with its pixels.
    pub sets: Vec<(TileSet, Vec<u8>)>,
    pub title: Vec<u8>,
    stationery: Stationery,
}

impl Art {
    pub fn new(cast: &Cast) -> Self {
        let visible = || (0..cast.pieces.len()).filter(|&id| cast.pieces[id].picture.is_visible());
        let drawn = visible().map(|id| cast.pieces[id].picture.width()).max();
        let drawn = drawn.unwrap_or(SPRITE).clamp(SPRITE, MAX_SIDE);
        let sets = cast.views.iter().map(|&view| largest_set(drawn, view));
        let sets: BTreeMap<_, _> = sets.map(|set| (set.size(), set)).collect();
        let mut palette = Palette::new(cast);
        let with_pixels = |set: TileSet| {
            let pictures = visible().map(|id| cast.picture(id, set.side.into()));
            (set, pictures.flat_map(|it| palette.pixels(&it)).collect())
        };
        let sets = sets.into_values().rev().map(with_pixels).collect();
        let piece = |id: usize| Piece {
            bits: cast.pieces[id].bits,
            figure: cast.pieces[id].figure,
        };
        let title = palette.pixels(&cast.title);
        let color = |index: u8| palette.colors[usize::from(index)];
        let (width, height) = (cast.title.width(), cast.title.height());
        Self {
            stationery: Stationery {
                background: color(0),
                inks: [0, 1, 2].map(|ink| color(FIRST_INK + ink)),
                font: cast.font.clone(),
                title: Picture::from_fn(width, height, |x, y| Some(color(title[y * width + x]))),
                title_bottom: (height / LETTER) as u8,
            },
            title,
            palette,
            pieces: visible().map(piece).collect(),
            sets,
        }
    }

    fn fit(&self, wanted: [u8; 2]) -> Fit {
        Fit::new(&Vec::from_iter(self.sets.iter().map(|set| set.0)), wanted)
    }
}

/// For art that is `drawn` pixels square, and a view of so many cells. Whole multiples keep
/// pixels square, but in small tiles it matters more to see them.
fn largest_set(drawn: usize, view: [usize; 2]) -> TileSet {
    let most = (SCREEN[0] / view[0]).min(SCREEN[1] / view[1]).min(MAX_SIZE);
    let set = |side: usize, scale| TileSet {
        side: side as u8,
        scale,
        pixels: Span::default(),
    };
    if most < drawn.max(2 * SPRITE) {
        return set(most.max(drawn.min(LETTER)), 1);
    }
    // Of equal sizes the last wins, and has the fewest pixels to draw.
    let sides = (1..=MAX_SIDE / drawn).rev().map(|times| times * drawn);
    let sets = sides.flat_map(|side| SCALES.map(|scale| set(side, scale)));
    let fitting = sets.filter(|set| set.size() <= most);
    fitting.max_by_key(TileSet::size).unwrap_or(set(drawn, 1))
}

impl Painter for Art {
    fn stationery(&self) -> &Stationery {
        &self.stationery
    }

    fn screen(&self) -> [usize; 2] {
        SCREEN
    }

    fn text_step(&self) -> usize {
        1
    }

    fn shown(&self, wanted: [u8; 2]) -> [u8; 2] {
        self.fit(wanted).shown
    }

    fn paint(&self, view: &View) -> Picture {
        let (fit, colors) = (self.fit(view.wanted), &self.palette.colors);
        let (set, pixels) = &self.sets[fit.set];
        let (side, size, [left, top]) = (usize::from(set.side), set.size(), fit.corner);
        let picture = |pixels: &[u8]| {
            let color = |index: u8| (index != 0).then(|| colors[usize::from(index)]);
            Picture::from_fn(side, side, |x, y| color(pixels[y * side + x])).stretched([size; 2])
        };
        let pictures: Vec<_> = pixels.chunks(side * side).map(picture).collect();
        let bits: Vec<_> = self.pieces.iter().map(|piece| piece.bits).collect();
        let mut screen = Picture::filled(SCREEN, colors[0]);
        for (x, y, cell) in view.cells() {
            for id in stack_in(&bits, cell) {
                screen.draw(left + x * size, top + y * size, &pictures[id]);
            }
        }
        let code_column = SCREEN[0] / LETTER - 1 - view.code.len();
        let caption = (1..).zip(&view.name).chain((code_column..).zip(&view.code));
        for (column, letter) in caption.filter(|_| fit.has_caption) {
            let ink = colors[usize::from(FIRST_INK)];
            let letter = Picture::of_glyph(letter, ink, colors[0]);
            screen.draw(column * LETTER, SCREEN[1] - LETTER, &letter);
        }
        screen
    }
}

/// Gives out colours until none is left, and then the nearest.
#[derive(Debug)]
pub struct Palette {
    colors: Vec<Rgb>,
    indices: HashMap<Rgb, u8>,
}

impl Palette {
    const SIZE: usize = 256;

    fn new(cast: &Cast) -> Self {
        let page = [cast.colors.background].into_iter();
        Self {
            colors: page.chain(cast.colors.inks()).map(Self::shown).collect(),
            indices: HashMap::new(),
        }
    }

    /// The screen has five bits for each part.
    fn shown(rgb: Rgb) -> Rgb {
        rgb.map(|part| part & 0xf8 | part >> 5)
    }

    fn index(&mut self, rgb: Rgb) -> u8 {
        let (rgb, colors) = (Self::shown(rgb), &mut self.colors);
        *self.indices.entry(rgb).or_insert_with(|| {
            if colors.len() < Self::SIZE {
                colors.push(rgb);
                return (colors.len() - 1) as u8;
            }
            let distance = |&index: &usize| Shade::of(rgb).distance(Shade::of(colors[index]));
            cheapest(1..colors.len(), distance).unwrap_or(0) as u8
        })
    }

    fn pixels(&mut self, picture: &Picture) -> Vec<u8> {
        let index = |pixel: &Option<Rgb>| pixel.map_or(0, |rgb| self.index(rgb));
        picture.pixels().iter().map(index).collect()
    }

    pub fn words(&self) -> Vec<Word> {
        let word = |rgb: &Rgb| {
            let [red, green, blue] = rgb.map(|part| u16::from(part >> 3));
            Word::new(blue << 10 | green << 5 | red)
        };
        self.colors.iter().map(word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_are_the_largest_that_fit() {
        let sizes =
            |drawn| [3, 5, 8, 11, 17, 32, 99].map(|rows| largest_set(drawn, [9, rows]).size());
        assert_eq!(sizes(5), [25, 25, 20, 10, 9, 5, 5]);
        assert_eq!(sizes(16), [16, 16, 16, 14, 9, 8, 8]);
        assert_eq!(largest_set(5, [8, 5]).size(), 30);
        assert_eq!(largest_set(5, [16, 16]).side, 5);
    }
}
