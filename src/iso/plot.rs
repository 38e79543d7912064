//! From cubes to tiles, and from tiles to pixels.

use super::Address;
use crate::shell::Pair;

/// The strips that a cube is high, and that the upper storey is raised by.
pub(super) const CUBE_STRIPS: u8 = 4;
pub(super) const STOREY_STRIPS: u8 = 2;

/// A cube's two colours, from a palette of 16 in which 0 is the background.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Faces(u8);

impl Faces {
    /// No cube: what is behind shows.
    pub const NONE: Self = Self(0);

    /// One colour for the top, and one for both sides.
    pub const fn new(top: u8, sides: u8) -> Self {
        Self(top << 4 | sides & 15)
    }

    /// The colour of the top.
    pub const fn top(self) -> u8 {
        self.0 >> 4
    }

    /// The colour of the sides.
    pub const fn sides(self) -> u8 {
        self.0 & 15
    }
}

/// A piece of the picture, half a cube wide and one strip high. A diagonal
/// parts its two colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tile {
    /// Its column and strip.
    pub at: Pair,
    /// The colour above the diagonal.
    pub upper: u8,
    /// The colour below it.
    pub lower: u8,
}

impl Tile {
    /// How many rows of a pixel column are above the diagonal of the tile at a
    /// place, when a strip is `height` pixels and a tile twice that across.
    ///
    /// Along a strip this is a triangle wave, which the next strip has half a
    /// period later. The three edges of a cube are three such waves.
    #[inline]
    pub const fn edge(at: Pair, height: u8, column: u8) -> u8 {
        let falling = column / 2 + column % 2;
        if (at.x ^ at.y) & 1 == 0 {
            height.wrapping_sub(falling)
        } else {
            falling
        }
    }

    /// The colour of one of its pixels; see [`Tile::edge`].
    #[inline]
    pub const fn pixel(&self, height: u8, column: u8, row: u8) -> u8 {
        if row < Self::edge(self.at, height, column) {
            self.upper
        } else {
            self.lower
        }
    }
}

/// A grid, placed among the tiles of a screen. All numbers must be below 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Plot {
    size: Pair,
    /// The top left tile of the first cube of the ground.
    origin: Pair,
}

impl Plot {
    /// The tiles across and down that a grid needs.
    pub const fn room(size: Pair) -> Pair {
        let x = size.x.wrapping_add(size.y);
        // One strip is spare, since a cube can start on only every other tile.
        let y = x.wrapping_add(CUBE_STRIPS + STOREY_STRIPS - 1);
        Pair { x, y }
    }

    /// A grid in the middle of so many tiles, which must be [enough](Self::room).
    #[inline]
    pub const fn new(size: Pair, room: Pair) -> Self {
        let needed = Self::room(size);
        let x = (room.x.wrapping_sub(needed.x) / 2).wrapping_add(size.y.wrapping_sub(1));
        let y = room.y.wrapping_sub(needed.y) / 2 + STOREY_STRIPS;
        let y = y + ((x ^ y) & 1);
        Self {
            size,
            origin: Pair { x, y },
        }
    }

    /// Whether the grid has this cell.
    #[inline(always)]
    pub const fn contains(&self, cell: Pair) -> bool {
        cell.x < self.size.x && cell.y < self.size.y
    }

    /// Where the ground of a cell stands.
    pub const fn address(&self, cell: Pair) -> Address {
        let Pair { x, y } = self.corner(cell);
        Address { x: x / 2, y }
    }

    /// The top left tile of the ground of a cell.
    pub(super) const fn corner(&self, cell: Pair) -> Pair {
        Pair {
            x: self.origin.x.wrapping_add(cell.x).wrapping_sub(cell.y),
            y: self.origin.y.wrapping_add(cell.x).wrapping_add(cell.y),
        }
    }

    /// Paints a tile: the ground from back to front, then the upper storey
    /// likewise. `cube` gives the cube of a cell, upstairs if told `true`.
    #[inline]
    pub fn tile(&self, at: Pair, mut cube: impl FnMut(Pair, bool) -> Faces) -> Tile {
        let (mut upper, mut lower) = (0, 0);
        let across = at.x.wrapping_sub(self.origin.x);
        let mut down = at.y.wrapping_sub(self.origin.y);
        let mut is_upstairs = false;
        loop {
            // In each of four strips, one cube has a row of itself on the tile.
            let mut row = CUBE_STRIPS;
            while row != 0 {
                row -= 1;
                let strip = down.wrapping_sub(row);
                let x = strip.wrapping_add(across) / 2;
                let y = strip.wrapping_sub(x);
                if !self.contains(Pair { x, y }) {
                    continue;
                }
                let faces = cube(Pair { x, y }, is_upstairs);
                match row {
                    _ if faces == Faces::NONE => {}
                    0 => lower = faces.top(),
                    1 => (upper, lower) = (faces.top(), faces.sides()),
                    2 => (upper, lower) = (faces.sides(), faces.sides()),
                    _ => upper = faces.sides(),
                }
            }
            if is_upstairs {
                return Tile { at, upper, lower };
            }
            (is_upstairs, down) = (true, down.wrapping_add(STOREY_STRIPS));
        }
    }
}
