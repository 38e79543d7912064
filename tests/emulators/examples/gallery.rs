//! Builds games, and saves the title, the first level and the last of each as pictures.
//!
//! `cargo run -p bytecell-emulators --example gallery -- c64|mega65 FOLDER GAME...`

use anyhow::{Context, Result, bail, ensure};
use bytecell_emulators::{build, start};
use bytecell_pack::Commodore;
use std::path::Path;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (machine, folder, games) = match &arguments[..] {
        [machine, folder, games @ ..] if machine == "c64" => (Commodore::C64, folder, games),
        [machine, folder, games @ ..] if machine == "mega65" => (Commodore::Mega65, folder, games),
        _ => bail!("usage: gallery c64|mega65 FOLDER GAME..."),
    };
    let mut failures = 0;
    for game in games {
        if let Err(error) = photograph(machine, Path::new(game), Path::new(folder)) {
            eprintln!("{game}: {error:#}");
            failures += 1;
        }
    }
    ensure!(failures == 0, "{failures} of {} games failed", games.len());
    Ok(())
}

fn photograph(machine: Commodore, game: &Path, folder: &Path) -> Result<()> {
    let skin = Some(game.with_extension("skin.toml")).filter(|skin| skin.exists());
    let build = build(machine, game, skin.as_deref())?;
    let mut emulator = start(machine, &build)?;
    let name = game.file_stem().context("the game has no name")?.display();
    emulator
        .screen()?
        .save(&folder.join(format!("{name}-title.png")))?;
    emulator
        .reach_level()?
        .save(&folder.join(format!("{name}-first.png")))?;
    emulator.chord("AD")?;
    emulator.wait_for("Enter code")?;
    emulator.enter_code(build.codes.last().context("the game has no level")?)?;
    emulator
        .reach_level()?
        .save(&folder.join(format!("{name}-last.png")))
}
