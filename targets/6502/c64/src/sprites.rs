//! Four heroes of two hires sprites each.
//!
//! Changes reach the VIC-II together, in [`Sprites::present`], so that a hero
//! is never missing between leaving one cell and entering the next.

use crate::video::{SCREEN, SPRITES};
use bytecell::shell::Pair;
use bytecell_commodore::VIC;
use bytecell_formats::c64::HEROES;

/// The VIC-II's coordinates of the screen's corner, in steps of four pixels across.
const LEFT_EDGE: u8 = 24 / 4;
const TOP_EDGE: u8 = 50;

const X_HIGH_BITS: usize = 0x10;
const ENABLED: usize = 0x15;
const COLORS: usize = 0x27;
const BLOCK_POINTERS: usize = 0x3f8;

#[derive(Debug)]
pub struct Sprites {
    /// A hero's first block, or zero for a free pair.
    block: [u8; HEROES],
    /// The cell that it belongs to.
    cell_x: [u8; HEROES],
    cell_y: [u8; HEROES],
    /// Where it shows, in steps of four pixels.
    x: [u8; HEROES],
    y: [u8; HEROES],
    first_ink: [u8; HEROES],
    second_ink: [u8; HEROES],
    is_changed: bool,
}

impl Sprites {
    pub const fn new() -> Self {
        let zeros = [0; HEROES];
        Self {
            block: zeros,
            cell_x: zeros,
            cell_y: zeros,
            x: zeros,
            y: zeros,
            first_ink: zeros,
            second_ink: zeros,
            is_changed: false,
        }
    }

    pub fn clear(&mut self) {
        self.block = [0; HEROES];
        VIC[ENABLED].set(0);
    }

    /// Takes away the hero of a cell, if it has one.
    #[inline(never)]
    pub fn release(&mut self, cell: Pair) {
        for hero in 0..HEROES as u8 {
            let hero = usize::from(hero);
            if self.cell_x[hero] == cell.x && self.cell_y[hero] == cell.y && self.block[hero] != 0 {
                (self.block[hero], self.is_changed) = (0, true);
            }
        }
    }

    /// Gives a cell a hero, if a pair is free. `at` is in steps of four pixels.
    #[inline(never)]
    pub fn claim(&mut self, cell: Pair, at: Pair, block: u8, inks: [u8; 2]) -> bool {
        for hero in 0..HEROES as u8 {
            let hero = usize::from(hero);
            if self.block[hero] == 0 {
                self.block[hero] = block.wrapping_add((SPRITES.as_ptr().addr() >> 6) as u8);
                (self.cell_x[hero], self.cell_y[hero]) = (cell.x, cell.y);
                (self.x[hero], self.y[hero]) = (at.x, at.y);
                [self.first_ink[hero], self.second_ink[hero]] = inks;
                self.is_changed = true;
                return true;
            }
        }
        false
    }

    #[inline(never)]
    pub fn present(&mut self) {
        if !core::mem::take(&mut self.is_changed) {
            return;
        }
        let (mut enabled, mut x_high_bits) = (0, 0);
        for sprite in (0..2 * HEROES as u8).rev() {
            let (hero, is_second) = (usize::from(sprite / 2), sprite % 2);
            let x = self.x[hero].wrapping_add(LEFT_EDGE);
            enabled = enabled << 1 | u8::from(self.block[hero] != 0);
            x_high_bits = x_high_bits << 1 | u8::from(x >= 64);
            VIC[usize::from(2 * sprite)].set(x << 2);
            VIC[1..][usize::from(2 * sprite)].set((self.y[hero] << 2).wrapping_add(TOP_EDGE));
            let inks = if is_second == 0 {
                &self.first_ink
            } else {
                &self.second_ink
            };
            VIC[COLORS..][usize::from(sprite)].set(inks[hero]);
            SCREEN[BLOCK_POINTERS..][usize::from(sprite)].set(self.block[hero] | is_second);
        }
        VIC[X_HIGH_BITS].set(x_high_bits);
        VIC[ENABLED].set(enabled);
    }
}
