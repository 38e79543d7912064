//! Hex on the host: in a terminal, over GTP, and in matches between the opponents.

mod gtp;
mod ladder;
mod player;
mod rival;
mod terminal;

use bytecell_players::{Player as Image, image};
use clap::{Parser, Subcommand, ValueEnum};
use player::Player;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const HEX_C64: Image = image!("images/hex-c64");
const HEX_MEGA65: Image = image!("images/hex-mega65");
const HEX_PICOSYSTEM: Image = image!("images/hex-picosystem");

/// Hex on a board of nine by nine. With no command, it plays in the terminal.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play in the terminal
    Play,
    /// Speak the Go Text Protocol, as HexGui does
    Gtp {
        /// Who chooses the moves
        #[arg(long, default_value = "expert", ignore_case = true)]
        level: Player,
        /// Decides what it leaves to chance
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Play seeded matches, and print the wins with 95% confidence intervals
    Ladder(ladder::Options),
    /// Write the prebuilt game for a machine
    Build {
        /// The machine
        #[arg(long, ignore_case = true)]
        target: Target,
        /// The file to write: a .prg, or a .uf2 for the PicoSystem
        #[arg(long, short)]
        output: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    C64,
    Mega65,
    Picosystem,
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command.unwrap_or(Command::Play) {
        Command::Play => terminal::play(),
        Command::Gtp { level, seed } => gtp::serve(level, seed, io::stdin().lock(), io::stdout()),
        Command::Ladder(options) => ladder::print(&options, io::stdout()),
        Command::Build { target, output } => build(target, &output).map_err(|error| {
            io::Error::other(format!("cannot write {}: {error}", output.display()))
        }),
    };
    match outcome {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn build(target: Target, output: &Path) -> io::Result<()> {
    let bytes = match target {
        Target::C64 => HEX_C64.to_prg(),
        Target::Mega65 => HEX_MEGA65.to_prg(),
        Target::Picosystem => {
            bytecell_players::uf2(HEX_PICOSYSTEM.load_address(), HEX_PICOSYSTEM.bytes())
        }
    };
    // It is replaced by renaming, which would not spare a device or a locked file.
    let old = output.metadata();
    if old.is_ok_and(|old| !old.is_file() || old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only, or not a file"));
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(output)?;
    file.write_all(&bytes)?;
    file.commit()
}
