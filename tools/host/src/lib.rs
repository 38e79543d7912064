//! Runs a compiled game at the speed of a desktop machine.

mod flat;
mod instruction;
mod list;
mod planes;
mod run;
mod search;
mod translate;

use bytecell::{Cartridge, Engine, Game, Rules};
use bytecell_compiler::Compiled;

use instruction::Code;
pub use planes::Planes;

/// As much room for one rule's matches as the engine can address.
const MATCH_KILOBYTES: u16 = 64;

/// A game, translated for this machine.
#[derive(Debug)]
pub struct Host {
    cartridge: Vec<u8>,
    code: Code,
}

impl Host {
    /// Translates a game.
    pub fn new(game: &Compiled) -> Self {
        Self {
            cartridge: game.cartridge(),
            code: translate::translate(game.program(), &game.layout()),
        }
    }

    /// A game to play, with so many bytes for undo. It plays exactly as an
    /// [`Engine`] in lent memory does.
    pub fn game(&self, undo_bytes: usize) -> Game<Planes<'_>, Engine<'_>> {
        let cartridge = Cartridge::trusted(&self.cartridge);
        let engine = Engine::new(cartridge).with_extra_matches(MATCH_KILOBYTES);
        let planes = Planes::new(&self.code, &engine.layout(), undo_bytes);
        Game::with_storage(engine, planes)
    }
}
