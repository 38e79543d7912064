//! Fits a game into the C64, with the best picture that costs its rules nothing.

use super::image::{Image, UNDO, undo_bytes};
use super::job::Job;
use super::medium::Medium;
use super::packing;
use super::release::Release;
use super::{splash, tune};
use crate::error::Error;
use crate::link::Linked;
use bytecell_compiler::mos::Installation;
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
}

impl Fit {
    fn is_roomy(&self) -> bool {
        self.installed.interpreted_groups == 0 && undo_bytes(&self.installed) == *UNDO.end()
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
    } = best_fit(job, cast)?;
    let program = packing::c64(job, &image)?;
    Ok(job.finish(
        program,
        &image,
        &installed,
        Arc::new(art.painter),
        art.warnings,
    ))
}

fn best_fit(job: &Job, mut cast: Cast) -> Result<Fit, Error> {
    let links = c64_links();
    let fit = |cast: &Cast, budget, interprets| fit(job, &links, cast, budget, interprets);
    let mut ladder = Budget::ladder(&cast, MANY_STACKS);
    let lean = ladder.pop().expect("there is always a budget");
    let with = |stacks| Budget { stacks, ..lean };
    if let Ok(plain) = fit(&cast, lean, false) {
        let richer = ladder.into_iter().filter(|_| plain.is_roomy());
        let mut richer = richer.filter_map(|budget| fit(&cast, budget, false).ok());
        return Ok(richer.find(Fit::is_roomy).unwrap_or(plain));
    }
    // What does not fit even without art is refused at once.
    fit(&Cast::default(), with(0), true)?;
    let sparing =
        |fit: Fit| fit.lacking("rare stacks of objects leave out what is under their top");
    if let Ok(whole) = fit(&cast, with(FEW_STACKS), false) {
        return Ok(sparing(whole));
    }
    let mut mixed = fit(&cast, lean, true);
    for stacks in [FEW_STACKS, FEWEST_STACKS] {
        let slowdown = mixed.as_ref().map_or(f32::MAX, |it| it.installed.slowdown);
        if slowdown > FELT
            && let Ok(quicker) = fit(&cast, with(stacks), true)
            && quicker.installed.slowdown * FELT < slowdown
        {
            mixed = Ok(sparing(quicker));
        }
    }
    mixed
        .or_else(|_| {
            cast.title = Picture::default();
            let bare = fit(&cast, with(0), true)?;
            Ok(bare.lacking("the title is plain and cells show only their top object"))
        })
        .or_else(|_: Error| {
            cast.scenery.clear();
            Ok(fit(&cast, with(0), true)?.lacking("all levels share one set of plain tiles"))
        })
}

fn fit(
    job: &Job,
    links: &Links,
    cast: &Cast,
    budget: Budget,
    interprets: bool,
) -> Result<Fit, Error> {
    let art = Art::new(cast, budget);
    let mut image = Image::new(link(job, links, &art, budget, interprets));
    place_video(job, &mut image, &art, budget);
    // A title picture shows while the interrupt plays, and takes the memory above the I/O area.
    let limit = job
        .splash
        .as_ref()
        .map_or(u32::MAX, |_| image.address("__vic"));
    if let Some(music) = &job.music {
        image.below(limit, |image| tune::place(image, music))?;
    }
    job.storage.place(&mut image)?;
    let start = image.take("art", art.size())?;
    let records = art.placed(|base| match base {
        Base::Art => start as u16,
        Base::Named(name) => image.address(name) as u16,
        Base::Register => image.address("__rc0") as u16,
    });
    image.write(start, &records);
    let contents = image.below(limit, |image| job.contents(image, Word::new(start as u16)))?;
    image.write(
        image.address("BYTECELL_CONTENTS"),
        bytemuck::bytes_of(&contents),
    );
    let undo = image.address("__undo_start")..image.address("__undo_end");
    let installed = image.install(&job.storage.in_memory, Some(undo))?;
    if let Some(picture) = &job.splash {
        splash::place(&mut image, picture)?;
    }
    // Here it is the file that runs out of room first.
    if job.storage.medium == Medium::Rom {
        packing::c64(job, &image)?;
    }
    Ok(Fit {
        image,
        installed,
        art,
    })
}

fn link(job: &Job, links: &Links, art: &Art, budget: Budget, interprets: bool) -> Linked {
    let mut wishes = job.wishes(interprets);
    let parts = [
        (
            "Scene<bytecell_c64::machine::C64>>::follow_",
            job.may_scroll,
        ),
        ("C64>::glide", budget.glides),
        ("Areas>::enter", art.is_planned),
        ("c64_bitmap_pixels", budget.bitmap),
        ("commodore_before_frame", art.splits_screen()),
        ("commodore_after_frame", art.splits_screen()),
    ];
    wishes
        .idle
        .extend(parts.iter().filter(|it| !it.1).map(|it| it.0));
    if budget.bitmap {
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
    Linked::new(C64, links, &wishes)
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
