//! What the official engine makes of a game: a folder has `NAME.txt` and its record, `NAME.json`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytecell_replay::{Script, Trace};
use serde::Deserialize;
use serde_json::Value;

use crate::inputs;

/// The record of one game.
#[derive(Deserialize)]
pub struct Record {
    /// The game's file.
    #[serde(skip)]
    pub path: PathBuf,
    /// What the game is called.
    pub name: String,
    /// The entries that are maps; none if the official engine does not play it.
    pub maps: Vec<u16>,
    /// Inputs on the first, the middle and the last map.
    #[serde(default)]
    pub walks: Vec<Walk>,
}

/// Some inputs, and the official engine's trace of them.
#[derive(Deserialize)]
pub struct Walk {
    level: u16,
    seed: String,
    /// As letters.
    pub inputs: String,
    start: Value,
    steps: Vec<Value>,
}

/// Every `every`th record of a folder, in the order of their names.
pub fn read(folder: &Path, every: usize) -> Result<Vec<Record>> {
    let entries =
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "json"));
    paths.sort();
    ensure!(!paths.is_empty(), "{} has no records", folder.display());
    let record = |path: &PathBuf| {
        let record: Record = serde_json::from_slice(&fs::read(path)?)?;
        Ok(Record {
            path: path.with_extension("txt"),
            ..record
        })
    };
    paths.iter().step_by(every).map(record).collect()
}

impl Record {
    /// The name of its files.
    pub fn stem(&self) -> String {
        self.path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into()
    }

    /// The walk on the middle map.
    pub fn middle_walk(&self) -> Option<&Walk> {
        let middle = self.maps.get(self.maps.len() / 2)?;
        let on_it = self.walks.iter().find(|walk| walk.level == *middle);
        on_it.or(self.walks.get(self.walks.len() / 2))
    }
}

impl Walk {
    /// Whether any of its turns draws a random number.
    pub fn draws(&self) -> bool {
        let mut all = self.steps.iter().chain([&self.start]);
        all.any(|step| step["draws"].as_u64().is_some_and(|draws| draws != 0))
    }

    /// The entry that it plays.
    pub fn entry(&self) -> u16 {
        self.level
    }

    /// The hash of the board at the start and after each input, up to that which wins.
    pub fn boards(&self) -> Vec<&str> {
        let all = || [&self.start].into_iter().chain(&self.steps);
        let count = all().position(|step| step["won"].is_string());
        let hashes = all().filter_map(|step| step["won"].as_str().or(step["hash"].as_str()));
        hashes.take(count.map_or(usize::MAX, |at| at + 1)).collect()
    }

    /// Drops the inputs from this one on.
    pub fn truncate(&mut self, inputs: usize) {
        self.inputs.truncate(inputs);
        self.steps.truncate(inputs);
    }

    /// Has it played, and gives the trace if that is the official engine's. It may end at a win.
    pub fn play(
        &self,
        replay: impl FnOnce(&Script<'_>) -> Result<Trace, bytecell_replay::Error>,
    ) -> Result<Trace> {
        let trace = replay(&Script {
            entry: self.level,
            seed: &self.seed,
            inputs: &inputs(&self.inputs),
        })?;
        let has_won = trace.steps.last().unwrap_or(&trace.start).won.is_some();
        ensure!(
            has_won || trace.steps.len() == self.steps.len(),
            "the trace ends early"
        );
        let without = |key: &str, mut step: Value| {
            step.as_object_mut().map(|keys| keys.remove(key));
            step
        };
        let played = [&trace.start].into_iter().chain(&trace.steps);
        let recorded = [&self.start].into_iter().chain(&self.steps);
        for (number, (played, recorded)) in played.zip(recorded).enumerate() {
            let played = without("cycles", serde_json::to_value(played)?);
            let recorded = without("draws", recorded.clone());
            if played != recorded {
                bail!(
                    "entry {}, step {number}: expected {recorded}, got {played}",
                    self.level
                );
            }
        }
        Ok(trace)
    }
}
