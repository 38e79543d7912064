//! Sets the VIC-IV to 320x200 in full-colour characters that all differ.
//!
//! They are numbered down each column, so a column of pixels is every eighth byte.

use crate::dma;
use bytecell_commodore::{Register, VIC};
use bytecell_formats::mega65::{BACKGROUND, PALETTE};

pub const COLUMNS: u8 = 40;
pub const ROWS: u8 = 25;
/// The bytes of one column of characters.
pub const STRIP: u16 = 64 * ROWS as u16;

const SCREEN_ADDRESS: u8 = 0x60;
const STANDARD: usize = 0x6f;

/// The registers that are changed, in order, with their values.
const SETTINGS: [(u8, u8); 19] = [
    (0x30, 0x04), // the palette is all RAM
    (0x15, 0x00), // no sprites
    (0x11, 0x1b),
    (0x16, 0xc8),
    (0x31, 0x40), // 320x200
    (0x5d, 0x40), // from here on, old registers do not rewrite the new
    (0x54, 0x47), // 16-bit numbers of full-colour characters
    (0x58, 2 * COLUMNS),
    (0x59, 0),
    (0x5e, COLUMNS),
    (0x64, 0), // colour RAM from its start
    (0x65, 0),
    (0x70, 0xaa), // a palette that BASIC does not use
    (0x20, BACKGROUND),
    (0x21, BACKGROUND),
    (SCREEN_ADDRESS, 0),
    (SCREEN_ADDRESS + 1, 0),
    (SCREEN_ADDRESS + 2, 0),
    (SCREEN_ADDRESS + 3, 0),
];

unsafe extern "C" {
    #[link_name = "__palette"]
    safe static PALETTE_RAM: [[Register; 256]; 3];
}

fn register(number: u8) -> &'static Register {
    &VIC[usize::from(number) % VIC.len()]
}

/// What the registers held before. A reset does not restore them all.
#[derive(Debug)]
pub struct Video([u8; SETTINGS.len()]);

impl Video {
    pub const fn new() -> Self {
        Self([0; _])
    }

    #[inline(never)]
    pub fn start(&mut self) {
        for (saved, &(number, _)) in self.0.iter_mut().zip(&SETTINGS) {
            *saved = register(number).get();
        }
        clear();
        dma::fill(
            0,
            dma::COLOR_RAM,
            2 * usize::from(COLUMNS) * usize::from(ROWS),
        );
        let first = u16::from(dma::pixel(0).bank) << 10;
        for row in 0..u16::from(ROWS) {
            let mut numbers = [[0; 2]; COLUMNS as usize];
            for (column, number) in (0..).zip(&mut numbers) {
                *number = (first + row + column * u16::from(ROWS)).to_le_bytes();
            }
            dma::write(
                numbers.as_flattened(),
                dma::screen(row * 2 * u16::from(COLUMNS)),
            );
        }
        for &(number, value) in &SETTINGS {
            // The rest of this one is the width of the side border.
            let kept = if number == 0x5d {
                register(number).get() & 0x3f
            } else {
                0
            };
            register(number).set(value | kept);
        }
        let screen = dma::screen(0);
        register(SCREEN_ADDRESS).set(screen.offset as u8);
        register(SCREEN_ADDRESS + 1).set((screen.offset >> 8) as u8);
        register(SCREEN_ADDRESS + 2).set(screen.bank);
        for (offset, entry) in (PALETTE..).zip(PALETTE_RAM.as_flattened()) {
            let mut level = [0];
            dma::read(dma::asset(offset), &mut level, dma::Zeros::Copy);
            entry.set(level[0]);
        }
    }

    #[inline(never)]
    pub fn restore(&self) {
        for (&saved, &(number, _)) in self.0.iter().zip(&SETTINGS).rev() {
            // $D030 could put a ROM over this code; the reset sets it anyway.
            register(number).set(if number == 0x30 { 0 } else { saved });
        }
    }
}

pub fn clear() {
    dma::fill(
        BACKGROUND,
        dma::pixel(0),
        usize::from(STRIP) * usize::from(COLUMNS),
    );
}

pub fn is_ntsc() -> bool {
    VIC[STANDARD].get() & 0x80 != 0
}
