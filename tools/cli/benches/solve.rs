//! Measures `bytecell solve` on Heroes of Sokoban, beside a search on the
//! official engine. docs/commands.md has the figures and the set-up.

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bytecell_puzzlescript::model::Entry;
use serde_json::Value;

const LEVELS: usize = 16;
/// The boards that the official engine may visit in each level.
const OFFICIAL_BOARDS: usize = 20_000;

/// What a command prints, and the seconds it takes.
fn timed(command: &mut Command) -> Result<(String, f64)> {
    let start = Instant::now();
    let output = command.output()?;
    ensure!(output.status.success(), "{command:?}: {output:?}");
    Ok((
        String::from_utf8(output.stdout)?,
        start.elapsed().as_secs_f64(),
    ))
}

fn main() -> Result<()> {
    let corpus = PathBuf::from(std::env::var_os("BYTECELL_CORPUS").context("set BYTECELL_CORPUS")?);
    let (path, oracle) = (
        corpus.join("heroes/heroes1.txt"),
        corpus.join("../oracle.js"),
    );
    let game = bytecell_puzzlescript::read(&std::fs::read(&path)?).game;
    let entries = game.context("the game has errors")?.entries;
    let entries = (0..entries.len()).filter(|&entry| matches!(entries[entry], Entry::Map(_)));
    let official = |entry: usize, boards: usize| {
        let mut node = Command::new("node");
        timed(
            node.arg(&oracle)
                .arg("solve")
                .arg(&path)
                .args([entry, boards].map(|it| it.to_string())),
        )
    };

    println!("level  moves     boards  seconds | official: moves  boards  seconds");
    let (mut ours, mut theirs, mut solved) = ((0.0, 0.0), (0.0, 0.0), 0);
    for (level, entry) in (1..=LEVELS).zip(entries) {
        let mut solve = Command::new(env!("CARGO_BIN_EXE_bytecell"));
        let (line, seconds) = timed(
            solve
                .arg("solve")
                .arg(&path)
                .arg(format!("--level={level}")),
        )?;
        let word_after = |mark| {
            line.split_once(mark)
                .and_then(|(_, rest)| rest.split(' ').next())
        };
        let boards: f64 = word_after(" (").context("no count of boards")?.parse()?;
        let moves = word_after(" in ");
        solved += usize::from(moves.is_some());

        // Starting Node and compiling the game do not count against it.
        let start_up = official(entry, 0)?.1;
        let (answer, whole) = official(entry, OFFICIAL_BOARDS)?;
        let answer: Value = serde_json::from_str(&answer)?;
        let nodes = answer["nodes"].as_f64().context("no count of nodes")?;
        let length = answer["solution"].as_str().map(|it| it.len().to_string());
        ensure!(
            length.is_none() || length.as_deref() == moves,
            "level {level} differs"
        );
        let (moves, length, search) = (
            moves.unwrap_or("-"),
            length.unwrap_or("-".into()),
            whole - start_up,
        );
        println!(
            "{level:>5} {moves:>6} {boards:>10} {seconds:>8.2} | {length:>15} {nodes:>7} {search:>8.2}"
        );
        ours = (ours.0 + boards, ours.1 + seconds);
        theirs = (theirs.0 + nodes, theirs.1 + search);
    }
    let (ours, theirs) = (ours.0 / ours.1, theirs.0 / theirs.1);
    println!(
        "{solved} of {LEVELS} solved; {ours:.0} boards a second against {theirs:.0}: {:.0} times",
        ours / theirs
    );
    Ok(())
}
