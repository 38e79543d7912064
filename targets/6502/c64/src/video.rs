//! The VIC-II's text screen and its two character sets.

use bytecell_commodore::{Register, VIC, show_io};
use core::ptr::{copy_nonoverlapping, write_bytes};

pub const COLUMNS: u8 = 40;
pub const ROWS: u8 = 25;
const CELLS: usize = COLUMNS as usize * ROWS as usize;
const SET_BYTES: usize = 0x800;

const CONTROL: usize = 0x11;
const RASTER: usize = 0x12;
const MODE: usize = 0x16;
const POINTERS: usize = 0x18;
const BORDER: usize = 0x20;
const PAPER: usize = 0x21;

unsafe extern "C" {
    #[link_name = "__cia2"]
    safe static CIA2: [Register; 3];
    #[link_name = "__screen"]
    pub safe static SCREEN: [Register; 0x400];
    #[link_name = "__colors"]
    safe static COLORS: [Register; 0x400];
    #[link_name = "__sprites"]
    pub safe static SPRITES: [Register; 0x1000];
    #[link_name = "__text_characters"]
    safe static TEXT_SET: [Register; SET_BYTES];
    #[link_name = "__large_characters"]
    safe static LARGE_SET: [Register; SET_BYTES];
}

/// A character set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    /// The font and the 8x8 tiles.
    Text,
    /// The 16x16 tiles.
    Large,
}

impl Set {
    /// The eight bytes of a character, which are there only [`under_io`].
    #[inline(never)]
    pub fn glyph(self, character: u8) -> *mut u8 {
        let set = if self == Self::Text {
            &TEXT_SET
        } else {
            &LARGE_SET
        };
        bytes(set).wrapping_add(8 * usize::from(character))
    }
}

fn bytes(registers: &[Register]) -> *mut u8 {
    registers.as_ptr().cast_mut().cast()
}

/// Does some work with RAM in the place of the I/O area. Its accesses must be
/// volatile, or the compiler may move them out.
#[inline(always)]
pub fn under_io(work: impl FnOnce()) {
    show_io(false);
    work();
    show_io(true);
}

/// Copies a glyph, turning over the bits of `flip` in each row.
///
/// # Safety
/// Both must be glyphs.
#[inline(never)]
pub unsafe fn copy_glyph(from: *const u8, to: *mut u8, flip: u8) {
    // SAFETY: a glyph has eight rows.
    under_io(|| unsafe {
        for row in 0..8u8 {
            to.add(row.into())
                .write_volatile(from.add(row.into()).read_volatile() ^ flip);
        }
    });
}

/// Trades two glyphs.
///
/// # Safety
/// Both must be glyphs.
#[inline(never)]
pub unsafe fn swap_glyphs(one: *mut u8, other: *mut u8) {
    // SAFETY: a glyph has eight rows.
    under_io(|| unsafe {
        for row in 0..8u8 {
            let (one, other) = (one.add(row.into()), other.add(row.into()));
            let bits = one.read_volatile();
            one.write_volatile(other.read_volatile());
            other.write_volatile(bits);
        }
    });
}

pub fn load(characters: &[u8], sprites: &[u8]) {
    under_io(|| {
        for (place, &byte) in TEXT_SET.iter().chain(&LARGE_SET).zip(characters) {
            place.set(byte);
        }
    });
    // SAFETY: no more is copied than the sprites have room for.
    unsafe {
        copy_nonoverlapping(
            sprites.as_ptr(),
            bytes(&SPRITES),
            sprites.len().min(SPRITES.len()),
        )
    }
}

pub fn start() {
    hide();
    CIA2[2].set(CIA2[2].get() | 3);
    CIA2[0].set(CIA2[0].get() & !3 | !(SCREEN.as_ptr().addr() >> 14) as u8 & 3);
    VIC[MODE].set(0xc8);
}

/// A PAL frame has 312 lines, and an NTSC frame at most 263.
pub fn is_ntsc() -> bool {
    let is_past_255 = || VIC[CONTROL].get() & 0x80 != 0;
    while is_past_255() {}
    while !is_past_255() {}
    while is_past_255() {
        if (16..0xff).contains(&VIC[RASTER].get()) {
            return false;
        }
    }
    true
}

/// Waits until the beam is below the picture, or well above a row of characters.
pub fn wait_until_above(row: u8) {
    // Five more than the raster's low byte counts from where the picture ends. It
    // is at most 60 until the next begins, and 56 + 8 * row at a row.
    let limit = (row << 3).wrapping_add(24).max(60);
    while VIC[RASTER].get().wrapping_add(5) > limit {}
}

/// Hides the screen until [`show`].
pub fn hide() {
    VIC[CONTROL].set(0x0b);
}

pub fn show() {
    VIC[CONTROL].set(0x1b);
}

/// Hides the screen until [`show`], and fills it with one character.
#[inline(never)]
pub fn begin(set: Set, paper: u8, border: u8, character: u8) {
    hide();
    let offset = |address: *const u8, shift: u8| (address.addr() >> shift) as u8;
    VIC[POINTERS].set(offset(bytes(&SCREEN), 6) & 0xf0 | offset(set.glyph(0), 10) & 0x0e);
    VIC[BORDER].set(border);
    VIC[PAPER].set(paper);
    // SAFETY: both have room for every cell.
    unsafe {
        write_bytes(bytes(&SCREEN), character, CELLS);
        write_bytes(bytes(&COLORS), border, CELLS);
    }
}

/// A place on the screen.
#[derive(Clone, Copy)]
pub struct Place(usize);

impl Place {
    #[inline(never)]
    pub fn new(column: u8, row: u8) -> Self {
        let five_rows = usize::from(row.wrapping_add(row << 2));
        Self((five_rows << 3) + usize::from(column))
    }

    pub fn plus(self, cells: i8) -> Self {
        Self(self.0.wrapping_add_signed(cells.into()))
    }

    pub fn character(self) -> u8 {
        SCREEN[self.0 % SCREEN.len()].get()
    }

    #[inline(never)]
    pub fn put(self, character: u8, ink: u8) {
        SCREEN[self.0 % SCREEN.len()].set(character);
        COLORS[self.0 % COLORS.len()].set(ink);
    }

    /// Puts four characters in a square.
    #[inline(never)]
    pub fn put_square(self, characters: &[u8; 4], inks: &[u8; 4]) {
        static STEPS: [u8; 4] = [0, 1, COLUMNS, COLUMNS + 1];
        if self.0 < CELLS - usize::from(STEPS[3]) {
            let [screen, colors] =
                [&SCREEN, &COLORS].map(|plane| bytes(plane).wrapping_add(self.0));
            for corner in 0..4u8 {
                let (corner, step) = (usize::from(corner), STEPS[usize::from(corner)]);
                // SAFETY: the whole square is on the screen.
                unsafe {
                    screen.add(step.into()).write_volatile(characters[corner]);
                    colors.add(step.into()).write_volatile(inks[corner]);
                }
            }
        }
    }
}
