//! Finds a cell's column and row without dividing.

use super::Pair;
use crate::Cell;
use crate::grid::Grid;

/// Steps from the last cell that it was asked about, which is seldom far.
#[derive(Debug)]
pub struct Locator {
    /// That cell, and its distance from the frame above it.
    last: u16,
    within: i16,
    at: Pair,
    /// Two cells may be too far apart for a sign to say which comes first.
    is_vast: bool,
}

impl Locator {
    pub const EMPTY: Self = Self {
        last: 0,
        within: 0,
        at: Pair { x: 0, y: 0 },
        is_vast: false,
    };

    pub fn new(grid: &Grid) -> Self {
        Self {
            last: grid.before_first.plus(grid.down.into()).to_raw(),
            within: grid.down.into(),
            is_vast: grid.span().cast_signed() < 0,
            ..Self::EMPTY
        }
    }

    /// The place of a cell of the level.
    #[inline(never)]
    pub fn locate(&mut self, grid: &Grid, cell: Cell) -> Pair {
        if self.is_vast {
            return locate_by_dividing(grid, cell);
        }
        let (right, down) = (grid.right.cast_signed(), i16::from(grid.down));
        let last = core::mem::replace(&mut self.last, cell.to_raw());
        match cell.to_raw().wrapping_sub(last).cast_signed() {
            0 => {}
            step if step == right => self.at.x = self.at.x.wrapping_add(1),
            step if step.wrapping_add(right) == 0 => self.at.x = self.at.x.wrapping_sub(1),
            step => {
                let mut within = self.within.wrapping_add(step);
                while within < 0 {
                    (within, self.at.x) = (within.wrapping_add(right), self.at.x.wrapping_sub(1));
                }
                while let rest @ 0.. = within.wrapping_sub(right) {
                    (within, self.at.x) = (rest, self.at.x.wrapping_add(1));
                }
                let mut lower = within.wrapping_sub(core::mem::replace(&mut self.within, within));
                while lower < 0 {
                    (lower, self.at.y) = (lower.wrapping_add(down), self.at.y.wrapping_sub(1));
                }
                while lower != 0 {
                    (lower, self.at.y) = (lower.wrapping_sub(down), self.at.y.wrapping_add(1));
                }
            }
        }
        self.at
    }
}

/// A game whose board takes less than 32 KB is linked without this.
#[inline(never)]
fn locate_by_dividing(grid: &Grid, cell: Cell) -> Pair {
    let (x, y) = grid.position(cell);
    Pair { x, y }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_any_cell_from_any_other() {
        let mut random = fastrand::Rng::with_seed(1);
        for (width, height, down) in [(1, 1, 1), (9, 7, 5), (120, 50, 5), (250, 250, 1)] {
            let mut grid = Grid::default();
            (grid.width, grid.height, grid.down) = (width, height, down);
            let column = (u16::from(height) + 1) * u16::from(down);
            grid.begin_at(Cell::from_raw(0), Cell::from_raw(column));
            grid.end_at(Cell::from_raw(column * (u16::from(width) + 1)));
            let mut locator = Locator::new(&grid);
            for _ in 0..500 {
                let (x, y) = (random.u8(..width), random.u8(..height));
                assert_eq!(locator.locate(&grid, grid.cell(x, y)), Pair { x, y });
            }
        }
    }
}
