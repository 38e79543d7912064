//! Decides what a C64's game keeps outside RAM.

use super::c64;
use super::job::Job;
use super::medium::Medium;
use super::release::Release;
use super::storage::{Shelving, Storage};
use crate::error::Error;
use bytecell_convert::cast::Cast;

/// Levels of more bytes than this are worth the wait for a disk.
const MOST_LEVELS_IN_RAM: usize = 12 * 1024;

pub fn build(job: &mut Job, cast: &Cast) -> Result<Release, Error> {
    let medium = job.storage.medium;
    let levels: usize = job.compiled.entries().map(<[u8]>::len).sum();
    let choices: &[Shelving] = match medium {
        Medium::Program | Medium::Rom => &[Shelving::None],
        Medium::Disk if levels > MOST_LEVELS_IN_RAM => &[Shelving::Files, Shelving::None],
        Medium::Disk => &[Shelving::None, Shelving::Files],
        Medium::EasyFlash => &[Shelving::Banks, Shelving::None],
    };
    let mut refusal = None;
    for &shelving in choices {
        job.storage = Storage::new(medium, shelving, &job.compiled);
        match c64::build(job, cast.clone()) {
            Ok(release) => return Ok(release),
            Err(error) => refusal = refusal.or(Some(error)),
        }
    }
    Err(refusal.expect("there was a choice"))
}
