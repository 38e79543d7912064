//! Staggered strips: where a cube stands on the screen.

use crate::Direction;

/// A cube's column and strip. Strips are a quarter of a cube apart, and odd
/// ones are shifted right by half a cube. Both numbers wrap round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Address {
    /// The column, from the left.
    pub x: u8,
    /// The strip, from the top.
    pub y: u8,
}

impl Address {
    /// The neighbour on the grid. Right is down and to the right on the screen,
    /// and down is down and to the left.
    pub const fn step(self, direction: Direction) -> Self {
        let odd = self.y & 1;
        let x = match direction {
            Direction::Up | Direction::Right => self.x.wrapping_add(odd),
            Direction::Down | Direction::Left => self.x.wrapping_sub(1 - odd),
        };
        let y = match direction {
            Direction::Down | Direction::Right => self.y.wrapping_add(1),
            Direction::Up | Direction::Left => self.y.wrapping_sub(1),
        };
        Self { x, y }
    }

    /// The cube that rests on this one.
    pub const fn above(self) -> Self {
        let y = self.y.wrapping_sub(2);
        Self { x: self.x, y }
    }

    /// The cube that this one rests on.
    pub const fn below(self) -> Self {
        let y = self.y.wrapping_add(2);
        Self { x: self.x, y }
    }

    /// Its column and row on the grid that has the address (0, 0) as its origin.
    pub const fn on_grid(self) -> (i16, i16) {
        let (x, y) = (self.x as i16, self.y as i16);
        ((y + 1) / 2 + x, y / 2 - x)
    }
}
