//! The `bytecell` command.

mod build;
mod check;
mod commodore;
mod map;
mod output;
mod replay;
mod source;
mod target;

use std::process::ExitCode;

use bytecell_puzzlescript::terminal_safe;
use clap::{Parser, Subcommand};

/// Turns PuzzleScript games into programs for very small machines.
#[derive(Parser)]
#[command(name = "bytecell", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Check),
    Build(build::Build),
    Replay(replay::Replay),
    #[command(subcommand)]
    Map(map::Map),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Check(command) => command.run(),
        Command::Build(command) => command.run(),
        Command::Replay(command) => command.run(),
        Command::Map(command) => command.run(),
    };
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    if !error.is::<source::Reported>() {
        let lines: Vec<_> = format!("{error:#}")
            .lines()
            .map(|line| terminal_safe(line).to_string())
            .collect();
        eprintln!("error: {}", lines.join("\n"));
    }
    ExitCode::FAILURE
}
