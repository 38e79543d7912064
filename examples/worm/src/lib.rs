//! A worm pushes blocks into holes, and then leaves by the wormhole.
//!
//! The rules follow Stvff's Sokoworm. Undo, restart, menus and drawing come
//! from the library.
//!
//! ```
//! use bytecell::{Events, Game, Input};
//! use worm::cell::{BLOCK, FLOOR, HEAD, HOLE, WORMHOLE};
//! use worm::{Memory, Worm};
//!
//! let levels = [4, 1, FLOOR | HEAD, FLOOR | BLOCK, WORMHOLE, HOLE];
//! let mut game = Game::with_storage(<Worm>::new(&levels), Memory::<1024>::new());
//! game.start(0, &[], &mut ())?;
//! game.press(Input::Right, &mut ());
//! assert!(game.press(Input::Right, &mut ()).contains(Events::WON));
//! # Ok::<(), bytecell::NoSuchLevel>(())
//! ```
#![no_std]

pub mod cell;
mod looks;
mod memory;
mod rules;

pub use looks::Looks;
pub use memory::Memory;
pub use rules::Worm;

/// The most columns of a level in [`Memory`].
pub const COLUMNS: u8 = 8;
/// The most rows.
pub const ROWS: u8 = 7;
