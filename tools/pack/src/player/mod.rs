//! Joins a game to the prebuilt player of a machine.

mod c64;
mod c64_fit;
mod choices;
mod corners;
mod form;
mod hooks;
mod identity;
mod image;
mod job;
mod medium;
mod mega65;
mod packing;
mod release;
mod splash;
mod storage;
mod tune;

use crate::error::Error;
use crate::music::Music;
use bytecell::shell::MAX_PLANES;
use bytecell::{Cartridge, Engine, Rules};
use bytecell_compiler::Compiled;
use bytecell_convert::cast::Scenery;
use bytecell_convert::{Picture, Skin, codes, credit, dress, sheet, text};
use bytecell_formats::c64::ROOM;
use bytecell_puzzlescript::model::Game;
use identity::Identity;
use job::Job;
pub use medium::{Commodore, Medium};
pub use release::Release;
pub(crate) use storage::Device;
use storage::{Shelving, Storage};

/// Builds a game, which was compiled to `compiled`. `name` stands in for a missing title.
pub fn build(
    machine: Commodore,
    game: &Game,
    compiled: &Compiled,
    skin: &Skin,
    name: &str,
) -> Result<Release, Error> {
    build_on(machine, Medium::Program, game, compiled, skin, name)
}

/// The same, on some medium.
pub fn build_on(
    machine: Commodore,
    medium: Medium,
    game: &Game,
    compiled: &Compiled,
    skin: &Skin,
    name: &str,
) -> Result<Release, Error> {
    let cartridge = compiled.cartridge();
    let cartridge = Cartridge::trusted(&cartridge);
    check_planes(compiled)?;
    let skin = match machine {
        Commodore::C64 => &skin.c64,
        Commodore::Mega65 => &skin.mega65,
    };
    let music = skin.sid.as_ref().map(Music::new).transpose()?;

    let identity = Identity::new(game, compiled, &skin.codes);
    let objects = compiled.objects();
    let mut compiled = text::respelt(compiled, text::in_font);
    let title = game.prelude.title.as_deref().unwrap_or(name);
    let title = skin
        .texts
        .get("title")
        .cloned()
        .unwrap_or_else(|| text::in_font(title));
    compiled.texts[usize::from(Engine::TITLE)] = title.clone().into();
    if let Some(author) = skin.texts.get("author") {
        compiled.texts[usize::from(Engine::AUTHOR)] = author.clone().into();
    }
    let menu_key = if machine == Commodore::C64 {
        "Q"
    } else {
        "ESC"
    };
    let mut job = Job {
        may_scroll: false,
        storage: Storage::new(medium, Shelving::None, None, &compiled),
        cartridge: compiled.cartridge(),
        needs: Default::default(),
        compiled,
        title,
        sound: dress::sound(skin, cartridge),
        codes: codes::assign(game, &skin.codes).concat(),
        words: dress::words(game, skin, menu_key),
        front: skin.front(),
        splash: skin.splash.clone(),
        music,
    };
    // Finding a game's art takes long, so one that is too large without any is refused first.
    choices::try_bare(machine, &mut job)?;
    let cast = dress::cast(game, skin, cartridge, objects, &job.title);
    let is_cut = |(level, view): (&Scenery, &[usize; 2])| {
        (0..2).any(|axis| level.size[axis] > view[axis].min(ROOM[axis].into()))
    };
    job.may_scroll = cast.scenery.iter().zip(&cast.views).any(is_cut);
    let cut_credit = credit::warning(&job.compiled, [40, 25], &cast.title);
    let mut release = match machine {
        Commodore::C64 => choices::c64(&mut job, &cast, identity),
        Commodore::Mega65 => choices::mega65(&mut job, &cast, identity),
    }?;
    release.warnings.extend(cut_credit);
    let of_music = job.music.iter().flat_map(|it| &it.warnings);
    release
        .warnings
        .extend(skin.warnings.iter().chain(of_music).cloned());
    Ok(release)
}

/// The game's objects as the C64 shows them, on a sheet that a skin can read back.
pub fn art_sheet(game: &Game, compiled: &Compiled, skin: &Skin) -> Result<Picture, Error> {
    check_planes(compiled)?;
    let cartridge = compiled.cartridge();
    let cartridge = Cartridge::trusted(&cartridge);
    Ok(sheet::export(&dress::cast(
        game,
        &skin.c64,
        cartridge,
        compiled.objects(),
        "",
    )))
}

fn check_planes(compiled: &Compiled) -> Result<(), Error> {
    let planes = compiled
        .objects()
        .iter()
        .map(|object| usize::from(object.field.plane) + 1);
    Error::unless_within("each cell", planes.max().unwrap_or(0), MAX_PLANES)
}
