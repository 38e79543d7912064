//! Joins a game to the prebuilt player of a machine.

mod c64;
mod image;
mod mega65;

use crate::{Error, program};
use bytecell::shell::{MAX_PLANES, Setup};
use bytecell::{Cartridge, Engine, Input, Rules, Screen};
use bytecell_compiler::Compiled;
use bytecell_compiler::mos::Installation;
use bytecell_convert::shot::{Painter, Studio};
use bytecell_convert::{Picture, Skin, codes, dress, text};
use bytecell_formats::mega65::Levels;
use bytecell_formats::{Contents, Word};
use bytecell_puzzlescript::model::Game;
use image::{Image, Parts};
use std::sync::Arc;

/// A machine with a prebuilt player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Commodore {
    C64,
    Mega65,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Release {
    /// The compressed program, with its load address.
    pub program: Vec<u8>,
    /// The longest that it could be.
    pub program_limit: usize,
    /// The game's title in ASCII.
    pub title: String,
    /// Each level's code.
    pub codes: Vec<String>,
    /// What lies where while it runs, by address.
    pub parts: Parts,
    /// The bytes that are left over.
    pub spare: usize,
    /// What works, but not as well as it could.
    pub warnings: Vec<String>,
    /// The prebuilt player that it is made of, for its symbols.
    pub player: bytecell_players::Player,
    /// How many groups of rules had no room as machine code.
    pub interpreted_groups: usize,
    /// Where each stretch of the rules' machine code begins, and its source line or zero.
    pub lines: Vec<(std::ops::Range<u32>, usize)>,
    studio: Studio,
}

impl Release {
    /// The 320x200 pixels that the machine shows of a level, counted from 0
    /// without messages, after some inputs. A level that is won stays in view.
    /// It is `None` if there is no such level.
    pub fn shot(&self, level: u16, inputs: &[Input]) -> Option<Picture> {
        self.studio.shot(level, inputs)
    }
}

/// Builds a game, which was compiled to `compiled`. `name` stands in for a missing title.
pub fn build(
    machine: Commodore,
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

    let mut compiled = text::in_ascii(compiled);
    let title = game.prelude.title.as_deref().unwrap_or(name);
    let title = skin
        .texts
        .get("title")
        .cloned()
        .unwrap_or_else(|| text::ascii(title));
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
    let job = Job {
        compiled,
        title,
        sound: dress::sound(skin, cartridge),
        codes: codes::assign(game, &skin.codes).concat(),
        words: dress::words(game, skin, menu_key),
    };
    match machine {
        Commodore::C64 => job.c64_that_fits(cast),
        Commodore::Mega65 => job.mega65(&cast),
    }
}

/// The parts that are the same on both machines.
struct Job {
    compiled: Compiled,
    title: String,
    sound: Vec<u8>,
    codes: Vec<u8>,
    words: Vec<u8>,
}

impl Job {
    fn contents(&self, image: &mut Image, art: &[u8]) -> Result<Contents, Error> {
        let count = |count: usize| Word::new(count as u16);
        let cartridge = self.compiled.cartridge();
        let Setup { view, players, .. } = Setup::of(Cartridge::trusted(&cartridge));
        let intervals = [
            view.key_repeat_interval,
            view.again_interval,
            view.realtime_interval,
        ];
        Ok(Contents {
            art: image.place("art", art)?,
            sound: image.place("sound", &self.sound)?,
            codes: [
                image.place("level codes", &self.codes)?,
                count(self.codes.len() / 4),
            ],
            words: [
                image.place("menu texts", &self.words)?,
                count(self.words.len()),
            ],
            players: [
                image.place("player objects", players.as_flattened())?,
                count(players.len()),
            ],
            screen: match view.screen {
                Screen::Whole => [0; 3],
                Screen::Flick { width, height } => [1, width, height],
                Screen::Zoom { width, height } => [2, width, height],
            },
            intervals: intervals.map(Word::new),
            levels: Levels::default(),
        })
    }

    fn finish(
        &self,
        program: Vec<u8>,
        image: &Image,
        installed: &Installation,
        painter: Arc<dyn Painter>,
        mut warnings: Vec<String>,
    ) -> Release {
        if installed.interpreted_groups != 0 {
            let groups = installed.interpreted_groups;
            warnings.push(format!(
                "there is no room to speed up {groups} of the groups of rules"
            ));
        }
        let mut parts = image.parts.clone();
        parts.retain(|(_, range)| !range.is_empty());
        parts.sort_by_key(|(_, range)| range.start);
        Release {
            program_limit: program::limit(u16::from_le_bytes([program[0], program[1]])),
            program,
            title: self.title.clone(),
            codes: self
                .codes
                .chunks(4)
                .map(|code| String::from_utf8_lossy(code).into())
                .collect(),
            parts,
            spare: image.spare(),
            player: image.player,
            interpreted_groups: installed.interpreted_groups,
            lines: installed.lines.clone(),
            studio: Studio {
                cartridge: self.compiled.cartridge(),
                codes: self.codes.clone(),
                words: self.words.clone(),
                painter,
            },
            warnings,
        }
    }
}
