//! A plain PuzzleScript engine for tests to compare the real one with.
//!
//! It scans every cell for every rule and copies whole boards, so that it is
//! easy to check by eye and shares no trick with the engine that it checks.
//! [`generate`] makes up games to compare them on, and [`Coverage`] counts what
//! those exercise.

mod board;
mod coverage;
mod generate;
mod random;
mod rewrite;
mod trace;
mod turn;

pub use coverage::Coverage;
pub use generate::{Case, draft, generate};
pub use trace::{Error, Run, first_difference, play, replay, without_draws};
