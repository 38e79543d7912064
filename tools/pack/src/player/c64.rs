//! Fits a game into the C64, with the best picture that costs its rules nothing.

use super::form::Form;
use super::image::{Image, Undo, is_roomy, undo_bytes};
use super::job::Job;
use super::medium::Medium;
use super::packing;
use super::release::Release;
use super::storage::{Gallery, PIXEL_COPIER, Window};
use super::{corners, splash, tune};
use crate::error::Error;
use crate::link::{Linked, Wishes};
use crate::program::{ROMH_WINDOW, free_banks};
use bytecell_compiler::mos::{Banks, Installation};
use bytecell_convert::Picture;
use bytecell_convert::c64::{Art, Base, Budget};
use bytecell_convert::cast::Cast;
use bytecell_formats::Word;
use bytecell_formats::c64::FIRST_PICTURE;
use bytecell_players::{C64, Links, c64_links};
use std::collections::BTreeSet;
use std::sync::Arc;

/// How many stacks of objects get a tile, with room to spare and without.
const MANY_STACKS: usize = 160;
const FEW_STACKS: usize = 64;
const FEWEST_STACKS: usize = 32;
/// Tiles give way to machine code if the rules would take this many times as long.
const FELT: f32 = 1.5;

const SCREEN_BYTES: usize = 0x400;
const BITMAP_BYTES: usize = 8000;
const SET_BYTES: u32 = 0x800;

/// A game that has found room.
struct Fit {
    image: Image,
    installed: Installation,
    art: Art,
    /// The ROMH of an EasyFlash's banks, from the first that is free.
    banks: Vec<Vec<u8>>,
}

impl Fit {
    fn is_roomy(&self) -> bool {
        is_roomy(&self.installed)
    }

    fn lacking(mut self, lost: &str) -> Self {
        self.art.warnings.push(format!("to fit the game, {lost}"));
        self
    }
}

pub fn build(job: &Job, cast: Cast) -> Result<Release, Error> {
    let Fit {
        image,
        installed,
        art,
        banks,
    } = best_fit(job, cast)?;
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
        .max_by_key(|it| undo_bytes(&it.installed))
    {
        return Ok(best);
    }
    let sparing =
        |fit: Fit| fit.lacking("rare stacks of objects leave out what is under their top");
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
            Ok(bare.lacking("the title is plain and cells show only their top object"))
        })
        .or_else(|_: Error| {
            cast.scenery.clear();
            Ok(tight(&cast, with(0))?.lacking("all levels share one set of plain tiles"))
        })
}

fn fit(job: &Job, links: &Links, cast: &Cast, budget: Budget, form: Form) -> Result<Fit, Error> {
    let is_paged = form == Form::Banked;
    let art = Art::new(cast, Budget { is_paged, ..budget });
    let mut wishes = wishes(job, &art, budget, form);
    let link = |wishes: &Wishes| {
        let mut image = Image::new(Linked::new(C64, links, wishes));
        place_video(job, &mut image, &art, budget);
        image
    };
    let mut image = link(&wishes);
    if form != Form::Plain {
        corners::fill(&mut wishes, job, &image, form)?;
        image = link(&wishes);
    }
    if form == Form::Banked {
        let stack = corners::low_stack(&image);
        image.reserve("software stack", stack.start, stack.len());
    }
    // A title picture shows while the interrupt plays, and takes the memory above the I/O area.
    let limit = job
        .splash
        .as_ref()
        .map_or(u32::MAX, |_| image.address("__vic"));
    if let Some(music) = &job.music {
        image.below(limit, |image| tune::place(image, music))?;
    }
    let (start, banks, art_banks) = place_art_and_drivers(job, &mut image, &art, form)?;
    let contents = image.below(limit, |image| job.contents(image, Word::new(start as u16)))?;
    image.write(
        image.address("BYTECELL_CONTENTS"),
        bytemuck::bytes_of(&contents),
    );
    let undo = image.address("__undo_start")..image.address("__undo_end");
    if banks.is_some() {
        image.set_aside(&corners::HIDDEN);
    }
    let installed = image.install(
        &form.suit(&job.storage.in_memory),
        Undo::Near(undo),
        banks.as_ref(),
    )?;
    for (bank, code) in banks
        .iter()
        .flat_map(|it| &it.numbers)
        .zip(&installed.banks)
    {
        let start = bank << 16 | ROMH_WINDOW.start;
        image.reserve("translated rules", start, code.len());
    }
    if let Some(picture) = &job.splash {
        splash::place(&mut image, picture)?;
    }
    // Here it is the file that runs out of room first.
    if job.storage.medium == Medium::Rom {
        packing::c64(job, &image, &[])?;
    }
    Ok(Fit {
        image,
        banks: [art_banks, installed.banks.clone()].concat(),
        installed,
        art,
    })
}

