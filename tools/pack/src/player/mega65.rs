//! Fits a game into the MEGA65's player, with its levels, texts and undo in far memory, and its rules if need be.

use super::form::Form;
use super::image::{Image, Undo};
use super::job::{Job, Packed};
use super::medium::Medium;
use super::release::Release;
use super::storage::{FAR_BANK_BYTES, Shelving, Storage, Window};
use crate::error::Error;
use crate::link::Linked;
use crate::program;
use bytecell_compiler::mos::Installation;
use bytecell_convert::cast::Cast;
use bytecell_convert::mega65::Art;
use bytecell_players::{MEGA65, mega65_links};
use std::sync::Arc;

const ASSET_BYTES: usize = 0x1_0000;
/// What rules and undo share of their bank: from past the screen to the colour RAM.
const SPARE: std::ops::Range<u32> = 0x3000..0xf800;
const LEAST_UNDO: u32 = 0x800;

/// A game that has found room.
struct Fit {
    image: Image,
    installed: Installation,
    /// What far memory holds, and where.
    far: Vec<(u32, Vec<u8>)>,
}

/// Fails if the game has no room even without art.
pub fn try_bare(job: &Job) -> Result<(), Error> {
    let art = Art::new(&Cast::default());
    let fit = |form| fit(job, &art, form).map(drop);
    let whole = fit(Form::Plain).or_else(|_| fit(Form::Far));
    whole.or_else(|_| fit(Form::Interpreted))
}

pub fn build(job: &Job, cast: &Cast) -> Result<Release, Error> {
    let art = Art::new(cast);
    let fit = |form| fit(job, &art, form);
    let packed = |fit: Fit| pack(job, &fit).map(|packed| (fit, packed));
    // A game may fit, and its program yet be too long to load.
    let attempt = |form| fit(form).and_then(packed);
    let whole = attempt(Form::Plain).or_else(|_| attempt(Form::Far));
    let (fit, packed) = whole.or_else(|_| attempt(Form::Interpreted))?;
    Ok(job.finish(
        packed,
        &fit.image,
        &fit.installed,
        Arc::new(art.painter),
        Vec::new(),
    ))
}

fn fit(job: &Job, art: &Art, form: Form) -> Result<Fit, Error> {
    let mut image = Image::new(Linked::new(MEGA65, &mega65_links(), &job.wishes(form)));
    let Storage { medium, saves, .. } = job.storage;
    let storage = Storage::new(medium, Shelving::Far(art.far.len()), saves, &job.compiled);
    let shelf = storage.far();
    let assets = [&art.far[..], &shelf].concat();
    Error::unless_within("far memory", assets.len(), ASSET_BYTES)?;
    let [first, shared] = ["__asset_bank", "__undo_bank"].map(|it| image.address(it) << 16);
    image.reserve("font and pixels", first, art.far.len());
    image.reserve(
        "levels and texts",
        first + art.far.len() as u32,
        shelf.len(),
    );

    let after_assets = first + assets.len().next_multiple_of(FAR_BANK_BYTES) as u32;
    let free = [
        after_assets..first + ASSET_BYTES as u32,
        shared + SPARE.start..shared + SPARE.end - LEAST_UNDO,
    ];
    let places = free.into_iter().flat_map(|it| it.step_by(FAR_BANK_BYTES));
    let numbers = places.clone().map(|place| place / FAR_BANK_BYTES as u32);
    let window = (form == Form::Far).then(|| Window::Far(numbers.collect()));
    let banks = storage.place(&mut image, window, None)?;

    // These two come next, and are read while the I/O area hides what is under it.
    let io = image.address("__vic");
    let ends = image.parts.iter().map(|(_, range)| range.end);
    let below_io = io - ends.filter(|&end| end <= io).max().unwrap_or(0);
    Error::unless_within(
        "its art and sound",
        art.records.len() + job.sound.len(),
        below_io as usize,
    )?;
    let records = image.place("art", &art.records)?;
    let contents = job.contents(&mut image, records)?;
    let installed = image.install(&storage.in_memory, Undo::Far, banks.as_ref())?;
    image.write(
        image.address("BYTECELL_CONTENTS"),
        bytemuck::bytes_of(&contents),
    );

    let mut far = [(shared + SPARE.start, Vec::new()), (first, assets)];
    for (place, code) in places.zip(&installed.banks) {
        let (start, bytes) = &mut far[usize::from(place >= first)];
        bytes.resize((place - *start) as usize, 0);
        bytes.extend(code);
    }
    for ((start, bytes), rules) in far.iter().zip([far[0].0, after_assets]) {
        let end = start + bytes.len() as u32;
        image.reserve("translated rules", rules, (rules..end).len());
    }
    image.place_far_undo(far[0].0 + far[0].1.len() as u32..shared + SPARE.end);
    Ok(Fit {
        image,
        installed,
        far: far.into(),
    })
}

fn pack(job: &Job, fit: &Fit) -> Result<Packed, Error> {
    let program = program::mega65(&fit.image.memory(), &fit.far)?;
    let saves = job.storage.saves.map(|it| (it.game, it.pieces()));
    let file = match job.storage.medium {
        Medium::Disk => program::d81(&job.title, &program, saves)?,
        _ => program.clone(),
    };
    Ok(Packed { program, file })
}
