//! Joins a game to the prebuilt player of a machine.

mod c64;
mod choices;
mod identity;
mod image;
mod job;
mod medium;
mod mega65;
mod packing;
mod release;
mod storage;

use crate::error::Error;
use bytecell::shell::MAX_PLANES;
use bytecell::{Cartridge, Engine, Rules};
use bytecell_compiler::Compiled;
use bytecell_convert::cast::Scenery;
use bytecell_convert::{Skin, codes, credit, dress, text};
use bytecell_formats::c64::ROOM;
use bytecell_puzzlescript::model::Game;
use identity::Identity;
use job::Job;
pub use medium::Medium;
pub use release::Release;
pub(crate) use storage::Device;
use storage::{Shelving, Storage};

/// A machine with a prebuilt player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Commodore {
    C64,
    Mega65,
}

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
    let planes = compiled
        .objects()
        .iter()
        .map(|object| usize::from(object.field.plane) + 1);
    Error::unless_within("each cell", planes.max().unwrap_or(0), MAX_PLANES)?;

    let identity = Identity::new(game, compiled, &skin.codes);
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
    let cast = dress::cast(game, skin, cartridge, compiled.objects(), &title);
    let menu_key = if machine == Commodore::C64 {
        "Q"
    } else {
        "ESC"
    };
    let is_cut = |(level, view): (&Scenery, &[usize; 2])| {
        (0..2).any(|axis| level.size[axis] > view[axis].min(ROOM[axis].into()))
    };
    let cut_credit = credit::warning(&compiled, [40, 25], &cast.title);
    let mut job = Job {
        may_scroll: cast.scenery.iter().zip(&cast.views).any(is_cut),
        storage: Storage::new(medium, Shelving::None, None, &compiled),
        compiled,
        title,
        sound: dress::sound(skin, cartridge),
        codes: codes::assign(game, &skin.codes).concat(),
        words: dress::words(game, skin, menu_key),
    };
    let mut release = match machine {
        Commodore::C64 => choices::c64(&mut job, &cast, identity),
        Commodore::Mega65 => choices::mega65(&mut job, &cast, identity),
    }?;
    release.warnings.extend(cut_credit);
    Ok(release)
}
