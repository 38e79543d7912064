//! The numbers by which a save knows its game. `docs/saves.md` defines them.

use bytecell::{Cartridge, format};
use bytecell_compiler::Compiled;
use bytecell_convert::codes::{self, Code};
use bytecell_convert::text;
use bytecell_puzzlescript::model::Game;
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub struct Identity {
    pub game: u32,
    pub shape: u32,
}

impl Identity {
    /// `given` has the codes that a skin gives to levels.
    pub fn new(game: &Game, compiled: &Compiled, given: &BTreeMap<usize, Code>) -> Self {
        let cartridge = text::respelt(compiled, text::ascii).cartridge();
        let cartridge = Cartridge::trusted(&cartridge);
        // Such a level keeps its code when it is edited, but its checkpoint would not fit.
        let own = codes::assign(game, &BTreeMap::new());
        let own = given.keys().filter_map(|&level| own.get(level).copied());
        Self {
            game: cartridge.identity(),
            shape: cartridge.cell_shape() ^ format::checksum(Vec::from_iter(own).as_flattened()),
        }
    }
}
