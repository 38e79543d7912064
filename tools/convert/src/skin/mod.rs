//! An optional TOML file that improves a game's art, words and sound.

mod art;
mod c64;
mod fault;
mod file;
mod font;
mod leaflet;
mod machines;
mod music;
mod outfit;

use crate::codes::Code;
use crate::picture::Picture;
use crate::{text, title};
use art::ArtReader;
use bytecell_puzzlescript::model::{Game, ObjectId, Seed};
pub use fault::Fetch;
use fault::{Fault, fault};
use file::{File, Text};
use outfit::Look;
pub use outfit::Outfit;
use std::collections::BTreeMap;
use toml::Spanned;

/// The keys of `[texts]` that replace the shell's words, in their order.
#[rustfmt::skip]
pub(crate) const WORD_KEYS: [&str; 12] = [
    "start", "continue", "level", "enter_code", "wrong_code", "by", "go_on", "ending", "fault",
    "help1", "help2", "help3",
];

/// Those that name the leaflets, each with its usual text.
pub(crate) const LEAFLET_KEYS: [(&str, &str); 2] =
    [("instructions", "Instructions"), ("credits", "Credits")];

/// What is wrong with a skin, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SkinError {
    /// Counting from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

/// A skin that has been checked against its game. The default changes nothing.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    /// What it gives the C64.
    pub c64: Outfit,
    /// What it gives the MEGA65.
    pub mega65: Outfit,
}

impl Skin {
    /// The longest skin that is read, in bytes.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a skin for `game`. `fetch` gives the files that it names.
    pub fn read(source: &[u8], fetch: Fetch<'_>, game: &Game) -> Result<Self, SkinError> {
        if source.len() > Self::MAX_BYTES {
            let message = format!("a skin can have at most {} bytes", Self::MAX_BYTES);
            return Err(SkinError { line: 1, message });
        }
        // TOML knows no line that ends in a lone CR.
        let plain = |(at, &byte): (usize, &u8)| match (byte, source.get(at + 1)) {
            (b'\r', next) if next != Some(&b'\n') => b'\n',
            _ => byte,
        };
        let source = &Vec::from_iter(source.iter().enumerate().map(plain));
        let read = || {
            let source = str::from_utf8(source).map_err(|error| {
                Fault(
                    error.valid_up_to(),
                    "this is not UTF-8; save the skin as UTF-8".into(),
                )
            })?;
            let file: File = toml::from_str(source)
                .or_else(|error| fault(error.span().unwrap_or_default(), error.message()))?;
            let [c64, mega65] = machines::split(file)?;
            let outfit = |file: &File| {
                Outfit::check(file, &ArtReader::new(source, fetch, &file.palette)?, game)
            };
            let mut skin = Self {
                c64: outfit(&c64)?,
                mega65: outfit(&mega65)?,
            };
            c64::add(&mut skin.c64, &c64, fetch, game)?;
            skin.mega65.warnings = c64::unused(&mega65);
            Ok(skin)
        };
        read().map_err(|Fault(at, message)| {
            let line = 1 + source
                .iter()
                .take(at)
                .filter(|&&byte| byte == b'\n')
                .count();
            SkinError { line, message }
        })
    }
}

impl Outfit {
    fn check(file: &File, painter: &ArtReader<'_>, game: &Game) -> Result<Self, Fault> {
        let color = |name: &Option<Text>| name.as_ref().map(art::color).transpose();
        let title = file.title.as_ref().map(|it| title_picture(it, painter));
        let font = file.font.as_ref().map(|it| font::read(it, painter.fetch));
        let pages = |text: &Option<Text>| text.as_ref().map_or(Ok(None), leaflet::lay_out);
        let mut skin = Self {
            background: color(&file.colors.background)?,
            text: color(&file.colors.text)?,
            accent: color(&file.colors.accent)?,
            paper: color(&file.colors.paper)?,
            looks: looks(file, painter, game)?,
            title: title.transpose()?.flatten(),
            font: font.transpose()?.unwrap_or_default(),
            leaflets: [
                pages(&file.pages.instructions)?,
                pages(&file.pages.credits)?,
            ],
            texts: file
                .texts
                .iter()
                .map(checked_text)
                .collect::<Result<_, _>>()?,
            codes: codes(file, game)?,
            tune: music::tune(&file.music, painter.source)?,
            ..Self::default()
        };
        let events = game.event_sounds.iter().map(|&(_, seed)| seed);
        let seeds: Vec<Seed> = events
            .chain(game.object_sounds.iter().map(|sound| sound.seed))
            .collect();
        for (name, effect) in &file.sounds {
            let notes = music::effect(effect)?;
            match (music::cue(name.get_ref()), name.get_ref().parse()) {
                (Some(cue), _) => skin.cue_sounds.insert(cue, notes),
                (_, Ok(seed)) if seeds.contains(&seed) => skin.seed_sounds.insert(seed, notes),
                _ => {
                    let message = format!("`{name}` is neither an event nor a seed of the game");
                    return fault(name.span(), message);
                }
            };
        }
        Ok(skin)
    }
}

