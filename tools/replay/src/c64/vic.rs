//! The VIC-II's picture, a line at a time: characters, bitmaps and sprites, in hires and multicolour.
//!
//! No player uses fine scrolling, extended colour or the border, so those are left out.

use bytecell_convert::shot::SCREEN;

use super::hardware::Hardware;

pub const WIDTH: usize = SCREEN[0];
pub const HEIGHT: usize = SCREEN[1];
/// The raster line at the top of the picture.
pub const FIRST_LINE: u64 = 51;
/// Where a sprite is at the picture's top left.
const SPRITE_CORNER: [usize; 2] = [24, 50];
const SPRITE_SIZE: [usize; 2] = [24, 21];
const SPRITE_POINTERS: usize = 0x3F8;

// Counted from the start of the I/O area.
const SPRITES_FAR_RIGHT: usize = 0x10;
const CONTROL: usize = 0x11;
const SPRITES_SHOWN: usize = 0x15;
const MODE: usize = 0x16;
const SPRITES_TALL: usize = 0x17;
const POINTERS: usize = 0x18;
const SPRITES_BEHIND: usize = 0x1B;
const SPRITES_MULTICOLOR: usize = 0x1C;
const SPRITES_WIDE: usize = 0x1D;
const BORDER: usize = 0x20;
const PAPER: usize = 0x21;
const SPRITES_SHARED_COLORS: usize = 0x25;
const SPRITE_COLORS: usize = 0x27;
const COLORS: usize = 0x800;
const BANK: usize = 0xD00;

// In `CONTROL`, in `MODE`, and in a character's colour.
const SHOWN: u8 = 0x10;
const BITMAP: u8 = 0x20;
const MULTICOLOR: u8 = 0x10;
const MULTICOLOR_CHARACTER: u8 = 8;

#[derive(Clone)]
pub struct Vic {
    /// The number of each pixel's colour.
    pub pixels: Box<[[u8; WIDTH]; HEIGHT]>,
    /// The chip shows and hides only whole frames.
    pub is_shown: bool,
}

impl Vic {
    pub fn new() -> Self {
        Self {
            pixels: Box::new([[0; WIDTH]; HEIGHT]),
            is_shown: false,
        }
    }

    pub fn draw_line(&mut self, hardware: &Hardware, y: usize) {
        let (io, line) = (hardware.registers(), &mut self.pixels[y]);
        if y == 0 {
            self.is_shown = io[CONTROL] & SHOWN != 0;
        }
        if !self.is_shown {
            return line.fill(io[BORDER] & 15);
        }
        let bank = &hardware.ram[usize::from(!io[BANK] & 3) << 14..];
        let screen = &bank[usize::from(io[POINTERS] >> 4) << 10..];
        let mut is_front = [false; WIDTH];
        for column in 0..WIDTH / 8 {
            let cell = y / 8 * (WIDTH / 8) + column;
            let (code, ink) = (screen[cell], io[COLORS + cell]);
            let (is_bitmap, mut is_multicolor) =
                (io[CONTROL] & BITMAP != 0, io[MODE] & MULTICOLOR != 0);
            let (set, glyph) = match is_bitmap {
                true => (io[POINTERS] & 8, cell),
                false => (io[POINTERS] & 14, code.into()),
            };
            let bits = bank[(usize::from(set) << 10) + 8 * glyph + y % 8];
            let colors = match (is_bitmap, is_multicolor) {
                (true, true) => [io[PAPER], code >> 4, code, ink],
                (true, false) => [code, 0, 0, code >> 4],
                (false, true) => [io[PAPER], io[PAPER + 1], io[PAPER + 2], ink & 7],
                (false, false) => [io[PAPER], 0, 0, ink],
            };
            is_multicolor &= is_bitmap || ink & MULTICOLOR_CHARACTER != 0;
            for x in 0..8 {
                let pair = pair_at(bits, x, is_multicolor);
                line[8 * column + x] = colors[pair] & 15;
                is_front[8 * column + x] = pair >= 2;
            }
        }
        for sprite in (0..8).rev() {
            let shape = &bank[64 * usize::from(screen[SPRITE_POINTERS + sprite])..];
            draw_sprite(io, sprite, shape, y, |x, color, is_behind| {
                if x < WIDTH && !(is_behind && is_front[x]) {
                    line[x] = color & 15;
                }
            });
        }
    }
}

/// The two bits that choose a pixel's colour. In hires they are both the same.
fn pair_at(bits: u8, x: usize, is_multicolor: bool) -> usize {
    usize::from(match is_multicolor {
        true => bits << (x & !1) >> 6,
        false => (bits << x >> 7) * 3,
    })
}

/// Gives `put` each pixel that a sprite has on a line.
fn draw_sprite(
    io: &[u8],
    sprite: usize,
    shape: &[u8],
    y: usize,
    mut put: impl FnMut(usize, u8, bool),
) {
    let bit = |register: usize| usize::from(io[register] >> sprite & 1);
    let top = usize::from(io[2 * sprite + 1]);
    let row = (y + SPRITE_CORNER[1]).wrapping_sub(top) >> bit(SPRITES_TALL);
    if bit(SPRITES_SHOWN) == 0 || row >= SPRITE_SIZE[1] {
        return;
    }
    let left = usize::from(io[2 * sprite]) | bit(SPRITES_FAR_RIGHT) << 8;
    let (own, is_multicolor) = (io[SPRITE_COLORS + sprite], bit(SPRITES_MULTICOLOR) != 0);
    let colors = match is_multicolor {
        true => [
            io[SPRITES_SHARED_COLORS],
            own,
            io[SPRITES_SHARED_COLORS + 1],
        ],
        false => [own; 3],
    };
    for across in 0..SPRITE_SIZE[0] << bit(SPRITES_WIDE) {
        let column = across >> bit(SPRITES_WIDE);
        let pair = pair_at(shape[3 * row + column / 8], column % 8, is_multicolor);
        if let Some((x, index)) = (left + across)
            .checked_sub(SPRITE_CORNER[0])
            .zip(pair.checked_sub(1))
        {
            put(x, colors[index], bit(SPRITES_BEHIND) != 0);
        }
    }
}
