//! Pages and levels in the game's own colours. At 40 MHz a cell is composed
//! from its objects as it is drawn, at whatever size suits the level.

use crate::Mega65;
use crate::dma::{self, Zeros};
use crate::video::{self, COLUMNS, ROWS, STRIP};
use bytecell::Direction;
use bytecell::shell::{Display, Ink, Pair};
use bytecell_formats::mega65::{Art, BACKGROUND, FONT, Fit, MAX_SIDE, MAX_SIZE, Piece};
use bytecell_formats::{TITLE_ROWS, Word};

static NO_ART: Art = Art {
    side: 1,
    pieces: Word::new(0),
    title_column: 0,
    title_size: [0; 2],
    title_pixels: Word::new(0),
};

#[derive(Debug)]
pub struct Canvas {
    art: &'static Art,
    pieces: &'static [Piece],
    /// The pixels along the side of a cell, and the level's top left pixel.
    size: u8,
    corner: [u16; 2],
    /// For each pixel along a cell, the pixel along a piece.
    samples: [u8; MAX_SIZE as usize],
    /// The cell being composed, column by column.
    pixels: [u8; MAX_SIDE as usize * MAX_SIDE as usize],
}

fn is_in(piece: &Piece, cell: &[u8]) -> bool {
    let bits = piece.bits;
    cell.get(usize::from(bits.plane))
        .is_some_and(|plane| plane & bits.mask == bits.value)
}

impl Canvas {
    pub const fn new() -> Self {
        Self {
            art: &NO_ART,
            pieces: &[],
            size: 1,
            corner: [0; 2],
            samples: [0; _],
            pixels: [0; _],
        }
    }

    /// # Safety
    /// `records` must be a whole converted art that stays.
    pub unsafe fn start(&mut self, records: *const u8) {
        let art = records.cast::<Art>();
        // SAFETY: the header is followed by as many pieces as it says.
        unsafe {
            self.art = &*art;
            self.pieces =
                core::slice::from_raw_parts(art.add(1).cast(), self.art.pieces.get().into());
        }
    }

    /// The topmost piece of a cell that moves.
    #[inline(never)]
    fn figure(&self, cell: &[u8]) -> Option<usize> {
        self.pieces
            .iter()
            .rposition(|piece| piece.figure != 0 && is_in(piece, cell))
    }

    /// Stacks those of some pieces that are in a cell, over one colour.
    #[inline(never)]
    fn compose(&mut self, cell: &[u8], pieces: Option<&[Piece]>, behind: u8) {
        let area = usize::from(self.art.side).pow(2).min(self.pixels.len());
        let pixels = &mut self.pixels[..area];
        pixels.fill(behind);
        for piece in pieces.unwrap_or_default() {
            if is_in(piece, cell) {
                dma::read(dma::asset(piece.pixels.get()), pixels, Zeros::Skip);
            }
        }
    }

    /// Puts what was composed on the screen, moved by `shift` pixels.
    #[inline(never)]
    fn show(&self, at: Pair, shift: [i8; 2]) {
        let place = |axis: usize, cells: u8| {
            (self.corner[axis] + u16::from(cells) * u16::from(self.size))
                .wrapping_add_signed(shift[axis].into())
        };
        let (left, top) = (place(0, at.x), place(1, at.y));
        let mut offset = left / 8 * STRIP + top * 8 + left % 8;
        let samples = &self.samples[..usize::from(self.size.min(MAX_SIZE))];
        let (mut column, mut sampled) = ([0; MAX_SIZE as usize], u8::MAX);
        for &across in samples {
            if core::mem::replace(&mut sampled, across) != across {
                let start = across.wrapping_mul(self.art.side);
                for (pixel, &down) in column.iter_mut().zip(samples) {
                    *pixel = self.pixels[usize::from(start.wrapping_add(down))];
                }
            }
            dma::write_spaced(&column[..samples.len()], dma::pixel(offset), 8, Zeros::Skip);
            offset = offset.wrapping_add(if offset % 8 == 7 { STRIP - 7 } else { 1 });
        }
    }
}

