//! What an author learns of a game before it is on a machine.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! A [`Camera`] pictures levels, [`check`] and [`Pace`] say what fits and how fast it is, and
//! [`live`] plays. A [`Bookmark`] takes a player's [`Place`] into the next version of a game.
//! Like the pipeline it has no paths, threads or clock, so the playground page uses it too.

mod camera;
pub mod check;
pub mod live;
mod pace;
mod picosystem;
mod place;

pub use camera::{Camera, sheet};
pub use pace::{Pace, Timing, duration};
pub use place::{Bookmark, Place, replay};
