//! Decides what a game keeps outside RAM, and what it saves.

use super::identity::Identity;
use super::job::Job;
use super::medium::{Commodore, Medium};
use super::release::Release;
use super::storage::{Device, Saves, Shelving, Storage};
use crate::error::Error;
use bytecell_convert::cast::Cast;
use bytecell_formats::sid::Bank;

/// Levels of more bytes than this are worth the wait for a disk.
const MOST_LEVELS_IN_RAM: usize = 12 * 1024;
/// A further line of the shell's words.
const NOTICE: &[u8] = b"\nNot saved";

/// Fails if a game has no room even without art, saves and any sound that it can give up.
pub fn try_bare(machine: Commodore, job: &mut Job) -> Result<(), Error> {
    let sound = silence(job).map(|silence| std::mem::replace(&mut job.sound, silence));
    let outcome = match machine {
        Commodore::C64 => shelved(job, None, super::c64::try_bare),
        Commodore::Mega65 => super::mega65::try_bare(job),
    };
    if let Some(sound) = sound {
        job.sound = sound;
    }
    outcome
}

pub fn c64(job: &mut Job, cast: &Cast, identity: Identity) -> Result<Release, Error> {
    let device = match job.storage.medium {
        Medium::Program | Medium::Rom => None,
        Medium::Disk => Some(Device::Kernal),
        Medium::EasyFlash => Some(Device::EasyFlash),
    };
    saving_most(job, device, identity, |job, saves| {
        shelved(job, saves, |job| super::c64::build(job, cast.clone()))
    })
}

/// Builds with the C64's levels in the best place that works.
fn shelved<T>(
    job: &mut Job,
    saves: Option<Saves>,
    build: impl Fn(&Job) -> Result<T, Error>,
) -> Result<T, Error> {
    let medium = job.storage.medium;
    let levels: usize = job.compiled.entries().map(<[u8]>::len).sum();
    let choices: &[_] = match medium {
        Medium::Program | Medium::Rom => &[Shelving::None],
        Medium::Disk if levels > MOST_LEVELS_IN_RAM => &[Shelving::Files, Shelving::None],
        Medium::Disk => &[Shelving::None, Shelving::Files],
        Medium::EasyFlash => &[Shelving::Banks],
    };
    let mut build = |shelving| {
        job.storage = Storage::new(medium, shelving, saves, &job.compiled);
        build(job)
    };
    build(choices[0]).or_else(|error| {
        let second = choices.get(1).and_then(|&shelving| build(shelving).ok());
        second.ok_or(error)
    })
}

pub fn mega65(job: &mut Job, cast: &Cast, identity: Identity) -> Result<Release, Error> {
    let device = (job.storage.medium == Medium::Disk).then_some(Device::Floppy);
    saving_most(job, device, identity, |job, saves| {
        job.storage.saves = saves;
        super::mega65::build(job, cast)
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
    let checkpoint_bytes = job.compiled.checkpoint_bytes();
    let all = Saves {
        device,
        game: identity.game,
        shape: identity.shape,
        first_code,
        levels: job.codes.len() / first_code.len(),
        notice: job.words.split(|&byte| byte == b'\n').count(),
        checkpoints: (checkpoint_bytes != 0).then_some((job.compiled.layout(), checkpoint_bytes)),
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

/// The last that a game gives up is its sound.
fn without_saves(
    job: &mut Job,
    build: impl Fn(&mut Job, Option<Saves>) -> Result<Release, Error>,
) -> Result<Release, Error> {
    build(job, None).or_else(|error| {
        let Some(silence) = silence(job).filter(|_| error.is_for_room()) else {
            return Err(error);
        };
        job.sound = silence;
        Ok(lacking("it has no sound", build(job, None).or(Err(error))?))
    })
}

/// An empty bank, for a game that has sound and that its author has given no tune.
fn silence(job: &Job) -> Option<Vec<u8>> {
    let has_tune = job.music.is_some() || job.has_tune();
    (!has_tune && job.sound.len() > size_of::<Bank>()).then(|| vec![0; size_of::<Bank>()])
}

fn lacking(lost: &str, mut release: Release) -> Release {
    release.warnings.push(format!("to fit the game, {lost}"));
    release
}
