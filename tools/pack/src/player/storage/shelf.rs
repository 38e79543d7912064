//! Entries and texts that are kept out of RAM, with the directory by which `pager.s` finds them.

use bytecell::format::{FEATURES_AT, LEVEL};
use bytecell_compiler::Compiled;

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

    fn is_level(&self, number: usize) -> bool {
        number < self.entries && self.items[number][2] == LEVEL
    }

    /// The directory and the items, to lie from `start` on.
    pub fn whole(&self, start: usize) -> Vec<u8> {
        self.with_directory(start, |_| None)
    }

    /// The same but for the levels, which are in the files of [`Self::level_files`].
    /// One of those at a time is loaded at `loaded`.
    pub fn without_levels(&self, start: usize, loaded: usize) -> Vec<u8> {
        let (mut places, mut file, mut used) = (Vec::new(), 0, usize::MAX / 2);
        let most = self.file_bytes();
        for (number, item) in self.items.iter().enumerate() {
            places.push(self.is_level(number).then(|| {
                if used + item.len() > most {
                    (file, used) = (file + 1, 0);
                }
                used += item.len();
                (file << 16) + loaded + used - item.len()
            }));
        }
        self.with_directory(start, |number| places[number])
    }

    fn with_directory(&self, start: usize, elsewhere: impl Fn(usize) -> Option<usize>) -> Vec<u8> {
        let (mut directory, mut rest) = (Vec::new(), Vec::<u8>::new());
        for (number, item) in self.items.iter().enumerate() {
            let place = elsewhere(number).unwrap_or_else(|| {
                rest.extend(item);
                start + self.items.len() * DIRECTORY_ENTRY_BYTES + rest.len() - item.len()
            });
            directory.extend(item[2..].iter().chain(&[0; 3]).take(FEATURES_AT));
            directory.extend(&place.to_le_bytes()[..3]);
            directory.extend((item.len() as u16).to_le_bytes());
        }
        [directory, rest].concat()
    }

    /// The levels in order, in files that count from 1.
    pub fn level_files(&self) -> Vec<Vec<u8>> {
        self.files_of(self.file_bytes())
    }

    /// The least size that needs no more files than a disk has.
    fn file_bytes(&self) -> usize {
        let mut sizes = (LEAST_FILE_BYTES..).step_by(BLOCK_BYTES);
        let found = sizes.find(|&most| self.files_of(most).len() <= MOST_FILES);
        found.expect("one file can hold all")
    }

    fn files_of(&self, most: usize) -> Vec<Vec<u8>> {
        let mut files = Vec::<Vec<u8>>::new();
        let levels = self.items.iter().enumerate();
        for (_, level) in levels.filter(|&(number, _)| self.is_level(number)) {
            match files.last_mut() {
                Some(file) if file.len() + level.len() <= most => file.extend(level),
                _ => files.push(level.clone()),
            }
        }
        files
    }
}
