//! The steps that are written as one byte.

use std::collections::HashMap;

use bytecell::program::{DICTIONARY_ENTRY_BYTES, FIRST_SHORTHAND, MAX_OPERANDS, Op};

/// A step without its target.
pub type Word = (Op, [u8; MAX_OPERANDS]);

pub struct Dictionary {
    pub entries: Vec<Word>,
    shorthands: HashMap<Word, u8>,
}

impl Dictionary {
    pub fn new(uses: impl Iterator<Item = Word>) -> Self {
        let mut savings = HashMap::<Word, usize>::new();
        for word in uses {
            *savings.entry(word).or_default() += usize::from(word.0.operands());
        }
        let worthwhile = savings
            .into_iter()
            .filter(|&(_, saving)| saving > DICTIONARY_ENTRY_BYTES);
        let mut words: Vec<_> = worthwhile.collect();
        words.sort_by_key(|&(word, saving)| (std::cmp::Reverse(saving), word));
        let shorthands: Vec<_> = words
            .into_iter()
            .map(|(word, _)| word)
            .zip(FIRST_SHORTHAND..=u8::MAX)
            .collect();
        Self {
            entries: shorthands.iter().map(|&(word, _)| word).collect(),
            shorthands: shorthands.into_iter().collect(),
        }
    }

    pub fn size(&self, word: Word) -> u8 {
        match self.shorthands.contains_key(&word) {
            true => 1,
            false => 1 + word.0.operands(),
        }
    }

    pub fn write(&self, word: Word, bytes: &mut Vec<u8>) {
        match self.shorthands.get(&word) {
            Some(&shorthand) => bytes.push(shorthand),
            None => write_in_full(word, bytes),
        }
    }
}

pub fn write_in_full((op, operands): Word, bytes: &mut Vec<u8>) {
    bytes.push(op as u8);
    bytes.extend(&operands[..op.operands().into()]);
}
