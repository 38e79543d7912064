//! The keys that only the C64 follows.

use super::art::{color, hex_color, plain_name};
use super::fault::{Fault, Fetch, fault, open};
use super::file::{File, Music, Text};
use super::outfit::Outfit;
use crate::cast::{C64Mode, C64Wishes};
use crate::color::{C64, Rgb};
use crate::sheet::Sheet;
use crate::sound::{Psid, SidMusic};
use crate::splash::Splash;
use bytecell_puzzlescript::model::Game;
use std::collections::BTreeSet;
use toml::Spanned;

/// Adds them to an outfit that has all the rest.
pub fn add(outfit: &mut Outfit, file: &File, fetch: Fetch<'_>, game: &Game) -> Result<(), Fault> {
    outfit.c64 = wishes(outfit, file, game)?;
    // A paper means hires characters, unless the skin asks for something else.
    if outfit.c64.mode.is_some_and(|mode| mode != C64Mode::Hires) {
        outfit.paper = None;
    }
    if let Some(name) = &file.sheet {
        outfit.sheet = open(fetch, name, |bytes| Sheet::read(bytes, game))?;
    }
    if let Some(name) = screen(file) {
        let splash = open(fetch, name, Splash::read)?;
        if splash.crowded_cells != 0 {
            outfit.warnings.push(format!(
                "{name} has more colours than the C64 can show in {} of its 1000 cells of 8x8 pixels",
                splash.crowded_cells
            ));
        }
        outfit.splash = Some(splash);
    }
    outfit.sid = sid_music(&file.music, fetch)?;
    if outfit.sid.is_some() {
        outfit.tune.clear();
    }
    Ok(())
}

/// Warnings for another machine.
pub fn unused(file: &File) -> Vec<String> {
    let keys = [("screen", screen(file)), ("sid", file.music.sid.as_ref())];
    let warning = |(key, name): (&str, Option<&Text>)| {
        let name = name?;
        Some(format!(
            "{name} is left out, as only the C64 takes `{key}`; under [c64] it gives no warning"
        ))
    };
    keys.into_iter().filter_map(warning).collect()
}

fn screen(file: &File) -> Option<&Text> {
    file.title.as_ref()?.get_ref().screen.as_ref()
}

fn wishes(outfit: &Outfit, file: &File, game: &Game) -> Result<C64Wishes, Fault> {
    let tile = file.tile.as_ref();
    if let Some(tile) = tile.filter(|it| ![8, 16, 24, 32].contains(it.get_ref())) {
        return fault(tile.span(), "`tile` is 8, 16, 24 or 32");
    }
    let mut wishes = C64Wishes {
        mode: file.mode.as_ref().map(|it| *it.get_ref()),
        tile: tile.map(|it| *it.get_ref()),
        ..Default::default()
    };
    let used = colors_in_use(outfit, game);
    for (source, shown) in &file.recolor {
        let Some(rgb) = source_color(source, game) else {
            let message = format!("`{source}` is not a colour as PuzzleScript writes them");
            return fault(source.span(), message);
        };
        if !used.contains(&rgb) {
            let all: Vec<_> = used.iter().copied().map(hex).collect();
            let message = format!(
                "nothing in the game is `{source}`; its colours are {}",
                all.join(", ")
            );
            return fault(source.span(), message);
        }
        let wanted = color(shown).ok();
        let Some(number) = C64.iter().position(|it| Some(it.1) == wanted) else {
            let names = C64.map(|(name, _)| name).join(", ");
            return fault(shown.span(), format!("`{shown}` is not one of {names}"));
        };
        if wishes.colors.insert(rgb, number as u8).is_some() {
            return fault(source.span(), format!("{} is recoloured twice", hex(rgb)));
        }
    }
    Ok(wishes)
}

/// `#rgb`, `#rrggbb`, or a name in the game's palette.
fn source_color(name: &Text, game: &Game) -> Option<Rgb> {
    let plain = plain_name(name);
    let doubled = || {
        hex_color(
            &plain
                .chars()
                .flat_map(|it| [it; 2])
                .skip(1)
                .collect::<String>(),
        )
    };
    let named = game.prelude.colors.iter().find(|it| it.0 == plain);
    named
        .map(|it| it.1)
        .or_else(|| hex_color(&plain))
        .or_else(doubled)
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn colors_in_use(outfit: &Outfit, game: &Game) -> BTreeSet<Rgb> {
    let sprites = game.objects.iter().flat_map(|it| it.sprite.as_flattened());
    let looks = outfit.looks.values();
    let pictures = looks.flat_map(|it| [&it.picture, &it.small]);
    let drawn = pictures.chain([&outfit.title]).flatten();
    let pages = [
        outfit.background.or(game.prelude.background_color),
        outfit.text.or(game.prelude.text_color),
        outfit.accent,
    ];
    let all = sprites.chain(drawn.flat_map(|it| it.pixels()));
    all.chain(&pages).flatten().copied().collect()
}

fn sid_music(music: &Music, fetch: Fetch<'_>) -> Result<Option<SidMusic>, Fault> {
    let numbers = [&music.title, &music.levels, &music.ending];
    let Some(name) = &music.sid else {
        return match numbers.into_iter().flatten().next() {
            Some(number) => fault(number.span(), "a tune's number needs a `sid` file"),
            None => Ok(None),
        };
    };
    let psid = open(fetch, name, Psid::read)?;
    let song = |number: &Option<Spanned<u16>>| match number {
        None => Ok(Some(psid.first_song)),
        Some(number) if *number.get_ref() > psid.songs => fault(
            number.span(),
            format!("{name} has no tune {number}; its last is {}", psid.songs),
        ),
        Some(number) => Ok(number.get_ref().checked_sub(1).map(|song| song as u8)),
    };
    Ok(Some(SidMusic {
        name: name.get_ref().clone(),
        songs: [song(numbers[0])?, song(numbers[1])?, song(numbers[2])?],
        psid,
    }))
}
