//! Entries and texts that are kept out of RAM, with the tables by which `pager.s` and `files.s` find them.

use bytecell::Entry;
use bytecell::format::{self, FEATURES_AT};
use bytecell_compiler::Compiled;
use std::collections::HashSet;

/// An item's first three bytes, its place in three and its length in two.
const DIRECTORY_ENTRY_BYTES: usize = 8;
/// A 1541 has 144 files, and the game needs some others.
const MOST_FILES: usize = 128;
const BLOCK_BYTES: usize = 254;
/// A smaller file would save little beside the search for it.
const LEAST_FILE_BYTES: usize = 4 * BLOCK_BYTES - 2;

#[derive(Clone)]
pub struct Shelf {
    /// The entries and then the texts, each after its length.
    items: Vec<Vec<u8>>,
    pub entries: usize,
}

impl Shelf {
    pub fn new(compiled: &Compiled) -> Self {
        let entries: Vec<_> = compiled.entries().collect();
        let all = entries.iter().copied();
        let all = all.chain(compiled.texts.iter().map(Vec::as_slice));
        let counted = |item: &[u8]| [&(item.len() as u16).to_le_bytes(), item].concat();
        Self {
            items: all.map(counted).collect(),
            entries: entries.len(),
        }
    }

    pub fn texts(&self) -> usize {
        self.items.len() - self.entries
    }

    /// The RAM that holds one item at a time.
    pub fn longest(&self) -> usize {
        self.items.iter().map(Vec::len).max().unwrap_or(0)
    }

    fn head(&self, number: usize) -> impl Iterator<Item = u8> {
        let content = self.items[number][2..].iter().copied();
        content.chain(std::iter::repeat(0)).take(FEATURES_AT)
    }

    /// The directory and the items, to lie from `start` on.
    pub fn whole(&self, start: usize) -> Vec<u8> {
        let mut directory = Vec::new();
        let mut place = start + self.items.len() * DIRECTORY_ENTRY_BYTES;
        for (number, item) in self.items.iter().enumerate() {
            directory.extend(self.head(number));
            directory.extend(&place.to_le_bytes()[..3]);
            directory.extend((item.len() as u16).to_le_bytes());
            place += item.len();
        }
        [directory, self.items.concat()].concat()
    }

    /// How far past the start of [`Self::index`] the places begin.
    pub fn head_bytes(&self) -> usize {
        self.entries * FEATURES_AT
    }

    /// What stays in RAM beside [`Self::level_files`], to lie from `start` on: the heads, the
    /// places and the other texts. One file at a time is loaded at `loaded`.
    pub fn index(&self, start: usize, loaded: usize) -> Vec<u8> {
        let mut places = vec![None; self.items.len()];
        for (file, numbers) in (1..).zip(self.filing()) {
            let mut place = (file << 16) + loaded;
            for number in numbers {
                places[number] = Some(place + 2);
                place += self.items[number].len();
            }
        }
        let mut index: Vec<u8> = (0..self.entries).flat_map(|it| self.head(it)).collect();
        let (texts_start, mut texts) = (start + index.len() + 3 * places.len(), Vec::<u8>::new());
        for (number, place) in places.into_iter().enumerate() {
            let place = match place {
                Some(place) => place,
                // A message's entry is no more than its head.
                None if number < self.entries => start + number * FEATURES_AT,
                None => {
                    let place = texts_start + texts.len() + 2;
                    texts.extend(&self.items[number]);
                    place
                }
            };
            index.extend(&place.to_le_bytes()[..3]);
        }
        [index, texts].concat()
    }

    /// The levels and the messages between them, in files that count from 1.
    pub fn level_files(&self) -> Vec<Vec<u8>> {
        let bytes = |numbers: Vec<usize>| numbers.into_iter().flat_map(|it| &self.items[it]);
        let files = self.filing().into_iter();
        files.map(|it| bytes(it).copied().collect()).collect()
    }

    /// The items of each file, in the order of play. Files are as small as their number allows.
    fn filing(&self) -> Vec<Vec<usize>> {
        let shown = |number: usize| match format::entry(&self.items[number][2..]) {
            Some(Entry::Message(text)) => self.entries + usize::from(text),
            _ => number,
        };
        let mut seen = HashSet::new();
        let order: Vec<_> = (0..self.entries)
            .map(shown)
            .filter(|&it| seen.insert(it))
            .collect();
        let sizes = (LEAST_FILE_BYTES..).step_by(BLOCK_BYTES);
        let mut filings = sizes.map(|most| self.files_of(&order, most));
        let found = filings.find(|it| it.len() <= MOST_FILES);
        found.expect("one file can hold all")
    }

    fn files_of(&self, order: &[usize], most: usize) -> Vec<Vec<usize>> {
        let (mut files, mut used) = (Vec::<Vec<usize>>::new(), 0);
        for &number in order {
            used += self.items[number].len();
            match files.last_mut() {
                Some(file) if used <= most => file.push(number),
                _ => {
                    files.push(vec![number]);
                    used = self.items[number].len();
                }
            }
        }
        files
    }
}
