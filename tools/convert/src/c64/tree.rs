//! The questions that lead from a cell's bytes to its tile.
//!
//! They go from the top layer down, and end at the first tile all of whose
//! objects are in the cell. So a stack that has no tile of its own may lack
//! something, but never shows what is not there.

use super::code::{AND, BEQ, BNE, Base, CMP, JMP, LDA, LDA_ABSOLUTE, LDA_X, RTS, Records, TAX};
use crate::cast::{Bits, Cast, Stack, stack_in};
use bytecell_formats::Word;
use bytecell_formats::c64::PLANES_AT;
use std::collections::{BTreeMap, BTreeSet};

/// The stacks that share a top, by the object that comes next below.
#[derive(Clone, Debug, Default)]
pub struct Tree {
    /// The tile of the stack that ends here.
    tile: Option<usize>,
    below: BTreeMap<usize, Tree>,
}

impl Tree {
    /// One of the stacks must fit every cell.
    pub fn new(stacks: &[(Stack, usize)]) -> Self {
        let mut root = Self::default();
        for (tile, (stack, _)) in stacks.iter().enumerate() {
            root.insert(stack, tile);
        }
        root
    }

    pub fn insert(&mut self, stack: &[usize], tile: usize) {
        let downwards = stack.iter().rev();
        downwards
            .fold(self, |node, &id| node.below.entry(id).or_default())
            .tile = Some(tile);
    }

    /// The tile that the questions give for a stack, which need not be listed.
    pub fn closest(&self, stack: &[usize]) -> usize {
        self.find(stack).unwrap_or(0)
    }

    fn find(&self, stack: &[usize]) -> Option<usize> {
        let mut below = stack.iter().rev().filter_map(|id| self.below.get(id));
        below.find_map(|tree| tree.find(stack)).or(self.tile)
    }

    /// Adds every tile that the questions can give for a cell of objects that `may_be` there.
    pub fn possible(&self, may_be: &impl Fn(usize) -> bool, tiles: &mut BTreeSet<usize>) {
        tiles.extend(self.tile);
        for (_, tree) in self.below.iter().filter(|&(&id, _)| may_be(id)) {
            tree.possible(may_be, tiles);
        }
    }

    /// Writes the questions as code that returns the tile in A.
    pub fn write(&self, cast: &Cast, records: &mut Records) -> Word {
        let (start, mut code) = (records.blob.end(), self.ask(cast));
        if !code.returns {
            code.bytes.extend([LDA, 0, RTS]);
        }
        let (bits, origin): (Vec<_>, _) = (
            cast.pieces.iter().map(|it| it.bits).collect(),
            records.end(),
        );
        let mask = bits.iter().fold(0, |all, it| all | it.mask);
        // Where a cell is one byte, all the answers may take no more room than the questions.
        if bits.iter().all(|it| it.plane == 0) && usize::from(mask) < 2 * code.bytes.len() {
            let [low, high] = PLANES_AT.to_le_bytes();
            records.emit(&[LDA_ABSOLUTE, low, high, AND, mask, TAX]);
            records.refer(LDA_X, Base::Art, records.end() + 4);
            records.emit(&[RTS]);
            let answers = (0..=mask).map(|cell| self.closest(&stack_in(&bits, &[cell])) as u8);
            records.emit(&answers.collect::<Vec<_>>());
            return start;
        }
        for at in code.jumps {
            let target = usize::from(u16::from_le_bytes([code.bytes[at], code.bytes[at + 1]]));
            code.bytes[at..at + 2].copy_from_slice(&((origin + at + target) as u16).to_le_bytes());
            records.patches.push((origin + at, Base::Art));
        }
        records.emit(&code.bytes);
        start
    }

    /// Code that returns a tile, or runs off its end if none fits.
    fn ask(&self, cast: &Cast) -> Questions {
        let mut code = Questions::default();
        let mut in_hand = None;
        for (&id, tree) in self.below.iter().rev() {
            let (Bits { plane, mask, value }, inner) = (cast.pieces[id].bits, tree.ask(cast));
            // An object without bits is in every cell or in none, so there is nothing to ask.
            if mask == 0 && value != 0 {
                continue;
            }
            if mask != 0 {
                let is_fresh = in_hand != Some((plane, mask));
                if is_fresh {
                    let [low, high] = (PLANES_AT + u16::from(plane)).to_le_bytes();
                    code.bytes.extend([LDA_ABSOLUTE, low, high, AND, mask]);
                }
                if !is_fresh || value != 0 {
                    code.bytes.extend([CMP, value]);
                }
                code.skip_unless_equal(inner.bytes.len());
            }
            in_hand = Some((plane, mask)).filter(|_| inner.returns);
            code.jumps
                .extend(inner.jumps.iter().map(|at| at + code.bytes.len()));
            code.bytes.extend(inner.bytes);
            if mask == 0 && inner.returns {
                return Questions {
                    returns: true,
                    ..code
                };
            }
        }
        if let Some(tile) = self.tile {
            code.bytes.extend([LDA, tile as u8, RTS]);
            code.returns = true;
        }
        code
    }
}

#[derive(Default)]
struct Questions {
    bytes: Vec<u8>,
    /// Where there are words that count from their own place.
    jumps: Vec<usize>,
    /// It never runs off its end.
    returns: bool,
}

impl Questions {
    fn skip_unless_equal(&mut self, length: usize) {
        if let Ok(length) = i8::try_from(length) {
            return self.bytes.extend([BNE, length as u8]);
        }
        self.bytes.extend([BEQ, 3, JMP]);
        self.jumps.push(self.bytes.len());
        self.bytes.extend((length as u16 + 2).to_le_bytes());
    }
}
