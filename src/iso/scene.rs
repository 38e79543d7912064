//! The cubes on a screen, and which of its tiles are out of date.

use super::plot::{CUBE_STRIPS, STOREY_STRIPS};
use super::{Faces, Plot, Tile};
use crate::shell::Pair;

/// The most tiles that are used. A column's strips are the bits of eight bytes.
const ROOM: Pair = Pair { x: 32, y: 64 };
const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// Two storeys of up to 16 by 16 cubes, redrawn only where they change.
///
/// Each table has 256 bytes, so that on the 6502 a byte indexes it unchecked.
#[derive(Clone, Debug)]
pub struct Scene {
    plot: Plot,
    has_stale_tiles: bool,
    stale: [u8; 256],
    ground: [Faces; 256],
    upstairs: [Faces; 256],
}

impl Scene {
    /// The most cells each way.
    pub const MAX_SIDE: u8 = 16;

    /// A scene with no cells.
    pub const fn new() -> Self {
        let none = Pair { x: 0, y: 0 };
        Self {
            plot: Plot::new(none, Plot::room(none)),
            has_stale_tiles: false,
            stale: [0; _],
            ground: [Faces::NONE; _],
            upstairs: [Faces::NONE; _],
        }
    }

    /// Begins an empty grid in the middle of a blank screen of `room` tiles.
    /// Returns as much of the wanted size as fits.
    #[inline(never)]
    pub fn begin(&mut self, wanted: Pair, room: Pair) -> Pair {
        let room = Pair {
            x: room.x.min(ROOM.x),
            y: room.y.min(ROOM.y),
        };
        let mut size = Pair {
            x: wanted.x.clamp(1, Self::MAX_SIDE),
            y: wanted.y.clamp(1, Self::MAX_SIDE),
        };
        while Plot::room(size).x > room.x || Plot::room(size).y > room.y {
            match size {
                Pair { x: 1, y: 1 } => break,
                Pair { x, y } if x > y => size.x -= 1,
                _ => size.y -= 1,
            }
        }
        let needed = Plot::room(size);
        let room = Pair {
            x: room.x.max(needed.x),
            y: room.y.max(needed.y),
        };
        self.plot = Plot::new(size, room);
        self.stale.fill(0);
        self.ground.fill(Faces::NONE);
        self.upstairs.fill(Faces::NONE);
        size
    }

    /// Where the grid lies.
    pub fn plot(&self) -> &Plot {
        &self.plot
    }

    /// Sets the cubes of a cell: the ground, then the one on it.
    #[inline(never)]
    pub fn set(&mut self, cell: Pair, [ground, upstairs]: [Faces; 2]) {
        if !self.plot.contains(cell) {
            return;
        }
        let Pair { x, y } = self.plot.corner(cell);
        if core::mem::replace(&mut self.ground[index(cell)], ground) != ground {
            self.spoil(x, y);
        }
        if core::mem::replace(&mut self.upstairs[index(cell)], upstairs) != upstairs {
            self.spoil(x, y.wrapping_sub(STOREY_STRIPS));
        }
    }

    /// Gives each tile that a changed cube covers, once and in its final colours.
    #[inline(never)]
    pub fn redraw(&mut self, mut draw: impl FnMut(Tile)) {
        if !core::mem::take(&mut self.has_stale_tiles) {
            return;
        }
        let mut byte = 0u8;
        loop {
            let mut bits = self.stale[usize::from(byte)];
            if bits != 0 {
                self.stale[usize::from(byte)] = 0;
                let (x, mut y) = (byte / 8, byte % 8 * 8);
                while bits != 0 {
                    if bits & 1 != 0 {
                        draw(self.tile(Pair { x, y }));
                    }
                    (bits, y) = (bits >> 1, y + 1);
                }
            }
            byte = byte.wrapping_add(1);
            if byte == 0 {
                return;
            }
        }
    }

    #[inline(never)]
    fn tile(&self, at: Pair) -> Tile {
        self.plot.tile(at, |cell, is_upstairs| match is_upstairs {
            false => self.ground[index(cell)],
            true => self.upstairs[index(cell)],
        })
    }

    /// Marks the tiles of the cube whose top left tile this is.
    #[inline(never)]
    fn spoil(&mut self, x: u8, top: u8) {
        self.has_stale_tiles = true;
        for row in 0..CUBE_STRIPS {
            let y = top.wrapping_add(row);
            let (byte, bit) = ((x << 3) | (y / 8), BITS[usize::from(y % 8)]);
            self.stale[usize::from(byte)] |= bit;
            self.stale[usize::from(byte.wrapping_add(8))] |= bit;
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(always)]
fn index(cell: Pair) -> usize {
    usize::from(cell.y << 4 | cell.x)
}
