//! Bell Isles: an archer crosses six screens to ring four bells.
//!
//! Water stops the archer. Rocks and bushes stop arrows too. Crows fly over all
//! of those, and only a shut gate stops them. A bell raises the fords and opens
//! the gates of its screen.
//!
//! ```
//! use bytecell::{Events, Game, Input};
//!
//! let mut memory = [0; isles::LAYOUT.bytes() as usize];
//! let mut game = Game::new(isles::Isles::new(), &mut memory)?;
//! game.start(1, &[], &mut ())?;
//! assert!(game.press(Input::Action, &mut ()).contains(Events::AGAIN)); // an arrow flies
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]

pub mod cell;
mod looks;
mod rules;
mod world;

pub use looks::LOOKS;
pub use rules::{Isles, LAYOUT};
pub use world::SCREEN;

use bytecell::Screen;
use bytecell::shell::Setup;

/// One screen at a time, with quick arrows.
pub const fn setup() -> Setup<'static> {
    let mut setup = Setup::new();
    setup.view.screen = Screen::Flick {
        width: SCREEN.x,
        height: SCREEN.y,
    };
    setup.view.again_interval = 60;
    setup.players = &[[0, cell::ARCHER, cell::ARCHER]];
    setup
}
