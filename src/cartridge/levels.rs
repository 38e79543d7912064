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

    pub(crate) fn features(&self, entry: u16) -> [u8; FEATURE_BYTES] {
        array(self.item(Section::Entries, entry), FEATURES_AT).unwrap_or_default()
    }

    pub(crate) fn lay_out<S: Storage>(&self, entry: u16, board: &mut Board<S>) {
        let level = self.item(Section::Entries, entry);
        let mut codes = level.get(CELLS_AT..).unwrap_or_default().iter();
        let mut next_code = || codes.next().copied().unwrap_or(0);
        let stacks = self.section(Section::Stacks);
        let (mut stack, mut repeats) = (0usize, 0u8);
        let mut next = board.first();
        while let Some(cell) = next {
            if repeats != 0 {
                repeats -= 1;
            } else {
                let planes = usize::from(board.planes());
                match next_code() {
                    format::WIDE_STACK => {
                        let number = u16::from_le_bytes([next_code(), next_code()]);
                        stack = planes.wrapping_mul(number.into());
                    }
                    code @ format::FIRST_REPEAT.. => repeats = code - format::FIRST_REPEAT,
                    number => stack = planes.wrapping_mul(number.into()),
                }
            }
            for plane in 0..board.planes() {
                let value = stacks.get(stack.wrapping_add(plane.into()));
                board.set(cell, plane, value.copied().unwrap_or(0));
            }
            next = board.after(cell);
        }
    }
}
