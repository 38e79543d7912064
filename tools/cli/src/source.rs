//! Reads and compiles a game, and shows its diagnostics.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytecell_compiler::Compiled;
use bytecell_puzzlescript::model::Game;
use bytecell_puzzlescript::{Reading, Severity, limits, sokoban};

use crate::output;

/// The help for every command's GAME.
pub const GAME_HELP: &str =
    "PuzzleScript source, the HTML file that its editor exports, or a .xsb or .sok collection";

/// A failure that has been described already.
#[derive(Debug, thiserror::Error)]
#[error("the game has errors")]
pub struct Reported;

/// A game's file, with all that is wrong with it so far.
pub struct Source {
    path: PathBuf,
    pub reading: Reading,
    compiled: Option<Compiled>,
    solutions: Vec<sokoban::Solution>,
}

/// A game without errors.
pub struct Loaded {
    pub path: PathBuf,
    /// The skin that the command line names.
    pub skin: Option<PathBuf>,
    pub game: Game,
    pub compiled: Compiled,
    /// The text in which the lines of its rules count.
    pub rules: String,
    /// Those in the notes of a Sokoban collection.
    pub solutions: Vec<sokoban::Solution>,
}

/// Reads a file up to one byte past `limit`, which is enough to be refused.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

fn is_collection(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("xsb") || extension.eq_ignore_ascii_case("sok")
}

/// Whether so much of a file's start is unprintable that quoting it would not help.
fn is_binary(text: &str) -> bool {
    let start = || text.chars().take(1000);
    let is_junk = |&c: &char| c == '\u{fffd}' || c.is_control() && !c.is_whitespace();
    start().any(|c| c.is_control() && is_junk(&c))
        && start().filter(is_junk).count() * 10 > start().count()
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_at_most(path, limits::FILE_BYTES)?;
        let (mut reading, solutions) = if is_collection(path) {
            let collection = sokoban::read(&bytes);
            (collection.reading, collection.solutions)
        } else {
            (bytecell_puzzlescript::read(&bytes), Vec::new())
        };
        if reading.game.is_none() {
            let name = path.display();
            ensure!(
                !is_binary(&reading.text),
                "{name} is a binary file, not a game's text"
            );
            let has_rules = reading
                .text
                .to_ascii_lowercase()
                .contains("collisionlayers");
            ensure!(
                has_rules || is_collection(path) || sokoban::read(&bytes).reading.game.is_none(),
                "{name} holds Sokoban levels; give it the extension .xsb"
            );
        }
        let compiled = reading.game.as_ref().map(bytecell_compiler::compile);
        let compiled = compiled.transpose().unwrap_or_else(|error| {
            let line = error.line.unwrap_or(0);
            reading.report(Severity::Error, line, &error.to_string(), None);
            None
        });
        Ok(Self {
            path: path.to_owned(),
            reading,
            compiled,
            solutions,
        })
    }

    pub fn diagnostics(&self, color: bool) -> String {
        self.reading.render(&self.path.to_string_lossy(), color)
    }

    pub fn show_diagnostics(&self) {
        output::report(&self.diagnostics(true));
    }

    /// The game, unless there is an error. This can be done once.
    pub fn take_game(&mut self) -> Option<Loaded> {
        let is_collection = is_collection(&self.path);
        Some(Loaded {
            path: self.path.clone(),
            skin: None,
            compiled: self.compiled.take()?,
            game: self.reading.game.take()?,
            rules: if is_collection {
                sokoban::RULES
            } else {
                &self.reading.text
            }
            .to_owned(),
            solutions: std::mem::take(&mut self.solutions),
        })
    }
}

impl Loaded {
    /// Opens a game, and shows its diagnostics only if there is an error.
    pub fn open(path: &Path) -> Result<Self> {
        let mut source = Source::open(path)?;
        let loaded = source.take_game();
        if loaded.is_none() {
            source.show_diagnostics();
        }
        Ok(loaded.ok_or(Reported)?)
    }

    /// Opens a game for a machine, and shows its warnings too.
    pub fn open_to_build(path: &Path, skin: Option<PathBuf>) -> Result<Self> {
        let mut source = Source::open(path)?;
        source.show_diagnostics();
        let loaded = source.take_game().ok_or(Reported)?;
        Ok(Self { skin, ..loaded })
    }

    /// The game's file, and those that go with it if they exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let beside = ["skin.toml", "solutions"].map(|it| self.path.with_extension(it));
        let named = [self.path.clone()].into_iter().chain(self.skin.clone());
        named.chain(beside).collect()
    }

    /// Whether it is a collection of Sokoban levels.
    pub fn is_collection(&self) -> bool {
        is_collection(&self.path)
    }

    /// Each level's number, which counts from 1, and its entry.
    pub fn levels(&self) -> impl Iterator<Item = (u16, u16)> {
        (1..).zip(self.game.maps().map(|(entry, _)| entry))
    }

    /// The entry of a level.
    pub fn entry(&self, level: u16) -> Result<u16> {
        let found = self.levels().find(|&(number, _)| number == level);
        let (_, entry) = found.with_context(|| {
            let levels = output::count(self.levels().count(), "level");
            format!("there is no level {level}: the game has {levels}")
        })?;
        Ok(entry)
    }

    /// One level, or all of them, as [`Self::levels`] gives them.
    pub fn select(&self, level: Option<u16>) -> Result<Vec<(u16, u16)>> {
        Ok(match level {
            Some(level) => vec![(level, self.entry(level)?)],
            None => self.levels().collect(),
        })
    }
}

/// Reads the value of `--level`.
pub fn parse_level(text: &str) -> Result<u16, &'static str> {
    let level = text.parse().ok().filter(|&level| level != 0);
    level.ok_or("a level is a number from 1 to 65535")
}
