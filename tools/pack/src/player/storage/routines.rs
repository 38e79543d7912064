//! Gathers the routines that one game needs of those in this folder.

use crate::error::Error;
use crate::player::image::Image;
use crate::program::{Names, assemble, assemble_named};
use bytecell::trace;
use std::ops::Range;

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
    hooks: Vec<(Range<u32>, u16, &'static str)>,
}

impl Routines {
    /// What the KERNAL can load and save.
    pub const BELOW_IO: Range<u32> = 0x0400..0xd000;
    /// What the CPU can read whichever ROMs are in view.
    pub const ALWAYS_RAM: [Range<u32>; 2] = [0x0400..0x8000, 0xc000..0xd000];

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

    pub fn begin_with(&mut self, routine: &'static str) {
        self.first.push(routine);
    }

    /// Sends the player's calls of a function to a routine, which knows the function by `name`.
    pub fn hook(&mut self, name: &'static str, function: u16, routine: &'static str) {
        self.hook_within(0..u32::MAX, name, function, routine);
    }

    /// The same, for only the calls from some addresses.
    pub fn hook_within(
        &mut self,
        callers: Range<u32>,
        name: &'static str,
        function: u16,
        routine: &'static str,
    ) {
        self.give(name, function);
        self.hooks.push((callers, function, routine));
    }

    pub fn replace(&mut self, function: u32, routine: &'static str) {
        self.replaced.push((function, routine));
    }

    /// Adds the way to the KERNAL's LOAD and SAVE.
    pub fn use_kernal(&mut self, image: &mut Image) -> Result<(), Error> {
        self.include(include_str!("restore.s"));
        if self.include(include_str!("kernal.s")) {
            let kept = image.take_within("KERNAL's variables", 0x300, 1, &[Self::BELOW_IO])?;
            self.give("kernal", kept);
            self.first.insert(0, "keep_kernal");
        }
        Ok(())
    }

    /// Puts them in memory, and gives what `read` makes of their addresses.
    pub fn place<T>(
        mut self,
        image: &mut Image,
        read: impl FnOnce(&Names) -> T,
    ) -> Result<T, Error> {
        if self.sources.is_empty() {
            return Ok(read(&Names::new()));
        }
        self.give("registers", image.address("__rc2"));
        let entry = image.game_end() - trace::FROM_GAMES_END[0] as u32;
        self.give("game_entry", entry);
        self.give("player", image.address("_start"));
        if !self.file_names.is_empty() {
            self.table("names", self.file_names.clone().as_flattened());
        }
        let calls: String = self.first.iter().map(|it| format!("jsr {it}\n")).collect();
        let source = calls + "jmp player\n" + &self.sources.concat() + &self.tables;
        let length = assemble(&source, Self::ALWAYS_RAM[0].start as u16, &self.given).len();
        let start = image.take_within("drivers", length, 1, &Self::ALWAYS_RAM)?;
        let (code, names): (_, Names) = assemble_named(&source, start as u16, &self.given);
        image.write(start, &code);
        image.entry = start;
        for (callers, function, routine) in self.hooks {
            image.divert_within(callers, function, names[routine]);
        }
        for (function, routine) in self.replaced {
            let [low, high] = names[routine].to_le_bytes();
            image.write(function, &[JMP, low, high]);
        }
        Ok(read(&names))
    }
}
