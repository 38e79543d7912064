//! Reads and compiles a game's file.

use bytecell_convert::Skin;
use bytecell_puzzlescript::{Reading, Severity, limits, read_despite_errors, sokoban};

use crate::project::Project;

/// A file is so far from being a game that diagnostics would not help.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum NotAGame {
    #[error("{0} is a binary file, not a game's text")]
    Binary(String),
    #[error("{0} holds Sokoban levels; give it the extension .xsb")]
    Sokoban(String),
}

/// What to do about a game with errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errors {
    /// Give no game.
    Refuse,
    /// Give the game that the official engine plays, if it plays one.
    PlayOn,
}

/// A game's file, with all that is wrong with it so far.
#[derive(Debug)]
pub struct Source {
    name: String,
    /// Its text and its diagnostics.
    pub reading: Reading,
    /// It was refused, but would play with [`Errors::PlayOn`].
    pub could_play: bool,
    project: Option<Project>,
}

impl Source {
    /// The longest file that is read, in bytes.
    pub const MAX_BYTES: usize = limits::FILE_BYTES;

    /// Reads PuzzleScript, its editor's export or a Sokoban collection. The file's `name` is for
    /// messages; its extension tells a collection, and its stem stands in for a missing title.
    pub fn read(name: &str, bytes: &[u8], errors: Errors) -> Result<Self, NotAGame> {
        let (stem, extension) = split(name);
        let is_collection = COLLECTIONS
            .iter()
            .any(|it| it.eq_ignore_ascii_case(extension));
        let (mut reading, solutions) = if is_collection {
            let collection = sokoban::read(bytes);
            (collection.reading, collection.solutions)
        } else if errors == Errors::PlayOn {
            (read_despite_errors(bytes), Vec::new())
        } else {
            (bytecell_puzzlescript::read(bytes), Vec::new())
        };
        if reading.game.is_none() {
            if is_binary(&reading.text) {
                return Err(NotAGame::Binary(name.to_owned()));
            }
            let text = reading.text.to_ascii_lowercase();
            if !is_collection && !text.contains("collisionlayers") {
                let collection = sokoban::read(bytes);
                let advice = NotAGame::Sokoban(name.to_owned());
                if collection.reading.game.is_some() {
                    return Err(advice);
                } else if collection.boards != 0 && !text.contains("legend") {
                    reading = collection.reading;
                    reading.report(Severity::Error, 0, &advice.to_string(), None);
                }
            }
        }
        let is_refused = reading.game.is_none() && !is_collection && errors == Errors::Refuse;
        let could_play = is_refused && read_despite_errors(bytes).game.is_some();
        let compiled = reading.game.as_ref().map(bytecell_compiler::compile);
        let compiled = compiled.transpose().unwrap_or_else(|error| {
            let line = error.line.unwrap_or(0);
            reading.report(Severity::Error, line, &error.to_string(), None);
            None
        });
        let rules = if is_collection {
            sokoban::RULES
        } else {
            &reading.text
        }
        .to_owned();
        let project = reading
            .game
            .take()
            .zip(compiled)
            .map(|(game, compiled)| Project {
                name: stem.to_owned(),
                game,
                compiled,
                rules,
                is_collection,
                solutions,
                skin: Skin::default(),
                fetched: Vec::new(),
            });
        Ok(Self {
            name: name.to_owned(),
            reading,
            could_play,
            project,
        })
    }

    /// Every diagnostic as text for a terminal, or nothing if there is none.
    pub fn diagnostics(&self, color: bool) -> String {
        self.reading.render(&self.name, color)
    }

    /// The game, unless there is an error. This can be done once.
    pub fn take_project(&mut self) -> Option<Project> {
        self.project.take()
    }
}

/// The extensions of Sokoban collections.
const COLLECTIONS: [&str; 3] = ["xsb", "sok", "slc"];

/// A file's name without its folders, as its stem and its extension.
fn split(name: &str) -> (&str, &str) {
    let file = name.rsplit(std::path::is_separator).next().unwrap_or(name);
    let parts = file.rsplit_once('.').filter(|(stem, _)| !stem.is_empty());
    parts.unwrap_or((file, ""))
}

/// Whether so much of a file's start is unprintable that quoting it would not help.
fn is_binary(text: &str) -> bool {
    let start = || text.chars().take(1000);
    let is_junk = |&c: &char| c == '\u{fffd}' || c.is_control() && !c.is_whitespace();
    start().any(|c| c.is_control() && is_junk(&c))
        && start().filter(is_junk).count() * 10 > start().count()
}
