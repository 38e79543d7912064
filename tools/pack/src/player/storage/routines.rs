//! Gathers the routines that one game needs of those in this folder.

use crate::error::Error;
use crate::player::image::Image;
use crate::program::{Names, assemble, assemble_named};
use std::ops::Range;

/// What the CPU can read whichever ROMs are in view.
const ALWAYS_RAM: [Range<u32>; 2] = [0x0400..0x8000, 0xc000..0xd000];
const JMP: u8 = 0x4c;
const NAME_BYTES: usize = 13;

/// The name of a file that `kernal.s` loads or saves.
pub type Name = [u8; NAME_BYTES];

pub fn name(number: u32, ending: &str) -> Name {
    let name = format!("{number:08X} {ending:4}").into_bytes();
    name.try_into().expect("the ending has four letters")
}

#[derive(Default)]
pub struct Routines {
    sources: Vec<&'static str>,
    tables: String,
    given: Vec<(&'static str, u16)>,
    file_names: Vec<Name>,
    /// What to call before the player starts.
    first: Vec<&'static str>,
    /// The player's functions, each with the routine that stands for it.
    replaced: Vec<(u32, &'static str)>,
}

impl Routines {
    /// Adds a source, unless it is there already.
    pub fn include(&mut self, source: &'static str) -> bool {
        let is_new = !self.sources.contains(&source);
        self.sources.extend(is_new.then_some(source));
        is_new
    }

    pub fn give(&mut self, name: &'static str, value: impl TryInto<u16>) {
        let value = value.try_into().ok();
        self.given.push((name, value.expect("it is in memory")));
    }

    pub fn table(&mut self, label: &str, bytes: &[u8]) {
        let bytes: Vec<_> = bytes.iter().map(u8::to_string).collect();
        self.tables += &format!("{label}:\n.byte {}\n", bytes.join(", "));
    }

    /// Gives the place of a file's name among the `names`.
    pub fn file(&mut self, name: Name) -> usize {
        self.file_names.push(name);
        (self.file_names.len() - 1) * NAME_BYTES
    }

    pub fn replace(&mut self, function: u32, routine: &'static str) {
        self.replaced.push((function, routine));
    }

    /// Adds the way to the KERNAL's LOAD and SAVE.
    pub fn use_kernal(&mut self, image: &mut Image) -> Result<(), Error> {
        self.include(include_str!("restore.s"));
        if self.include(include_str!("kernal.s")) {
            let kept = image.take_within("KERNAL's variables", 0x300, 1, &[0x0400..0xd000])?;
            self.give("kernal", kept);
            self.first.insert(0, "keep_kernal");
        }
        Ok(())
    }

    pub fn place(mut self, image: &mut Image) -> Result<(), Error> {
        if self.sources.is_empty() {
            return Ok(());
        }
        self.give("registers", image.address("__rc2"));
        self.give("player", image.address("_start"));
        if !self.file_names.is_empty() {
            self.table("names", self.file_names.clone().as_flattened());
        }
        let calls: String = self.first.iter().map(|it| format!("jsr {it}\n")).collect();
        let source = calls + "jmp player\n" + &self.sources.concat() + &self.tables;
        let length = assemble(&source, ALWAYS_RAM[0].start as u16, &self.given).len();
        let start = image.take_within("drivers", length, 1, &ALWAYS_RAM)?;
        let (code, names): (_, Names) = assemble_named(&source, start as u16, &self.given);
        image.write(start, &code);
        image.entry = start;
        for (function, routine) in self.replaced {
            let [low, high] = names[routine].to_le_bytes();
            image.write(function, &[JMP, low, high]);
        }
        Ok(())
    }
}
