//! Storage in arrays. It makes smaller and faster code than lent memory does.

use crate::Worm;
use bytecell::{Cell, Region, Storage};

const JOURNAL: usize = <Worm>::LAYOUT.region_bytes(Region::TouchedLow) as usize;

/// A board of the usual size, and `UNDO` bytes of history.
///
/// The board fits 256 bytes, so a cell's number is one byte and is never out of bounds.
#[derive(Debug)]
#[repr(C)] // The large array comes last, which keeps offsets short.
pub struct Memory<const UNDO: usize> {
    touched: [u8; JOURNAL],
    cells: [u8; 256],
    undo: [u8; UNDO],
}

impl<const UNDO: usize> Memory<UNDO> {
    /// `UNDO` must be a power of two.
    pub const fn new() -> Self {
        const { assert!(<Worm>::LAYOUT.cell_bytes() <= 256 && UNDO.is_power_of_two()) };
        Self {
            touched: [0; _],
            cells: [0; _],
            undo: [0; _],
        }
    }
}

impl<const UNDO: usize> Default for Memory<UNDO> {
    fn default() -> Self {
        Self::new()
    }
}

fn index(cell: Cell, byte: u8) -> usize {
    (cell.to_raw() as u8).wrapping_add(byte).into()
}

impl<const UNDO: usize> Storage for Memory<UNDO> {
    #[inline(always)]
    fn len(&self, region: Region) -> usize {
        match region {
            Region::TouchedLow | Region::TouchedHigh => JOURNAL,
            Region::Undo => UNDO,
            _ => 0,
        }
    }

    #[inline(always)]
    fn get(&self, region: Region, index: usize) -> u8 {
        match region {
            Region::TouchedLow => self.touched[index % JOURNAL],
            Region::Undo => self.undo[index % UNDO],
            _ => 0,
        }
    }

    #[inline(always)]
    fn set(&mut self, region: Region, index: usize, value: u8) {
        match region {
            Region::TouchedLow => self.touched[index % JOURNAL] = value,
            Region::Undo => self.undo[index % UNDO] = value,
            _ => {}
        }
    }

    #[inline(always)]
    fn origin(&self) -> Cell {
        Cell::from_raw(0)
    }

    #[inline(always)]
    fn cell(&self, cell: Cell, byte: u8) -> u8 {
        self.cells[index(cell, byte)]
    }

    #[inline(always)]
    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8) {
        self.cells[index(cell, byte)] = value;
    }
}
