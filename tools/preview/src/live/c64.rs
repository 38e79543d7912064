//! The program that ships, on an emulated C64.

use bytecell::shell::{Key, Stroke};
use bytecell_convert::Picture;
use bytecell_convert::sound::Tone;
use bytecell_replay::{Error, Happening, LiveC64};

use super::machine::Machine;

pub struct Emulated {
    unpacked: LiveC64,
    running: LiveC64,
    shown: Option<Picture>,
}

impl Emulated {
    pub fn new(unpacked: LiveC64) -> Self {
        Self {
            running: unpacked.clone(),
            unpacked,
            shown: None,
        }
    }
}

impl Machine for Emulated {
    fn reset(&mut self) {
        (self.running, self.shown) = (self.unpacked.clone(), None);
    }

    fn frame(&mut self, stroke: Option<Stroke>) -> Result<[Tone; 3], Error> {
        if let Some(stroke) = stroke {
            self.running.strike(stroke);
        }
        self.running.frame()
    }

    fn hurry(&mut self, key: Key) -> Result<(), Error> {
        self.running.hurry(key)
    }

    fn take_happenings(&mut self) -> Vec<Happening> {
        self.running.take_happenings()
    }

    fn take_picture(&mut self) -> Option<Picture> {
        let picture = self.running.picture();
        let picture = picture.filter(|it| Some(it) != self.shown.as_ref())?;
        Some(self.shown.insert(picture).clone())
    }
}
