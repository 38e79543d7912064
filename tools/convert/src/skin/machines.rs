//! Lays the keys for one machine over those for all.

use super::fault::{Fault, fault};
use super::file::{Colors, Drawing, File, Music, Pages, Table};
use std::ops::Range;
use toml::Spanned;

/// The keys that hold on the C64, and those that hold on the MEGA65.
pub fn split(mut common: File) -> Result<[File; 2], Fault> {
    let own = [common.c64.take(), common.mega65.take()];
    let [c64, mega65] = own.map(|own| own.map(|it| *it.into_inner()).unwrap_or_default());
    for own in [&c64, &mega65] {
        if let Some(inner) = own.c64.as_ref().or(own.mega65.as_ref()) {
            return fault(inner.span(), "one machine's table cannot hold another's");
        }
    }
    if let Some((key, span)) = c64_key(&common).or(c64_key(&mega65)) {
        return fault(span, format!("`{key}` belongs under [c64]"));
    }
    Ok([c64, mega65].map(|own| overlaid(common.clone(), own)))
}

fn c64_key(file: &File) -> Option<(&'static str, Range<usize>)> {
    let keys = [
        ("mode", file.mode.as_ref().map(Spanned::span)),
        ("tile", file.tile.as_ref().map(Spanned::span)),
        ("sheet", file.sheet.as_ref().map(Spanned::span)),
        ("recolor", file.recolor.keys().next().map(Spanned::span)),
    ];
    keys.into_iter().find_map(|(key, span)| Some((key, span?)))
}

fn overlaid(common: File, own: File) -> File {
    let title = match (common.title, own.title) {
        (Some(common), Some(own)) => Some(Spanned::new(
            own.span(),
            drawing(common.into_inner(), own.into_inner()),
        )),
        (common, own) => own.or(common),
    };
    // A palette's keys are the only ones whose case matters.
    let mut palette = common.palette;
    palette.extend(own.palette);
    File {
        colors: Colors {
            background: own.colors.background.or(common.colors.background),
            text: own.colors.text.or(common.colors.text),
            accent: own.colors.accent.or(common.colors.accent),
            paper: own.colors.paper.or(common.colors.paper),
        },
        palette,
        objects: table(common.objects, own.objects, drawing),
        title,
        font: own.font.or(common.font),
        texts: table(common.texts, own.texts, |_, own| own),
        pages: Pages {
            instructions: own.pages.instructions.or(common.pages.instructions),
            credits: own.pages.credits.or(common.pages.credits),
        },
        codes: table(common.codes, own.codes, |_, own| own),
        sounds: table(common.sounds, own.sounds, |_, own| own),
        music: Music {
            frames: own.music.frames.or(common.music.frames),
            voices: own.music.voices.or(common.music.voices),
            sid: own.music.sid.or(common.music.sid),
            title: own.music.title.or(common.music.title),
            levels: own.music.levels.or(common.music.levels),
            ending: own.music.ending.or(common.music.ending),
        },
        ..own
    }
}

fn table<T>(mut common: Table<T>, own: Table<T>, join: impl Fn(T, T) -> T) -> Table<T> {
    let mut joined = Table::new();
    for (key, value) in own {
        let name = key.get_ref().to_lowercase();
        let twin = common.keys().find(|it| it.get_ref().to_lowercase() == name);
        let value = match twin.cloned().and_then(|twin| common.remove(&twin)) {
            Some(under) => join(under, value),
            None => value,
        };
        joined.insert(key, value);
    }
    joined.extend(common);
    joined
}

/// A picture is replaced whole, with its scale.
fn drawing(common: Drawing, own: Drawing) -> Drawing {
    let (small, screen) = (
        own.small.clone().or(common.small.clone()),
        own.screen.clone().or(common.screen.clone()),
    );
    let hero = own.hero.or(common.hero);
    let picture = match own.art.is_some() || own.png.is_some() || own.like.is_some() {
        true => own,
        false => Drawing {
            scale: own.scale.or(common.scale.clone()),
            ..common
        },
    };
    Drawing {
        small,
        hero,
        screen,
        ..picture
    }
}
