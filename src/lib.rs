//! An engine for grid puzzle games on very small machines: no `std`, no
//! allocation, no global state and no panics.
//!
//! From the bottom up:
//!
//! - [`Storage`] is the memory, shaped by a [`Layout`]. [`Lent`] takes it from
//!   a slice.
//! - A [`Board`] is a framed grid of packed cells. Every write passes through
//!   its journal, so a turn costs what it changes.
//! - [`Rules`] say what a turn does. [`Engine`] is the one that plays a
//!   [`Cartridge`] compiled from PuzzleScript; others are written by hand.
//! - A [`Game`] joins rules to a board, and adds undo, restart, checkpoints and
//!   `again`. It answers each [`Input`] with [`Events`], and tells a
//!   [`Listener`] of changed cells, sounds and messages. [`SmallGame`] does less
//!   in less code.
//! - The [`shell`] makes a finished game of that, on any machine.
//! - Beside those, [`map`] has run-length terrain with blocker masks, and
//!   [`iso`] draws a board as isometric cubes.
//! - [`charset`] assembles character sets that rooms share.
//! - The `fast` feature spends flash on speed, where 32-bit code would otherwise be kept small.
//! - With the `saves` feature, `saves` keeps a player's progress in NOR flash.
//! - With the `handheld` feature, `handheld` is a machine for the shell, made of
//!   any `embedded-graphics` display and `embedded-hal` pins.
//!
//! ```
//! use bytecell::{Cartridge, Engine, Events, Game, Input, Input::*};
//!
//! # let bytes = include_bytes!("../tests/fixtures/cartridge-1.bcel");
//! let mut memory = [0; 4096];
//! let mut game = Game::new(Engine::new(Cartridge::open(bytes)?), &mut memory)?;
//! let mut events = game.start(2, b"seed", &mut ())?; // two messages come first
//! for input in [Up, Undo, Down, Right, Up, Up, Left, Up, Right] {
//!     events = game.press(input, &mut ());
//!     while events.contains(Events::AGAIN) {
//!         events = game.press(Input::Tick, &mut ());
//!     }
//! }
//! assert!(events.contains(Events::WON));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/glossary.md` defines *plane*, *entry*, *cue* and the project's other words.
//!
//! Items that are hidden from this documentation join Bytecell's own crates to
//! each other. They are no promise, and may change in any release.
#![no_std]

mod board;
mod cartridge;
pub mod charset;
mod effects;
mod engine;
mod game;
mod grid;
#[cfg(feature = "handheld")]
pub mod handheld;
pub mod iso;
mod journal;
mod layout;
#[cfg(feature = "defmt")]
mod log;
mod look;
pub mod map;
#[doc(hidden)]
pub mod program;
mod region;
mod rules;
#[cfg(feature = "saves")]
pub mod saves;
pub mod shell;
mod small;
mod storage;
#[doc(hidden)]
pub mod trace;
mod undo;

pub use board::Board;
pub use cartridge::{Cartridge, CartridgeError, Object, Screen, Sprite, View};
#[doc(hidden)]
pub use cartridge::{format, lay_out};
pub use effects::{Cue, Effects, Listener};
pub use engine::Engine;
#[doc(hidden)]
pub use engine::{Context, Processor};
pub use game::{Game, NoSuchLevel};
pub use grid::{Cell, Direction, Field};
pub use layout::Layout;
pub use look::Look;
pub use region::Region;
pub use rules::{Commands, Entry, Events, Input, Options, Rewrite, Rules};
pub use small::SmallGame;
#[doc(hidden)]
pub use storage::Unchecked;
pub use storage::{Lent, Storage, TooSmall};

/// Whether loops and wide products are so slow that a way round them is worth its bytes.
const IS_EIGHT_BIT: bool = usize::BITS == 16;
/// Whether code may be as large as speed asks.
const HAS_ROOM: bool = usize::BITS >= 64 || cfg!(feature = "fast") && !IS_EIGHT_BIT;
