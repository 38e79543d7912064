//! Carries the newest save of a disk or a cartridge into an update of its game.

use crate::error::Error;
use crate::player::{Device, Release};
use crate::program;
use bytecell::format::checksum;

const HEADER_BYTES: usize = 32;
const BOOKMARK_BYTES: usize = 12;
// Places in a header.
const LENGTH: usize = 4;
const VERSION: usize = 8;
const GAME: usize = 12;
const SERIAL: usize = 16;
const HAS_CHECKPOINT: usize = 24;
const CHECKSUM: usize = 28;

fn word(record: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|byte| record[at + byte]))
}

fn sum(record: &[u8]) -> u32 {
    checksum(&[&record[HEADER_BYTES..], &record[..CHECKSUM]].concat())
}

/// The record that some bytes begin with, if it is whole and the game's.
fn record(bytes: &[u8], game: u32) -> Option<&[u8]> {
    let header = bytes.get(..HEADER_BYTES)?;
    let length = u16::try_from(word(header, LENGTH)).map(usize::from).ok()?;
    let record = bytes.get(..HEADER_BYTES + length.next_multiple_of(HEADER_BYTES))?;
    let is_its =
        header.starts_with(b"BCSV") && [VERSION, GAME].map(|at| word(header, at)) == [2, game];
    (is_its && length >= BOOKMARK_BYTES && sum(record) == word(header, CHECKSUM)).then_some(record)
}

fn without_checkpoint(record: &[u8]) -> Vec<u8> {
    let mut rest = record[..HEADER_BYTES + BOOKMARK_BYTES].to_vec();
    rest.resize(2 * HEADER_BYTES, 0xff);
    rest[LENGTH..VERSION].copy_from_slice(&(BOOKMARK_BYTES as u32).to_le_bytes());
    rest[HAS_CHECKPOINT] = 0;
    let sum = sum(&rest).to_le_bytes();
    rest[CHECKSUM..HEADER_BYTES].copy_from_slice(&sum);
    rest
}

impl Release {
    /// Its file, with the newest save of `played`: a disk or a cartridge of any build of the game.
    pub fn with_saves_from(&self, played: &[u8]) -> Result<Vec<u8>, Error> {
        let saves = self.saves.ok_or(Error::Saves("this build saves nothing"))?;
        let places = match (
            program::saves_in_flash(played),
            program::saves_on_d81(played),
        ) {
            (Some(flash), _) => vec![flash],
            (_, Some(slots)) => slots.into(),
            _ => program::files_on_d64(played)
                .ok_or(Error::Saves("it is no .d64, .d81 or .crt"))?
                .into_iter()
                .map(|(_, bytes)| bytes.into_iter().skip(2).collect())
                .collect(),
        };
        let starts = places
            .iter()
            .flat_map(|bytes| (0..bytes.len()).step_by(64).map(|at| &bytes[at..]));
        let newest = starts
            .filter_map(|bytes| record(bytes, saves.game))
            .max_by_key(|record| word(record, SERIAL))
            .ok_or(Error::Saves(
                "it holds no save of a game with this title and author",
            ))?;
        let fits = word(newest, LENGTH) as usize <= BOOKMARK_BYTES + saves.checkpoint_bytes();
        let newest = match fits {
            true => newest.to_vec(),
            false => without_checkpoint(newest),
        };
        match saves.device {
            Device::EasyFlash => Ok(program::with_save_in_flash(&self.file, &newest)),
            Device::Floppy => Ok(program::with_save_on_d81(&self.file, &newest)),
            Device::Kernal => {
                let name = saves.file_names()[2 * usize::from(newest[HAS_CHECKPOINT] != 0)];
                program::with_file_on_d64(&self.file, (name.into(), [vec![0, 8], newest].concat()))
            }
        }
    }
}
