//! A finished game.

use super::image::Parts;
use super::medium::Medium;
use super::storage::Saves;
use crate::link::Linked;
use bytecell::Input;
use bytecell_convert::shot::Studio;
use bytecell_convert::{Page, Picture};

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Release {
    /// What it is kept on.
    pub medium: Medium,
    /// The program, or the image of its disk or cartridge.
    pub file: Vec<u8>,
    /// The compressed program, with its load address. An EasyFlash has none.
    pub program: Vec<u8>,
    /// The longest that it could be.
    pub program_limit: usize,
    /// The game's title in ASCII.
    pub title: String,
    /// Each level's code.
    pub codes: Vec<String>,
    /// What lies where while it runs, by address.
    pub parts: Parts,
    /// The bytes that are left over.
    pub spare: usize,
    /// What works, but not as well as it could.
    pub warnings: Vec<String>,
    /// The player as it was linked for this game, for its symbols.
    pub player: Linked,
    /// How many groups of rules had no room as machine code.
    pub interpreted_groups: usize,
    /// Where each stretch of the rules' machine code begins, and its source line or zero.
    pub lines: Vec<(std::ops::Range<u32>, usize)>,
    pub(crate) saves: Option<Saves>,
    pub(super) studio: Studio,
}

impl Release {
    /// The 320x200 pixels that the machine shows of a level, counted from 0
    /// without messages, after some inputs. A level that is won stays in view.
    /// It is `None` if there is no such level.
    pub fn shot(&self, level: u16, inputs: &[Input]) -> Option<Picture> {
        self.studio.shot(level, inputs)
    }

    /// The same for each screen of a page. It is `None` if the game has no such page.
    pub fn pages(&self, page: Page) -> Option<Vec<Picture>> {
        self.studio.pages(page)
    }

    /// Whether a picture waits for a key before the menu shows.
    pub fn opens_with_picture(&self) -> bool {
        self.studio.front.picture.is_some()
    }
}
