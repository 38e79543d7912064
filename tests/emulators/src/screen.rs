//! A picture of the screen, and the text that can be read in it.

use anyhow::Result;
use bytecell_convert::text::{Glyph, font};
use std::path::Path;

const WIDTH: usize = 320;
const HEIGHT: usize = 200;

/// The 320x200 pixels inside the border.
#[derive(Clone, PartialEq, Eq)]
pub struct Screen(Vec<[u8; 3]>);

impl Screen {
    pub(crate) fn from_fn(pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        Self(
            (0..WIDTH * HEIGHT)
                .map(|at| pixel(at % WIDTH, at / WIDTH))
                .collect(),
        )
    }

    /// Red, green and blue.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.0[y * WIDTH + x]
    }

    /// The left, top, right and bottom pixels of all that differs from another screen.
    pub fn difference(&self, other: &Self) -> Option<[usize; 4]> {
        let changed = (0..self.0.len()).filter(|&at| self.0[at] != other.0[at]);
        let boxes = changed.map(|at| [at % WIDTH, at / WIDTH, at % WIDTH, at / WIDTH]);
        boxes.reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })
    }

    /// The rows of characters, trimmed. What is no letter of the font reads as a space.
    pub fn text(&self) -> String {
        let font = font();
        let row = |row| {
            (0..WIDTH / 8)
                .map(|column| self.character(&font, column, row))
                .collect::<String>()
        };
        (0..HEIGHT / 8)
            .map(|it| row(it).trim().to_owned() + "\n")
            .collect()
    }

    /// The words of the bottom row.
    pub fn caption(&self) -> String {
        self.text()
            .lines()
            .last()
            .unwrap_or("")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn character(&self, font: &[Glyph], column: usize, row: usize) -> char {
        let pixel = |x, y: usize| self.pixel(8 * column + x, (8 * row + y).min(HEIGHT - 1));
        // No letter reaches the last column.
        let line = |y| {
            (0..8).fold(0, |bits, x| {
                bits << 1 | u8::from(pixel(x, y) != pixel(7, 0))
            })
        };
        let lines: [u8; 8] = std::array::from_fn(line);
        // In a bitmap the caption is a line lower.
        let is_lower =
            |letter: &Glyph| row == HEIGHT / 8 - 1 && lines[0] == 0 && letter[..7] == lines[1..];
        let found = font
            .iter()
            .position(|letter| *letter == lines)
            .or_else(|| font.iter().position(is_lower));
        found.map_or(' ', |index| char::from(b' ' + index as u8))
    }

    /// Writes a PNG file at twice the size.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut encoder = png::Encoder::new(
            std::fs::File::create(path)?,
            2 * WIDTH as u32,
            2 * HEIGHT as u32,
        );
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        let pixels = (0..4 * WIDTH * HEIGHT)
            .flat_map(|at| self.pixel(at % (2 * WIDTH) / 2, at / (4 * WIDTH)));
        Ok(encoder
            .write_header()?
            .write_image_data(&pixels.collect::<Vec<_>>())?)
    }
}

impl std::fmt::Debug for Screen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text())
    }
}
