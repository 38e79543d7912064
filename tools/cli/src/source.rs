//! Gives the pipeline a game's files, and shows its diagnostics.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use bytecell_convert::Skin;
use bytecell_pipeline::{Errors, Project, Source};
use bytecell_puzzlescript::Severity;
use clap::Args;

use crate::output;

/// The most that is read of a file that a skin names. The largest picture needs far less.
const MAX_PICTURE_BYTES: usize = 16 << 20;

/// A failure that has been described already.
#[derive(Debug, thiserror::Error)]
#[error("the game has errors")]
pub struct Reported;

/// The game that a command line names.
#[derive(Args)]
pub struct GameFile {
    /// PuzzleScript source, the HTML file that its editor exports, or a .xsb, .sok or .slc collection
    #[arg(value_name = "GAME")]
    pub path: PathBuf,
    /// Take a game with errors as the official engine plays it
    #[arg(long)]
    despite_errors: bool,
}

/// A game that can be played, and where it came from.
pub struct Loaded {
    pub path: PathBuf,
    skin_path: Option<PathBuf>,
    pub project: Project,
}

fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file up to one byte past `limit`, which is enough to be refused.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    read(path, limit).with_context(|| format!("cannot read {}", path.display()))
}

pub fn show_diagnostics(source: &Source) {
    output::report(&source.diagnostics(true));
    if source.could_play {
        output::note(
            "help: PuzzleScript plays this game despite its errors; --despite-errors does the same",
        );
    }
}

impl GameFile {
    /// Its diagnostics, and the game unless they forbid it.
    pub fn read(&self) -> Result<(Source, Option<Loaded>)> {
        let bytes = read_at_most(&self.path, Source::MAX_BYTES)?;
        let errors = if self.despite_errors {
            Errors::PlayOn
        } else {
            Errors::Refuse
        };
        let mut source = Source::read(&self.path.to_string_lossy(), &bytes, errors)?;
        let loaded = source.take_project().map(|project| Loaded {
            path: self.path.clone(),
            skin_path: None,
            project,
        });
        Ok((source, loaded))
    }

    /// Opens the game, and shows its diagnostics only if there is an error.
    pub fn open(&self) -> Result<Loaded> {
        let (source, loaded) = self.read()?;
        if !source.reading.error_lines().is_empty() {
            show_diagnostics(&source);
        }
        Ok(loaded.ok_or(Reported)?)
    }

    /// Opens the game, and says in one line how many warnings it has, so that they bury no other.
    pub fn open_with_warnings(&self) -> Result<Loaded> {
        let (mut source, loaded) = self.read()?;
        let diagnostics = &mut source.reading.diagnostics;
        let all = diagnostics.len();
        if loaded.is_some() {
            diagnostics.retain(|it| it.severity == Severity::Error);
        }
        let warnings = all - diagnostics.len();
        show_diagnostics(&source);
        if warnings != 0 {
            let (path, count) = (self.path.display(), output::count(warnings, "warning"));
            output::note(&format!(
                "warning: the source has {count}; see `bytecell check {path}`"
            ));
        }
        Ok(loaded.ok_or(Reported)?)
    }
}

impl Deref for Loaded {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.project
    }
}

impl Loaded {
    /// Reads the skin that is named, or else the one beside the game, if there is one.
    pub fn dress(&mut self, named: Option<&Path>) -> Result<()> {
        let beside = || Some(self.path.with_extension("skin.toml")).filter(|path| path.exists());
        self.skin_path = named.map(Path::to_owned).or_else(beside);
        let Some(path) = &self.skin_path else {
            return Ok(());
        };
        let fetch = |name: &str| {
            read(&next_to(path, name), MAX_PICTURE_BYTES).map_err(|error| error.to_string())
        };
        (self
            .project
            .dress(&read_at_most(path, Skin::MAX_BYTES)?, &fetch))
        .map_err(|error| anyhow!("{}:{}: {error}", path.display(), error.line))
    }

    /// Every file that was read, and those that go with the game if they exist.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files = vec![self.path.clone()];
        files.extend(["skin.toml", "solutions"].map(|it| self.path.with_extension(it)));
        if let Some(skin) = &self.skin_path {
            files.push(skin.clone());
            files.extend(self.fetched.iter().map(|name| next_to(skin, name)));
        }
        files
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

    /// One level, or all of them, as [`Project::levels`] gives them.
    pub fn select(&self, level: Option<u16>) -> Result<Vec<(u16, u16)>> {
        Ok(match level {
            Some(level) => vec![(level, self.entry(level)?)],
            None => self.levels().collect(),
        })
    }
}

fn next_to(file: &Path, name: &str) -> PathBuf {
    file.parent().unwrap_or(file).join(name)
}

/// Reads the value of `--level`.
pub fn parse_level(text: &str) -> Result<u16, &'static str> {
    let level = text.parse().ok().filter(|&level| level != 0);
    level.ok_or("a level is a number from 1 to 65535")
}
