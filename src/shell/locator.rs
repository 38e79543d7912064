//! Finds a cell's column and row with little dividing.

use super::Pair;
use crate::Cell;
use crate::grid::Grid;

/// Steps from the last cell that it was asked about, which is seldom far.
#[derive(Debug)]
pub struct Locator {
    /// The frame cell above that cell's column, and the distance down from there.
    top: u16,
    within: u16,
    at: Pair,
}

impl Locator {
    pub const EMPTY: Self = Self {
        top: 0,
        within: 0,
        at: Pair { x: 0, y: 0 },
    };

    pub fn new(grid: &Grid) -> Self {
        Self {
            top: grid.before_first.to_raw(),
            within: grid.down.into(),
            ..Self::EMPTY
        }
    }

    /// The place of a cell of the level.
    #[inline(never)]
    pub fn locate(&mut self, grid: &Grid, cell: Cell) -> Pair {
        let mut within = cell.to_raw().wrapping_sub(self.top);
        let mut is_before = cell.to_raw() < self.top;
        while is_before {
            let is_past;
            (within, is_past) = within.overflowing_add(grid.right);
            (is_before, self.at.x) = (!is_past, self.at.x.wrapping_sub(1));
        }
        while let Some(rest) = within.checked_sub(grid.right) {
            (within, self.at.x) = (rest, self.at.x.wrapping_add(1));
        }
        self.top = cell.to_raw().wrapping_sub(within);
        if within != self.within {
            let below_frame = within.checked_div(grid.down.into()).unwrap_or(0);
            (self.within, self.at.y) = (within, (below_frame as u8).wrapping_sub(1));
        }
        self.at
    }
}
