//! The list of cells that a turn has written.
//!
//! Each cell keeps its own old planes, so the journal holds positions only and
//! cannot lose anything: once its list is full, it finds the written cells by
//! their flag instead. It serves undo, rollback, the test for change and
//! redrawing.

// Forced inlining buys speed on the 6502, but on Cortex-M flash is dearer than time.

use crate::grid::Cell;
use crate::layout::{FLAGS, TOUCHED};
use crate::region::Region;
use crate::storage::Storage;

/// The length that marks a list with more cells than it could hold.
const OVERFLOWED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Journal {
    len: u8,
}

impl Journal {
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub fn note<S: Storage>(&mut self, storage: &mut S, cell: Cell) {
        let flags = storage.cell(cell, FLAGS);
        if flags & TOUCHED == 0 {
            storage.set_cell(cell, FLAGS, flags | TOUCHED);
            self.append(storage, cell);
        }
    }

    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(never))]
    pub fn append<S: Storage>(&mut self, storage: &mut S, cell: Cell) {
        let index = usize::from(self.len);
        if index < storage.len(Region::TouchedLow).min(OVERFLOWED.into()) {
            let [low, high] = cell.to_bytes();
            storage.set(Region::TouchedLow, index, low);
            storage.set(Region::TouchedHigh, index, high);
            self.len += 1;
        } else {
            self.len = OVERFLOWED;
        }
    }

    /// Takes the journal's flag off a cell.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub fn release<S: Storage>(storage: &mut S, cell: Cell) {
        let flags = storage.cell(cell, FLAGS);
        storage.set_cell(cell, FLAGS, flags & !TOUCHED);
    }

    #[inline(always)]
    pub fn has_overflowed(self) -> bool {
        self.len == OVERFLOWED
    }

    /// How many cells the list has, unless it has overflowed.
    #[inline(always)]
    pub fn len(self) -> u8 {
        self.len
    }

    /// The cell at a place that the list has.
    #[cfg_attr(all(target_arch = "arm", not(feature = "fast")), inline(never))]
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub fn cell<S: Storage>(storage: &S, index: u8) -> Cell {
        Cell::from_bytes(
            storage.get(Region::TouchedLow, index.into()),
            storage.get(Region::TouchedHigh, index.into()),
        )
    }

    /// The cell at a place in the list, unless that has overflowed.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub fn listed<S: Storage>(&self, storage: &S, index: u8) -> Option<Cell> {
        (index < self.len && self.len != OVERFLOWED).then(|| Self::cell(storage, index))
    }
}
