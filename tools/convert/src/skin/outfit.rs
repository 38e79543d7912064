//! What a skin comes to on one machine.

use crate::cast::C64Wishes;
use crate::codes::Code;
use crate::color::Rgb;
use crate::pages::Page;
use crate::picture::Picture;
use crate::sheet::Sheet;
use crate::shot::Front;
use crate::sound::{NoteList, SidMusic};
use crate::splash::Splash;
use crate::text::Font;
use bytecell::Cue;
use bytecell_puzzlescript::model::{ObjectId, Seed};
use std::collections::BTreeMap;

/// How a skin draws an object.
#[derive(Clone, Debug, Default)]
pub(crate) struct Look {
    pub picture: Option<Picture>,
    pub small: Option<Picture>,
    pub hero: Option<bool>,
}

/// The art, words and sound that a skin gives one machine. The default changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Outfit {
    pub(crate) background: Option<Rgb>,
    pub(crate) text: Option<Rgb>,
    pub(crate) accent: Option<Rgb>,
    pub(crate) paper: Option<Rgb>,
    pub(crate) looks: BTreeMap<ObjectId, Look>,
    pub(crate) title: Option<Picture>,
    pub(crate) font: Font,
    pub(crate) c64: C64Wishes,
    pub(crate) sheet: Sheet,
    /// The picture that fills the C64's screen as the game starts.
    pub splash: Option<Splash>,
    /// Texts in the place of the game's and the shell's, by key.
    pub texts: BTreeMap<String, String>,
    /// The pages of instructions and of credits, as the shell reads them.
    pub(crate) leaflets: [Option<String>; 2],
    /// By level, counting from 0.
    pub codes: BTreeMap<usize, Code>,
    pub(crate) cue_sounds: BTreeMap<Cue, NoteList>,
    pub(crate) seed_sounds: BTreeMap<Seed, NoteList>,
    pub(crate) tune: Vec<NoteList>,
    /// Music that brings its own player. There is then no other tune.
    pub sid: Option<SidMusic>,
    /// What this machine does not show as the skin has it.
    pub warnings: Vec<String>,
}

impl Outfit {
    /// What comes before the levels, for shots.
    #[doc(hidden)]
    pub fn front(&self) -> Front {
        let leaflets = [Page::Instructions, Page::Credits].into_iter();
        let leaflets = leaflets.zip(&self.leaflets).filter(|it| it.1.is_some());
        Front {
            picture: self.splash.as_ref().map(Splash::picture),
            leaflets: leaflets.map(|it| it.0).collect(),
        }
    }
}
