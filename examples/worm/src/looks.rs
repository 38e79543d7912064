//! The cubes.

use crate::cell::{GROUND, PIECE};
use bytecell::iso::{Cubes, Faces};
use bytecell::shell::Pair;

/// Two colours for each kind of cube. Floor and body come in two shades, laid
/// like a chessboard, so that neighbours stay apart.
#[derive(Clone, Copy, Debug, Default)]
pub struct Looks;

const MIST: u8 = 1;
const STONE: u8 = 2;
const SLATE: u8 = 3;
const DEEP: u8 = 4;
const LIME: u8 = 5;
const MOSS: u8 = 6;
const STRAW: u8 = 7;
const AMBER: u8 = 8;
const BARK: u8 = 9;
const WHITE: u8 = 10;
const PINK: u8 = 11;
const RED: u8 = 12;
const PLUM: u8 = 13;
const SKY: u8 = 14;

/// Both shades of each value of a cell's ground, and of its piece.
const GROUNDS: [[Faces; 2]; 8] = [
    [Faces::NONE; 2],
    [Faces::new(MIST, SLATE), Faces::new(STONE, SLATE)], // floor
    [Faces::new(DEEP, DEEP); 2],                         // hole
    [Faces::new(LIME, MOSS); 2],                         // wormhole
    [Faces::new(AMBER, BARK); 2],                        // filled hole
    [Faces::NONE; 2],
    [Faces::NONE; 2],
    [Faces::NONE; 2],
];
const PIECES: [[Faces; 2]; 8] = [
    [Faces::NONE; 2],
    [Faces::new(STRAW, AMBER); 2], // block
    [Faces::new(WHITE, SKY); 2],   // head
    [Faces::NONE; 2],
    BODY,
    BODY,
    BODY,
    BODY,
];
const BODY: [Faces; 2] = [Faces::new(PINK, RED), Faces::new(PLUM, RED)];

impl Cubes for Looks {
    /// Each is near a different colour of the C64.
    const PALETTE: &'static [u32] = &[
        0x000000, 0xb4b8bc, 0x888c94, 0x484c54, 0x3038b0, 0xa0f088, 0x48b048, 0xf4e060, 0xc07828,
        0x684418, 0xfff4f4, 0xec7880, 0xa03038, 0xa040b0, 0x7084f0,
    ];

    fn cubes(&self, at: Pair, cell: &[u8]) -> [Faces; 2] {
        let (cell, shade) = (cell.first().copied().unwrap_or(0), (at.x ^ at.y) & 1);
        let (ground, piece) = (usize::from(cell & GROUND), usize::from((cell & PIECE) >> 4));
        [
            GROUNDS[ground][usize::from(shade)],
            PIECES[piece][usize::from(shade)],
        ]
    }
}
