//! The file of a game's recorded solutions. docs/commands.md has its format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::moves::Moves;
use crate::output;
use crate::source::{Loaded, parse_level, read_at_most};

/// The seed of a solution that names none, which is also that of `replay`.
pub const USUAL_SEED: u32 = 1;
const MAX_BYTES: usize = 4 << 20;
/// In all solutions together, with their counts spelt out.
const MAX_MOVES: usize = 16_000_000;

pub struct Solution {
    /// Its line, counting from 1.
    pub line: usize,
    pub level: u16,
    pub moves: Moves,
    pub seed: u32,
}

pub struct Solutions {
    pub path: PathBuf,
    lines: Vec<String>,
    line_end: &'static str,
    pub all: Vec<Solution>,
}

impl Solutions {
    /// The file that was named, or else the one beside the game.
    pub fn path(game: &Path, named: Option<&Path>) -> PathBuf {
        named.map_or_else(|| game.with_extension("solutions"), Path::to_owned)
    }

    /// A file that does not exist yet has no solutions.
    pub fn open(path: PathBuf) -> Result<Self> {
        let bytes = path.exists().then(|| read_at_most(&path, MAX_BYTES));
        let bytes = bytes.transpose()?.unwrap_or_default();
        let name = path.display();
        ensure!(
            bytes.len() <= MAX_BYTES,
            "{name} passes the limit of {MAX_BYTES} bytes"
        );
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(!is_malformed, "{name} is not UTF-8 text");
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let all = read_all(&path, (1..).zip(text.lines()))?;
        Ok(Self {
            path,
            lines: text.lines().map(str::to_owned).collect(),
            line_end,
            all,
        })
    }

    /// Saves winning moves in place of a level's first solution, unless that
    /// still wins and is no longer. Says whether it did.
    pub fn offer(mut self, loaded: &Loaded, level: u16, moves: &Moves, seed: u32) -> Result<bool> {
        let entry = loaded.entry(level)?;
        let mut line = format!("{level} {}", moves.letters(loaded, entry));
        if seed != USUAL_SEED {
            line += &format!(" seed={seed}");
        }
        match self.all.iter().find(|old| old.level == level) {
            Some(old)
                if old.moves.0.len() <= moves.0.len() && old.moves.win(loaded, entry, old.seed) =>
            {
                return Ok(false);
            }
            Some(old) => {
                let old = &mut self.lines[old.line - 1];
                let comment = old.find('#').map(|at| format!(" {}", &old[at..]));
                *old = line + &comment.unwrap_or_default();
            }
            None => {
                let before = self.all.iter().rfind(|other| other.level < level);
                let first = self.all.first().map(|first| first.line - 1);
                let at = before.map(|it| it.line).or(first);
                self.lines.insert(at.unwrap_or(self.lines.len()), line);
            }
        }
        let text = self.lines.join(self.line_end) + self.line_end;
        output::write_file(&self.path, text.as_bytes()).map(|()| true)
    }
}

/// The solutions in the notes of a Sokoban collection.
pub fn in_notes(loaded: &Loaded) -> Result<Vec<Solution>> {
    let notes = loaded.solutions.iter();
    let lines = notes.map(|it| (it.line, format!("{} {}", it.level, it.moves)));
    read_all(&loaded.path, lines)
}

fn read_all(
    path: &Path,
    lines: impl Iterator<Item = (usize, impl AsRef<str>)>,
) -> Result<Vec<Solution>> {
    let (mut all, mut moves) = (Vec::new(), 0);
    for (line, text) in lines {
        let place = || format!("{}:{line}", path.display());
        if let Some(solution) = read_line(line, text.as_ref()).with_context(place)? {
            moves += solution.moves.0.len();
            ensure!(
                moves <= MAX_MOVES,
                "{}: too many moves: the limit is {MAX_MOVES}",
                place()
            );
            all.push(solution);
        }
    }
    Ok(all)
}

fn read_line(line: usize, text: &str) -> Result<Option<Solution>> {
    let text = text.split('#').next().unwrap_or_default().trim();
    if text.is_empty() {
        return Ok(None);
    }
    let (level, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    let level = parse_level(level.trim_end_matches([':', '.'])).or(Err(anyhow!(
        "a line is a level's number, a space and its moves, as in `1 RRUL`"
    )))?;
    let (moves, seed) = match rest.to_ascii_lowercase().find("seed=") {
        Some(at) => (
            &rest[..at],
            rest[at + "seed=".len()..]
                .parse()
                .context("the seed is not a number")?,
        ),
        None => (rest, USUAL_SEED),
    };
    Ok(Some(Solution {
        line,
        level,
        moves: moves.parse().map_err(anyhow::Error::msg)?,
        seed,
    }))
}
