//! Reads recorded traces and their games.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use bytecell::Input;
use bytecell_puzzlescript::model::Game;
use bytecell_replay::Script;
use serde::Deserialize;

#[derive(Deserialize)]
pub struct RecordedStep {
    #[serde(default)]
    pub draws: u32,
    #[serde(default)]
    pub again: u32,
    pub won: Option<String>,
}

#[derive(Deserialize)]
pub struct Recording {
    #[serde(skip)]
    pub file: String,
    #[serde(skip)]
    pub moves: Vec<Input>,
    source: String,
    pub level: u16,
    pub seed: String,
    pub inputs: String,
    pub start: RecordedStep,
    pub steps: Vec<RecordedStep>,
}

impl Recording {
    pub fn script(&self) -> Script<'_> {
        Script {
            entry: self.level,
            seed: &self.seed,
            inputs: &self.moves,
        }
    }
}

pub struct RecordedGame {
    pub source: String,
    pub game: Game,
    pub recordings: Vec<Recording>,
}

/// The valid games of one folder, with those of their traces that `is_wanted` picks by name.
pub fn read(
    corpus: &Path,
    folder: &str,
    is_wanted: impl Fn(&str) -> bool,
) -> Result<Vec<RecordedGame>> {
    let folder = corpus.join(folder);
    let mut by_source = BTreeMap::<String, Vec<Recording>>::new();
    for entry in
        fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let entry = entry?;
        let file = entry.file_name().to_string_lossy().into_owned();
        if file.ends_with(".json") && is_wanted(&file) {
            let mut recording: Recording = serde_json::from_slice(&fs::read(entry.path())?)?;
            recording.moves = recording
                .inputs
                .bytes()
                .filter_map(Input::from_letter)
                .collect();
            recording.file = file;
            by_source
                .entry(recording.source.clone())
                .or_default()
                .push(recording);
        }
    }
    let mut games = Vec::new();
    for (source, mut recordings) in by_source {
        recordings.sort_by(|a, b| a.file.cmp(&b.file));
        let source = fs::read_to_string(corpus.join(&source))?;
        let game = bytecell_puzzlescript::read(source.as_bytes()).game;
        games.extend(game.map(|game| RecordedGame {
            source,
            game,
            recordings,
        }));
    }
    Ok(games)
}

/// Heroes of Sokoban, with the recordings that solve its levels.
pub fn heroes(corpus: &Path) -> Result<RecordedGame> {
    let is_solution = |file: &str| file.starts_with("heroes1-") && file.ends_with("-solution.json");
    read(corpus, "heroes", is_solution)?
        .pop()
        .context("no solutions of Heroes")
}
