//! The levels and messages of a cartridge.

use super::format::{self, Section};
use super::{Cartridge, array};
use crate::board::Board;
use crate::program::variable::FEATURE_BYTES;
use crate::rules::Entry;
use crate::storage::Storage;

const FEATURES_AT: usize = 3;
const CELLS_AT: usize = FEATURES_AT + FEATURE_BYTES;

impl Cartridge<'_> {
    /// An entry, counting from 0, or `None` past the last.
    pub fn entry(&self, index: u16) -> Option<Entry> {
        match *self.item(Section::Entries, index) {
            [format::MESSAGE, low, high] => Some(Entry::Message(u16::from_le_bytes([low, high]))),
            [format::LEVEL, width, height, ..] => Some(Entry::Level { width, height }),
            _ => None,
        }
    }

    /// Which groups of rules can match in a level.
    #[doc(hidden)]
    pub fn features(&self, entry: u16) -> [u8; FEATURE_BYTES] {
        array(self.item(Section::Entries, entry), FEATURES_AT).unwrap_or_default()
    }

    pub(crate) fn lay_out<S: Storage>(&self, entry: u16, board: &mut Board<S>) {
        let (level, stacks) = (
            self.item(Section::Entries, entry),
            self.section(Section::Stacks),
        );
        let mut at = S::locate(level).wrapping_add(CELLS_AT);
        let mut next_code = || {
            let code = S::fetch(level, at, 0);
            at = at.wrapping_add(1);
            code
        };
        let (mut stack, mut repeats) = (0usize, 0u8);
        let mut next = board.first();
        while let Some(cell) = next {
            if repeats != 0 {
                repeats -= 1;
            } else {
                match next_code() {
                    code @ format::FIRST_REPEAT.. if code != format::WIDE_STACK => {
                        repeats = code - format::FIRST_REPEAT;
                    }
                    code => {
                        let number = match code {
                            format::WIDE_STACK => [next_code(), next_code()],
                            _ => [code, 0],
                        };
                        let number = usize::from(u16::from_le_bytes(number));
                        stack = S::locate(stacks)
                            .wrapping_add(number.wrapping_mul(board.planes().into()));
                    }
                }
            }
            for plane in 0..board.planes() {
                board.set(cell, plane, S::fetch(stacks, stack, plane));
            }
            next = board.after(cell);
        }
    }
}
