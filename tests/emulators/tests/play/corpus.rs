//! Other people's games, from the folder that `BYTECELL_CORPUS` names.

use anyhow::{Context, Result, ensure};
use bytecell_emulators::{build, start};
use bytecell_pack::{Commodore, Release};
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn folder() -> Result<PathBuf> {
    Ok(std::env::var_os("BYTECELL_CORPUS")
        .context("set BYTECELL_CORPUS")?
        .into())
}

fn field(trace: &Path, key: &str) -> Result<String> {
    let trace: Value = serde_json::from_slice(&std::fs::read(trace)?)?;
    Ok(trace[key].as_str().context("the trace lacks a key")?.into())
}

/// The demo games that build, which must be at least `percent` of them.
fn builds(machine: Commodore, percent: usize) -> Result<Vec<Release>> {
    let mut sources = BTreeSet::new();
    for trace in std::fs::read_dir(folder()?.join("games"))? {
        sources.insert(folder()?.join(field(&trace?.path(), "source")?));
    }
    let built = sources.iter().filter_map(|source| {
        let refuse = |error: &_| println!("{}: {error}", source.display());
        build(machine, source, None).inspect_err(refuse).ok()
    });
    let built: Vec<_> = built.collect();
    let figure = format!("{} of {} games build", built.len(), sources.len());
    println!("{figure}");
    ensure!(100 * built.len() >= percent * sources.len(), figure);
    Ok(built)
}

pub fn reach_first_levels(machine: Commodore, percent: usize) -> Result<()> {
    for build in builds(machine, percent)? {
        let reach = || {
            let mut emulator = start(machine, &build)?;
            emulator.reach_level()?;
            emulator.frames(2)?;
            let shot = build.shot(0, &[]).context("it has no level")?;
            anyhow::Ok(emulator.screen()? == emulator.tinted(&shot))
        };
        // A level that moves by itself, or is laid out by chance, differs from its shot.
        if !reach().with_context(|| build.title.clone())? {
            println!("{} differs from its shot", build.title);
        }
    }
    Ok(())
}

#[test]
#[ignore = "needs the corpus"]
fn most_demo_games_fit_each_machine() -> Result<()> {
    for build in builds(Commodore::C64, 85)? {
        assert!(build.program.starts_with(&[0x01, 0x08]) && build.program.len() <= 51_201);
    }
    builds(Commodore::Mega65, 95).map(drop)
}

#[test]
#[ignore = "needs the corpus"]
fn heroes_of_sokoban_plays_through_on_the_c64() -> Result<()> {
    let heroes = folder()?.join("heroes");
    let build = build(Commodore::C64, &heroes.join("heroes1.txt"), None)?;
    let mut vice = start(Commodore::C64, &build)?;
    for (level, code) in (0..).zip(&build.codes) {
        let number = level + 1;
        assert_eq!(
            vice.reach_level()?.caption(),
            format!("Level {number} {code}")
        );
        let solution = heroes.join(format!("heroes1-{number:02}-solution.json"));
        vice.wait_for_shot(&build, level, "")?;
        if !solution.exists() {
            println!("level {number} has no recorded solution, and is left by the next one's code");
            vice.chord("AD")?;
            vice.wait_for("Enter code")?;
            vice.enter_code(&build.codes[usize::from(number)])?;
            continue;
        }
        let moves = field(&solution, "inputs")?;
        let (most, last) = moves.split_at(moves.len() - 1);
        vice.tap(most)?;
        vice.wait_for_shot(&build, level, most)?;
        vice.tap(last)?;
        vice.frames(30)?;
    }
    vice.wait_for("Thanks for playing!")?;
    vice.tap("A")?;
    vice.wait_for("The end.").map(drop)
}
