//! Isometric levels in full-colour characters, two to a tile.

use crate::video::{COLUMNS, ROWS, STRIP};
use crate::{Mega65, dma};
use bytecell::iso::{Screen, Tile};
use bytecell::shell::{Display, Pair};
use bytecell_commodore::{Register, show_io};
use bytecell_formats::mega65::BACKGROUND;

/// Where the cubes' colours go in the palette. Converted art fills it from the start.
const FIRST_COLOUR: u8 = 0xe0;

unsafe extern "C" {
    #[link_name = "__palette"]
    safe static PALETTE_RAM: [[Register; 256]; 3];
}

/// Shows tiles for [`Isometric`](bytecell::iso::Isometric), in their true colours.
/// The cubes' background becomes that of the pages too.
#[derive(Debug, Default)]
pub struct Bitmap;

impl Bitmap {
    /// One that has shown nothing yet.
    pub const fn new() -> Self {
        Self
    }
}

/// The palette's index for one of the cubes' colours.
fn entry(colour: u8) -> u8 {
    match colour {
        0 => BACKGROUND,
        _ => FIRST_COLOUR | colour,
    }
}

impl Screen<Mega65> for Bitmap {
    #[inline(never)]
    fn begin(&mut self, machine: &mut Mega65, _: Pair, palette: &'static [u32]) -> Pair {
        machine.begin_page();
        show_io(true);
        for (colour, rgb) in (0..16).zip(palette) {
            let [blue, green, red, _] = rgb.to_le_bytes();
            for (levels, level) in PALETTE_RAM.iter().zip([red, green, blue]) {
                levels[usize::from(entry(colour))].set(level.rotate_left(4));
            }
        }
        show_io(false);
        // The last row is the caption's.
        Pair {
            x: COLUMNS / 2,
            y: ROWS - 1,
        }
    }

    #[inline(never)]
    fn draw(&mut self, _: &mut Mega65, tile: Tile) {
        let (upper, lower) = (entry(tile.upper), entry(tile.lower));
        let mut offset = u16::from(tile.at.x) * 2 * STRIP + u16::from(tile.at.y) * 64;
        for left in [0, 8] {
            let mut pixels = [0; 64];
            for (at, pixel) in (0u8..).zip(&mut pixels) {
                let is_upper = at / 8 < Tile::edge(tile.at, 8, left + at % 8);
                *pixel = if is_upper { upper } else { lower };
            }
            dma::write(&pixels, dma::pixel(offset));
            offset += STRIP;
        }
    }
}
