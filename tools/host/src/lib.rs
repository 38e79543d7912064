//! Runs a compiled game at the speed of a desktop machine.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! The library's interpreter is made to be small. Here the same rule program is
//! translated step for step into instructions that need no decoding, and a search
//! tests 64 cells at a time. The rest of a turn is the library's.
//!
//! ```
//! use bytecell::{Events, Input};
//! use bytecell_host::Host;
//!
//! let source = "OBJECTS\nBackground .\nblack\nGoal G\nred\nPlayer P\nblue\n\
//!     LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nGoal\nPlayer\n\
//!     RULES\nWINCONDITIONS\nall Player on Goal\nLEVELS\nPG";
//! let game = bytecell_puzzlescript::read(source.as_bytes()).game.unwrap();
//! let host = Host::new(&bytecell_compiler::compile(&game)?);
//! let mut game = host.game(8192);
//! game.start(0, b"seed", &mut ())?;
//! assert!(game.press(Input::Right, &mut ()).contains(Events::WON));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod flat;
mod index;
mod instruction;
mod list;
mod places;
mod planes;
mod run;
mod search;
mod storage;
mod translate;

use bytecell::{Cartridge, Engine, Game, Rules};
use bytecell_compiler::Compiled;

use instruction::Code;
pub use planes::Planes;
use translate::translate;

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
            code: translate(game.program(), &game.layout(), None),
        }
    }

    /// Translates only the rules that one level can use. Its games must start no other.
    pub fn for_level(game: &Compiled, entry: u16) -> Self {
        let cartridge = game.cartridge();
        let features = *Cartridge::trusted(&cartridge).features(entry);
        let code = translate(game.program(), &game.layout(), Some(features));
        Self { cartridge, code }
    }

    /// The same rules for the library's interpreter, to compare with.
    pub fn engine(&self) -> Engine<'_> {
        Engine::new(Cartridge::trusted(&self.cartridge)).with_extra_matches(MATCH_KILOBYTES)
    }

    /// A game to play, with so many bytes for undo. It plays exactly as an
    /// [`Engine`] in lent memory does.
    pub fn game(&self, undo_bytes: usize) -> Game<Planes<'_>, Engine<'_>> {
        let engine = self.engine();
        let planes = Planes::new(&self.code, &engine.layout(), undo_bytes);
        Game::with_storage(engine, planes)
    }
}
