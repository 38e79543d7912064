//! Draws a level on the host as the C64's driver would.

use super::hires::Blocks;
use super::{PALETTE, side_for, tree};
use crate::cast::{Bits, Stack, stack_in};
use crate::picture::Picture;
use crate::shot::{self, SCREEN, View};
use bytecell_formats::c64::{self as format, HEROES, Hero, SMALL_VIEW};

/// How one stack looks.
#[derive(Clone, Debug)]
pub struct Face {
    /// At 16x16 and at 8x8.
    pub blocks: [Blocks; 2],
    pub ground: usize,
    pub hero: Option<Hero>,
}

#[derive(Clone, Debug)]
pub struct C64Painter {
    pub header: format::Art,
    pub bits: Vec<Bits>,
    pub stacks: Vec<(Stack, usize)>,
    pub faces: Vec<Face>,
    pub sprites: Vec<u8>,
}

impl C64Painter {
    fn sprite(&self, block: u8, ink: u8, side: usize) -> Picture {
        let rows = &self.sprites[64 * usize::from(block)..];
        Picture::from_fn(side, side, |x, y| {
            (rows[3 * y + x / 8] << (x % 8) >= 0x80).then_some(PALETTE[usize::from(ink)])
        })
    }
}

impl shot::Painter for C64Painter {
    fn shown(&self, wanted: [u8; 2]) -> [u8; 2] {
        [0, 1].map(|axis| wanted[axis].min(SMALL_VIEW[axis]))
    }

    fn paint(&self, view: &View) -> Picture {
        let color = |number: u8| PALETTE[usize::from(number)];
        let (header, side) = (&self.header, side_for(view.wanted.map(usize::from)));
        let (size, across) = (usize::from(side == 8), side / 8);
        let [left, top] = [0, 1].map(|axis| {
            8 * ((usize::from(SMALL_VIEW[axis]) - across * usize::from(view.shown[axis])) / 2)
        });
        let paper = color(header.paper);
        let mut screen = Picture::filled(SCREEN, color(header.background));
        let mut free_heroes = HEROES;
        for (x, y, cell) in view.cells() {
            let (left, top) = (left + x * side, top + y * side);
            let face = &self.faces[tree::closest(&self.stacks, &stack_in(&self.bits, cell))];
            let hero = face.hero.filter(|_| free_heroes != 0);
            let below = hero.map_or(face, |_| &self.faces[face.ground]);
            for (at, (glyph, ink)) in below.blocks[size].iter().enumerate() {
                let block = Picture::of_glyph(glyph, color(*ink), paper);
                screen.draw(left + at % across * 8, top + at / across * 8, &block);
            }
            if let Some(hero) = hero {
                free_heroes -= 1;
                for (block, ink) in (hero.blocks[size]..).zip(hero.inks) {
                    screen.draw(left, top, &self.sprite(block, ink, side));
                }
            }
        }
        match (header.caption_flip, color(header.caption_ink)) {
            (0, ink) => view.caption(&mut screen, ink, paper),
            (_, behind) => view.caption(&mut screen, paper, behind),
        }
        screen
    }
}
