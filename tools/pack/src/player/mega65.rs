//! Fits a game into the MEGA65's player, with its levels in far memory.

use super::image::Image;
use super::{Job, Release};
use crate::{Error, program};
use bytecell::format::{HEADER_BYTES, Section};
use bytecell_compiler::mos::Installation;
use bytecell_convert::cast::Cast;
use bytecell_convert::mega65;
use bytecell_formats::Word;
use bytecell_formats::mega65::{Levels, STUB};
use std::sync::Arc;

impl Job {
    pub(super) fn mega65(&self, cast: &Cast) -> Result<Release, Error> {
        let mega65::Art {
            records,
            mut far,
            painter,
        } = mega65::Art::new(cast);
        let mut image = Image::new(bytecell_players::MEGA65);
        let (bank, art_bytes) = (image.address("__asset_bank") << 16, far.len() as u32);
        let mut compiled = self.compiled.clone();
        let entries = compiled.section_mut(Section::Entries);
        let lengths = item_lengths(entries);
        far.append(entries);
        let longest = lengths.iter().max().copied().unwrap_or(0);
        entries.resize(lengths.len() * (2 + usize::from(STUB)) + longest + 2, 0);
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
        let mut contents = self.contents(&mut image, &records)?;
        let installed = image.install(&compiled, None)?;
        let [near, far_offset, entries] = [
            entries_address(&installed),
            art_bytes as usize,
            lengths.len(),
        ]
        .map(|it| Word::new(it as u16));
        contents.levels = Levels {
            near,
            far: far_offset,
            entries,
        };
        image.patch("BYTECELL_CONTENTS", bytemuck::bytes_of(&contents));
        let program = program::mega65(&image.memory(), bank, &far)?;
        Ok(self.finish(program, &image, &installed, Arc::new(painter), Vec::new()))
    }
}

/// The length of each item of a cartridge's list.
fn item_lengths(mut list: &[u8]) -> Vec<usize> {
    let mut lengths = Vec::new();
    while let Some((&length, rest)) = list.split_first_chunk() {
        let length = usize::from(u16::from_le_bytes(length));
        lengths.push(length);
        list = &rest[length..];
    }
    lengths
}

/// Where the installed cartridge's list of entries lies.
fn entries_address(installed: &Installation) -> usize {
    let is_cartridge = |(_, bytes): &&(u32, Vec<u8>)| bytes.starts_with(&bytecell::format::MAGIC);
    let (start, bytes) = installed
        .segments
        .iter()
        .find(is_cartridge)
        .expect("a cartridge is installed");
    let mut at = HEADER_BYTES;
    loop {
        let [tag, length @ ..]: [u8; 5] = *bytes[at..].first_chunk().expect("it has entries");
        at += 5;
        if tag == Section::Entries as u8 {
            return *start as usize + at;
        }
        at += u32::from_le_bytes(length) as usize;
    }
}
