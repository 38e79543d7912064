//! The pictures.

use crate::cell::*;
use bytecell::Direction::{Down, Left, Right, Up};
use bytecell::{Look, Object};

const fn ground(value: u8, colors: &'static [u32], rows: &'static str) -> Look {
    Look {
        object: Object {
            field: GROUND,
            value,
        },
        colors,
        rows,
        moves: false,
    }
}

const fn figure(value: u8, colors: &'static [u32], rows: &'static str) -> Look {
    Look {
        object: Object {
            field: FIGURE,
            value,
        },
        colors,
        rows,
        moves: true,
    }
}

const SEA: u32 = 0x3038b8;
const FOAM: u32 = 0x7084f0;
const SAND: u32 = 0xe8dc70;
const LAWN: u32 = 0x50a848;
const EARTH: u32 = 0xb07030;
const BARK: u32 = 0x604010;
const STONE: u32 = 0x888888;
const SHADOW: u32 = 0x484848;
const BLACK: u32 = 0x000000;
const WHITE: u32 = 0xffffff;
const CLOTHES: &[u32] = &[WHITE, 0xa03030];

/// In the order of drawing.
#[rustfmt::skip]
pub const LOOKS: &[Look] = &[
    ground(WATER,     &[SEA, FOAM],       "00000 01100 00000 00000 00000"),
    ground(BEACH,     &[SAND],            "00000 00000 00000 00000 00000"),
    ground(GRASS,     &[LAWN],            "00000 00000 00000 00000 00000"),
    ground(PATH,      &[EARTH],           "00000 00000 00000 00000 00000"),
    ground(STONES,    &[SEA, STONE],      "00000 01110 11111 01110 00000"),
    ground(ROCK,      &[STONE, SHADOW],   "00001 00001 11111 00100 00100"),
    ground(BUSH,      &[LAWN, BARK],      "01110 11011 10111 01110 00100"),
    ground(FORD,      &[SEA, FOAM],       "00000 01010 10001 01010 00000"),
    ground(GATE,      &[EARTH, BARK],     "10101 11111 10101 11111 10101"),
    ground(BELL,      &[BLACK, WHITE],     "00100 01110 01110 11111 00100"),
    ground(RUNG_BELL, &[BLACK, SHADOW],    "00100 01110 01110 11111 00100"),
    figure(facing(ARCHER, Up),    CLOTHES, ".000. ..0.. 11111 .111. .1.1."),
    figure(facing(ARCHER, Down),  CLOTHES, "..0.. 11111 .111. .000. .1.1."),
    figure(facing(ARCHER, Left),  CLOTHES, ".00.. 0.11. 0111. 0.11. .1.1."),
    figure(facing(ARCHER, Right), CLOTHES, "..00. .11.0 .1110 .11.0 .1.1."),
    figure(CROW,                  &[0xa038b8], "0...0 00.00 .000. ..0.. ....."),
    figure(facing(ARROW, Up),     &[WHITE], "..0.. .000. ..0.. ..0.. ..0.."),
    figure(facing(ARROW, Down),   &[WHITE], "..0.. ..0.. ..0.. .000. ..0.."),
    figure(facing(ARROW, Left),   &[WHITE], "..... .0... 00000 .0... ....."),
    figure(facing(ARROW, Right),  &[WHITE], "..... ...0. 00000 ...0. ....."),
];
