//! Prints what the engine costs on `thumbv6m`.

use anyhow::{Context, Result, ensure};
use bytecell_firmware_tests::{checkout, compile, footprint, levels};
use clap::Parser;
use std::fs;
use std::path::PathBuf;

/// Prints the engine's flash, RAM and instructions a turn on thumbv6m, measured under QEMU.
#[derive(Parser)]
struct Arguments {
    /// A PuzzleScript game
    #[arg(default_value_os_t = checkout("examples/harbour-hands/game.txt"))]
    game: PathBuf,
    /// Lines of a level's number and its moves
    #[arg(default_value_os_t = checkout("examples/harbour-hands/game.solutions"))]
    moves: PathBuf,
    /// Measure the engine with the feature `fast`
    #[arg(long)]
    fast: bool,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let firmware = if arguments.fast {
        footprint::FAST
    } else {
        footprint::SMALL
    };
    let read =
        |path: &PathBuf| fs::read_to_string(path).with_context(|| path.display().to_string());
    let (game, compiled) = compile(read(&arguments.game)?.as_bytes());
    let (mut turns, mut stack) = (Vec::new(), 0);
    for line in read(&arguments.moves)?.lines() {
        let mut words = line.split_whitespace();
        if let (Some(Ok(level)), Some(moves)) =
            (words.next().map(str::parse::<usize>), words.next())
        {
            let entry = levels(&game).get(level.wrapping_sub(1)).copied();
            let run = footprint::run(
                &firmware,
                &compiled,
                entry.with_context(|| format!("no level {level}"))?,
                moves,
            )?;
            turns.extend(run.instructions);
            stack = stack.max(run.stack);
        }
    }
    ensure!(
        !turns.is_empty(),
        "{} has no moves",
        arguments.moves.display()
    );
    turns.sort_unstable();

    let ((flash, harness), memory) = (footprint::flash(&firmware), compiled.layout().bytes());
    let mean = turns.iter().copied().map(u64::from).sum::<u64>() / turns.len() as u64;
    println!(
        "flash         {} bytes of engine, in a firmware of {flash}",
        flash - harness
    );
    println!("cartridge     {} bytes", compiled.cartridge().len());
    println!(
        "RAM           {} bytes besides undo: {memory} lent, {stack} of stack",
        memory + stack
    );
    let (count, median, worst) = (turns.len(), turns[turns.len() / 2], turns[turns.len() - 1]);
    println!("instructions  mean {mean}, median {median}, worst {worst}, over {count} turns");
    Ok(())
}
