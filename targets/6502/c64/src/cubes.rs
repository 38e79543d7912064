//! Isometric levels in the hires bitmap.
//!
//! A tile is two characters, and each character of the bitmap has two colours of
//! its own. So the diagonals are drawn once for a level, and from then on a tile
//! costs two bytes of colour.

use crate::machine::C64;
use crate::video::{self, COLUMNS, ROWS, under_io};
use bytecell::iso::{Screen, Tile};
use bytecell::shell::{Display, Pair};
use bytecell_commodore::{Register, VIC};
use core::ptr::{copy_nonoverlapping, write_bytes};

const CONTROL: usize = 0x11;
const POINTERS: usize = 0x18;
const BORDER: usize = 0x20;
/// In [`CONTROL`]: 25 rows of bitmap, hidden and shown.
const HIDDEN: u8 = 0x2b;
const SHOWN: u8 = 0x3b;

/// The last row is the caption's.
const ROOM: Pair = Pair {
    x: COLUMNS / 2,
    y: ROWS - 1,
};
const ROW_BYTES: usize = 8 * COLUMNS as usize;
const CAPTION_INK: u8 = 15;

/// The VIC-II's colours, in four bits a part.
#[rustfmt::skip]
const COLOURS: [[u8; 16]; 3] = [
    [0, 15, 10,  7, 10,  4,  3, 15, 11, 6, 14, 4, 8, 10,  7, 11],
    [0, 15,  3, 14,  3, 11,  3, 15,  6, 4,  7, 4, 8, 15,  8, 11],
    [0, 15,  3, 14, 11,  4, 12,  5,  2, 1,  7, 4, 8,  9, 15, 11],
];

// The memory map `c64-cubes` places these.
unsafe extern "C" {
    #[link_name = "__bitmap"]
    safe static BITMAP: [Register; ROW_BYTES * ROWS as usize];
    #[link_name = "__bitmap_colors"]
    safe static BITMAP_COLORS: [Register; 0x400];
}

/// Shows tiles for [`Isometric`](bytecell::iso::Isometric), each colour as the
/// nearest of the C64's. Build the program with `--map c64-cubes`.
#[derive(Debug, Default)]
pub struct Bitmap {
    colours: [u8; 16],
}

impl Bitmap {
    /// One that has shown nothing yet.
    pub const fn new() -> Self {
        Self { colours: [0; 16] }
    }

    fn colour(&self, index: u8) -> u8 {
        self.colours[usize::from(index % 16)]
    }
}

impl Screen<C64> for Bitmap {
    #[inline(never)]
    fn begin(&mut self, machine: &mut C64, _: Pair, palette: &'static [u32]) -> Pair {
        machine.begin_page();
        for (colour, rgb) in self.colours.iter_mut().zip(palette) {
            let [blue, green, red, _] = rgb.to_le_bytes();
            *colour = nearest(red >> 4, green >> 4, blue >> 4);
        }
        let (bitmap, colors) = (BITMAP.as_ptr().addr(), BITMAP_COLORS.as_ptr().addr());
        VIC[CONTROL].set(HIDDEN);
        VIC[POINTERS].set((colors >> 6) as u8 & 0xf0 | (bitmap >> 10) as u8 & 0x08);
        VIC[BORDER].set(self.colour(0));
        draw_diagonals();
        let paper = self.colour(0);
        under_io(|| {
            let (tiles, caption) = BITMAP_COLORS.split_at(usize::from(COLUMNS) * ROOM.y as usize);
            tiles.iter().for_each(|it| it.set(paper << 4 | paper));
            caption
                .iter()
                .for_each(|it| it.set(CAPTION_INK << 4 | paper));
        });
        ROOM
    }

    #[inline(never)]
    fn draw(&mut self, _: &mut C64, tile: Tile) {
        let five_rows = usize::from(tile.at.y.wrapping_add(tile.at.y << 2));
        let place = (five_rows * 4 + usize::from(tile.at.x)) * 2 % BITMAP_COLORS.len();
        let colours = self.colour(tile.lower) << 4 | self.colour(tile.upper);
        under_io(|| {
            BITMAP_COLORS[place].set(colours);
            BITMAP_COLORS[place | 1].set(colours);
        });
    }

    fn caption(&mut self, _: &mut C64, name: &[u8], code: &[u8]) {
        label(1, name);
        label((COLUMNS - 1).wrapping_sub(code.len() as u8), code);
    }

    fn present(&mut self, _: &mut C64) {
        VIC[CONTROL].set(SHOWN);
    }
}

#[inline(never)]
fn nearest(red: u8, green: u8, blue: u8) -> u8 {
    let (mut best, mut least) = (0, u8::MAX);
    for colour in 0..16u8 {
        let gap = |part: usize, level: u8| COLOURS[part][usize::from(colour)].abs_diff(level);
        let distance = gap(0, red) + gap(1, green) + gap(2, blue);
        if distance < least {
            (best, least) = (colour, distance);
        }
    }
    best
}

/// Sets the pixels below each tile's diagonal, and blanks the caption's row.
#[inline(never)]
fn draw_diagonals() {
    let bitmap = BITMAP.as_ptr().cast::<u8>().cast_mut();
    // Two tiles are one period of the wave, and the next strip starts half way.
    let mut wave = [0u8; 48];
    for (at, byte) in (0u8..).zip(&mut wave) {
        let tile = Pair { x: at / 16, y: 0 };
        for column in 0..8 {
            let is_below = at % 8 >= Tile::edge(tile, 8, at & 8 | column);
            *byte = *byte << 1 | u8::from(is_below);
        }
    }
    // SAFETY: all of it lies within the bitmap, and no two ranges overlap.
    unsafe {
        for period in 0..ROW_BYTES / 32 {
            let place = bitmap.add(32 * period);
            copy_nonoverlapping(wave.as_ptr(), place, 32);
            copy_nonoverlapping(wave.as_ptr().add(16), place.add(ROW_BYTES), 32);
        }
        for pair in 1..usize::from(ROOM.y / 2) {
            copy_nonoverlapping(bitmap, bitmap.add(2 * ROW_BYTES * pair), 2 * ROW_BYTES);
        }
        write_bytes(bitmap.add(ROW_BYTES * usize::from(ROOM.y)), 0, ROW_BYTES);
    }
}

/// Copies letters from the font to the caption's row.
#[inline(never)]
fn label(column: u8, text: &[u8]) {
    let (row, _) = BITMAP[ROW_BYTES * usize::from(ROOM.y)..].as_chunks::<8>();
    for (place, &letter) in row.iter().skip(column.into()).zip(text) {
        let glyph = video::letter(letter);
        under_io(|| {
            for (line, byte) in place.iter().enumerate() {
                // SAFETY: a glyph has eight rows.
                byte.set(unsafe { glyph.add(line).read_volatile() });
            }
        });
    }
}
