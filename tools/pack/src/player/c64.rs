//! Fits a game into the C64, with the best picture that costs its rules nothing.

use super::c64_fit::{Fit, fit};
use super::form::Form;
use super::image::{UNDO, undo_bytes};
use super::job::Job;
use super::medium::Medium;
use super::packing;
use super::release::Release;
use crate::error::Error;
use bytecell_convert::Picture;
use bytecell_convert::c64::Budget;
use bytecell_convert::cast::Cast;
use bytecell_players::c64_links;
use std::cmp::min_by_key;
use std::sync::Arc;

/// How many stacks of objects get a tile, with room to spare and without.
const MANY_STACKS: usize = 160;
const FEW_STACKS: usize = 64;
const FEWEST_STACKS: usize = 32;
/// Tiles give way to machine code if the rules would take this many times as long.
const FELT: f32 = 1.5;

const SPARING: &str = "rare stacks of objects leave out what is under their top";
const TOPS_ONLY: &str = "cells show only their top object";

pub fn build(job: &Job, cast: Cast) -> Result<Release, Error> {
    let Fit {
        image,
        installed,
        art,
        banks,
    } = undoable_fit(job, cast)?;
    let program = packing::c64(job, &image, &banks)?;
    Ok(job.finish(
        program,
        &image,
        &installed,
        Arc::new(art.painter),
        art.warnings,
    ))
}

/// Fails if the game has no room even without art.
pub fn try_bare(job: &Job) -> Result<(), Error> {
    let (links, cast) = (c64_links(), Cast::default());
    let fit = |form| fit(job, &links, &cast, Budget::plain(0), form).map(drop);
    tightest(job, fit)
}

/// Tries the forms that may take least RAM, the fastest first. Banks need the board below them.
fn tightest<T>(job: &Job, fit: impl Fn(Form) -> Result<T, Error>) -> Result<T, Error> {
    let banked = (job.storage.medium == Medium::EasyFlash).then(|| fit(Form::Banked));
    let whole = banked
        .and_then(Result::ok)
        .or_else(|| fit(Form::Gathered).ok());
    whole.map_or_else(|| fit(Form::Interpreted), Ok)
}

/// An EasyFlash's RAM is for the board and undo, so there art gives way to the undoing of a long move.
fn undoable_fit(job: &Job, cast: Cast) -> Result<Fit, Error> {
    // With its `again` turns, a move may change each cell more than once.
    let long_move = 2 * job.compiled.sweeping_move_bytes();
    if job.storage.medium != Medium::EasyFlash || long_move > *UNDO.end() {
        return best_fit(job, cast);
    }
    let best = best_fit(job, cast.clone())?;
    let shortfall = |it: &Fit| long_move.saturating_sub(undo_bytes(&it.installed.parts));
    if shortfall(&best) == 0 {
        return Ok(best);
    }
    let (links, lean) = (c64_links(), Budget::ladder(&cast, 0).pop());
    let plainer = [
        (FEW_STACKS, SPARING),
        (FEWEST_STACKS, SPARING),
        (0, TOPS_ONLY),
    ];
    let plainer = plainer.into_iter().filter_map(|(stacks, lost)| {
        let fit = fit(job, &links, &cast, Budget { stacks, ..lean? }, Form::Banked);
        Some(fit.ok()?.lacking(lost))
    });
    Ok(plainer.fold(best, |best, other| min_by_key(best, other, shortfall)))
}

fn best_fit(job: &Job, mut cast: Cast) -> Result<Fit, Error> {
    let links = c64_links();
    let fit = |cast: &Cast, budget, form| fit(job, &links, cast, budget, form);
    let tight = |cast: &Cast, budget| tightest(job, |form| fit(cast, budget, form));
    let mut ladder = Budget::ladder(&cast, MANY_STACKS);
    let lean = ladder.pop().expect("there is always a budget");
    let with = |stacks| Budget { stacks, ..lean };
    let second = match job.storage.medium {
        Medium::EasyFlash => Form::Banked,
        _ => Form::Gathered,
    };
    let mut cramped = Vec::new();
    for form in [Form::Plain, second] {
        match fit(&cast, lean, form) {
            Ok(plain) if plain.is_roomy() => {
                // In banks, better art takes little more RAM.
                let banked = (second == Form::Banked && form != second).then_some(second);
                let trials = |budget| [form].into_iter().chain(banked).map(move |it| (budget, it));
                let trials = ladder.into_iter().flat_map(trials);
                let mut richer = trials.filter_map(|(budget, form)| fit(&cast, budget, form).ok());
                return Ok(richer.find(Fit::is_roomy).unwrap_or(plain));
            }
            other => cramped.extend(other),
        }
    }
    if let Some(best) = cramped
        .into_iter()
        .max_by_key(|it| undo_bytes(&it.installed.parts))
    {
        return Ok(best);
    }
    let sparing = |fit: Fit| fit.lacking(SPARING);
    if let Ok(whole) = fit(&cast, with(FEW_STACKS), second) {
        return Ok(sparing(whole));
    }
    let mut mixed = tight(&cast, lean);
    for stacks in [FEW_STACKS, FEWEST_STACKS] {
        let slowdown = mixed.as_ref().map_or(f32::MAX, |it| it.installed.slowdown);
        if slowdown > FELT
            && let Ok(quicker) = tight(&cast, with(stacks))
            && quicker.installed.slowdown * FELT < slowdown
        {
            mixed = Ok(sparing(quicker));
        }
    }
    mixed
        .or_else(|_| {
            cast.title = Picture::default();
            let bare = tight(&cast, with(0))?;
            Ok(bare.lacking(&format!("the title is plain and {TOPS_ONLY}")))
        })
        .or_else(|_: Error| {
            cast.scenery.clear();
            Ok(tight(&cast, with(0))?.lacking("all levels share one set of plain tiles"))
        })
}
