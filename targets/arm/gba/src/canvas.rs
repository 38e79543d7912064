//! The picture being made, a byte for each pixel.

use bytecell_formats::gba::SCREEN;
use core::ops::Range;

pub const WIDTH: usize = SCREEN[0];
pub const HEIGHT: usize = SCREEN[1];

/// Aligned for copying by words.
#[repr(C, align(4))]
pub struct Pixels([[u8; WIDTH]; HEIGHT]);

pub struct Canvas {
    pixels: &'static mut Pixels,
    /// The rows that differ from the screen's.
    changed: Range<usize>,
}

impl Canvas {
    pub fn new(pixels: &'static mut Pixels) -> Self {
        Self {
            pixels,
            changed: 0..HEIGHT,
        }
    }

    /// Some rows, to be changed. Those past the bottom are left out.
    pub fn rows(&mut self, rows: Range<usize>) -> &mut [[u8; WIDTH]] {
        let rows = rows.start.min(HEIGHT)..rows.end.min(HEIGHT);
        self.changed = self.changed.start.min(rows.start)..self.changed.end.max(rows.end);
        self.pixels.0.get_mut(rows).unwrap_or_default()
    }

    /// The first row that has changed since the last call, and all from there to the last such.
    pub fn take_changed(&mut self) -> (usize, &[[u8; WIDTH]]) {
        let (start, end) = (HEIGHT, 0);
        let rows = core::mem::replace(&mut self.changed, start..end);
        (rows.start, self.pixels.0.get(rows).unwrap_or_default())
    }

    pub fn clear(&mut self, rows: Range<usize>) {
        self.rows(rows).as_flattened_mut().fill(0);
    }

    /// Copies a square of pixels.
    #[inline(never)]
    pub fn put(&mut self, [x, y]: [usize; 2], side: usize, mut square: &[u8]) {
        for row in self.rows(y..y + side) {
            if let (Some(places), Some(line)) = (row.get_mut(x..x + side), square.split_off(..side))
            {
                // Volatile, or it would become a call, which costs more than so few bytes do.
                for (place, &pixel) in places.iter_mut().zip(line) {
                    // SAFETY: it is a reference.
                    unsafe { core::ptr::write_volatile(place, pixel) };
                }
            }
        }
    }

    /// Draws the set bits of a character.
    #[inline(never)]
    pub fn letter(&mut self, [x, y]: [usize; 2], glyph: &[u8], ink: u8) {
        for (row, &(mut bits)) in self.rows(y..y + glyph.len()).iter_mut().zip(glyph) {
            for place in row.iter_mut().skip(x).take(u8::BITS as usize) {
                *place = if bits & 0x80 != 0 { ink } else { 0 };
                bits <<= 1;
            }
        }
    }

    /// Moves what lies in the top left `size` pixels by a distance. It uncovers what was there.
    #[inline(never)]
    pub fn slide(&mut self, [width, height]: [usize; 2], [across, down]: [isize; 2]) {
        let pixels = self.rows(0..height).as_flattened_mut();
        let (length, rows) = (width - across.unsigned_abs(), height - down.unsigned_abs());
        let corner =
            |across: isize, down: isize| (down.max(0) * WIDTH as isize + across.max(0)) as usize;
        let (from, to) = (corner(-across, -down), corner(across, down));
        for row in 0..rows {
            let row = WIDTH * if down > 0 { rows - 1 - row } else { row };
            pixels.copy_within(row + from..row + from + length, row + to);
        }
    }
}
