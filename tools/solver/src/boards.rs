//! The boards that a search has reached, in the order it reached them.

use std::hash::BuildHasher;
use std::ops::Range;

use bytecell::{Cell, Input};
use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

/// One byte in which a board differs from the first. A board is a sorted slice of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Change(u32);

impl Change {
    pub fn new(cell: Cell, plane: u8, value: u8) -> Self {
        Self(u32::from(cell.to_raw()) << 16 | u32::from(plane) << 8 | u32::from(value))
    }

    /// Belongs to no cell, and tells equal boards apart by when they were reached.
    pub fn moment(depth: u8) -> Self {
        Self(u32::MAX << 8 | u32::from(depth))
    }

    /// Its cell and plane, as a number that sorts as the change does.
    pub fn place(self) -> u32 {
        self.0 >> 8
    }

    pub fn cell(self) -> Cell {
        Cell::from_raw((self.0 >> 16) as u16)
    }

    pub fn plane(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn value(self) -> u8 {
        self.0 as u8
    }
}

/// How a board was first reached.
#[derive(Clone, Copy)]
pub struct Link {
    pub parent: u32,
    pub input: Input,
}

/// Boards one after another, each with its link.
#[derive(Default)]
pub struct List {
    changes: Vec<Change>,
    ends: Vec<usize>,
    links: Vec<Link>,
}

impl List {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn board(&self, index: usize) -> &[Change] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.changes[start..self.ends[index]]
    }

    pub fn push(&mut self, board: &[Change], link: Link) {
        self.changes.extend_from_slice(board);
        self.ends.push(self.changes.len());
        self.links.push(link);
    }

    /// A copy of some of the boards.
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::default();
        range.for_each(|index| part.push(self.board(index), self.links[index]));
        part
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.changes[..]) + size_of_val(&self.ends[..]) + size_of_val(&self.links[..])
    }
}

/// The boards that some inputs led to, new or not.
#[derive(Default)]
pub struct Tried {
    list: List,
    hashes: Vec<u32>,
}

impl Tried {
    pub fn push(&mut self, board: &[Change], link: Link) {
        self.list.push(board, link);
        self.hashes.push(hash(board));
    }
}

/// A [`List`] without repeats. The first board has the number 0.
pub struct Boards {
    pub list: List,
    /// Hashes and numbers. With the hash at hand, growing reads no board.
    table: HashTable<(u32, u32)>,
}

impl Boards {
    /// The most that can be numbered, with room for one more chunk.
    pub const MAX: usize = 1 << 31;

    pub fn new() -> Self {
        let mut boards = Self {
            list: List::default(),
            table: HashTable::new(),
        };
        let (parent, input) = (0, Input::Tick);
        boards.insert(&[], hash(&[]), Link { parent, input });
        boards
    }

    /// Adds those of some boards that are new, in order.
    pub fn extend(&mut self, tried: &Tried) {
        // Each step of a look-up waits for memory. Taking it for all the boards
        // before the next lets the processor have many under way at once.
        let namesake = |&hash: &u32| Some(self.table.find(spread(hash), |it| it.0 == hash)?.1);
        let namesakes: Vec<_> = tried.hashes.iter().map(namesake).collect();
        let board = |index: Option<u32>| Some(self.list.board(index? as usize));
        let namesakes: Vec<_> = namesakes.into_iter().map(board).collect();
        let may_be_new = |&index: &usize| namesakes[index] != Some(tried.list.board(index));
        let new: Vec<_> = (0..tried.list.len()).filter(may_be_new).collect();
        for index in new {
            let (board, link) = (tried.list.board(index), tried.list.links[index]);
            self.insert(board, tried.hashes[index], link);
        }
    }

    fn insert(&mut self, board: &[Change], hash: u32, link: Link) {
        let is_it = |&(other, index): &_| other == hash && self.list.board(index as usize) == board;
        if let Entry::Vacant(entry) = self.table.entry(spread(hash), is_it, |it| spread(it.0)) {
            entry.insert((hash, self.list.len() as u32));
            self.list.push(board, link);
        }
    }

    /// The inputs that lead to a board.
    pub fn route(&self, mut index: usize) -> Vec<Input> {
        let mut inputs = Vec::new();
        while index != 0 {
            let link = self.list.links[index];
            inputs.push(link.input);
            index = link.parent as usize;
        }
        inputs.reverse();
        inputs
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.table.allocation_size()
    }
}

fn hash(board: &[Change]) -> u32 {
    FixedState::default().hash_one(board) as u32
}

/// The table takes its buckets from the low bits and its tags from the high.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
