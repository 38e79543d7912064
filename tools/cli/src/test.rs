//! `bytecell test`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bytecell_replay::Error;
use clap::{Args, ValueEnum};

use crate::moves::Ending;
use crate::on::{On, Ready};
use crate::output::{self, count};
use crate::solutions::{self, Solution, Solutions};
use crate::source::{GameFile, Loaded};

/// Check that the recorded solutions still win
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell test game.txt\n  bytecell test game.txt --on host,6502,thumb --strict"
)]
pub struct Test {
    #[command(flatten)]
    game: GameFile,
    /// The CPUs to play them on
    #[arg(long, value_delimiter = ',', default_value = "host")]
    on: Vec<On>,
    /// The file of solutions [default: GAME.solutions]
    #[arg(long, value_name = "FILE")]
    solutions: Option<PathBuf>,
    /// Also fail if a level has no recorded solution
    #[arg(long)]
    strict: bool,
}

impl Test {
    pub fn run(self) -> Result<()> {
        let mut loaded = self.game.open()?;
        if self.on.contains(&On::C64) {
            loaded.dress(None)?;
        }
        let file = Solutions::open(Solutions::path(&self.game.path, self.solutions.as_deref()))?;
        let notes = solutions::in_notes(&loaded)?;
        let name = file.path.display();
        ensure!(
            self.solutions.is_none() || file.path.exists(),
            "there is no file {name}"
        );
        let all: Vec<(&Path, &Solution)> = (notes.iter().map(|it| (&*self.game.path, it)))
            .chain(file.all.iter().map(|it| (&*file.path, it)))
            .collect();
        ensure!(
            !all.is_empty(),
            "there are no solutions in {name}; `play --record` and `solve --save` write them"
        );

        let mut failed = 0;
        for &on in &self.on {
            let ready = on.ready(&loaded)?;
            for (path, solution) in &all {
                let place = format!("{}:{}", path.display(), solution.line);
                let entry = loaded.entry(solution.level).context(place.clone())?;
                let fault = fault(&loaded, entry, solution, &ready)?;
                failed += usize::from(fault.is_some());
                let result = match fault {
                    None => format!("ok, {}", count(solution.moves.0.len(), "move")),
                    Some(fault) => format!("FAILED, {fault} ({place})"),
                };
                let cpu = on.to_possible_value().context("the CPU has no name")?;
                let line = format!("level {} on {}: {result}", solution.level, cpu.get_name());
                output::print(&(bytecell_puzzlescript::terminal_safe(&line) + "\n"))?;
            }
        }
        let is_untested = |level: &u16| all.iter().all(|(_, it)| it.level != *level);
        let untested: Vec<_> = loaded.levels().map(|it| it.0).filter(is_untested).collect();
        for level in &untested {
            output::print(&format!("level {level}: no solution is recorded\n"))?;
        }
        let runs = all.len() * self.on.len();
        ensure!(failed == 0, "{failed} of {} failed", count(runs, "replay"));
        let missing = count(untested.len(), "level");
        ensure!(
            !self.strict || untested.is_empty(),
            "no solution is recorded for {missing}"
        );
        Ok(())
    }
}

/// Why a solution fails, if it does.
fn fault(
    loaded: &Loaded,
    entry: u16,
    solution: &Solution,
    ready: &Ready,
) -> Result<Option<String>> {
    let moves = count(solution.moves.0.len(), "move");
    Ok(
        match solution.moves.ending(loaded, entry, solution.seed, ready) {
            Ok(Ending::Won) => None,
            Ok(Ending::WonEarly(after)) => Some(format!("already won after {after} of {moves}")),
            Ok(Ending::NotWon) => Some(format!("not won after {moves}")),
            // These would be the same for every level.
            Err(error @ (Error::TooLarge(_) | Error::Emulator(_))) => bail!(error),
            Err(error) => Some(error.to_string()),
        },
    )
}
