//! A linked program, and what its linker knew of it.

use std::collections::BTreeMap;
use std::ops::Range;

/// A linked program.
#[derive(Clone, Debug, Default)]
pub struct Program {
    /// Where the first byte belongs.
    pub load_address: u16,
    /// The bytes to load.
    pub bytes: Vec<u8>,
    /// The sections of its code, in order of address.
    pub pieces: Vec<Piece>,
    /// Every place that holds an address.
    pub references: Vec<Reference>,
    /// The address of the first of the compiler's 32 registers.
    pub registers: u16,
    /// Where the compiler put the locals of functions.
    pub frames: Vec<Range<u16>>,
    /// Its other data, which no interrupt may use. All else is taken to be volatile.
    pub variables: Vec<Range<u16>>,
    /// For routines in assembly, how many registers from the third on may hold arguments.
    pub arguments: BTreeMap<u16, u8>,
    /// The same for those that they may spoil, where that is less than the convention allows.
    pub spoilt: BTreeMap<u16, u8>,
}

/// A section of code.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it lies.
    pub range: Range<u16>,
    /// It is one function, and the compiler made it.
    pub is_compiled: bool,
    /// Code from outside the program may call it.
    pub is_exported: bool,
    /// Such code may also take its place, with the same arguments and results, and spoil what the
    /// calling convention allows.
    pub is_hooked: bool,
}

/// A place that holds an address.
#[derive(Clone, Debug)]
pub struct Reference {
    /// Where it is.
    pub place: u16,
    /// What it holds.
    pub link: Link,
}

/// Some or all of an address.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// How much of the address.
    pub part: Part,
    /// The whole address.
    pub target: u16,
    /// What the address moves with when the program is linked again.
    pub owner: Owner,
}

/// The form in which an address is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Part {
    Word,
    Low,
    High,
    Branch,
}

/// What an address moves with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Nothing: it stays.
    Fixed,
    /// Whatever lies at this address.
    At(u16),
    /// A symbol of the memory map.
    Named(String),
}

impl Program {
    pub(crate) fn offset(&self, address: u16) -> usize {
        usize::from(address - self.load_address)
    }

    pub(crate) fn is_code(&self, address: u16) -> bool {
        let last = self.pieces.last();
        last.is_some_and(|last| (self.load_address..last.range.end).contains(&address))
    }
}