fn looks(
    file: &File,
    painter: &ArtReader<'_>,
    game: &Game,
) -> Result<BTreeMap<ObjectId, Look>, Fault> {
    let object = |name: &Text| {
        let id = game
            .objects
            .iter()
            .position(|object| object.name == name.get_ref().to_lowercase());
        id.ok_or_else(|| {
            Fault(
                name.span().start,
                format!("the game has no object `{name}`"),
            )
        })
    };
    let mut looks = BTreeMap::new();
    for (name, own) in &file.objects {
        if let Some(screen) = &own.screen {
            return fault(screen.span(), "`screen` belongs under [title]");
        }
        let drawing = match &own.like {
            Some(like) => {
                let is_it =
                    |(other, _): &(&Text, _)| other.get_ref().eq_ignore_ascii_case(like.get_ref());
                let found = file
                    .objects
                    .iter()
                    .find(is_it)
                    .filter(|(_, drawing)| drawing.like.is_none());
                found
                    .ok_or_else(|| {
                        Fault(
                            like.span().start,
                            format!("the skin does not draw `{like}`"),
                        )
                    })?
                    .1
            }
            None => own,
        };
        let picture = painter.picture(drawing)?;
        let small = (own.small.as_ref().or(drawing.small.as_ref()))
            .map(|small| painter.text(small))
            .transpose()?;
        for (picture, most) in [(&picture, 16), (&small, 8)] {
            if let Some((width, height)) = picture.as_ref().map(|it| (it.width(), it.height()))
                && (width != height || !(1..=most).contains(&width))
            {
                let message =
                    format!("`{name}` is {width}x{height}, not a square up to {most}x{most}");
                return fault(name.span(), message);
            }
        }
        if looks
            .insert(
                object(name)?,
                Look {
                    picture,
                    small,
                    hero: own.hero,
                },
            )
            .is_some()
        {
            return fault(name.span(), format!("`{name}` is drawn twice"));
        }
    }
    Ok(looks)
}

fn title_picture(
    title: &Spanned<file::Drawing>,
    painter: &ArtReader<'_>,
) -> Result<Option<Picture>, Fault> {
    let picture = match painter.picture(title.get_ref())? {
        None if title.get_ref().screen.is_some() => return Ok(None),
        picture => picture.unwrap_or_default(),
    };
    let ([width, height], [widest, tallest]) =
        ([picture.width(), picture.height()], title::MAX_SIZE);
    if width > widest || height > tallest {
        return fault(
            title.span(),
            format!(
                "the title is {width}x{height}, and the limit is {widest}x{tallest}; `screen` takes a full-screen picture"
            ),
        );
    }
    Ok(Some(picture))
}

fn checked_text((key, value): (&Text, &Text)) -> Result<(String, String), Fault> {
    let (name, value) = (key.get_ref().as_str(), text::in_font(value.get_ref()));
    let longest = match name {
        "title" | "author" | "ending" | "fault" => 2000,
        // It shares eleven characters of the C64's caption with a number.
        "level" => 8,
        "help1" | "help2" | "help3" => 40,
        "instructions" | "credits" => 36,
        _ if WORD_KEYS.contains(&name) => 36,
        _ => {
            let known = WORD_KEYS.join(", ");
            return fault(
                key.span(),
                format!("`{name}` is not one of title, author, instructions, credits, {known}"),
            );
        }
    };
    if value.len() > longest {
        return fault(
            key.span(),
            format!(
                "`{name}` has {} characters, and the limit is {longest}",
                value.len()
            ),
        );
    }
    Ok((name.to_owned(), value))
}

fn codes(file: &File, game: &Game) -> Result<BTreeMap<usize, Code>, Fault> {
    let levels = game.maps().count();
    let mut codes = BTreeMap::new();
    for (level, code) in &file.codes {
        let Some(number) = level
            .get_ref()
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=levels).contains(number))
        else {
            return fault(
                level.span(),
                format!("`{level}` is not a level from 1 to {levels}"),
            );
        };
        let letters = Code::try_from(code.get_ref().to_ascii_uppercase().as_bytes()).ok();
        let Some(letters) = letters.filter(|letters| letters.iter().all(u8::is_ascii_uppercase))
        else {
            return fault(code.span(), "a code is four letters from A to Z");
        };
        if codes.values().any(|other| *other == letters) {
            return fault(code.span(), format!("two levels have the code {code}"));
        }
        codes.insert(number - 1, letters);
    }
    Ok(codes)
}
