//! The boards that a search has reached, in the order it reached them.

use std::hash::BuildHasher;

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

    pub fn bytes(&self) -> usize {
        size_of_val(&self.changes[..]) + size_of_val(&self.ends[..]) + size_of_val(&self.links[..])
    }
}

/// A [`List`] without repeats. The first board has the number 0.
pub struct Boards {
    pub list: List,
    /// Hashes and numbers. With the hash at hand, growing reads no board.
    table: HashTable<(u32, u32)>,
}

impl Boards {
    /// The most that can be numbered, with room for one more batch.
    pub const MAX: usize = 1 << 31;

    pub fn new() -> Self {
        let mut boards = Self {
            list: List::default(),
            table: HashTable::new(),
        };
        let (parent, input) = (0, Input::Tick);
        boards.insert(&[], Link { parent, input });
        boards
    }

    /// Those of some boards that have not been reached.
    ///
    /// Nearly every look-up waits for memory. With nothing else between them, the
    /// processor has many under way at once.
    pub fn new_among(&self, tried: &List) -> List {
        let hashes: Vec<u32> = (0..tried.len()).map(|it| hash(tried.board(it))).collect();
        let namesake = |&hash: &u32| self.table.find(spread(hash), |it| it.0 == hash);
        let namesakes: Vec<_> = hashes.iter().map(namesake).collect();
        let mut new = List::default();
        for (index, (hash, namesake)) in hashes.into_iter().zip(namesakes).enumerate() {
            let board = tried.board(index);
            let is_it = is(&self.list, hash, board);
            if namesake
                .is_none_or(|it| !is_it(it) && self.table.find(spread(hash), is_it).is_none())
            {
                new.push(board, tried.links[index]);
            }
        }
        new
    }

    pub fn extend(&mut self, found: &List) {
        for (index, &link) in found.links.iter().enumerate() {
            self.insert(found.board(index), link);
        }
    }

    fn insert(&mut self, board: &[Change], link: Link) {
        let hash = hash(board);
        let is_it = is(&self.list, hash, board);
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

fn is(list: &List, hash: u32, board: &[Change]) -> impl Fn(&(u32, u32)) -> bool {
    move |&(other, index)| other == hash && list.board(index as usize) == board
}
