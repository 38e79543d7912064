//! The one byte of a cell: its ground, and who is there.
#![allow(missing_docs)]

use bytecell::{Direction, Field};

pub const GROUND: Field = Field {
    plane: 0,
    mask: 0x0f,
};
// The map's eight terrain types, written `w b g r s z u v`.
pub const WATER: u8 = 0;
pub const BEACH: u8 = 1;
pub const GRASS: u8 = 2;
pub const ROCK: u8 = 3;
pub const PATH: u8 = 4;
pub const BELL: u8 = 5;
pub const GATE: u8 = 6;
pub const FORD: u8 = 7;
/// Grass that the map blocks.
pub const BUSH: u8 = 8;
pub const RUNG_BELL: u8 = 9;
pub const STONES: u8 = 10;

pub const FIGURE: Field = Field {
    plane: 0,
    mask: 0xf0,
};
pub const NOBODY: u8 = 0;
pub const CROW: u8 = 0x10;
/// These two [face](facing) some way.
pub const ARROW: u8 = 0x40;
pub const ARCHER: u8 = 0x80;

/// An arrow or the archer, turned.
pub const fn facing(figure: u8, way: Direction) -> u8 {
    figure | (way as u8) << 4
}

/// The way that an arrow or the archer faces.
pub const fn way(figure: u8) -> Direction {
    Direction::ALL[(figure >> 4 & 3) as usize]
}
