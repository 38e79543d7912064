//! A position list as a set of bits. It never overflows, and no change has to seek.

/// The cells of one word.
pub const WORD: u16 = u64::BITS as u16;
/// Enough for any number of a cell, so that no index needs a check.
const WORDS: usize = (1 << u16::BITS) / WORD as usize;

/// Three tiers of bits. A bit of an upper tier says that a word below is not
/// zero, so a search skips empty stretches.
#[derive(Clone, Debug)]
#[repr(C)] // A small level then uses only the first bytes.
pub struct List {
    top: u64,
    middle: [u64; WORDS / WORD as usize],
    words: [u64; WORDS],
}

impl List {
    pub const EMPTY: Self = Self {
        top: 0,
        middle: [0; _],
        words: [0; _],
    };

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.top == 0
    }

    /// Whether it has this cell and no other.
    #[inline(always)]
    pub fn has_only(&self, cell: u16) -> bool {
        let (word, group) = (cell / WORD, cell / WORD / WORD);
        let tiers = [
            self.top,
            self.middle[usize::from(group)],
            self.words[usize::from(word)],
        ];
        tiers == [bit(group), bit(word), bit(cell)]
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: u16) {
        let (word, group) = (cell / WORD, cell / WORD / WORD);
        self.words[usize::from(word)] |= bit(cell);
        self.middle[usize::from(group)] |= bit(word);
        self.top |= bit(group);
    }

    #[inline(always)]
    pub fn remove(&mut self, cell: u16) {
        let (word, group) = (cell / WORD, cell / WORD / WORD);
        let members = &mut self.words[usize::from(word)];
        *members &= !bit(cell);
        let filled = &mut self.middle[usize::from(group)];
        *filled &= !(u64::from(*members == 0) << (word % WORD));
        self.top &= !(u64::from(*filled == 0) << group);
    }

    pub fn clear(&mut self) {
        while let Some((first, _)) = self.first_word() {
            self.words[usize::from(first / WORD)] = 0;
            self.remove(first);
        }
    }

    /// The first word that has members: its first cell, and those members.
    #[inline(always)]
    pub fn first_word(&self) -> Option<(u16, u64)> {
        self.first_of(self.top)
    }

    /// The same, leaving out `cell` and all before it.
    #[inline(always)]
    pub fn word_after(&self, cell: u16) -> Option<(u16, u64)> {
        let (word, group) = (cell / WORD, cell / WORD / WORD);
        let members = self.words[usize::from(word)] & above(cell);
        if members != 0 {
            return Some((word * WORD, members));
        }
        match self.middle[usize::from(group)] & above(word) {
            0 => self.first_of(self.top & above(group)),
            filled => Some(self.first_in(group, filled)),
        }
    }

    #[inline(always)]
    fn first_of(&self, groups: u64) -> Option<(u16, u64)> {
        let group = groups.trailing_zeros() as u16;
        Some(self.first_in(group, *self.middle.get(usize::from(group))?))
    }

    #[inline(always)]
    fn first_in(&self, group: u16, filled: u64) -> (u16, u64) {
        let first = (group * WORD + filled.trailing_zeros() as u16) * WORD;
        (first, self.words[usize::from(first / WORD)])
    }
}

#[inline(always)]
fn bit(number: u16) -> u64 {
    1 << (number % WORD)
}

#[inline(always)]
fn above(number: u16) -> u64 {
    !1 << (number % WORD)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn members(list: &List) -> Vec<u16> {
        let lowest = |(first, bits): (u16, u64)| first + bits.trailing_zeros() as u16;
        let after = |&cell: &u16| list.word_after(cell).map(lowest);
        std::iter::successors(list.first_word().map(lowest), after).collect()
    }

    #[test]
    fn it_equals_a_sorted_set_at_the_edges_of_every_tier() {
        const CELLS: [u16; 9] = [0, 1, 63, 64, 4095, 4096, 4160, 61440, u16::MAX];
        let (mut list, mut set, mut random) =
            (List::EMPTY, BTreeSet::new(), fastrand::Rng::with_seed(1));
        for _ in 0..2000 {
            let cell = CELLS[random.usize(..CELLS.len())];
            match random.u8(..16) {
                0 => (list.clear(), set.clear()),
                1..8 => (list.remove(cell), _ = set.remove(&cell)),
                _ => (list.insert(cell), _ = set.insert(cell)),
            };
            assert_eq!(members(&list), Vec::from_iter(set.iter().copied()));
            assert_eq!(list.is_empty(), set.is_empty());
            assert_eq!(list.has_only(cell), set == BTreeSet::from([cell]));
        }
    }
}
