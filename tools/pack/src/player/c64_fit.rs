//! Places a game in the C64's memory, in one form and with one budget for its art.

use super::form::Form;
use super::image::{Image, Undo, is_roomy};
use super::job::Job;
use super::medium::Medium;
use super::packing;
use super::storage::{Gallery, PIXEL_COPIER, Window};
use super::{corners, splash, tune};
use crate::error::Error;
use crate::link::{Linked, Wishes};
use crate::program::{ROMH_WINDOW, free_banks};
use bytecell_compiler::mos::{Banks, Installation};
use bytecell_convert::c64::{Art, Base, Budget};
use bytecell_convert::cast::Cast;
use bytecell_formats::Word;
use bytecell_formats::c64::FIRST_PICTURE;
use bytecell_players::{C64, Links};
use std::collections::BTreeSet;

const SCREEN_BYTES: usize = 0x400;
const BITMAP_BYTES: usize = 8000;
const SET_BYTES: u32 = 0x800;

/// What each of some banks holds.
type Chips = Vec<Vec<u8>>;

/// A game that has found room.
pub struct Fit {
    pub image: Image,
    pub installed: Installation,
    pub art: Art,
    /// The ROMH of an EasyFlash's banks, from the first that is free.
    pub banks: Chips,
}

impl Fit {
    pub fn is_roomy(&self) -> bool {
        is_roomy(&self.installed)
    }

    pub fn lacking(mut self, lost: &str) -> Self {
        self.art.warnings.push(format!("to fit the game, {lost}"));
        self
    }
}

pub fn fit(
    job: &Job,
    links: &Links,
    cast: &Cast,
    budget: Budget,
    form: Form,
) -> Result<Fit, Error> {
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
    if let Some(banks) = &banks {
        let numbers = banks.numbers.iter().copied();
        reserve_banks(&mut image, "translated rules", numbers, &installed.banks);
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
) -> Result<(u32, Option<Banks>, Chips), Error> {
    let (start, banks, filled);
    if form == Form::Banked {
        // Here the drivers must know where the art is.
        start = image.take("art", art.size())?;
        let mut free = free_banks(job.storage.far().len());
        let gallery = Gallery {
            paged: art.paged(bases(image, start)).expect("the budget says so"),
            records: start,
            first_bank: free.start,
        };
        filled = gallery.banks();
        reserve_banks(image, "art", free.clone(), &filled);
        free.start += filled.len() as u32;
        let window = Window::Flash(free.collect());
        banks = job.storage.place(image, Some(window), Some(&gallery))?;
    } else {
        (banks, filled) = (job.storage.place(image, None, None)?, Vec::new());
        start = image.take("art", art.size())?;
    }
    let records = art.placed(bases(image, start));
    image.write(start, &records);
    Ok((start, banks, filled))
}

/// What the addresses in art count from, if it lies at `start`.
fn bases(image: &Image, start: u32) -> impl Fn(Base) -> u16 {
    move |base| match base {
        Base::Art => start as u16,
        Base::Named(name) => image.address(name) as u16,
        Base::Register => image.address("__rc0") as u16,
    }
}

fn reserve_banks(
    image: &mut Image,
    what: &'static str,
    numbers: impl Iterator<Item = u32>,
    chips: &Chips,
) {
    for (bank, bytes) in numbers.zip(chips) {
        image.reserve(what, bank << 16 | ROMH_WINDOW.start, bytes.len());
    }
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
