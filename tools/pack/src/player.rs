//! Joins a game to the prebuilt player of a machine.

use crate::cast::Cast;
use crate::image::{Image, Parts};
use crate::shot::{Painter, Studio};
use crate::{Error, Picture, Skin, c64, dress, mega65, program, text};
use bytecell::format::{HEADER_BYTES, Section};
use bytecell::shell::{MAX_PLANES, Setup};
use bytecell::{Cartridge, Engine, Input, Rules, Screen};
use bytecell_compiler::Compiled;
use bytecell_compiler::mos::Installation;
use bytecell_formats::mega65::{Levels, STUB};
use bytecell_formats::{Contents, Word};
use bytecell_puzzlescript::model::Game;
use std::sync::Arc;

/// How many stacks of objects get a tile on the C64: the first of these that fits.
const TILE_LIMITS: [usize; 3] = [160, 80, 0];

/// A machine with a prebuilt player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Machine {
    C64,
    Mega65,
}

/// A finished game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Build {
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
    studio: Studio,
}

impl Build {
    /// The 320x200 pixels that the machine shows of a level, counted from 0
    /// without messages, after some inputs. A level that is won stays in view.
    /// It is `None` if there is no such level.
    pub fn shot(&self, level: u16, inputs: &[Input]) -> Option<Picture> {
        self.studio.shot(level, inputs)
    }
}

/// Builds a game, which was compiled to `compiled`. `name` stands in for a missing title.
pub fn build(
    machine: Machine,
    game: &Game,
    compiled: &Compiled,
    skin: &Skin,
    name: &str,
) -> Result<Build, Error> {
    let cartridge = compiled.cartridge();
    let cartridge = Cartridge::trusted(&cartridge);
    let planes = compiled
        .objects()
        .iter()
        .map(|object| usize::from(object.field.plane) + 1);
    Error::unless_within("each cell", planes.max().unwrap_or(0), MAX_PLANES)?;

    let mut compiled = compiled.clone();
    for bytes in &mut compiled.texts {
        *bytes = text::ascii(&String::from_utf8_lossy(bytes)).into();
    }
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
    let menu_key = if machine == Machine::C64 { "Q" } else { "ESC" };
    let job = Job {
        compiled,
        title,
        sound: dress::sound(skin, cartridge),
        codes: dress::codes(game, skin),
        words: dress::words(game, skin, menu_key),
    };
    match machine {
        Machine::C64 => job.c64_that_fits(cast),
        Machine::Mega65 => job.mega65(&cast),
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
    fn c64_that_fits(&self, mut cast: Cast) -> Result<Build, Error> {
        let [most, fewer, fewest] = TILE_LIMITS;
        let warn = |mut build: Build, lost: &str| {
            build.warnings.push(format!("to fit the game, {lost}"));
            build
        };
        self.c64(&cast, most)
            .or_else(|_| {
                self.c64(&cast, fewer)
                    .map(|it| warn(it, "rare stacks of objects show only their top"))
            })
            .or_else(|_| {
                cast.title = Picture::default();
                self.c64(&cast, fewest).map(|it| {
                    warn(
                        it,
                        "the title is plain and cells show only their top object",
                    )
                })
            })
            .or_else(|_| {
                cast.scenery.clear();
                self.c64(&cast, fewest)
                    .map(|it| warn(it, "all levels share one set of plain tiles"))
            })
    }

    fn c64(&self, cast: &Cast, tiles: usize) -> Result<Build, Error> {
        let art = c64::Art::new(cast, tiles);
        let mut image = Image::new(if art.is_planned {
            bytecell_players::C64_PLANNED
        } else {
            bytecell_players::C64
        });
        let (text_set, large_set) = art.characters.split_at(art.characters.len() / 2);
        image.put(
            "font and 8x8 tiles",
            image.address("__text_characters"),
            text_set,
        );
        image.put(
            "16x16 tiles",
            image.address("__large_characters"),
            large_set,
        );
        image.parts.push((
            "screen",
            image.address("__screen")..image.address("__sprites"),
        ));
        image.put("sprites", image.address("__sprites"), &art.sprites);
        let contents = self.contents(&mut image, &art.records)?;
        let undo = image.address("__undo_start")..image.address("__undo_end");
        let installed = image.install(&self.compiled, Some(undo))?;
        image.patch("BYTECELL_CONTENTS", bytemuck::bytes_of(&contents));
        let program = program::c64(&image.memory())?;
        Ok(self.finish(
            program,
            &image,
            &installed,
            Arc::new(art.painter),
            art.warnings,
        ))
    }

    fn mega65(&self, cast: &Cast) -> Result<Build, Error> {
        let mega65::Art {
            records,
            mut far,
            painter,
        } = mega65::Art::new(cast);
        let mut image = Image::new(bytecell_players::MEGA65);
        let (bank, art_bytes) = (image.address("__asset_bank") << 16, far.len() as u32);
        let mut compiled = self.compiled.clone();
        let entries = compiled.section_mut(Section::Entries);
        let lengths = item_lengths(entries);
        far.append(entries);
        let longest = lengths.iter().max().copied().unwrap_or(0);
        entries.resize(lengths.len() * (2 + usize::from(STUB)) + longest + 2, 0);
        image
            .parts
            .push(("font and pixels", bank..bank + art_bytes));
        image
            .parts
            .push(("levels", bank + art_bytes..bank + far.len() as u32));

        // These two come first, and are read while the I/O area hides what is under it.
        let below_io = image.address("__vic") - image.address("__work_end");
        Error::unless_within(
            "its art and sound",
            records.len() + self.sound.len(),
            below_io as usize,
        )?;
        let mut contents = self.contents(&mut image, &records)?;
        let installed = image.install(&compiled, None)?;
        let [near, far_offset, entries] = [
            entries_address(&installed),
            art_bytes as usize,
            lengths.len(),
        ]
        .map(|it| Word::new(it as u16));
        contents.levels = Levels {
            near,
            far: far_offset,
            entries,
        };
        image.patch("BYTECELL_CONTENTS", bytemuck::bytes_of(&contents));
        let program = program::mega65(&image.memory(), bank, &far)?;
        Ok(self.finish(program, &image, &installed, Arc::new(painter), Vec::new()))
    }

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
    ) -> Build {
        if installed.interpreted_groups != 0 {
            let groups = installed.interpreted_groups;
            warnings.push(format!(
                "there is no room to speed up {groups} of the groups of rules"
            ));
        }
        let mut parts = image.parts.clone();
        parts.retain(|(_, range)| !range.is_empty());
        parts.sort_by_key(|(_, range)| range.start);
        Build {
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

/// The length of each item of a cartridge's list.
fn item_lengths(mut list: &[u8]) -> Vec<usize> {
    let mut lengths = Vec::new();
    while let Some((&length, rest)) = list.split_first_chunk() {
        let length = usize::from(u16::from_le_bytes(length));
        lengths.push(length);
        list = &rest[length..];
    }
    lengths
}

/// Where the installed cartridge's list of entries lies.
fn entries_address(installed: &Installation) -> usize {
    let is_cartridge = |(_, bytes): &&(u32, Vec<u8>)| bytes.starts_with(&bytecell::format::MAGIC);
    let (start, bytes) = installed
        .segments
        .iter()
        .find(is_cartridge)
        .expect("a cartridge is installed");
    let mut at = HEADER_BYTES;
    loop {
        let [tag, length @ ..]: [u8; 5] = *bytes[at..].first_chunk().expect("it has entries");
        at += 5;
        if tag == Section::Entries as u8 {
            return *start as usize + at;
        }
        at += u32::from_le_bytes(length) as usize;
    }
}
