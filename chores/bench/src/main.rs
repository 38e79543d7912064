//! Prints the figures of `docs/performance.md`.

mod c64;
mod corpus;
mod games;
mod heroes;
mod host;
mod profiles;
mod sizes;

use std::fmt::Display;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use profiles::Profiles;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Heroes,
    Games,
    Sizes,
    Host,
    C64,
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

fn row(label: &str, figure: impl Display, beside: &str) {
    println!(
        "{}",
        format!("  {label:<44}{:>10}  {beside}", figure.to_string()).trim_end()
    );
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let mut profiles = Profiles::default();
    profiles.is_on = cli.profile;
    let is_wanted = |part: &&Part| cli.parts.is_empty() || cli.parts.contains(part);
    for part in Part::value_variants().iter().filter(is_wanted) {
        match part {
            Part::Heroes => heroes::measure(&cli.corpus, &mut profiles)?,
            Part::C64 => c64::measure(&cli.corpus)?,
            Part::Games => games::measure(&cli.corpus, &cli.game, &mut profiles)?,
            Part::Sizes => sizes::measure(),
            Part::Host => host::measure(&cli.corpus, cli.profile)?,
        }
    }
    Ok(())
}
