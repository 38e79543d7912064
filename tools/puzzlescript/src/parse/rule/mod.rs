//! One rule as it is written. `words` knows its vocabulary, and `reader` its grammar.

mod reader;
mod words;

use crate::diagnostic::Span;
use crate::model::{Command, Direction, Motion};
use crate::names::NameId;
pub(super) use reader::parse;
pub(super) use words::is_known;

/// The word before a name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Prefix {
    Bare,
    No,
    Random,
    RandomDir,
    Stationary,
    Moves(Motion),
    /// `>`, `v`, `<` and `^`: quarter turns clockwise from the rule's direction.
    Turned(u8),
    Either(Spread),
}

/// A word that stands for several motions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Spread {
    Moving,
    Orthogonal,
    Horizontal,
    Vertical,
    Parallel,
    Perpendicular,
}

#[derive(Clone)]
pub(crate) struct Term {
    pub prefix: Prefix,
    pub name: NameId,
    /// Of the name.
    pub span: Span,
}

/// A cell of the left side with its partner on the right.
pub(crate) struct Pair {
    pub left: Vec<Term>,
    /// Empty if the rule has no right side.
    pub right: Vec<Term>,
    /// An ellipsis comes before it.
    pub after_gap: bool,
}

/// A rule as written.
#[derive(Default)]
pub(crate) struct Rule {
    pub span: Span,
    /// Where the first rule of its group starts.
    pub group: usize,
    pub directions: Vec<Direction>,
    pub late: bool,
    pub rigid: bool,
    pub random: bool,
    pub brackets: Vec<Vec<Pair>>,
    /// False if only commands follow the arrow.
    pub rewrites: bool,
    pub commands: Vec<Command>,
    /// It has an error for which it is ignored, though a `+` can still join it.
    pub is_void: bool,
}
