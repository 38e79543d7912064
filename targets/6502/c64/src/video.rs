//! The VIC-II's screen, its character sets and its bitmap.

use bytecell_commodore::{Register, VIC, show_io};
use bytecell_formats::Word;
use bytecell_formats::c64::{BITMAP, MULTICOLOR, Style};
use core::ptr::{copy_nonoverlapping, write_bytes};

pub const COLUMNS: u8 = 40;
pub const ROWS: u8 = 25;
const CELLS: usize = COLUMNS as usize * ROWS as usize;
const SET_BYTES: usize = 0x800;

/// In [`CONTROL`].
const SHOWN: u8 = 0x10;
const FIRST_LINE: u8 = 51;
const FIRST_BLANK_LINE: u8 = 251;
/// Where the interrupt comes if `caption.s` has work to do.
const BEFORE_CAPTION: u8 = 241;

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
    /// The slot that each cell shows, at the place of its top left character.
    #[link_name = "__shadow"]
    pub safe static SHADOW: [Register; 0x400];
    /// The sets of tiles after the first, and then the heroes' sprites.
    #[link_name = "__sprites"]
    pub safe static SPRITES: [Register; 0x1780];
    #[link_name = "__tile_bitmap"]
    safe static PIXELS: [Register; 8 * CELLS];
    #[link_name = "__text_characters"]
    safe static TEXT_SET: [Register; SET_BYTES];
    #[link_name = "__large_characters"]
    safe static FIRST_SET: [Register; SET_BYTES];
    /// Where each row begins, as low bytes and high bytes.
    #[link_name = "c64_row_starts"]
    safe static ROW_STARTS: [[u8; ROWS as usize]; 2];
    /// Waits for a raster whose low byte, plus five, is at most `limit`.
    safe fn c64_wait_for_beam(limit: u8);
}

/// The eight bytes of a character of the text set, which are there only [`under_io`].
#[inline(never)]
pub fn letter(character: u8) -> *mut u8 {
    bytes(&TEXT_SET).wrapping_add(8 * usize::from(character))
}

/// The same in a set of tiles.
#[inline(never)]
pub fn glyph(set: u8, character: u8) -> *mut u8 {
    let start = match set.checked_sub(1) {
        None => bytes(&FIRST_SET),
        Some(later) => bytes(&SPRITES).wrapping_add(usize::from(later << 3) << 8),
    };
    start.wrapping_add(8 * usize::from(character))
}

