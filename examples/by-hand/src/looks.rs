//! What a cell can hold, and how that looks.

use bytecell::{Field, Look, Object};

pub const WIDTH: u8 = 7;
pub const HEIGHT: u8 = 5;

pub const GROUND: Field = Field {
    plane: 0,
    mask: 0b011,
};
pub const BARE: u8 = 1;
pub const PAINTED: u8 = 2;
pub const WALL: u8 = 3;

pub const FIGURE: Field = Field {
    plane: 0,
    mask: 0b100,
};
pub const PAINTER: u8 = 0b100;

const fn look(field: Field, value: u8, colors: &'static [u32], rows: &'static str) -> Look {
    Look {
        object: Object { field, value },
        colors,
        rows,
        moves: value == PAINTER,
    }
}

pub const LOOKS: &[Look] = &[
    look(
        GROUND,
        BARE,
        &[0x444444, 0x000000],
        "00001 00001 00001 00001 11111",
    ),
    look(
        GROUND,
        PAINTED,
        &[0x588d43, 0x9ad284],
        "00000 01000 00000 00010 00000",
    ),
    look(
        GROUND,
        WALL,
        &[0x9a6759, 0x68372b],
        "00100 11111 00001 11111 00100",
    ),
    look(
        FIGURE,
        PAINTER,
        &[0xffffff],
        "..0.. 00000 ..0.. .0.0. .0.0.",
    ),
];
