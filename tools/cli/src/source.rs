//! Reads and compiles a game, and shows its diagnostics.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bytecell_compiler::Compiled;
use bytecell_puzzlescript::model::Game;
use bytecell_puzzlescript::{Reading, Severity, limits};

/// A failure whose diagnostics have been shown already.
#[derive(Debug)]
pub struct Reported;

impl std::fmt::Display for Reported {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the game has errors")
    }
}

impl std::error::Error for Reported {}

/// A game's file, with all that is wrong with it so far.
pub struct Source {
    path: PathBuf,
    pub reading: Reading,
    pub compiled: Option<Compiled>,
}

/// A game without errors.
pub struct Loaded {
    pub path: PathBuf,
    /// The skin that the command line names.
    pub skin: Option<PathBuf>,
    pub game: Game,
    pub compiled: Compiled,
}

/// Reads a file up to one byte past `limit`, which is enough to be refused.
pub fn read_at_most(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = read_at_most(path, limits::FILE_BYTES)?;
        let mut reading = bytecell_puzzlescript::read(&bytes);
        let compiled = reading
            .game
            .as_ref()
            .map(bytecell_compiler::compile)
            .transpose();
        let compiled = compiled.unwrap_or_else(|error| {
            reading.report(
                Severity::Error,
                error.line.unwrap_or(0),
                &error.to_string(),
                None,
            );
            None
        });
        Ok(Self {
            path: path.to_owned(),
            reading,
            compiled,
        })
    }

    pub fn show_diagnostics(&self) {
        // The stream drops the colours where they are not wanted.
        anstream::eprint!(
            "{}",
            self.reading.render(&self.path.to_string_lossy(), true)
        );
    }

    /// Shows the diagnostics if there is an error among them.
    pub fn into_game(self) -> Result<Loaded> {
        if self.reading.game.is_none() {
            self.show_diagnostics();
        }
        let (game, compiled) = self.reading.game.zip(self.compiled).ok_or(Reported)?;
        Ok(Loaded {
            path: self.path,
            skin: None,
            game,
            compiled,
        })
    }
}
