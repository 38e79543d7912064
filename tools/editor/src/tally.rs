//! Counts a map's runs without encoding it, which would take the 6502 several frames.

use crate::square::Square;
use bytecell::map::Run;

/// What the count needs of [`Block::CELLS`] consecutive cells. A *stretch* is cells of one terrain.
/// A block is as long as the longest run, so each stretch that begins in it adds one run there.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // In the order of use, so that the 6502 steps from one to the next.
pub struct Block {
    first_terrain: u8,
    first_length: u8,
    later_stretches: u8,
    /// How many more cells the last of those stretches could take in its run.
    last_spare: u8,
    last_terrain: u8,
}

impl Block {
    /// How many cells of a map need one block.
    pub const CELLS: usize = Run::LONGEST as usize;
    /// To fill a buffer with.
    pub const EMPTY: Self = Self {
        first_terrain: 0,
        first_length: 0,
        later_stretches: 0,
        last_spare: 0,
        last_terrain: 0,
    };

    /// Looks at the first [`Block::CELLS`] squares, or at all if they are fewer.
    #[inline(never)]
    pub(crate) fn survey(&mut self, squares: &[Square]) {
        let count = squares.len().min(Self::CELLS) as u8;
        let squares = &squares[..count.into()];
        let (mut terrain, mut start, mut later) = (squares[0].terrain(), 0, 0u8);
        (self.first_terrain, self.first_length) = (terrain, count);
        for at in 0..count {
            let next = squares[usize::from(at)].terrain();
            if next != terrain {
                if later == 0 {
                    self.first_length = at;
                }
                (terrain, start, later) = (next, at, later + 1);
            }
        }
        (self.later_stretches, self.last_terrain) = (later, terrain);
        self.last_spare = Run::LONGEST - (count - start);
    }
}

/// The bytes that [`bytecell::map::encode`] would take.
#[inline(never)]
pub(crate) fn runs(blocks: &[Block]) -> usize {
    // The newest run has this terrain, and could take this many more cells.
    let (mut runs, mut terrain, mut spare) = (0, 0, 0u8);
    for block in blocks {
        if block.first_terrain != terrain {
            spare = 0;
        }
        let is_short;
        (spare, is_short) = spare.overflowing_sub(block.first_length);
        if is_short {
            (runs, spare) = (runs + 1, spare % Run::LONGEST);
        }
        if block.later_stretches != 0 {
            (runs, spare) = (runs + usize::from(block.later_stretches), block.last_spare);
        }
        terrain = block.last_terrain;
    }
    runs
}
