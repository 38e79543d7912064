//! A game as the Game Boy Advance's player reads it.

mod art;
mod sound;

use crate::cast::Cast;
use crate::picture::Picture;
use crate::shot::{Front, Studio};
use crate::skin::{Outfit, WORD_KEYS};
use crate::sound::Score;
use crate::{codes, credit, dress, title};
use art::Art;
use bytecell::Cartridge;
use bytecell::format::Section;
use bytecell::shell::Setup;
use bytecell_compiler::Compiled;
use bytecell_formats::gba::{Contents, LETTER, SCREEN, Span, TileSet};
use bytecell_puzzlescript::model::Game;
use bytemuck::NoUninit;
use std::sync::Arc;

/// The rest of the page is the author's, the menu's and the help's.
const TITLE_HEIGHT: usize = 8 * LETTER;
const TITLE_LINES: usize = 2;

/// All that follows the player in a ROM.
#[derive(Debug)]
pub struct Dressed {
    /// The records of `bytecell_formats::gba`.
    pub bytes: Vec<u8>,
    /// The game's name.
    pub title: String,
    /// Pictures its levels.
    pub studio: Studio,
    /// What it sounds like.
    pub score: Score,
    /// What works, but not as well as it could.
    pub warnings: Vec<String>,
}

/// Converts a game and its skin. `name` stands in for a missing title.
pub fn dress(game: &Game, compiled: &Compiled, skin: &Outfit, name: &str) -> Dressed {
    let (mut compiled, title) = dress::titled(game, compiled, skin, name);
    let codes = codes::assign(game, &skin.codes).concat();
    compiled.add_section(Section::Codes, codes.clone());
    let bytes = compiled.cartridge();
    let cartridge = Cartridge::trusted(&bytes);
    let mut cast = dress::cast(game, skin, cartridge, compiled.objects(), &title);
    cast.title = with_margins(&title_picture(skin, &title, &cast));
    let art = Art::new(&cast);
    let words = words(game, skin);

    let mut rom = Rom(vec![0; size_of::<Contents>()]);
    let sets = art.sets.iter().map(|(set, pixels)| TileSet {
        pixels: rom.push(pixels),
        ..*set
    });
    let sets: Vec<_> = sets.collect();
    let effects = dress::effects(skin, cartridge);
    let beats: Vec<_> = (effects.iter())
        .map(|notes| notes.as_ref().map(sound::beats).unwrap_or_default())
        .collect();
    let effects: Vec<_> = beats.iter().map(|beats| rom.push(beats)).collect();
    let tune = sound::tune(&skin.tune);
    let contents = Contents {
        cartridge: rom.push(&bytes),
        words: rom.push(&words),
        font: rom.push(cast.font.glyphs()),
        palette: rom.push(&art.palette.words()),
        title: rom.push(&art.title),
        pieces: rom.push(&art.pieces),
        tile_sets: rom.push(&sets),
        effects: rom.push(&effects),
        tune: tune.each_ref().map(|beats| rom.push(beats)),
    };
    rom.0[..size_of::<Contents>()].copy_from_slice(bytemuck::bytes_of(&contents));
    let page = SCREEN.map(|pixels| (pixels / LETTER) as u8);
    let mut warnings = Vec::from_iter(credit::warning(&compiled, page, &cast.title));
    if skin.leaflets.iter().any(Option::is_some) {
        warnings.push(
            "the skin's [pages] are laid out for a larger screen, so they are left out".into(),
        );
    }
    Dressed {
        bytes: rom.0,
        title,
        warnings,
        score: sound::score(&beats, &tune),
        studio: Studio {
            cartridge: bytes,
            codes,
            words,
            painter: Arc::new(art),
            front: Front::default(),
        },
    }
}

struct Rom(Vec<u8>);

impl Rom {
    fn push<T: NoUninit>(&mut self, records: &[T]) -> Span {
        let start = self.0.len();
        self.0.extend_from_slice(bytemuck::cast_slice(records));
        Span::new(start..self.0.len())
    }
}

/// A skin's picture is made for the Commodores' larger screen, so it may have to shrink.
fn title_picture(skin: &Outfit, title: &str, cast: &Cast) -> Picture {
    let Some(picture) = &skin.title else {
        return title::picture_within(title, cast, SCREEN[0], TITLE_LINES);
    };
    let size = [picture.width(), picture.height()];
    let shrunk = (1..=8)
        .rev()
        .map(|eighths| size.map(|side| side * eighths / 8));
    let mut fitting =
        shrunk.filter(|&[width, height]| width <= SCREEN[0] && height <= TITLE_HEIGHT);
    picture.stretched(fitting.next().unwrap_or_default())
}

/// As wide as the screen, with a free row of characters above and below.
fn with_margins(title: &Picture) -> Picture {
    if title.height() == 0 {
        return Picture::default();
    }
    let height = title.height().next_multiple_of(LETTER) + 2 * LETTER;
    let mut framed = Picture::from_fn(SCREEN[0], height, |_, _| None);
    framed.draw((SCREEN[0] - title.width()) / 2, LETTER, title);
    framed
}

/// A skin's help and prompt name the Commodores' keys, so those are not taken.
fn words(game: &Game, skin: &Outfit) -> Vec<u8> {
    let row = |parts: &[(bool, &str)]| {
        let offered = parts.iter().filter(|part| part.0).map(|part| part.1);
        offered.collect::<Vec<_>>().join("  ")
    };
    let usual = WORD_KEYS.iter().zip(Setup::WORDS.lines());
    let words = usual.map(|(&key, usual)| match key {
        "go_on" => "Press A",
        _ => skin.texts.get(key).map_or(usual, String::as_str),
    });
    let help = [
        String::new(),
        row(&[
            (!game.prelude.no_action, "A act"),
            (!game.prelude.no_undo, "B undo"),
            (!game.prelude.no_restart, "L restart"),
        ]),
        row(&[(!skin.tune.is_empty(), "R music"), (true, "Start menu")]),
    ];
    let lines: Vec<_> = words.chain(help.iter().map(String::as_str)).collect();
    lines.join("\n").into_bytes()
}
