//! The display's registers and memory. Mode 4 shows the canvas, and sprites the caption, which
//! is not magnified. Only whole halfwords can be written to any of it.

use crate::canvas::{HEIGHT, WIDTH};
use crate::interrupt::fence;
use bytecell_formats::Word;
use bytecell_formats::gba::{FIRST_INK, LETTER};
use voladdress::{Safe, Unsafe, VolAddress, VolBlock};

pub const COLUMNS: usize = WIDTH / LETTER;

// SAFETY: these are the machine's own addresses, and no Rust value lies at any.
const CONTROL: VolAddress<u16, Safe, Safe> = unsafe { VolAddress::new(0x0400_0000) };
// SAFETY: as above.
const MATRIX: VolBlock<u16, (), Safe, 4> = unsafe { VolBlock::new(0x0400_0020) };
// SAFETY: as above.
const ORIGIN: VolBlock<i32, (), Safe, 2> = unsafe { VolBlock::new(0x0400_0028) };
// SAFETY: as above.
const DMA: VolBlock<usize, (), Unsafe, 3> = unsafe { VolBlock::new(0x0400_00d4) };
// SAFETY: as above.
const PALETTE: VolBlock<u16, Safe, Safe, 512> = unsafe { VolBlock::new(0x0500_0000) };
// SAFETY: as above.
const BITMAP: VolBlock<u16, Safe, Safe, { WIDTH * HEIGHT / 2 }> =
    unsafe { VolBlock::new(0x0600_0000) };
// SAFETY: as above.
const GLYPHS: VolBlock<u32, Safe, Safe, 4096> = unsafe { VolBlock::new(0x0601_4000) };
// SAFETY: as above.
const SPRITES: VolBlock<[u16; 4], Safe, Safe, 128> = unsafe { VolBlock::new(0x0700_0000) };

/// Mode 4, with its bitmap and sprites shown.
const SHOWN: u16 = 0x1444;
const FIRST_GLYPH: u16 = 512;
const SPRITE_PALETTE: usize = 256;
const HIDDEN_SPRITE: [u16; 4] = [0x200, 0, 0, 0];
const COPY_WORDS: usize = 0x8400_0000;

/// How the canvas lies on the screen.
#[derive(Clone, Copy)]
pub struct Frame {
    pub scale: u8,
    pub corner: [usize; 2],
    /// The bottom row of characters.
    pub caption: [u8; COLUMNS],
}

impl Frame {
    pub const PAGE: Self = Self {
        scale: 1,
        corner: [0; 2],
        caption: [b' '; COLUMNS],
    };

    pub fn show(&self) {
        // A third and a fifth of 256 are rounded down. The head start makes up what that loses
        // across the screen, and is too small to move any pixel's edge.
        let (step, head_start) = match self.scale {
            3 => (85, 82),
            5 => (51, 49),
            scale => (256 / i32::from(scale.max(1)), 0),
        };
        for (register, value) in MATRIX.iter().zip([step, 0, 0, step]) {
            register.write(value as u16);
        }
        for (register, corner) in ORIGIN.iter().zip(self.corner) {
            register.write(head_start - corner as i32 * step);
        }
        for ((sprite, letter), column) in SPRITES.iter().zip(self.caption).zip(0..) {
            let glyph = FIRST_GLYPH + u16::from(letter.wrapping_sub(b' '));
            sprite.write([(HEIGHT - LETTER) as u16, column * LETTER as u16, glyph, 0]);
        }
        CONTROL.write(SHOWN);
    }
}

pub fn start(palette: &[Word], font: &[[u8; LETTER]]) {
    for (place, color) in PALETTE.iter().zip(palette) {
        place.write(color.get());
    }
    PALETTE
        .index(SPRITE_PALETTE + 1)
        .write(PALETTE.index(FIRST_INK.into()).read());
    for (place, &bits) in GLYPHS.iter().zip(font.as_flattened()) {
        // Four bits for each pixel, the leftmost lowest.
        place.write((0..8).fold(0, |line, x| line << 4 | u32::from(bits >> x & 1)));
    }
    for sprite in SPRITES.iter() {
        sprite.write(HIDDEN_SPRITE);
    }
}

/// Even the whole screen takes less than the time between two frames.
pub fn copy(first: usize, rows: &[[u8; WIDTH]]) {
    let Some(target) = BITMAP.get(first * WIDTH / 2).filter(|_| !rows.is_empty()) else {
        return;
    };
    let words = rows.len().min(HEIGHT - first) * WIDTH / 4;
    fence();
    let job = [
        rows.as_ptr().expose_provenance(),
        target.as_usize(),
        COPY_WORDS | words,
    ];
    for (register, value) in DMA.iter().zip(job) {
        // SAFETY: the copy writes only the bitmap, and the processor waits for it.
        unsafe { register.write(value) };
    }
    // SAFETY: it does nothing, for the two cycles after which the copy begins.
    unsafe { core::arch::asm!("nop", "nop") };
}

/// Draws a square over what was copied, but for its transparent pixels and those past `size`.
#[inline(never)]
#[unsafe(link_section = ".iwram.overlay")]
pub fn overlay([left, top]: [isize; 2], side: usize, square: &[u8], size: [usize; 2]) {
    for (y, line) in (top..).zip(square.chunks(side.max(1))) {
        for (x, &pixel) in (left..).zip(line) {
            let (x, y) = (x as usize, y as usize);
            if pixel != 0
                && x < size[0]
                && y < size[1]
                && let Some(pair) = BITMAP.get((y * WIDTH + x) / 2)
            {
                let shift = x % 2 * 8;
                pair.write(pair.read() & 0xff00 >> shift | u16::from(pixel) << shift);
            }
        }
    }
}