pub fn bytes(registers: &[Register]) -> *mut u8 {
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

/// Copies rows of a glyph, turning over the bits of `flip` in each.
///
/// # Safety
/// Both must have that many rows.
#[inline(never)]
pub unsafe fn copy_rows(from: *const u8, to: *mut u8, rows: u8, flip: u8) {
    // SAFETY: the caller vouches for it.
    under_io(|| unsafe {
        for row in 0..rows {
            to.add(row.into())
                .write_volatile(from.add(row.into()).read_volatile() ^ flip);
        }
    });
}

pub fn load(characters: &[u8], sprites: &[u8]) {
    under_io(|| {
        for (place, &byte) in TEXT_SET.iter().chain(&FIRST_SET).zip(characters) {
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
    VIC[CONTROL].set(0x0b);
    CIA2[2].set(CIA2[2].get() | 3);
    CIA2[0].set(CIA2[0].get() & !3 | !(SCREEN.as_ptr().addr() >> 14) as u8 & 3);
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
#[inline(never)]
pub fn wait_until_above(row: u8) {
    // Five more than the raster's low byte counts from where the picture ends. It
    // is at most 60 until the next begins, and 56 + 8 * row at a row.
    c64_wait_for_beam((row << 3).wrapping_add(24).max(60));
}

/// The raster's low byte.
#[inline(always)]
pub fn line() -> u8 {
    VIC[RASTER].get()
}

/// The first line of a row of characters.
pub fn line_of(row: u8) -> u8 {
    (row << 3).wrapping_add(FIRST_LINE)
}

/// Waits until the beam is at a line of the picture, or just past it.
pub fn wait_for_line(wanted: u8) {
    while line().wrapping_sub(wanted) > 3 || VIC[CONTROL].get() & 0x80 != 0 {}
}

/// Hides the screen until [`show`].
pub fn hide() {
    VIC[CONTROL].set(VIC[CONTROL].get() & 0x7f & !SHOWN);
}

pub fn show() {
    VIC[CONTROL].set(VIC[CONTROL].get() & 0x7f | SHOWN);
}

#[inline(never)]
pub fn fill(plane: &[Register; 0x400], value: u8) {
    // SAFETY: it has room for every cell.
    unsafe { write_bytes(bytes(plane), value, CELLS) }
}

/// Hides the screen until [`show`], and sets where its pixels come from.
#[inline(never)]
fn begin(control: u8, mode: u8, pixels: *const u8, border: u8) {
    let offset = |address: *const u8, shift: u8| (address.addr() >> shift) as u8;
    hide();
    // The VIC-II hides only whole frames, and what is left of this one must not show the change.
    wait_until_above(0);
    VIC[CONTROL].set(control & !SHOWN);
    VIC[BORDER].set(border);
    VIC[MODE].set(mode);
    VIC[POINTERS].set(offset(bytes(&SCREEN), 6) & 0xf0 | offset(pixels, 10) & 0x0e);
    let is_split = control & BITMAP != 0 && mode & MULTICOLOR != 0;
    VIC[RASTER].set(if is_split {
        BEFORE_CAPTION
    } else {
        FIRST_BLANK_LINE
    });
}

#[inline(never)]
pub fn begin_page(background: u8) {
    begin(0x1b, 0xc8, bytes(&TEXT_SET), background);
    VIC[PAPER].set(background);
    fill(&SCREEN, b' ');
    fill(&COLORS, background);
}

pub fn begin_level(style: &Style, border: u8) {
    let is_bitmap = style.control & BITMAP != 0;
    let pixels = if is_bitmap {
        bytes(&PIXELS)
    } else {
        glyph(style.set, 0)
    };
    begin(style.control, style.mode, pixels, border);
    VIC[PAPER].set(style.colors[0]);
    VIC[PAPER + 1].set(style.colors[1]);
    VIC[PAPER + 2].set(style.colors[2]);
    fill(&SCREEN, style.surround[0]);
    fill(&COLORS, style.surround[1]);
    if is_bitmap {
        // SAFETY: a style is a bitmap only where the build has left room for one.
        unsafe { write_bytes(pixels, 0xff, PIXELS.len()) }
    }
}

/// Copies characters and their colours to the top of the screen.
///
/// # Safety
/// Both must be addresses of `length` bytes, which is at most the screen's.
pub unsafe fn show_picture(characters: Word, inks: Word, length: Word) {
    let copy = |from: Word, to| {
        let from = core::ptr::with_exposed_provenance(from.get().into());
        // SAFETY: the caller vouches for it.
        unsafe { copy_nonoverlapping(from, bytes(to), length.get().into()) }
    };
    copy(characters, &SCREEN);
    copy(inks, &COLORS);
}

/// A place on the screen.
#[derive(Clone, Copy)]
pub struct Place(u16);

impl Place {
    #[inline(never)]
    pub fn new(column: u8, row: u8) -> Self {
        let row = usize::from(row.min(ROWS - 1));
        Self(u16::from_le_bytes([ROW_STARTS[0][row], ROW_STARTS[1][row]])).plus(column)
    }

    #[inline(always)]
    pub fn plus(self, cells: u8) -> Self {
        Self(self.0.wrapping_add(cells.into()))
    }

    pub fn offset(self) -> u16 {
        self.0
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % 0x400
    }

    #[inline(always)]
    pub fn shadow(self) -> &'static Register {
        &SHADOW[self.index()]
    }

    /// Its eight bytes of the bitmap.
    #[inline(never)]
    pub fn pixels(self) -> *mut u8 {
        bytes(&PIXELS).wrapping_add(8 * self.index())
    }

    #[inline(never)]
    pub fn put(self, character: u8, ink: u8) {
        SCREEN[self.index()].set(character);
        COLORS[self.index()].set(ink);
    }
}
