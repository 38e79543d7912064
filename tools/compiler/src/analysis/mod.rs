//! What can be known about a game's rules before it is played.

pub mod census;
mod conserved;
pub mod index;
pub mod interplay;
pub mod nest;
pub mod pattern;
pub mod reach;
pub mod rounds;
pub mod screen;
pub mod set;
pub mod simplify;
pub mod sleep;
pub mod slide;
pub mod strategy;
