//! The one byte of a cell: its ground, and the piece on it.
//!
//! Each segment of the body points to the one ahead. That keeps the worm's
//! order on the board, where undo finds it, and a move writes only its two ends.
#![allow(missing_docs)]

use bytecell::Direction;

/// The bits of the ground. The frame around a level is void.
pub const GROUND: u8 = 0x07;
pub const VOID: u8 = 0;
pub const FLOOR: u8 = 1;
pub const HOLE: u8 = 2;
pub const WORMHOLE: u8 = 3;
pub const FILLED: u8 = 4;

/// The bits of the piece.
pub const PIECE: u8 = 0x70;
pub const EMPTY: u8 = 0;
pub const BLOCK: u8 = 0x10;
pub const HEAD: u8 = 0x20;
const BODY: u8 = 0x40;

/// A segment whose neighbour towards the head lies this way.
pub const fn body(ahead: Direction) -> u8 {
    BODY | (ahead as u8) << 4
}

/// The way from a segment of the body towards the head.
pub const fn ahead(segment: u8) -> Direction {
    Direction::ALL[(segment >> 4 & 3) as usize]
}
