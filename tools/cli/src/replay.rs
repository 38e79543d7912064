//! `bytecell replay`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use bytecell::Input;
use bytecell_puzzlescript::terminal_safe;
use bytecell_replay::{Profile, Script, Step, Trace};
use clap::error::ErrorKind;
use clap::{ArgGroup, Args};

use crate::format::Format;
use crate::moves::Moves;
use crate::on::On;
use crate::output;
use crate::source::{GameFile, parse_level};

/// How many rows each table of a profile shows.
const PROFILE_ROWS: usize = 20;

/// Play moves without a screen, and report what happens
#[derive(Args)]
#[command(
    group = ArgGroup::new("start").required(true),
    after_help = "Examples:\n  bytecell replay game.txt --level 1 --moves RRUL\n  \
                  bytecell replay game.txt --level 3 --moves RRUL --on 6502 --profile"
)]
pub struct Replay {
    #[command(flatten)]
    game: GameFile,
    /// The level to start, counting from 1
    #[arg(long, group = "start", value_name = "N", value_parser = parse_level)]
    level: Option<u16>,
    /// The entry of LEVELS to start, counting from 0 and counting messages
    #[arg(long, group = "start", value_name = "N")]
    entry: Option<u16>,
    /// U D L R to move, A action, Z undo, X restart, T tick; 3R is RRR
    #[arg(long, value_name = "LETTERS")]
    moves: Moves,
    /// Keys the random numbers
    #[arg(long, default_value = "1", allow_hyphen_values = true)]
    seed: String,
    /// The CPU [default: host, or 6502 with --profile]
    #[arg(long)]
    on: Option<On>,
    /// Art and sound for --on c64 [default: GAME.skin.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// The kind of file for --on c64 [default: prg, or crt if only that fits]
    #[arg(long)]
    format: Option<Format>,
    /// Print every step as JSON
    #[arg(long)]
    json: bool,
    /// Show where the 6502's cycles go, by line and by function
    #[arg(long)]
    profile: bool,
}

impl Replay {
    pub fn run(self) -> Result<()> {
        let on = self
            .on
            .unwrap_or(if self.profile { On::Mos6502 } else { On::Host });
        if self.profile && !matches!(on, On::Mos6502 | On::C64) {
            let message = "--profile counts the cycles of the 6502: use --on 6502 or --on c64\n";
            bail!(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        if self
            .format
            .is_some_and(|it| on != On::C64 || matches!(it, Format::D64 | Format::D81))
        {
            let message = "--format picks prg, crt or crt16 for --on c64, which has no drive\n";
            bail!(clap::Error::raw(ErrorKind::ArgumentConflict, message));
        }
        let mut loaded = self.game.open()?;
        if on == On::C64 {
            loaded.dress(self.skin.as_deref())?;
        }
        let level = self.level.map(|level| loaded.entry(level));
        let script = Script {
            entry: level.transpose()?.or(self.entry).unwrap_or(0),
            seed: &self.seed,
            inputs: &self.moves.0,
        };
        let trace = on
            .ready_as(&loaded, self.format)
            .and_then(|ready| Ok(ready.replay(&loaded, &script)?));
        let trace = trace.with_context(|| self.game.path.display().to_string())?;
        if trace.steps.len() < script.inputs.len() {
            output::note(
                "note: the program leaves the board after that win, so the later moves are not played",
            );
        }
        let profile = trace.profile.as_ref().filter(|_| self.profile);
        let profile = profile.map_or(Ok(String::new()), |profile| {
            let rest = match on {
                On::C64 => "(input, movement, undo and drawing)",
                _ => "(input, movement and undo)",
            };
            describe_profile(profile, &loaded.rules, rest)
        })?;
        if self.json {
            output::report(&profile);
            output::print_json(&serde_json::to_string(&trace)?)
        } else {
            output::print(&(describe(&trace, script.inputs)? + &profile))
        }
    }
}

fn describe(trace: &Trace, inputs: &[Input]) -> Result<String> {
    let mut text = format!("start   {}\n", describe_step(&trace.start));
    for (number, (input, step)) in (1..).zip(inputs.iter().zip(&trace.steps)) {
        writeln!(
            text,
            "{number:>5} {} {}",
            char::from(input.letter()),
            describe_step(step)
        )?;
    }
    Ok(text)
}

fn describe_step(step: &Step) -> String {
    let mut notes = vec![step.hash.clone()];
    notes.extend(step.cycles.map(|cycles| format!("{cycles} cycles")));
    notes.extend((step.again != 0).then(|| format!("again {}", step.again)));
    notes.extend(step.sfx.iter().cloned());
    notes.extend(
        step.messages
            .iter()
            .map(|text| format!("message \"{}\"", terminal_safe(text))),
    );
    notes.extend(step.loop_limit.then(|| "loop limit".to_owned()));
    notes.extend(step.won.as_ref().map(|_| "won".to_owned()));
    notes.join("  ")
}

fn describe_profile(profile: &Profile, source: &str, rest: &str) -> Result<String> {
    let line_name = |line: usize| match line
        .checked_sub(1)
        .and_then(|index| source.lines().nth(index))
    {
        Some(text) => format!("{line}: {}", terminal_safe(text.trim())),
        None => rest.to_owned(),
    };
    let lines: Vec<_> = profile
        .lines
        .iter()
        .map(|(&line, &cycles)| (cycles, line_name(line)))
        .collect();
    let functions = profile
        .functions
        .iter()
        .map(|(name, &cycles)| (cycles, name.clone()))
        .collect();
    let total = profile.lines.values().sum::<u64>().max(1) as f64;
    let mut text = String::new();
    for (heading, mut rows) in [("source line", lines), ("function", functions)] {
        rows.sort_by_key(|&(cycles, _)| std::cmp::Reverse(cycles));
        writeln!(text, "\n    cycles  share  {heading}")?;
        for (cycles, name) in rows.into_iter().take(PROFILE_ROWS) {
            writeln!(
                text,
                "{cycles:>10} {:>5.1}%  {name}",
                100.0 * cycles as f64 / total
            )?;
        }
    }
    if profile.interpreted_groups != 0 {
        writeln!(
            text,
            "\n{} groups had no room as machine code, and were interpreted.",
            profile.interpreted_groups
        )?;
    }
    Ok(text)
}
