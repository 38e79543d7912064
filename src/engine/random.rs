//! PuzzleScript's random numbers, which come from RC4.

use crate::IS_EIGHT_BIT;
use crate::region::Region;
use crate::storage::Storage;

/// A draw takes this many bytes of the stream.
const FRACTION_BYTES: usize = 7;

#[derive(Debug, Default)]
pub(super) struct Random {
    i: u8,
    j: u8,
}

impl Random {
    /// An empty key counts as a single zero.
    pub fn seed<S: Storage>(&mut self, storage: &mut S, key: &[u8]) {
        *self = Self::default();
        loop {
            storage.set(Region::Random, self.i.into(), self.i);
            if self.advance() == 0 {
                break;
            }
        }
        let mut rest = key;
        loop {
            if rest.is_empty() {
                rest = key;
            }
            self.j = self.j.wrapping_add(*rest.split_off_first().unwrap_or(&0));
            self.stir(storage);
            if self.advance() == 0 {
                break;
            }
        }
        self.j = 0;
    }

    #[inline(always)]
    fn advance(&mut self) -> u8 {
        self.i = self.i.wrapping_add(1);
        self.i
    }

    /// One exchange of the state, and the byte that it gives.
    #[cfg_attr(target_pointer_width = "16", inline(always))]
    #[cfg_attr(not(target_pointer_width = "16"), inline(never))]
    fn stir<S: Storage>(&mut self, storage: &mut S) -> u8 {
        let first = storage.get(Region::Random, self.i.into());
        self.j = self.j.wrapping_add(first);
        let second = storage.get(Region::Random, self.j.into());
        storage.set(Region::Random, self.i.into(), second);
        storage.set(Region::Random, self.j.into(), first);
        storage.get(Region::Random, first.wrapping_add(second).into())
    }

    /// A random fraction of `count`, which must be below 2^24.
    #[inline(never)]
    pub fn below<S: Storage>(&mut self, storage: &mut S, count: u32) -> u32 {
        // Its most significant byte comes first. Filling it with zeros would take a tenth longer.
        let mut fraction = heapless::Vec::<u8, FRACTION_BYTES, u8>::new();
        while !fraction.is_full() {
            self.advance();
            _ = fraction.push(self.stir(storage));
        }
        if IS_EIGHT_BIT && let (Ok(count), Some(&first)) = (u8::try_from(count), fraction.first()) {
            // The later bytes add less than `count`, so they seldom carry.
            let [low, high] = (u16::from(first) * u16::from(count)).to_le_bytes();
            if low.checked_add(count).is_some() {
                return high.into();
            }
        }
        let scale =
            |carry: u32, &byte: &u8| count.wrapping_mul(byte.into()).wrapping_add(carry) >> 8;
        fraction.iter().rev().fold(0, scale)
    }
}

/// Picks one of a random group's candidates by going through them twice: once
/// to count them, and once to stop at the one drawn.
#[derive(Debug, Default)]
pub(super) struct Choice {
    /// Counts up from zero the first time, and up to zero the second. Its bytes are
    /// apart, low first, since most counts change only one.
    counter: [u8; 4],
}

impl Choice {
    #[inline(always)]
    pub fn begin(&mut self) {
        self.counter = [0; _];
    }

    /// Says whether this candidate is the one drawn.
    #[inline(always)]
    pub fn count(&mut self) -> bool {
        let carries = |byte: &mut u8| {
            *byte = byte.wrapping_add(1);
            *byte == 0
        };
        let [a, b, c, d] = &mut self.counter;
        carries(a) && carries(b) && carries(c) && carries(d)
    }

    /// Says whether there was anything to draw.
    #[inline(always)]
    pub fn draw<S: Storage>(&mut self, random: &mut Random, storage: &mut S) -> bool {
        let count = u32::from_le_bytes(self.counter);
        let has_candidates = count.cast_signed() > 0;
        if has_candidates {
            self.counter = (!random.below(storage, count)).to_le_bytes();
        }
        has_candidates
    }
}
