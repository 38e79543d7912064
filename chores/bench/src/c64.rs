//! The whole C64 player: its size, and how soon it answers the joystick in VICE.

use std::path::Path;

use anyhow::{Context, Result};
use bytecell_emulators::{Emulator, build, start};
use bytecell_pack::Commodore;
use bytecell_players::C64;

use crate::corpus;
use crate::table::row;

/// A move that shows nothing within this many frames changed nothing.
const PATIENCE: usize = 10;

pub fn measure(corpus: &Path) -> Result<()> {
    println!("The C64 player with all its parts, bytes unpacked");
    let end = C64.symbol("__text_end").context("the player has no code")?;
    let whole = format!("{} with its data", C64.size());
    let gaps = (C64.bytes().len() - C64.size()) as u32;
    row("code", end.address - C64.load_address() - gaps, &whole);

    let mut frames = delays(corpus)?;
    frames.sort_unstable();
    println!(
        "Heroes of Sokoban in VICE, frames from joystick to first changed pixel, over {} moves",
        frames.len()
    );
    row(
        "median",
        frames[frames.len() / 2],
        "1 is the frame after the stick is read",
    );
    row("worst", frames[frames.len() - 1], "");
    Ok(())
}

fn delays(corpus: &Path) -> Result<Vec<usize>> {
    let heroes = corpus::heroes(corpus)?;
    let build = build(Commodore::C64, &corpus.join("heroes/heroes1.txt"), None)?;
    let (mut vice, mut delays) = (start(Commodore::C64, &build)?, Vec::new());
    for solution in &heroes.recordings {
        let level: usize = solution.file.split('-').nth(1).unwrap_or("").parse()?;
        let code = &build.codes[level - 1];
        if !vice.reach_level()?.caption().ends_with(code) {
            vice.chord("AD")?;
            vice.wait_for("Enter code")?;
            vice.enter_code(code)?;
            vice.reach_level()?;
        }
        for letter in solution.inputs.chars() {
            delays.extend(delay(&mut *vice, letter)?);
        }
        vice.frames(30)?;
    }
    Ok(delays)
}

/// Taps the joystick for one frame. Fire acts when it is let go, so that counts from then.
fn delay(vice: &mut dyn Emulator, letter: char) -> Result<Option<usize>> {
    let before = vice.screen()?;
    vice.joystick(&letter.to_string())?;
    if letter == 'A' {
        vice.frame()?;
        vice.joystick("")?;
    }
    for frames in 1..=PATIENCE {
        vice.frame()?;
        vice.joystick("")?;
        if vice.screen()? != before {
            vice.frames(6)?;
            return Ok(Some(frames));
        }
    }
    Ok(None)
}
