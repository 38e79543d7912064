//! Fits a game into the MEGA65's player, with its levels in far memory.

use super::image::Image;
use super::job::Job;
use super::release::Release;
use crate::error::Error;
use crate::link::Linked;
use crate::program;
use bytecell::format::Section;
use bytecell_convert::cast::Cast;
use bytecell_convert::mega65;
use bytecell_formats::Word;
use bytecell_formats::mega65::{Levels, STUB};
use bytecell_players::{MEGA65, mega65_links};
use std::sync::Arc;

impl Job {
    pub(super) fn mega65(&self, cast: &Cast) -> Result<Release, Error> {
        self.mega65_with(cast, false)
            .or_else(|_| self.mega65_with(cast, true))
    }

    fn mega65_with(&self, cast: &Cast, interprets: bool) -> Result<Release, Error> {
        let mega65::Art {
            records,
            mut far,
            painter,
        } = mega65::Art::new(cast);
        let mut image = Image::new(Linked::new(
            MEGA65,
            &mega65_links(),
            &self.wishes(interprets),
        ));
        let (bank, art_bytes) = (image.address("__asset_bank") << 16, far.len() as u32);
        let mut compiled = self.compiled.clone();
        let lengths = compiled.entry_lengths().to_vec();
        let entries = compiled.section_mut(Section::Entries);
        far.append(entries);
        let longest = lengths.iter().max().copied().unwrap_or(0);
        entries.resize(lengths.len() * (2 + usize::from(STUB)) + longest, 0);
        image
            .parts
            .push(("font and pixels", bank..bank + art_bytes));
        image
            .parts
            .push(("levels", bank + art_bytes..bank + far.len() as u32));

        // These two come first, and are read while the I/O area hides what is under it.
        let below_io = image.address("__vic") - image.address("__work_end");
        Error::unless_within(
            "its art and sound",
            records.len() + self.sound.len(),
            below_io as usize,
        )?;
        let art = image.place("art", &records)?;
        let mut contents = self.contents(&mut image, art)?;
        let installed = image.install(&compiled, None)?;
        let [near, far_offset, entries] = [
            installed
                .section(Section::Entries)
                .unwrap_or_default()
                .start as usize,
            art_bytes as usize,
            lengths.len(),
        ]
        .map(|it| Word::new(it as u16));
        contents.levels = Levels {
            near,
            far: far_offset,
            entries,
        };
        image.write(
            image.address("BYTECELL_CONTENTS"),
            bytemuck::bytes_of(&contents),
        );
        let program = program::mega65(&image.memory(), bank, &far)?;
        Ok(self.finish(program, &image, &installed, Arc::new(painter), Vec::new()))
    }
}
