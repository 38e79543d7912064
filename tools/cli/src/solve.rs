//! `bytecell solve`

use std::num::NonZero;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use bytecell::Input;
use bytecell_host::Host;
use bytecell_solver::{Limit, Outcome, Progress, Report, Search};
use clap::Args;
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use serde_json::json;

use crate::moves::Moves;
use crate::output::{self, count};
use crate::solutions::{Solutions, USUAL_SEED};
use crate::source::{GameFile, Loaded, Reported, parse_level};

const BAR_STEPS: u64 = 1000;

/// Find the shortest solution of each level
#[derive(Args)]
#[command(after_help = "Examples:\n  bytecell solve game.txt --save\n  \
                  bytecell solve game.txt --level 3 --time 600 --memory 8000 --json")]
pub struct Solve {
    #[command(flatten)]
    game: GameFile,
    /// Only this level, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<u16>,
    /// Give up on a level after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = parse_seconds)]
    time: Duration,
    /// Give up on a level once its boards take this much memory
    #[arg(long, value_name = "MB", default_value = "2000")]
    memory: NonZero<usize>,
    /// How many threads search [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Keys the random numbers
    #[arg(long, value_name = "N", default_value_t = USUAL_SEED)]
    seed: u32,
    /// Print a list of {"level", "moves"}, with null for moves that were not found
    #[arg(long)]
    json: bool,
    /// Record the solutions for `bytecell test`
    #[arg(long)]
    save: bool,
    /// The file to record them in [default: GAME.solutions]
    #[arg(long, value_name = "FILE", requires = "save")]
    solutions: Option<PathBuf>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|it| Duration::try_from_secs_f64(it).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("give a number of seconds above 0")
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let loaded = self.game.open()?;
        let solutions = Solutions::path(&self.game.path, self.solutions.as_deref());
        let solutions = self.save.then_some(solutions);
        // A faulty file should not come to light after a long search.
        solutions.clone().map(Solutions::open).transpose()?;
        let (mut results, mut has_failed) = (Vec::new(), false);
        for (level, entry) in loaded.select(self.level)? {
            let start = Instant::now();
            let mut result = json!({ "level": level, "moves": null });
            let report = self.search(&loaded, level, entry);
            let verdict = match report.as_ref().map(|report| &report.outcome) {
                Ok(Outcome::Solved(inputs)) => {
                    let moves = Moves(inputs.clone());
                    if let Some(path) = solutions.clone() {
                        Solutions::open(path)?.offer(&loaded, level, &moves, self.seed)?;
                    }
                    let letters = moves.letters(&loaded, entry);
                    result["moves"] = json!(letters);
                    format!("{letters} in {}", count(inputs.len(), "move"))
                }
                Ok(Outcome::NoSolution) => "no solution".to_owned(),
                Ok(Outcome::GaveUp(limit)) => {
                    let (key, words) = describe(*limit);
                    result["gave_up"] = json!(key);
                    format!("gave up {words}")
                }
                Err(error) => {
                    output::error(error);
                    (has_failed, result["gave_up"]) = (true, json!("error"));
                    String::new()
                }
            };
            if let Ok(Report { progress, .. }) = report {
                let (boards, seconds) = (
                    count(progress.boards, "board"),
                    start.elapsed().as_secs_f64(),
                );
                let line = format!("level {level}: {verdict} ({boards}, {seconds:.2} s)");
                if self.json && result["moves"].is_null() {
                    output::note(&line);
                } else if !self.json && !output::print_while_read(&(line + "\n"))? && !self.save {
                    break;
                }
            }
            results.push(result);
        }
        if self.json {
            output::print(&format!("{}\n", json!(results)))?;
        }
        ensure!(!has_failed, Reported);
        Ok(())
    }

    fn search(&self, loaded: &Loaded, level: u16, entry: u16) -> Result<Report> {
        use Input::{Action, Down, Left, Right, Tick, Up};
        let inputs: &[Input] = match loaded.game.prelude.realtime_interval {
            Some(_) => &[Up, Down, Left, Right, Action, Tick],
            None => &[Up, Down, Left, Right, Action],
        };
        let memory = self.memory.get().saturating_mul(1_000_000);
        let style = ProgressStyle::with_template("{prefix} [{bar:20}] {wide_msg}")?;
        let bar = ProgressBar::new(BAR_STEPS)
            .with_style(style.progress_chars("=> "))
            .with_prefix(format!("level {level}"));
        // The bar is full when the first of the limits is reached.
        let show = |progress: Progress| {
            let used = (bar.elapsed().div_duration_f64(self.time))
                .max(progress.bytes as f64 / memory as f64);
            bar.set_position((used * BAR_STEPS as f64) as u64);
            let (boards, bytes) = (
                HumanCount(progress.boards as u64),
                HumanBytes(progress.bytes as u64),
            );
            bar.set_message(format!(
                "{} deep, {boards} boards, {bytes}",
                count(progress.depth, "move")
            ));
        };
        let seed = self.seed.to_string();
        let search = Search::new()
            .with_inputs(inputs)
            .with_seed(seed.as_bytes())
            .with_time(self.time)
            .with_memory(memory)
            .with_progress(&show);
        let search = self.threads.map_or(search, |it| search.with_threads(it));
        let host = Host::for_level(&loaded.compiled, entry);
        let report = search.solve_games(|| host.game(0), entry);
        bar.finish_and_clear();
        report.with_context(|| format!("level {level}"))
    }
}

/// A limit's name in JSON, and in words.
fn describe(limit: Limit) -> (&'static str, &'static str) {
    match limit {
        Limit::Time => ("time", "at the limit of --time"),
        Limit::Memory => ("memory", "at the limit of --memory"),
        Limit::HiddenState => (
            "hidden_state",
            "with every board tried, as chance or a checkpoint may matter",
        ),
        _ => ("limit", "at a limit"),
    }
}
