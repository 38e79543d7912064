//! The game of Hex, with no `std` and no allocation.
//!
//! - [`grid`] and [`distance`] are for any game on cells with six neighbours.
//! - A [`Position`] is a board, and a [`Thinker`] chooses a move on it at some [`Level`].
//! - A [`Table`] is the finished game, on Bytecell's board, undo, sound and shell. A machine joins
//!   it by adding a [`Painter`] of hexagons to the shell's traits.
//!
//! ```
//! use bytecell_hex::{Colour, Level, Position, Thinker};
//!
//! let (mut position, mut thinker) = (Position::new(), Thinker::new());
//! for (colour, level) in [(Colour::White, Level::Easy), (Colour::Black, Level::Expert)].repeat(41) {
//!     let place = thinker.choose(&position, colour, level);
//!     if !position.play(colour, place) {
//!         break;
//!     }
//! }
//! assert_eq!(position.winner(), Some(Colour::Black));
//! ```
#![no_std]

mod cabinet;
pub mod distance;
pub mod grid;
mod opponent;
mod position;
mod rules;
mod table;

pub use cabinet::{LEVEL_KEY, Painter, Pointer};
pub use opponent::{Level, Random, Thinker};
pub use position::{Colour, Map, Place, Position, SIDE};
pub use rules::{CLICK, Face, LAYOUT, REFUSAL, WIN};
pub use table::{Table, UNDO_BYTES};
