//! The levels and messages of a cartridge.

use super::Cartridge;
use super::format::{self, CELLS_AT, FEATURES_AT, Section};
use crate::board::Board;
use crate::program::variable::FEATURE_BYTES;
use crate::rules::Entry;
use crate::storage::Storage;

impl Cartridge<'_> {
    /// An entry, counting from 0, or `None` past the last.
    pub fn entry(&self, index: u16) -> Option<Entry> {
        format::entry(self.item(Section::Entries, index))
    }

    /// Which groups of rules can match in a level.
    #[doc(hidden)]
    pub fn features(&self, entry: u16) -> &[u8; FEATURE_BYTES] {
        let rest = self.item(Section::Entries, entry).get(FEATURES_AT..);
        rest.and_then(<[u8]>::first_chunk).unwrap_or(&[0; _])
    }

    pub(crate) fn lay_out<S: Storage>(&self, entry: u16, board: &mut Board<S>) {
        let level = self.item(Section::Entries, entry);
        lay_out(level, self.section(Section::Stacks), board);
    }
}

/// Writes a level, given as an item of [`Section::Entries`].
#[inline]
pub fn lay_out<S: Storage>(level: &[u8], stacks: &[u8], board: &mut Board<S>) {
    let mut at = S::locate(level).wrapping_add(CELLS_AT);
    let (mut stack, mut repeats) = (0usize, 0u8);
    let mut cell = board.grid.before_first;
    while let Some(next) = board.after(cell) {
        cell = next;
        if repeats != 0 {
            repeats -= 1;
        } else {
            let code = S::fetch(level, at, 0);
            if code >= format::FIRST_REPEAT && code != format::WIDE_STACK {
                repeats = code - format::FIRST_REPEAT;
            } else {
                let mut number = [code, 0];
                if code == format::WIDE_STACK {
                    number = [S::fetch(level, at, 1), S::fetch(level, at, 2)];
                    at = at.wrapping_add(2);
                }
                let number = usize::from(u16::from_le_bytes(number));
                stack = S::locate(stacks).wrapping_add(number.wrapping_mul(board.planes().into()));
            }
            at = at.wrapping_add(1);
        }
        for plane in 0..board.planes() {
            board.set(cell, plane, S::fetch(stacks, stack, plane));
        }
    }
}