/// Gives the art's address, the banks that are left for rules, and those that the art fills.
fn place_art_and_drivers(
    job: &Job,
    image: &mut Image,
    art: &Art,
    form: Form,
) -> Result<(u32, Option<Banks>, Vec<Vec<u8>>), Error> {
    let player = image.player.clone();
    let named = |name| player.symbol(name).expect("the map sets it").address as u16;
    let bases = |start: u32| {
        move |base| match base {
            Base::Art => start as u16,
            Base::Named(name) => named(name),
            Base::Register => named("__rc0"),
        }
    };
    let (start, banks, filled);
    if form == Form::Banked {
        // Here the drivers must know where the art is.
        start = image.take("art", art.size())?;
        let mut free = free_banks(job.storage.far().len());
        let gallery = Gallery {
            paged: art.paged(bases(start)).expect("the budget says so"),
            records: start,
            first_bank: free.start,
        };
        filled = gallery.banks();
        free.start += filled.len() as u32;
        let window = Window::Flash(free.collect());
        banks = job.storage.place(image, Some(window), Some(&gallery))?;
    } else {
        (banks, filled) = (job.storage.place(image, None, None)?, Vec::new());
        start = image.take("art", art.size())?;
    }
    image.write(start, &art.placed(bases(start)));
    Ok((start, banks, filled))
}

fn wishes(job: &Job, art: &Art, budget: Budget, form: Form) -> Wishes {
    let mut wishes = job.wishes(form);
    let parts = [
        (
            "Scene<bytecell_c64::machine::C64>>::follow_",
            job.may_scroll,
        ),
        ("C64>::glide", budget.glides),
        ("Areas>::enter", art.is_planned),
        (PIXEL_COPIER, budget.bitmap),
        ("commodore_before_frame", art.splits_screen()),
        ("commodore_after_frame", art.splits_screen()),
    ];
    wishes
        .idle
        .extend(parts.iter().filter(|it| !it.1).map(|it| it.0));
    if budget.bitmap {
        wishes
            .called
            .extend((form == Form::Banked).then_some(PIXEL_COPIER));
        let moves = [
            ("__screen", "__bitmap_screen"),
            ("__shadow", "__bitmap_shadow"),
            ("__sprites", "__large_characters"),
        ];
        let address = |name| C64.symbol(name).expect("the map sets it").address;
        wishes
            .moved
            .extend(moves.map(|(name, other)| (name, address(other))));
    }
    wishes
}

/// All that the VIC-II reads. Some of it lies under the I/O area, where nothing else goes.
fn place_video(job: &Job, image: &mut Image, art: &Art, budget: Budget) {
    let font = image.address("__text_characters") + 8 * u32::from(b' ');
    image.put("font and title", font, &letters_in_use(job, art));
    image.reserve("screen", image.address("__screen"), SCREEN_BYTES);
    image.reserve(
        "tiles on the screen",
        image.address("__shadow"),
        SCREEN_BYTES,
    );
    if budget.bitmap {
        image.reserve("bitmap", image.address("__tile_bitmap"), BITMAP_BYTES);
    }
    let upper = image.address("__sprites");
    let later = (0..).map(|index| upper + index * SET_BYTES);
    for (start, set) in [image.address("__large_characters")]
        .into_iter()
        .chain(later)
        .zip(&art.sets)
    {
        image.put("characters", start, set);
    }
    image.put("sprites", upper + art.sprites.0 as u32, &art.sprites.1);
}

/// The text set, with the letters that this game never shows left blank: those pack to nothing.
fn letters_in_use(job: &Job, art: &Art) -> Vec<u8> {
    let texts = job.compiled.texts.iter().flatten().chain(&job.words);
    let used: BTreeSet<u8> = texts
        .chain(b"0123456789-<>[]")
        .copied()
        .chain(b'A'..=b'Z')
        .collect();
    let mut set = art.text_set.clone();
    for (glyph, _) in set
        .chunks_mut(8)
        .zip(b' '..FIRST_PICTURE)
        .filter(|it| !used.contains(&it.1))
    {
        glyph.fill(0);
    }
    set
}
