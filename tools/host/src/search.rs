//! Finds the next cell that passes a search's opening tests, many cells at a time.
//!
//! The program tests outwards from the anchor and stops at the frame. A block of
//! cells takes every test, even those that reach past the frame, but a cell whose
//! test reaches there has failed an earlier one, so the answer is the same.

use wide::u8x16;

use crate::list::List;
use crate::places::{Place, Target};

/// So many members of a list's word are tested one by one, and the rest as a block.
const SINGLY: u32 = 3;
/// The cells that are tested at once, which are those of a word of a list.
pub const BLOCK: usize = crate::list::WORD as usize;
const LANES: usize = 16;

/// Passes if some bits of a byte near the anchor are from `low` to `low + span`, wrapping.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub place: Place,
    pub mask: u8,
    pub low: u8,
    pub span: u8,
}

impl Test {
    /// The test that passes where this one fails. Its span must leave some value out.
    pub fn opposite(self) -> Self {
        Self {
            low: self.low.wrapping_add(self.span).wrapping_add(1),
            span: u8::MAX - 1 - self.span,
            ..self
        }
    }

    #[inline(always)]
    pub fn accepts(self, byte: u8) -> bool {
        (byte & self.mask).wrapping_sub(self.low) <= self.span
    }

    #[inline(always)]
    pub fn passes(self, bytes: &[u8], cell: usize) -> bool {
        self.accepts(bytes[self.place as usize + cell])
    }

    /// A bit for each of the [`BLOCK`] cells from `first` on.
    #[inline(always)]
    fn block(self, bytes: &[u8], first: usize) -> u64 {
        let block = &bytes[self.place as usize + first..][..BLOCK];
        let parts = self.compare(block.try_into().unwrap());
        (parts.iter().rev()).fold(0, |bits, part| bits << LANES | u64::from(part.to_bitmask()))
    }

    #[inline(always)]
    fn compare(self, block: &[u8; BLOCK]) -> [u8x16; BLOCK / LANES] {
        let [mask, low, span] = [self.mask, self.low, self.span].map(u8x16::splat);
        let parts = block.as_chunks::<LANES>().0;
        std::array::from_fn(|part| {
            let above = (u8x16::from_array(parts[part]) & mask) - low;
            above.min(span).simd_eq(above)
        })
    }

    /// Goes on from `first` by whole blocks, to one in which a cell passes or to the end.
    #[inline(always)]
    fn skip(self, bytes: &[u8], first: usize, end: usize) -> usize {
        let length = end.saturating_sub(first).next_multiple_of(BLOCK);
        let blocks = bytes[self.place as usize + first..][..length].as_chunks().0;
        let is_empty = |block: &&[u8; BLOCK]| {
            let [a, b, c, d] = self.compare(block);
            (a | b | c | d).to_bitmask() == 0
        };
        first + blocks.iter().take_while(is_empty).count() * BLOCK
    }
}

/// Passes if one of its tests does.
#[derive(Debug)]
pub struct Clause {
    pub test: Test,
    pub others: Box<[Test]>,
}

impl Clause {
    #[inline(always)]
    fn passes(&self, bytes: &[u8], cell: usize) -> bool {
        self.test.passes(bytes, cell) || self.others.iter().any(|test| test.passes(bytes, cell))
    }

    #[inline(always)]
    fn block(&self, bytes: &[u8], first: usize) -> u64 {
        let others = self.others.iter().map(|test| test.block(bytes, first));
        others.fold(self.test.block(bytes, first), |all, bits| all | bits)
    }
}

/// A search, with the tests that its steps begin with.
#[derive(Debug)]
pub struct Search {
    /// The list that it goes through, if not every cell.
    pub list: Option<u8>,
    pub clauses: Box<[Clause]>,
    /// The step after those tests, and the one after the search.
    pub found: Target,
    pub done: Target,
}

impl Search {
    /// The first member of a list that passes, from one of its words on.
    #[inline(always)]
    pub fn in_list(
        &self,
        list: &List,
        bytes: &[u8],
        mut word: Option<(u16, u64)>,
    ) -> Option<usize> {
        loop {
            let (first, members) = word?;
            if let Some(cell) = self.in_word(bytes, first.into(), members) {
                return Some(cell);
            }
            word = list.word_after(first | (BLOCK - 1) as u16);
        }
    }

    #[inline(always)]
    fn in_word(&self, bytes: &[u8], first: usize, mut members: u64) -> Option<usize> {
        for _ in 0..SINGLY {
            let cell = first + members.trailing_zeros() as usize;
            if self.clauses.iter().all(|clause| clause.passes(bytes, cell)) {
                return Some(cell);
            }
            members &= members - 1;
            if members == 0 {
                return None;
            }
        }
        self.in_block(bytes, first, members).ok()
    }

    /// The first cell from `first` to before `end` that passes.
    #[inline(never)]
    pub fn in_level(&self, bytes: &[u8], mut first: usize, end: usize) -> Option<usize> {
        while first < end {
            first = match self.in_block(bytes, first, u64::MAX) {
                Ok(cell) => return Some(cell).filter(|&cell| cell < end),
                // What ruled out this block is likely to rule out the next ones alone.
                Err(Clause { test, others }) if others.is_empty() => {
                    test.skip(bytes, first + BLOCK, end)
                }
                Err(_) => first + BLOCK,
            };
        }
        None
    }

    /// The first of some cells of a block that passes, or the clause that left none.
    fn in_block(&self, bytes: &[u8], first: usize, mut members: u64) -> Result<usize, &Clause> {
        for clause in &self.clauses {
            members &= clause.block(bytes, first);
            if members == 0 {
                return Err(clause);
            }
        }
        Ok(first + members.trailing_zeros() as usize)
    }
}
