//! Bytecell's own chores: `cargo xtask --help`.

mod images;
mod linked;
mod lint;
mod players;
mod playground;
mod reproducible;

use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Bytecell's own chores.
#[derive(Parser)]
enum Task {
    /// Rebuild the prebuilt images that are stale (those for the 6502 need llvm-mos)
    Players {
        /// Only these players
        names: Vec<String>,
        /// Change nothing, but fail if an image is stale; needs no llvm-mos
        #[arg(long)]
        check: bool,
        /// Link even an image that is fresh, to get its ELF file
        #[arg(long, conflicts_with = "check")]
        force: bool,
    },
    /// Run clippy on the library and the machines' crates, each for its own processor
    Lint {
        /// Only these packages
        packages: Vec<String>,
    },
    /// Write the playground page as a static site, installing what that needs
    Playground {
        /// The folder to write it to
        #[arg(short, long, value_name = "DIR", default_value = "target/site")]
        output: PathBuf,
        /// Then serve it on localhost
        #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
        serve: Option<u16>,
    },
}

fn main() -> ExitCode {
    if let Some(status) = reproducible::stand_in_for_rustc() {
        return status;
    }
    let outcome = match Task::parse() {
        Task::Players {
            names, check: true, ..
        } => images::check(&names),
        Task::Players { names, force, .. } => images::refresh(&names, force),
        Task::Lint { packages } => lint::run(&packages),
        Task::Playground { output, serve } => playground::write(&output, serve),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// A path in the checkout.
fn checkout(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("xtask lies in chores/").join(path)
}
