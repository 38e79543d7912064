//! Chance that is the same on every CPU.

use crate::{Place, Position};

/// A xorshift of 16 bits.
#[derive(Clone, Debug)]
pub struct Random(u16);

impl Random {
    /// Zero stands for one.
    pub const fn new(seed: u16) -> Self {
        Self(seed)
    }

    /// The low byte of the next state.
    #[inline(always)]
    pub fn byte(&mut self) -> u8 {
        // The shifts by 7, 9 and 8, a byte at a time for the 6502.
        let [mut low, mut high] = self.0.to_le_bytes();
        if low | high == 0 {
            low = 1;
        }
        high ^= high << 7 | low >> 1;
        low ^= low << 7;
        low ^= high >> 1;
        self.0 = u16::from_le_bytes([low, high ^ low]);
        low
    }

    /// One of `0..count`, or zero.
    #[inline(never)]
    pub fn below(&mut self, count: u8) -> u8 {
        self.byte().checked_rem(count).unwrap_or(0)
    }

    /// One of the empty cells, or [`Place::NOWHERE`].
    #[inline(never)]
    pub fn empty_cell(&mut self, position: &Position) -> Place {
        let index = self.below(position.empty_cells().count() as u8);
        position
            .empty_cells()
            .nth(index.into())
            .unwrap_or(Place::NOWHERE)
    }
}

#[test]
fn it_is_the_xorshift_of_7_9_and_8() {
    let (mut random, mut state) = (Random::new(0), 1u16);
    for _ in 0..u16::MAX {
        state ^= state << 7;
        state ^= state >> 9;
        state ^= state << 8;
        assert_eq!(random.byte(), state as u8);
    }
}
