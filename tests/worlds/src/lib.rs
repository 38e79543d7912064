//! Rigs for testing and measuring the examples that are written by hand.

pub mod blockers;
pub mod images;
mod mos;
pub mod traces;
