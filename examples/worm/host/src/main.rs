//! The `worm` command.

use bytecell::{Events, Game, Input};
use clap::{Args, Parser};
use std::error::Error;
use std::fmt::Write as _;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use worm_host::{LargeWorm, Level, cubes, memory, pack, solve, terminal, text};

const MAX_FILE_BYTES: usize = 64 << 10;

/// An isometric worm puzzle
#[derive(Parser)]
enum Command {
    /// Play in the terminal
    Play(Source),
    /// Print a shortest solution of each level
    Solve(Source),
    /// Print a level as text after some moves, and whether they won it
    Replay {
        #[command(flatten)]
        source: Source,
        /// The level, from 1
        #[arg(long, default_value_t = 1)]
        level: u16,
        /// U, D, L and R; Z undoes and X restarts
        #[arg(long, default_value = "")]
        moves: String,
    },
}

#[derive(Args)]
struct Source {
    /// Levels as text, or as three bytes a cube (.bin) [default: the game's own]
    levels: Option<PathBuf>,
}

type Outcome<T> = Result<T, Box<dyn Error>>;

impl Source {
    fn read(&self) -> Outcome<Vec<Level>> {
        let Some(path) = &self.levels else {
            return Ok(text::read(worm_host::LEVELS)?);
        };
        let read = || -> Outcome<_> {
            let mut bytes = Vec::new();
            File::open(path)?
                .take(MAX_FILE_BYTES as u64 + 1)
                .read_to_end(&mut bytes)?;
            if bytes.len() > MAX_FILE_BYTES {
                return Err(format!("it is over the limit of {} KB", MAX_FILE_BYTES >> 10).into());
            }
            Ok(
                match path
                    .extension()
                    .is_some_and(|it| it.eq_ignore_ascii_case("bin"))
                {
                    true => cubes::read(&bytes)?,
                    false => text::read(&encoding_rs::UTF_8.decode(&bytes).0)?,
                },
            )
        };
        read().map_err(|error| format!("{}: {error}", path.display()).into())
    }
}

fn replay(levels: &[Level], level: u16, moves: &str) -> Outcome<String> {
    let (packed, mut memory) = (pack(levels), memory());
    let mut game = Game::new(LargeWorm::new(&packed), &mut memory)?;
    game.start(level.wrapping_sub(1), &[], &mut ())
        .map_err(|_| {
            format!(
                "there is no level {level}: they go from 1 to {}",
                levels.len()
            )
        })?;
    for (number, letter) in (1..).zip(moves.chars()) {
        let input = u8::try_from(letter).ok().and_then(Input::from_letter);
        let input = input
            .ok_or_else(|| format!("move {number} is {letter:?}, but the moves are UDLRZX"))?;
        if game.press(input, &mut ()).contains(Events::WON) {
            return Ok(format!(
                "{}\nwon by move {number}\n",
                Level::of(game.board())
            ));
        }
    }
    Ok(format!("{}\n", Level::of(game.board())))
}

fn run(command: Command) -> Outcome<()> {
    let mut output = String::new();
    match command {
        Command::Play(source) => terminal::play(&source.read()?)?,
        Command::Solve(source) => {
            for (number, level) in (1..).zip(source.read()?) {
                let moves = solve(&level).map_err(|error| format!("level {number}: {error}"))?;
                writeln!(output, "{number} {moves}")?;
            }
        }
        Command::Replay {
            source,
            level,
            moves,
        } => output = replay(&source.read()?, level, &moves)?,
    }
    Ok(io::stdout().write_all(output.as_bytes())?)
}

fn main() -> ExitCode {
    let Err(error) = run(Command::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!(
        "error: {}",
        error.to_string().replace(char::is_control, "\u{fffd}")
    );
    ExitCode::FAILURE
}
