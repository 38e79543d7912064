//! What a cell looks like. A cell's pieces are laid over each other when it is first met.

use bytecell::shell::MAX_PLANES;
use bytecell_formats::gba::{MAX_SIDE, Piece};

const SLOTS: usize = 64;

pub type Square = [u8; MAX_SIDE * MAX_SIDE];

pub struct Tile {
    is_made: bool,
    /// The number of its top figure, or zero, and which piece that is.
    pub figure: u8,
    pub figure_piece: usize,
    planes: [u8; MAX_PLANES],
    pub pixels: Square,
}

/// Each tile has one place, by a hash of its planes.
pub type Cache = [Tile; SLOTS];

pub struct Tiles {
    pieces: &'static [Piece],
    /// Of every piece, at the level's size.
    pixels: &'static [u8],
    pub side: usize,
    cache: &'static mut Cache,
}

impl Tiles {
    pub fn new(pieces: &'static [Piece], cache: &'static mut Cache) -> Self {
        Self {
            pieces,
            pixels: &[],
            side: 0,
            cache,
        }
    }

    pub fn resize(&mut self, side: usize, pixels: &'static [u8]) {
        (self.side, self.pixels) = (side, pixels);
        for tile in self.cache.iter_mut() {
            tile.is_made = false;
        }
    }

    /// The pixels of one piece.
    pub fn piece(&self, piece: usize) -> &'static [u8] {
        let area = self.side * self.side;
        self.pixels
            .get(piece * area..(piece + 1) * area)
            .unwrap_or_default()
    }

    #[inline(never)]
    pub fn find(&mut self, cell: &[u8]) -> &Tile {
        let mix = |hash: u32, &plane: &u8| (hash ^ u32::from(plane)).wrapping_mul(0x9e37_79b1);
        let slot = (cell.iter().fold(0, mix) >> (u32::BITS - SLOTS.ilog2())) as usize;
        let tile = &self.cache[slot];
        if !tile.is_made
            || tile
                .planes
                .iter()
                .zip(cell)
                .any(|(kept, plane)| kept != plane)
        {
            self.make(slot, cell);
        }
        &self.cache[slot]
    }

    #[inline(never)]
    fn make(&mut self, slot: usize, cell: &[u8]) {
        let mut pixels = [0; _];
        let (figure, figure_piece) = self.lay(cell, None, &mut pixels);
        let tile = &mut self.cache[slot];
        (tile.is_made, tile.figure, tile.figure_piece) = (true, figure, figure_piece);
        tile.pixels = pixels;
        for (kept, &plane) in tile.planes.iter_mut().zip(cell) {
            *kept = plane;
        }
    }

    /// Paints a cell's pieces, except one. It gives the top figure and its piece.
    #[inline(never)]
    pub fn lay(&self, cell: &[u8], except: Option<usize>, square: &mut Square) -> (u8, usize) {
        let mut top = (0, 0);
        for (index, &Piece { bits, figure }) in self.pieces.iter().enumerate() {
            let plane = cell.get(usize::from(bits.plane));
            if plane.is_none_or(|plane| plane & bits.mask != bits.value) || except == Some(index) {
                continue;
            }
            if figure != 0 {
                top = (figure, index);
            }
            for (place, &pixel) in square.iter_mut().zip(self.piece(index)) {
                if pixel != 0 {
                    *place = pixel;
                }
            }
        }
        top
    }
}
