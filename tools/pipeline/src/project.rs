//! A compiled game, and its skin.

use std::cell::RefCell;

use bytecell_compiler::Compiled;
use bytecell_convert::{Fetch, Skin, SkinError};
use bytecell_puzzlescript::model::{Entry, Game};
use bytecell_puzzlescript::sokoban;

/// A game that can be played and built.
#[derive(Debug)]
#[non_exhaustive]
pub struct Project {
    /// Stands in for a missing title.
    pub name: String,
    /// What the source says.
    pub game: Game,
    /// What the compiler made of it.
    pub compiled: Compiled,
    /// The text in which the lines of its rules count.
    pub rules: String,
    /// Whether it is a collection of Sokoban levels.
    pub is_collection: bool,
    /// Those in the notes of a collection.
    pub solutions: Vec<sokoban::Solution>,
    /// Art and sound for the C64 and the MEGA65.
    pub skin: Skin,
    /// The name of every file that a skin has asked for.
    pub fetched: Vec<String>,
}

impl Project {
    /// Takes a skin. `fetch` gives the files that it names.
    pub fn dress(&mut self, skin: &[u8], fetch: Fetch<'_>) -> Result<(), SkinError> {
        let fetched = RefCell::new(&mut self.fetched);
        let noting = |name: &str| {
            fetched.borrow_mut().push(name.to_owned());
            fetch(name)
        };
        self.skin = Skin::read(skin, &noting, &self.game)?;
        Ok(())
    }

    /// Makes a single cell of every level but the one with this number, so that they take no room.
    pub fn keep_only_level(&mut self, number: u16) -> Result<(), bytecell_compiler::Error> {
        let maps = self
            .game
            .entries
            .iter_mut()
            .filter_map(|entry| match entry {
                Entry::Map(map) => Some(map),
                Entry::Message(_) => None,
            });
        for (_, map) in (1..).zip(maps).filter(|it| it.0 != number) {
            map.stacks = vec![map.stacks[map.cells[0] as usize].clone()];
            (map.width, map.height, map.cells) = (1, 1, vec![0]);
        }
        self.compiled = bytecell_compiler::compile(&self.game)?;
        Ok(())
    }

    /// Each level's number, which counts from 1, and its entry.
    pub fn levels(&self) -> impl Iterator<Item = (u16, u16)> {
        (1..).zip(self.game.maps().map(|(entry, _)| entry))
    }

    /// The cartridge with the sprites and sounds that a handheld needs.
    pub fn handheld_cartridge(&self) -> Vec<u8> {
        bytecell_convert::handheld::cartridge(&self.game, &self.compiled)
    }
}
