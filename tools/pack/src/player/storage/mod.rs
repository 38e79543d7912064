//! What a game keeps outside RAM, and the routines that reach it.

mod gallery;
mod progress;
mod routines;
mod saves;
mod shelf;
mod window;

use super::image::Image;
use super::medium::Medium;
use crate::error::Error;
use crate::program::File;
use bytecell::format;
use bytecell_compiler::Compiled;
use bytecell_compiler::mos::Banks;
pub use gallery::{Gallery, PIXEL_COPIER};
use routines::{Name, Routines, name};
pub use saves::{Device, Saves, eapi};
use shelf::Shelf;
pub use window::{FAR_BANK_BYTES, Window};

/// Where the levels and the texts are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelving {
    /// In RAM, all at once.
    None,
    /// In an EasyFlash.
    Banks,
    /// The levels and their messages in files, and other texts in RAM.
    Files,
    /// In the MEGA65's bank of assets, from this offset.
    Far(usize),
}

#[derive(Clone)]
pub struct Storage {
    pub medium: Medium,
    pub saves: Option<Saves>,
    shelving: Shelving,
    shelf: Shelf,
    /// The game without what is on the shelf.
    pub in_memory: Compiled,
}

impl Storage {
    pub fn new(
        medium: Medium,
        shelving: Shelving,
        saves: Option<Saves>,
        compiled: &Compiled,
    ) -> Self {
        Self {
            medium,
            saves,
            shelving,
            shelf: Shelf::new(compiled),
            in_memory: match shelving {
                Shelving::None => compiled.clone(),
                _ => compiled.without_entries_and_texts(),
            },
        }
    }

    /// Comes before all else that finds its own room, since only some memory will do.
    pub fn place(
        &self,
        image: &mut Image,
        rules: Option<Window>,
        art: Option<&Gallery>,
    ) -> Result<Option<Banks>, Error> {
        let mut routines = Routines::default();
        if let Some(saves) = self.saves {
            saves.place(image, &mut routines)?;
        }
        self.place_pager(image, &mut routines)?;
        if let Some(art) = art {
            art.place(image, &mut routines);
        }
        let window = rules.as_ref().map(|it| it.place(image, &mut routines));
        let rules = rules.zip(window.transpose()?);
        routines.place(image, |names| {
            rules.map(|(it, window)| it.banks(window, names))
        })
    }

    fn place_pager(&self, image: &mut Image, routines: &mut Routines) -> Result<(), Error> {
        match self.shelving {
            Shelving::None => return Ok(()),
            Shelving::Banks => {
                routines.include(include_str!("banks.s"));
                routines.include(include_str!("restore.s"));
                self.page_from(0, image, routines)?;
            }
            Shelving::Files => self.page_from_files(image, routines)?,
            Shelving::Far(offset) => {
                routines.include(include_str!("dma.s"));
                routines.give("far_bank", image.address("__asset_bank"));
                self.page_from(offset, image, routines)?;
            }
        }
        routines.give("entries", self.shelf.entries);
        routines.replace(image.hooked("rules::item").into(), "item");
        for (name, value) in [
            ("BYTECELL_ENTRIES", 0),
            ("BYTECELL_TEXTS", self.shelf.entries),
            ("BYTECELL_TEXT_COUNT", self.shelf.texts()),
        ] {
            image.write_last(image.address(name), &(value as u16).to_le_bytes());
        }
        Ok(())
    }

    fn page_from(
        &self,
        directory: usize,
        image: &mut Image,
        routines: &mut Routines,
    ) -> Result<(), Error> {
        routines.include(include_str!("pager.s"));
        routines.give("directory", directory);
        routines.give(
            "buffer",
            image.take("one level or text", self.shelf.longest())?,
        );
        Ok(())
    }

    fn page_from_files(&self, image: &mut Image, routines: &mut Routines) -> Result<(), Error> {
        routines.include(include_str!("files.s"));
        routines.use_kernal(image)?;
        let files = self.shelf.level_files();
        let longest = files.iter().map(Vec::len).max().unwrap_or(0);
        let loaded = image.take_within("file of levels", longest, 1, &[Routines::BELOW_IO])?;
        routines.give("levels", loaded);
        let name = routines.file(level_name(fingerprint(&files), 0));
        routines.give("levels_name", name);
        let index = |start: u32| self.shelf.index(start as usize, loaded as usize);
        let start = image.take("index and texts", index(0).len())?;
        image.write(start, &index(start));
        routines.give("heads", start);
        routines.give("places", start as usize + self.shelf.head_bytes());
        Ok(())
    }

    /// What lies in banks or in far memory.
    pub fn far(&self) -> Vec<u8> {
        match self.shelving {
            Shelving::Banks => self.shelf.whole(0),
            Shelving::Far(offset) => self.shelf.whole(offset),
            Shelving::None | Shelving::Files => Vec::new(),
        }
    }

    /// What a disk has besides the program.
    pub fn files(&self) -> Vec<File> {
        let levels = match self.shelving {
            Shelving::Files => self.shelf.level_files(),
            _ => Vec::new(),
        };
        let build = fingerprint(&levels);
        // Each is loaded where the game says, whatever address it begins with.
        let file = |(number, bytes): (u8, Vec<u8>)| {
            (
                level_name(build, number).into(),
                [vec![0, 8], bytes].concat(),
            )
        };
        let mark = self.saves.iter().map(Saves::mark_file);
        mark.chain((1..).zip(levels).map(file)).collect()
    }
}

/// Keeps a game from loading the levels of another build's disk.
fn fingerprint(files: &[Vec<u8>]) -> u32 {
    format::checksum(&files.concat())
}

fn level_name(build: u32, number: u8) -> Name {
    let [high, low] = [number >> 4, number & 15].map(|digit| char::from(b'A' + digit));
    name(build, &format!("L.{high}{low}"))
}
