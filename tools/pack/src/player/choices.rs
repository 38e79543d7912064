//! Decides what a game keeps outside RAM, and what it saves.

use super::identity::Identity;
use super::job::Job;
use super::medium::Medium;
use super::release::Release;
use super::storage::{Device, Saves, Shelving, Storage};
use crate::error::Error;
use bytecell_convert::cast::Cast;
use bytecell_formats::sid::Bank;

/// Levels of more bytes than this are worth the wait for a disk.
const MOST_LEVELS_IN_RAM: usize = 12 * 1024;
/// A further line of the shell's words.
const NOTICE: &[u8] = b"\nNot saved";

pub fn c64(job: &mut Job, cast: &Cast, identity: Identity) -> Result<Release, Error> {
    let medium = job.storage.medium;
    let levels: usize = job.compiled.entries().map(<[u8]>::len).sum();
    let (choices, device): (&[_], _) = match medium {
        Medium::Program | Medium::Rom => (&[Shelving::None], None),
        Medium::Disk if levels > MOST_LEVELS_IN_RAM => {
            (&[Shelving::Files, Shelving::None], Some(Device::Kernal))
        }
        Medium::Disk => (&[Shelving::None, Shelving::Files], Some(Device::Kernal)),
        Medium::EasyFlash => (&[Shelving::Banks], Some(Device::EasyFlash)),
    };
    saving_most(job, device, identity, |job, saves| {
        let mut build = |shelving| {
            job.storage = Storage::new(medium, shelving, saves, &job.compiled);
            super::c64::build(job, cast.clone())
        };
        build(choices[0]).or_else(|error| {
            let second = choices.get(1).and_then(|&shelving| build(shelving).ok());
            second.ok_or(error)
        })
    })
}

pub fn mega65(job: &mut Job, cast: &Cast, identity: Identity) -> Result<Release, Error> {
    let device = (job.storage.medium == Medium::Disk).then_some(Device::Floppy);
    saving_most(job, device, identity, |job, saves| {
        job.storage.saves = saves;
        job.mega65(cast)
    })
}

/// Builds a game that saves all that there is room for.
fn saving_most(
    job: &mut Job,
    device: Option<Device>,
    identity: Identity,
    build: impl Fn(&mut Job, Option<Saves>) -> Result<Release, Error>,
) -> Result<Release, Error> {
    let Some((device, &first_code)) = device.zip(job.codes.first_chunk()) else {
        return without_saves(job, build);
    };
    let layout = job.compiled.layout();
    let all = Saves {
        device,
        game: identity.game,
        shape: identity.shape,
        first_code,
        levels: job.codes.len() / first_code.len(),
        notice: job.words.split(|&byte| byte == b'\n').count(),
        checkpoints: (layout.checkpoint_bytes() != 0).then_some(layout),
    };
    job.words.extend(NOTICE);
    if let Ok(release) = build(job, Some(all)) {
        return Ok(release);
    }
    let levels = Saves {
        checkpoints: None,
        ..all
    };
    if all.checkpoints.is_some()
        && let Ok(release) = build(job, Some(levels))
    {
        return Ok(lacking("it saves its level but no checkpoint", release));
    }
    job.words.truncate(job.words.len() - NOTICE.len());
    Ok(lacking("it saves nothing", without_saves(job, build)?))
}

/// The last that a game gives up is its sound, unless its author has given it a tune.
fn without_saves(
    job: &mut Job,
    build: impl Fn(&mut Job, Option<Saves>) -> Result<Release, Error>,
) -> Result<Release, Error> {
    build(job, None).or_else(|error| {
        let silence = vec![0; size_of::<Bank>()];
        let bank: &Bank = bytemuck::from_bytes(&job.sound[..silence.len()]);
        let has_tune = job.music.is_some() || bank.tune != Bank::default().tune;
        if !error.is_for_room() || has_tune || job.sound.len() == silence.len() {
            return Err(error);
        }
        job.sound = silence;
        Ok(lacking("it has no sound", build(job, None).or(Err(error))?))
    })
}

fn lacking(lost: &str, mut release: Release) -> Release {
    release.warnings.push(format!("to fit the game, {lost}"));
    release
}
