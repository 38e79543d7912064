//! What an installation is given, and why it may fail.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use bytecell::format::Section;

use super::symbols::ROUTINES;

/// A player, and the memory that it leaves to the game.
pub struct Target<'a> {
    /// The address of one of the player's symbols. It need have only those that
    /// [`needs`](super::needs) gives, and without `bytecell_interpret` every rule must fit as machine code.
    pub symbol: &'a dyn Fn(&str) -> Option<u32>,
    /// Free memory that the program's file can fill.
    pub loaded: &'a [Range<u32>],
    /// Free memory that it cannot.
    pub working: &'a [Range<u32>],
    /// The undo ring gives way from the most of these sizes to 2 KB before any rule is
    /// interpreted, and further only if the game would not fit otherwise. With none at
    /// all, the caller finds it room and sets `BYTECELL_UNDO` and `BYTECELL_UNDO_BYTES`.
    pub undo: RangeInclusive<usize>,
    /// The sections that the player reads, besides those that the engine does. It can
    /// find only [`Section::Texts`].
    pub sections: &'a [Section],
    /// Where the rules' machine code goes, if not into the free memory.
    pub banks: Option<&'a Banks>,
}

/// Banks of memory that take turns in one window, and the routines in RAM that change them.
#[derive(Clone, Debug)]
pub struct Banks {
    /// Where the CPU sees a bank.
    pub window: Range<u32>,
    /// The banks that are free. None is zero.
    pub numbers: Vec<u32>,
    /// A word that says where to go on in a bank.
    pub destination: u16,
    /// Shows the bank in A, pulls A and the flags, and jumps to the destination.
    pub switch: u16,
    /// The same, for the player's calls, to which it returns with memory as it was.
    pub enter: u16,
    /// Room for [`Self::GATE_BYTES`].
    pub gates: u16,
}

impl Banks {
    pub(super) const STUB_BYTES: usize = 17;
    /// The RAM through which the player calls each routine.
    pub const GATE_BYTES: usize = ROUTINES.len() * Self::STUB_BYTES;
}

/// Why a game cannot be installed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The game needs more bytes than there are.
    TooLarge {
        /// What the bytes are for.
        what: String,
        /// How many it needs.
        needed: usize,
        /// How many it can have.
        limit: usize,
    },
    /// The player was not built with the engine.
    MissingSymbol(&'static str),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge {
                what,
                needed,
                limit,
            } => write!(
                f,
                "the game needs {needed} bytes {what}, and the limit is {limit}; \
                 make the largest level smaller, or use fewer layers, levels or rules"
            ),
            Self::MissingSymbol(name) => write!(f, "the player has no usable symbol `{name}`"),
        }
    }
}

impl std::error::Error for Error {}
