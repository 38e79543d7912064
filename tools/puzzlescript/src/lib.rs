//! Reads PuzzleScript source into a [`model::Game`].

pub mod model;
