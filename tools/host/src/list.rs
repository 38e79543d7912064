//! A position list as a set of bits. It never overflows, and no change has to seek.

/// The cells of one word.
pub const WORD: usize = u64::BITS as usize;

#[derive(Clone, Debug)]
pub struct List {
    len: u32,
    words: Box<[u64]>,
    /// A bit for each word that is not zero, so that a search skips empty stretches.
    summary: Box<[u64]>,
}

impl List {
    pub fn new(cells: usize) -> Self {
        let words = cells / WORD + 1;
        Self {
            len: 0,
            words: vec![0; words].into(),
            summary: vec![0; words / WORD + 1].into(),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.len
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        let index = cell / WORD;
        let word = &mut self.words[index];
        self.len += u32::from(*word & bit(cell) == 0);
        *word |= bit(cell);
        self.summary[index / WORD] |= bit(index);
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: usize) {
        let index = cell / WORD;
        let word = &mut self.words[index];
        self.len -= u32::from(*word & bit(cell) != 0);
        *word &= !bit(cell);
        self.summary[index / WORD] &= !(u64::from(*word == 0) << (index % WORD));
    }

    pub fn clear(&mut self) {
        for (words, summary) in self.words.chunks_mut(WORD).zip(&mut self.summary) {
            while *summary != 0 {
                words[summary.trailing_zeros() as usize] = 0;
                *summary &= *summary - 1;
            }
        }
        self.len = 0;
    }

    /// The first word with members from `cell` on: its first cell, and those members.
    #[inline(always)]
    pub fn word_from(&self, cell: usize) -> Option<(usize, u64)> {
        let index = cell / WORD;
        let members = self.words.get(index)? & from(cell);
        if members != 0 {
            return Some((index * WORD, members));
        }
        let mut group = (index + 1) / WORD;
        let mut filled = self.summary.get(group)? & from(index + 1);
        while filled == 0 {
            group += 1;
            filled = *self.summary.get(group)?;
        }
        let index = group * WORD + filled.trailing_zeros() as usize;
        Some((index * WORD, self.words[index]))
    }
}

#[inline(always)]
fn bit(number: usize) -> u64 {
    1 << (number % WORD)
}

/// That bit and all above it.
#[inline(always)]
fn from(number: usize) -> u64 {
    u64::MAX << (number % WORD)
}
