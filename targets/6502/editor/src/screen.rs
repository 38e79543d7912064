//! The VIC-II: a screen of characters for each stage, their shared colours, and the cursor's sprite.

use bytecell::map::Run;
use bytecell_commodore::{Register, VIC, show_io};
use bytecell_editor::{CLASSIC, STAGES, Square};
use core::ptr::{copy_nonoverlapping, write_bytes};

pub const COLUMNS: usize = 40;
/// Where the map's rows begin and end on a screen.
const MAP: usize = COLUMNS;
pub const BELOW_MAP: usize = MAP + COLUMNS * CLASSIC.height as usize;
const END: usize = 25 * COLUMNS;
const SPRITE_POINTER: usize = 0x3f8;
const BANK_BYTES: usize = 0x4000;

const WHITE: u8 = 1;
const GREY: u8 = 15;
const TERRAIN_COLORS: [u8; Run::TYPES as usize] = [14, 7, 5, 12, 8, 4, 10, 3];

const SPRITE_X: usize = 0x00;
const SPRITE_Y: usize = 0x01;
const SPRITE_HIGH_X: usize = 0x10;
const CONTROL: usize = 0x11;
const SPRITES_SHOWN: usize = 0x15;
const MODE: usize = 0x16;
const POINTERS: usize = 0x18;
const BORDER: usize = 0x20;
const PAPER: usize = 0x21;
const SPRITE_COLOR: usize = 0x27;
/// Sprites' height, priority, multicolour and width.
const SPRITE_OPTIONS: [usize; 4] = [0x17, 0x1b, 0x1c, 0x1d];
/// Where a sprite lies that is one pixel up and left of the map's first cell.
const CURSOR_ORIGIN: (u16, u8) = (23, 57);

unsafe extern "C" {
    safe static __cia2: [Register; 3];
    safe static __characters: [[Register; 8]; 256];
    safe static __cursor: [[Register; 3]; 21];
    safe static __screens: [[Register; 0x400]; STAGES as usize];
    safe static __colors: [Register; END];
    safe static editor_font: [[u8; 8]; 96];
    fn editor_draw(count: u8, squares: *const Square, screen: *mut u8);
    fn editor_color(page: u8);
}

/// The character of each square, by its byte. Text has the characters below these, as in ASCII.
#[unsafe(export_name = "editor_codes")]
static CODES: [u8; 16] = {
    let (mut codes, mut byte) = ([0; 16], 0);
    while byte < codes.len() {
        codes[byte] = 0x80 | (byte as u8 / 8) << 4 | TERRAIN_COLORS[byte % 8];
        byte += 1;
    }
    codes
};

fn code(square: Square) -> u8 {
    CODES[usize::from(square.terrain() | u8::from(square.is_blocked()) << 3)]
}

/// Sets up the VIC-II. No interrupt may come meanwhile.
pub fn start() {
    VIC[CONTROL].set(0x0b);
    show_io(false);
    for character in b' '..0x80 {
        define(character, character, 0);
    }
    for terrain in 0..Run::TYPES {
        for (is_blocked, flip) in [(false, 0), (true, 0xff)] {
            // A capital would leave too little of its square to look reversed.
            let letter = Square::new(terrain, false).letter();
            define(code(Square::new(terrain, is_blocked)), letter, flip);
        }
    }
    for (y, row) in __cursor.iter().enumerate() {
        let [left, right] = match y {
            0 | 9 => [0xff, 0xc0],
            1..9 => [0x80, 0x40],
            _ => [0, 0],
        };
        row[0].set(left);
        row[1].set(right);
        row[2].set(0);
    }
    show_io(true);
    for (at, color) in __colors.iter().enumerate() {
        color.set(if at < BELOW_MAP + COLUMNS {
            WHITE
        } else {
            GREY
        });
    }
    for (color, terrain) in __colors[BELOW_MAP..].iter().zip(TERRAIN_COLORS) {
        color.set(terrain);
    }
    for screen in &__screens {
        Screen(screen).blank(0, END);
        screen[SPRITE_POINTER].set((__cursor.as_ptr().addr() % BANK_BYTES / 64) as u8);
    }
    __cia2[2].set(__cia2[2].get() | 3);
    __cia2[0].set(__cia2[0].get() & !3);
    for register in SPRITE_OPTIONS.into_iter().chain([BORDER, PAPER]) {
        VIC[register].set(0);
    }
    VIC[SPRITE_COLOR].set(WHITE);
    VIC[SPRITES_SHOWN].set(1);
    VIC[MODE].set(0x08);
    Screen::of(0).show();
    VIC[CONTROL].set(0x1b);
}

/// Gives a character the glyph of a letter, with the bits of `flip` turned over.
#[inline(never)]
fn define(character: u8, letter: u8, flip: u8) {
    let glyph = &editor_font[usize::from(letter - b' ')];
    for (row, bits) in __characters[usize::from(character)].iter().zip(glyph) {
        row.set(bits ^ flip);
    }
}

pub fn put_cursor(column: u8, row: u8) {
    let [low, high] = (CURSOR_ORIGIN.0 + 8 * u16::from(column)).to_le_bytes();
    VIC[SPRITE_X].set(low);
    VIC[SPRITE_HIGH_X].set(high);
    VIC[SPRITE_Y].set(CURSOR_ORIGIN.1 + 8 * row);
}

/// A stage's characters.
#[derive(Clone, Copy)]
pub struct Screen(&'static [Register; 0x400]);

impl Screen {
    pub fn of(index: usize) -> Self {
        Self(&__screens[index])
    }

    /// Some characters, which may be written: a register's byte is in an `UnsafeCell`.
    fn span(self, at: usize, length: usize) -> *mut u8 {
        self.0[..END][at..][..length].as_ptr().cast_mut().cast()
    }

    pub fn show(self) {
        let place = |address: usize| (address % BANK_BYTES / 0x400) as u8;
        VIC[POINTERS].set(place(self.0.as_ptr().addr()) << 4 | place(__characters.as_ptr().addr()));
        // SAFETY: a screen begins at that page.
        unsafe { editor_color((self.0.as_ptr().addr() >> 8) as u8) };
    }

    #[inline(never)]
    pub fn write(self, at: usize, text: &[u8]) {
        // SAFETY: the span is as long as the text, which is not on a screen.
        unsafe { copy_nonoverlapping(text.as_ptr(), self.span(at, text.len()), text.len()) };
    }

    #[inline(never)]
    pub fn blank(self, at: usize, length: usize) {
        // SAFETY: the span is that long.
        unsafe { write_bytes(self.span(at, length), b' ', length) };
    }

    pub fn put(self, at: usize, character: u8) {
        self.0[at].set(character);
    }

    pub fn put_square(self, at: usize, square: Square) {
        self.put(at, code(square));
    }

    /// Draws squares of the map from a column and a row on, in their colours. So this must be the
    /// screen that is shown.
    #[inline(never)]
    pub fn draw(self, (x, y): (u8, u8), mut squares: &[Square]) {
        const WIDTH: u8 = CLASSIC.width as u8;
        let (mut at, mut room) = (
            MAP + usize::from(y * (COLUMNS / 8) as u8) * 8 + usize::from(x),
            WIDTH - x,
        );
        while !squares.is_empty() {
            let row;
            (row, squares) = squares.split_at(squares.len().min(room.into()));
            // SAFETY: both have that many bytes, from 1 to a row's, and a square is below 16.
            unsafe { editor_draw(row.len() as u8, row.as_ptr(), self.span(at, row.len())) };
            (at, room) = (at + usize::from(room) + COLUMNS - usize::from(WIDTH), WIDTH);
        }
    }
}
