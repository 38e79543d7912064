//! Shortest solutions, from the search that takes any rules.

use crate::{LargeWorm, Level, pack};
use bytecell::Input::{Down, Left, Right, Up};
use bytecell_solver::{Outcome, Search};
use std::fmt;

/// The most memory that a search's positions take.
const MAX_MEGABYTES: usize = 100;

/// Why a search gave no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    /// Every position that can be reached was tried.
    Impossible,
    /// There were too many.
    TooLarge,
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible => f.write_str("it cannot be solved"),
            Self::TooLarge => write!(
                f,
                "no solution within the limit of {MAX_MEGABYTES} MB of positions"
            ),
        }
    }
}

impl std::error::Error for Unsolved {}

/// A shortest solution, in the letters `UDLR`.
pub fn solve(level: &Level) -> Result<String, Unsolved> {
    let packed = pack(std::slice::from_ref(level));
    let search = Search::new()
        .with_inputs(&[Right, Down, Left, Up])
        .with_memory(MAX_MEGABYTES << 20);
    let report = search.solve(|| LargeWorm::new(&packed), 0);
    match report
        .expect("the level is within the limits, and every turn ends")
        .outcome
    {
        Outcome::Solved(moves) => Ok(moves.iter().map(|it| char::from(it.letter())).collect()),
        Outcome::NoSolution => Err(Unsolved::Impossible),
        _ => Err(Unsolved::TooLarge),
    }
}
