//! The engine at fixed addresses, for 6502 players.
//!
//! `bytecell_compiler::mos::install` puts a game beside a player that links this
//! crate, and tells it where through the descriptor.
#![no_std]
#![allow(unsafe_code)]

mod fixed;
mod services;

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};

use bytecell::{Engine, Game};
use bytecell_mos_rt as _;

pub use fixed::Fixed;

/// The game of a 6502 player.
pub type FixedGame = Game<Fixed, Engine<'static>>;

#[unsafe(no_mangle)]
#[unsafe(link_section = ".zp.game")]
static mut BYTECELL_GAME: MaybeUninit<FixedGame> = MaybeUninit::uninit();

// The offsets that the files in `asm` begin with.
const _: () = assert!(matches!(FixedGame::OFFSETS, [43, 45, 77]));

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
        let engine = Engine::new(fixed::cartridge());
        // SAFETY: The caller vouches that nothing else refers to the static.
        unsafe { game().write(Game::with_storage(engine, Fixed(()))) };
        Self(())
    }
}

impl Deref for PlayerGame {
    type Target = FixedGame;

    #[inline(always)]
    fn deref(&self) -> &FixedGame {
        // SAFETY: `new` wrote the game, and this is the only handle to it.
        unsafe { &*game() }
    }
}

impl DerefMut for PlayerGame {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut FixedGame {
        // SAFETY: As for `deref`.
        unsafe { &mut *game() }
    }
}
