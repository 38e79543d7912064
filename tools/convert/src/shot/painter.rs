//! What stands in for a machine's driver.

use crate::color::Rgb;
use crate::pages::Stationery;
use crate::picture::Picture;
use crate::text::Glyph;
use std::fmt::Debug;

/// The pixels of both Commodores' screens.
pub const SCREEN: [usize; 2] = [320, 200];

/// What a level's screen holds.
#[derive(Default)]
pub struct View {
    pub wanted: [u8; 2],
    pub shown: [u8; 2],
    /// The planes of each cell, row by row.
    pub cells: Vec<Vec<u8>>,
    pub(crate) name: Vec<Glyph>,
    pub(crate) code: Vec<Glyph>,
}

impl View {
    /// Each cell with its column and row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &[u8])> {
        let width = usize::from(self.shown[0]);
        let cells = self.cells.iter().enumerate();
        cells.map(move |(at, cell)| (at % width, at / width, &cell[..]))
    }

    /// Writes the level's name and code on the bottom row, some lines `lower`.
    pub fn caption(&self, screen: &mut Picture, ink: Rgb, paper: Rgb, lower: usize) {
        let code_column = SCREEN[0] / 8 - 1 - self.code.len();
        for (first, text) in [(1, &self.name), (code_column, &self.code)] {
            for (column, letter) in (first..).zip(text) {
                let letter = Picture::of_glyph(letter, ink, paper);
                screen.draw(8 * column, SCREEN[1] - 8 + lower, &letter);
            }
        }
    }
}

/// Draws as one machine's driver does.
pub trait Painter: Debug + Send + Sync {
    fn stationery(&self) -> &Stationery;

    /// Its pixels across and down.
    fn screen(&self) -> [usize; 2] {
        SCREEN
    }

    /// Text is centred to a multiple of so many pixels.
    fn text_step(&self) -> usize {
        8
    }

    /// How many cells show of those that are wanted.
    fn shown(&self, wanted: [u8; 2]) -> [u8; 2];

    fn paint(&self, view: &View) -> Picture;
}
