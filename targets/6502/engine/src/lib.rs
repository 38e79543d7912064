//! The engine at fixed addresses, for 6502 players.
//!
//! `bytecell_compiler::mos::install` puts a game beside a player that links this
//! crate, and tells it where through the statics of `installed.rs`.
#![no_std]
#![allow(unsafe_code)]

mod fixed;
mod installed;
mod rules;
mod services;

use core::mem::MaybeUninit;

use bytecell::{Game, Processor};
use bytecell_mos_rt as _;

pub use fixed::Fixed;
pub use rules::InstalledRules;

/// The game of a 6502 player.
pub type FixedGame = Game<Fixed, InstalledRules>;

#[unsafe(no_mangle)]
#[unsafe(link_section = ".zp.game")]
static mut BYTECELL_GAME: MaybeUninit<FixedGame> = MaybeUninit::uninit();

// The offsets that the files in `asm` begin with.
const _: () = assert!(matches!(Processor::OFFSETS, [43, 45]) && FixedGame::JOURNAL_AT == 68);

const _: () = assert!(FixedGame::COLUMN_AT == bytecell::program::register::COLUMN);

const _: () = assert!(matches!(
    FixedGame::FROM_END,
    bytecell::trace::FROM_GAMES_END
));

#[inline(always)]
fn game() -> *mut FixedGame {
    (&raw mut BYTECELL_GAME).cast()
}

/// The one game. It has no size, so every use folds to a zero-page address.
#[derive(Debug)]
pub struct PlayerGame(());

impl PlayerGame {
    /// Readies the installed game.
    ///
    /// # Safety
    ///
    /// A game must have been installed in this image, and no other `PlayerGame`
    /// may exist.
    pub unsafe fn new() -> Self {
        // SAFETY: The caller vouches that nothing else refers to the static.
        unsafe { game().write(Game::with_storage(InstalledRules::new(), Fixed(()))) };
        Self(())
    }

    /// The game, whose storage checks no bounds.
    ///
    /// # Safety
    ///
    /// Its board may be given only planes that it has, and cells of the level or its
    /// frame: never one made up with [`Cell::from_raw`](bytecell::Cell::from_raw), nor one
    /// from another level. An edit may write only what the game's own rules could.
    /// The shell keeps to this.
    #[inline(always)]
    pub unsafe fn unchecked(&mut self) -> &mut FixedGame {
        // SAFETY: `new` wrote the game, and this is the only handle to it.
        unsafe { &mut *game() }
    }
}
