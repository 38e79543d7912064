//! Prints the figures of `docs/performance.md`.

mod corpus;
mod games;
mod heroes;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use bytecell_replay::Trace;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Heroes,
    Games,
}

/// Measures the engine's speed and size, beside their baselines
#[derive(Parser)]
struct Cli {
    /// The parts to measure [default: all]
    parts: Vec<Part>,
    /// The folder of recorded PuzzleScript traces
    #[arg(long, env = "BYTECELL_CORPUS")]
    corpus: PathBuf,
    /// Only the demo games whose names begin with this
    #[arg(long, default_value = "")]
    game: String,
    /// Also show every game, and the cycles by function and by line
    #[arg(long)]
    profile: bool,
}

/// The profiles of several replays, added up.
#[derive(Default)]
struct Profiles {
    is_on: bool,
    steps: usize,
    functions: BTreeMap<String, u64>,
    lines: BTreeMap<String, u64>,
}

impl Profiles {
    fn add(&mut self, trace: &Trace) {
        let Some(profile) = &trace.profile else {
            return;
        };
        self.steps += trace
            .steps
            .iter()
            .map(|step| 1 + step.again as usize)
            .sum::<usize>();
        for (name, cycles) in &profile.functions {
            *self.functions.entry(name.clone()).or_default() += cycles;
        }
        for (line, cycles) in &profile.lines {
            *self.lines.entry(format!("line {line}")).or_default() += cycles;
        }
    }

    fn show(&mut self) {
        for table in [&mut self.functions, &mut self.lines] {
            let mut rows: Vec<_> = std::mem::take(table)
                .into_iter()
                .filter(|_| self.is_on)
                .collect();
            rows.sort_by_key(|&(_, cycles)| std::cmp::Reverse(cycles));
            for (name, cycles) in rows.into_iter().take(20) {
                println!("    {:>8} a turn in {name}", cycles / self.steps as u64);
            }
        }
        self.steps = 0;
    }
}

fn row(label: &str, figure: impl Display, beside: &str) {
    println!(
        "{}",
        format!("  {label:<44}{:>10}  {beside}", figure.to_string()).trim_end()
    );
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let mut profiles = Profiles {
        is_on: cli.profile,
        ..Profiles::default()
    };
    let is_wanted = |part: &&Part| cli.parts.is_empty() || cli.parts.contains(part);
    for part in Part::value_variants().iter().filter(is_wanted) {
        match part {
            Part::Heroes => heroes::measure(&cli.corpus, &mut profiles)?,
            Part::Games => games::measure(&cli.corpus, &cli.game, &mut profiles)?,
        }
    }
    Ok(())
}
