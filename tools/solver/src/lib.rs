//! Finds shortest solutions by playing a game's own [`Rules`], on all cores.
//!
//! The rules may be a cartridge's [`Engine`](bytecell::Engine) or written by hand:
//!
//! ```
//! use bytecell::{Board, Commands, Effects, Entry, Input, Layout, Rules, Storage};
//! use bytecell_solver::{Outcome, Search};
//!
//! /// Right adds three to a number and left takes one away. Make it five.
//! struct Sums;
//!
//! impl Rules for Sums {
//!     fn layout(&self) -> Layout {
//!         Layout::new(1, 1, 1)
//!     }
//!     fn entry(&self, index: u16) -> Option<Entry> {
//!         (index == 0).then_some(Entry::Level { width: 1, height: 1 })
//!     }
//!     fn lay_out<S: Storage>(&mut self, _: u16, board: &mut Board<S>) {
//!         board.set(board.first().unwrap(), 0, 0);
//!     }
//!     fn play<S: Storage>(&mut self, input: Input, board: &mut Board<S>, _: &mut Effects) -> Commands {
//!         let cell = board.first().unwrap();
//!         match input {
//!             Input::Right => board.set(cell, 0, board.get(cell, 0).saturating_add(3)),
//!             Input::Left => board.set(cell, 0, board.get(cell, 0).saturating_sub(1)),
//!             _ => {}
//!         }
//!         Commands::empty()
//!     }
//!     fn is_won<S: Storage>(&mut self, board: &mut Board<S>, _: &mut Effects) -> bool {
//!         board.get(board.first().unwrap(), 0) == 5
//!     }
//! }
//!
//! let report = Search::new().solve(|| Sums, 0)?;
//! assert_eq!(report.outcome, Outcome::Solved(vec![Input::Right, Input::Left, Input::Right]));
//! # Ok::<(), bytecell_solver::Error>(())
//! ```
//!
//! The search is breadth first. A board is kept as its differences from the
//! first, so going from one to the next costs what changes, as a turn does. The
//! answer is the same on any number of threads, and is played from the start of
//! the level before it is given.

mod boards;
mod explorer;
mod games;
mod queue;
mod search;

use std::num::NonZero;
use std::time::{Duration, Instant};

use bytecell::{Game, Input, Rules, Storage};

const MOST_THREADS: usize = 64;

/// How to search.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    inputs: &'a [Input],
    seed: &'a [u8],
    threads: NonZero<usize>,
    time: Duration,
    memory: usize,
    progress: &'a (dyn Fn(Progress) + Sync),
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The different boards reached.
    pub boards: usize,
    /// The moves that lead to the last of them.
    pub depth: usize,
    /// The memory that they take.
    pub bytes: usize,
}

/// What a search found, and what that took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// What it found.
    pub outcome: Outcome,
    /// Where it stopped.
    pub progress: Progress,
}

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These inputs win. None are fewer, unless there is [hidden state](Limit::HiddenState).
    Solved(Vec<Input>),
    /// Every board that can be reached was tried.
    NoSolution,
    /// There may be a solution.
    GaveUp(Limit),
}

/// Why a search gave up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// See [`Search::with_time`].
    Time,
    /// See [`Search::with_memory`].
    Memory,
    /// No board was left to try, but the game keeps more than its board: random
    /// numbers, or a checkpoint that its rules go back to. Another way to the
    /// same board might win.
    HiddenState,
}

/// Why a level cannot be searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The entry is a message, or past the last.
    #[error("the game has no such level")]
    NoSuchLevel,
    /// Some input starts turns that do not end.
    #[error("`again` was still going after 1,000 turns")]
    Endless,
    /// A turn gave [`Events::FAULT`](bytecell::Events::FAULT).
    #[error("a rule has more matches than there is memory for, or a turn does not end")]
    Fault,
}

impl Default for Search<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Search<'a> {
    /// Tries the four directions and action, on all cores, for as long as it
    /// takes, in 2 GiB of memory, with the seed `1`.
    pub fn new() -> Self {
        use Input::{Action, Down, Left, Right, Up};
        Self {
            inputs: &[Up, Down, Left, Right, Action],
            seed: b"1",
            threads: std::thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN),
            time: Duration::MAX,
            memory: 2 << 30,
            progress: &|_| {},
        }
    }

    /// Sets the inputs to try. Of equally short solutions, the one that comes
    /// first in this order is found. Undo and restart are left out, and so is
    /// action if the rules' [options](Rules::options) have none.
    pub fn with_inputs(self, inputs: &'a [Input]) -> Self {
        Self { inputs, ..self }
    }

    /// Sets the seed that starts the level.
    pub fn with_seed(self, seed: &'a [u8]) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many threads play. No more than 64 do, as they would only wait for each other.
    pub fn with_threads(self, threads: NonZero<usize>) -> Self {
        Self { threads, ..self }
    }

    /// Gives up after this long.
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Gives up once the boards take this many bytes.
    pub fn with_memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    /// Calls `progress` after every few thousand boards.
    pub fn with_progress(self, progress: &'a (dyn Fn(Progress) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Searches the level at `entry`. Each thread calls `rules` for its own copy.
    pub fn solve<R: Rules>(
        &self,
        rules: impl Fn() -> R + Sync,
        entry: u16,
    ) -> Result<Report, Error> {
        self.run(&games::Lending(rules), entry)
    }

    /// Does the same with games that bring their own storage, as the quick ones
    /// of `bytecell-host` do. They need no room for undo.
    #[doc(hidden)]
    pub fn solve_games<S: Storage, R: Rules>(
        &self,
        game: impl Fn() -> Game<S, R> + Sync,
        entry: u16,
    ) -> Result<Report, Error> {
        self.run(&games::Owning(game), entry)
    }

    fn threads(&self) -> usize {
        self.threads.get().min(MOST_THREADS)
    }

    fn run(&self, games: &impl games::Games, entry: u16) -> Result<Report, Error> {
        search::Job::new(self, games, entry, Instant::now().checked_add(self.time)).run()
    }
}
