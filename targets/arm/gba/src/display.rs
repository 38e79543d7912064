//! Pages and levels, on the canvas and then on the screen.

use crate::canvas::{Canvas, HEIGHT, Pixels, WIDTH};
use crate::map::records;
use crate::tiles::{Cache, Tiles};
use crate::video::{self, COLUMNS, Frame};
use bytecell::Direction;
use bytecell::shell::{Ink, Pair};
use bytecell_formats::gba::{Contents, FIRST_INK, Fit, LETTER, TileSet};
use heapless::Vec;

/// As many as the shell moves at once.
const MAX_GLIDES: usize = 32;
/// A move shows in three frames, each a quarter of a cell further.
const QUARTERS: isize = 4;

/// A figure on its way to a cell.
struct Glide {
    to: [usize; 2],
    towards: [isize; 2],
    pixels: &'static [u8],
}

pub struct Screen {
    contents: &'static Contents,
    canvas: Canvas,
    tiles: Tiles,
    fit: Fit,
    /// It is shown with the canvas that it belongs to.
    next_frame: Option<Frame>,
    glides: Vec<Glide, MAX_GLIDES>,
    quarters_gone: isize,
}

impl Screen {
    pub fn new(
        contents: &'static Contents,
        canvas: &'static mut Pixels,
        tiles: &'static mut Cache,
    ) -> Self {
        video::start(records(contents.palette), records(contents.font));
        Self {
            contents,
            canvas: Canvas::new(canvas),
            tiles: Tiles::new(records(contents.pieces), tiles),
            fit: Fit::default(),
            next_frame: None,
            glides: Vec::new(),
            quarters_gone: 0,
        }
    }

    /// Shows what has been drawn. Call it just after a frame.
    pub fn show(&mut self) {
        if let Some(frame) = self.next_frame.take() {
            frame.show();
        }
        let (first, rows) = self.canvas.take_changed();
        video::copy(first, rows);
        self.quarters_gone = (self.quarters_gone + 1).min(QUARTERS);
        let (side, size) = (self.tiles.side, self.size());
        let lag = side as isize * (QUARTERS - self.quarters_gone) / QUARTERS;
        for glide in &self.glides {
            let [x, y] = [0, 1].map(|axis| glide.to[axis] as isize - glide.towards[axis] * lag);
            video::overlay([x, y], side, glide.pixels, size);
            // The next copy wipes it out.
            self.canvas
                .rows(y.max(0) as usize..(y + side as isize) as usize);
        }
    }

    pub fn begin_page(&mut self) {
        self.glides.clear();
        self.canvas.clear(0..HEIGHT);
        self.next_frame = Some(Frame::PAGE);
    }

    pub fn title_picture(&mut self) -> u8 {
        let (picture, _) = records::<u8>(self.contents.title).as_chunks::<WIDTH>();
        for (row, line) in self.canvas.rows(0..HEIGHT).iter_mut().zip(picture) {
            *row = *line;
        }
        (picture.len() / LETTER) as u8
    }

    pub fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let top = usize::from(row) * LETTER;
        let left = WIDTH.saturating_sub(text.len() * LETTER) / 2;
        let font = records::<[u8; LETTER]>(self.contents.font);
        self.canvas.clear(top..top + LETTER);
        for (x, letter) in (left..).step_by(LETTER).zip(text) {
            let glyph = font.get(usize::from(letter.wrapping_sub(b' ')));
            self.canvas
                .letter([x, top], glyph.unwrap_or(&[0; _]), FIRST_INK + ink as u8);
        }
    }

    pub fn begin_level(&mut self, wanted: Pair) -> Pair {
        self.begin_page();
        let sets = records::<TileSet>(self.contents.tile_sets);
        self.fit = Fit::new(sets, [wanted.x, wanted.y]);
        let set = sets.get(self.fit.set).copied().unwrap_or_default();
        self.tiles.resize(set.side.into(), records(set.pixels));
        self.next_frame = Some(Frame {
            scale: set.scale,
            corner: self.fit.corner,
            ..Frame::PAGE
        });
        let [x, y] = self.fit.shown;
        Pair { x, y }
    }

    pub fn caption(&mut self, name: &[u8], code: &[u8]) {
        if let Some(frame) = self.next_frame.as_mut().filter(|_| self.fit.has_caption) {
            for (first, text) in [(1, name), (COLUMNS - 1 - code.len(), code)] {
                for (place, &letter) in frame.caption.iter_mut().skip(first).zip(text) {
                    *place = letter;
                }
            }
        }
    }

    pub fn scroll(&mut self, towards: Direction) {
        let distance = step(towards).map(|cells| -cells * self.tiles.side as isize);
        self.canvas.slide(self.size(), distance);
    }

    pub fn figure(&mut self, cell: &[u8]) -> u8 {
        self.tiles.find(cell).figure
    }

    /// The shell draws again only once the figures have arrived.
    pub fn draw(&mut self, at: Pair, cell: &[u8]) {
        self.glides.clear();
        let (corner, side) = (self.corner(at), self.tiles.side);
        self.canvas.put(corner, side, &self.tiles.find(cell).pixels);
    }

    pub fn draw_ground(&mut self, at: Pair, cell: &[u8]) {
        let (figure, mut ground) = (self.tiles.find(cell).figure_piece, [0; _]);
        self.tiles.lay(cell, Some(figure), &mut ground);
        self.canvas.put(self.corner(at), self.tiles.side, &ground);
    }

    pub fn draw_arriving(&mut self, at: Pair, cell: &[u8], towards: Direction) {
        let figure = self.tiles.find(cell).figure_piece;
        self.quarters_gone = 0;
        let _ = self.glides.push(Glide {
            to: self.corner(at),
            towards: step(towards),
            pixels: self.tiles.piece(figure),
        });
    }

    fn corner(&self, at: Pair) -> [usize; 2] {
        [at.x, at.y].map(|cells| usize::from(cells) * self.tiles.side)
    }

    /// The level's pixels on the canvas.
    fn size(&self) -> [usize; 2] {
        let [x, y] = self.fit.shown;
        self.corner(Pair { x, y })
    }
}

fn step(towards: Direction) -> [isize; 2] {
    match towards {
        Direction::Up => [0, -1],
        Direction::Down => [0, 1],
        Direction::Left => [-1, 0],
        Direction::Right => [1, 0],
    }
}
