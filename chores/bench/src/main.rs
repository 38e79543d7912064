//! Prints the figures of `docs/performance.md`.

mod c64;
mod corpus;
mod games;
mod heroes;
mod host;
mod profiles;
mod published;
mod shipped;
mod sizes;
mod table;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};

use profiles::Profiles;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Shipped,
    Published,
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
    #[command(flatten)]
    sample: published::Sample,
    /// Also show every game, and the cycles by function and by line
    #[arg(long)]
    profile: bool,
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    let mut profiles = Profiles::default();
    profiles.is_on = cli.profile;
    let is_wanted = |part: &&Part| cli.parts.is_empty() || cli.parts.contains(part);
    for part in Part::value_variants().iter().filter(is_wanted) {
        match part {
            Part::Shipped => shipped::measure(&cli.corpus, &mut profiles)?,
            Part::Published => published::measure(&cli.corpus, &cli.sample, cli.profile)?,
            Part::Heroes => heroes::measure(&cli.corpus, &mut profiles)?,
            Part::C64 => c64::measure(&cli.corpus)?,
            Part::Games => games::measure(&cli.corpus, &cli.game, &mut profiles)?,
            Part::Sizes => sizes::measure(),
            Part::Host => host::measure(&cli.corpus, cli.profile)?,
        }
    }
    Ok(())
}
