//! The `bytecell` command. Each subcommand has a module of its name; the other
//! modules are what they share.

mod build;
mod charsets;
mod check;
mod format;
mod interrupt;
mod map;
mod moves;
mod new;
mod on;
mod output;
mod pace;
mod play;
mod replay;
mod run;
mod shot;
mod solutions;
mod solve;
mod source;
mod target;
mod terminal;
mod test;

use std::process::ExitCode;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

const WRONG_USAGE: u8 = 2;

/// Turns PuzzleScript games into programs for very small machines
#[derive(Parser)]
#[command(
    name = "bytecell",
    version,
    after_help = "Examples:\n  bytecell new maze\n  bytecell play maze.txt\n  \
                  bytecell build maze.txt --target c64 -o maze.d64\n\n\
                  Exit status: 0 done, 1 the input is at fault, 2 wrong usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Play(play::Play),
    Check(check::Check),
    Build(build::BuildCommand),
    Run(run::Run),
    Shot(shot::Shot),
    Solve(solve::Solve),
    Test(test::Test),
    Replay(replay::Replay),
    #[command(subcommand)]
    Map(map::Map),
    Charsets(charsets::Charsets),
    /// Print a script that lets a shell complete these commands
    #[command(
        after_help = "Examples:\n  bytecell completions bash > bytecell.bash\n  \
                            bytecell completions fish > bytecell.fish"
    )]
    Completions {
        /// The shell
        shell: Shell,
    },
}

impl Command {
    fn run(self) -> Result<()> {
        match self {
            Self::New(command) => command.run(),
            Self::Play(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Build(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Shot(command) => command.run(),
            Self::Solve(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Map(command) => command.run(),
            Self::Charsets(command) => command.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "bytecell", &mut script);
                output::print(&String::from_utf8(script)?)
            }
        }
    }
}

fn main() -> ExitCode {
    let cli = Cli::try_parse().map_err(anyhow::Error::from);
    let Err(error) = cli.and_then(|cli| cli.command.run()) else {
        return ExitCode::SUCCESS;
    };
    match error.downcast_ref::<clap::Error>() {
        // The command is right and only a value is wrong, so one line says it all.
        Some(usage) if usage.kind() == ErrorKind::ValueValidation => {
            let text = usage.to_string();
            output::note(text.split("\n\nFor more").next().unwrap_or_default());
            ExitCode::from(WRONG_USAGE)
        }
        // It quotes the arguments, so it must not be printed as it is.
        Some(usage) if usage.use_stderr() => {
            usage.to_string().lines().for_each(output::note);
            ExitCode::from(WRONG_USAGE)
        }
        Some(help) => help.exit(),
        None => {
            if !error.is::<source::Reported>() {
                output::error(&error);
            }
            ExitCode::FAILURE
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn examples(command: &clap::Command) -> Vec<String> {
        let help = command.get_after_help().map(ToString::to_string);
        let lines = help.iter().flat_map(|help| help.lines().map(str::trim));
        let own = lines.filter(|line| line.starts_with("bytecell "));
        let inner = command.get_subcommands().flat_map(examples);
        own.map(str::to_owned).chain(inner).collect()
    }

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in Cli::command().get_subcommands() {
            let examples = examples(command);
            assert!(!examples.is_empty(), "{}", command.get_name());
            for example in examples {
                let words = example.split(' ').take_while(|&word| word != ">");
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
