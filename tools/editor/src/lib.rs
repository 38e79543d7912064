//! The map editor, apart from any screen, keyboard or disk: no `std` and no allocation.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! A [`Stage`] is one map of [`Square`]s, with its cursor, its history and its encoded size. The
//! [`Editor`] turns each [`Key`] into a change to a stage, and gives a [`Reply`] that says what to
//! draw. A front end brings the memory ([`Room`]) and the means to save and load ([`Files`]).
#![no_std]

mod editor;
mod history;
mod pieces;
mod room;
mod square;
mod stage;
mod tally;

pub use editor::{Editor, Files, Key, Question, Reply};
pub use history::Step;
pub use room::Room;
pub use square::{LETTERS, Square, terrain_of};
pub use stage::{Buffers, Misfit, Stage};
pub use tally::Block;

use bytecell::map::Size;

/// The size of the original editor's maps, and of those on the C64.
pub const CLASSIC: Size = Size {
    width: 39,
    height: 21,
};
/// How many stages a folder or a disk has.
pub const STAGES: u8 = 8;