/// Fills a row of characters with text that starts at `indent`, as far as `end`.
#[inline(never)]
fn write_row(row: u8, indent: u8, end: u8, text: &[u8], ink: Ink) {
    for column in 0..end {
        let character = text
            .get(usize::from(column.wrapping_sub(indent)))
            .copied()
            .unwrap_or(b' ');
        let mut glyph = [0; 8];
        dma::read(
            dma::asset(FONT + 8 * u16::from(character.wrapping_sub(b' '))),
            &mut glyph,
            Zeros::Copy,
        );
        let mut pixels = [[BACKGROUND; 8]; 8];
        for (line, mut bits) in pixels.iter_mut().zip(glyph) {
            for pixel in line {
                if bits & 0x80 != 0 {
                    *pixel = BACKGROUND + 1 + ink as u8;
                }
                bits <<= 1;
            }
        }
        dma::write(
            pixels.as_flattened(),
            dma::pixel(character_offset(column, row)),
        );
    }
}

#[inline(never)]
fn character_offset(column: u8, row: u8) -> u16 {
    u16::from(column) * STRIP + u16::from(row) * 64
}

impl Display for Mega65 {
    fn page_size(&self) -> Pair {
        Pair {
            x: COLUMNS,
            y: ROWS,
        }
    }

    fn begin_page(&mut self) {
        video::clear();
    }

    #[inline(never)]
    fn title_picture(&mut self) -> u8 {
        let art = self.canvas.art;
        let [columns, rows] = art.title_size;
        if rows == 0 {
            return 0;
        }
        let (top, strip) = ((TITLE_ROWS + 2 - rows) / 2, 64 * u16::from(rows));
        for column in 0..columns {
            let from = dma::asset(art.title_pixels.get() + u16::from(column) * strip);
            dma::copy(
                from,
                dma::pixel(character_offset(art.title_column + column, top)),
                strip.into(),
            );
        }
        top + rows + 1
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        write_row(
            row,
            COLUMNS.wrapping_sub(text.len() as u8) / 2,
            COLUMNS,
            text,
            ink,
        );
    }

    #[inline(never)]
    fn begin_level(&mut self, wanted: Pair) -> Pair {
        let canvas = &mut self.canvas;
        let side = canvas.art.side;
        let Fit {
            size,
            shown,
            corner,
        } = Fit::new(side, [wanted.x, wanted.y]);
        (canvas.size, canvas.corner) = (size, corner);
        for (at, sample) in (0u16..).zip(&mut canvas.samples) {
            *sample = ((2 * at + 1) * u16::from(side))
                .checked_div(2 * u16::from(size))
                .unwrap_or(0) as u8;
        }
        video::clear();
        Pair {
            x: shown[0],
            y: shown[1],
        }
    }

    fn caption(&mut self, name: &[u8], code: &[u8]) {
        write_row(
            ROWS - 1,
            COLUMNS - 1 - code.len() as u8,
            COLUMNS,
            code,
            Ink::Plain,
        );
        write_row(ROWS - 1, 1, COLUMNS / 2, name, Ink::Plain);
    }

    #[inline(never)]
    fn draw(&mut self, at: Pair, cell: &[u8]) {
        self.canvas
            .compose(cell, Some(self.canvas.pieces), BACKGROUND);
        self.canvas.show(at, [0; 2]);
    }

    fn figure(&mut self, cell: &[u8]) -> u8 {
        let canvas = &self.canvas;
        canvas
            .figure(cell)
            .and_then(|index| canvas.pieces.get(index))
            .map_or(0, |piece| piece.figure)
    }

    fn draw_ground(&mut self, at: Pair, cell: &[u8]) {
        let canvas = &mut self.canvas;
        canvas.compose(
            cell,
            canvas.pieces.get(..canvas.figure(cell).unwrap_or(0)),
            BACKGROUND,
        );
        canvas.show(at, [0; 2]);
    }

    fn draw_arriving(&mut self, at: Pair, cell: &[u8], towards: Direction) {
        let canvas = &mut self.canvas;
        let half = (canvas.size / 2) as i8;
        let figure = canvas
            .figure(cell)
            .and_then(|index| canvas.pieces.get(index..=index));
        canvas.compose(cell, figure, 0);
        canvas.show(
            at,
            [[0, half], [0, -half], [half, 0], [-half, 0]][towards as usize],
        );
    }
}
