//! Fits a game into the MEGA65's player, with its levels and texts in far memory.

use super::image::Image;
use super::job::{Job, Packed};
use super::medium::Medium;
use super::release::Release;
use super::storage::{Shelving, Storage};
use crate::error::Error;
use crate::link::Linked;
use crate::program;
use bytecell_convert::cast::Cast;
use bytecell_convert::mega65;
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
        let Storage { medium, saves, .. } = self.storage;
        let storage = Storage::new(medium, Shelving::Far(far.len()), saves, &self.compiled);
        far.extend(storage.far());
        Error::unless_within("far memory", far.len(), 0x1_0000)?;
        image
            .parts
            .push(("font and pixels", bank..bank + art_bytes));
        image.parts.push((
            "levels and texts",
            bank + art_bytes..bank + far.len() as u32,
        ));

        storage.place(&mut image)?;

        // These two come next, and are read while the I/O area hides what is under it.
        let io = image.address("__vic");
        let ends = image.parts.iter().map(|(_, range)| range.end);
        let below_io = io - ends.filter(|&end| end <= io).max().unwrap_or(0);
        Error::unless_within(
            "its art and sound",
            records.len() + self.sound.len(),
            below_io as usize,
        )?;
        let art = image.place("art", &records)?;
        let contents = self.contents(&mut image, art)?;
        let installed = image.install(&storage.in_memory, None)?;
        image.write(
            image.address("BYTECELL_CONTENTS"),
            bytemuck::bytes_of(&contents),
        );
        let program = program::mega65(&image.memory(), bank, &far)?;
        let file = match medium {
            Medium::Disk => program::d81(
                &self.title,
                &program,
                saves.map(|it| (it.game, it.pieces())),
            )?,
            _ => program.clone(),
        };
        let packed = Packed { program, file };
        Ok(self.finish(packed, &image, &installed, Arc::new(painter), Vec::new()))
    }
}
