//! A plain PuzzleScript engine for tests to compare the real one with.
//!
//! It scans every cell for every rule and copies whole boards, so that it is
//! easy to check by eye and shares no trick with the engine that it checks.

mod board;
mod random;
mod rewrite;
mod trace;
mod turn;

pub use trace::{Error, Run, first_difference, play, replay};
