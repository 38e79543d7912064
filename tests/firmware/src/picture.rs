//! What a display shows.

use bytecell::{Cartridge, Game, Rules, Storage};
use std::fs::File;

/// Pixels row by row, as red, green and blue.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    /// Pixels across.
    pub width: usize,
    /// All of them.
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// A black one.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            pixels: vec![[0; 3]; width * height],
        }
    }

    /// A board with one pixel for each of a sprite's, drawn with no help from the handheld layer.
    pub fn of_board<S: Storage, R: Rules>(game: &Game<S, R>, cartridge: Cartridge) -> Self {
        let board = game.board();
        let mut picture = Self::new(
            5 * usize::from(board.width()),
            5 * usize::from(board.height()),
        );
        for (index, pixel) in picture.pixels.iter_mut().enumerate() {
            let (x, y) = (index % picture.width, index / picture.width);
            let cell = board
                .cell((x / 5) as u8, (y / 5) as u8)
                .expect("it is on the board");
            let there = (0..)
                .zip(cartridge.objects())
                .filter(|(_, object)| object.is_in(board, cell));
            let colours = there.filter_map(|(number, _)| {
                cartridge
                    .sprite(number)?
                    .pixel((x % 5) as u8, (y % 5) as u8)
            });
            *pixel = colours.last().unwrap_or(cartridge.view().background);
        }
        picture
    }

    /// Whether `level` is in the middle, as large as fits, to the precision of 16-bit colour.
    pub fn shows(&self, level: &Self) -> bool {
        let size = |picture: &Self| (picture.width, picture.pixels.len() / picture.width);
        let ((width, height), (across, down)) = (size(self), size(level));
        let scale = (width / across).min(height / down);
        let (left, top) = ((width - across * scale) / 2, (height - down * scale) / 2);
        (0..down * scale).all(|y| {
            (0..across * scale).all(|x| {
                let shown = self.pixels[(top + y) * width + left + x];
                let wanted = level.pixels[y / scale * across + x / scale];
                shown
                    .iter()
                    .zip(wanted)
                    .all(|(shown, wanted)| shown.abs_diff(wanted) <= 8)
            })
        })
    }

    /// Writes it to a [screen file](crate::screen_file).
    pub fn save(&self, name: &str) {
        let file = File::create(crate::screen_file(name)).expect("target is writable");
        let mut png = png::Encoder::new(
            file,
            self.width as u32,
            (self.pixels.len() / self.width) as u32,
        );
        png.set_color(png::ColorType::Rgb);
        let written = png
            .write_header()
            .and_then(|mut png| png.write_image_data(self.pixels.as_flattened()));
        written.expect("target is writable");
    }
}
