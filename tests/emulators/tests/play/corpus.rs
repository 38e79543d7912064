//! Other people's games, from the folder that `BYTECELL_CORPUS` names.

use anyhow::{Context, Result, ensure};
use bytecell::{Cartridge, Input, Region};
use bytecell_emulators::{build, build_on, start};
use bytecell_pack::{Commodore, Medium, Release};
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
fn builds(machine: Commodore, percent: usize) -> Result<Vec<(PathBuf, Release)>> {
    let mut sources = BTreeSet::new();
    for trace in std::fs::read_dir(folder()?.join("games"))? {
        sources.insert(folder()?.join(field(&trace?.path(), "source")?));
    }
    let built = sources.iter().filter_map(|source| {
        let refuse = |error: &_| println!("{}: {error}", source.display());
        Some((
            source.clone(),
            build(machine, source, None).inspect_err(refuse).ok()?,
        ))
    });
    let built: Vec<_> = built.collect();
    let figure = format!("{} of {} games build", built.len(), sources.len());
    println!("{figure}");
    ensure!(100 * built.len() >= percent * sources.len(), figure);
    Ok(built)
}

/// The screen is the shot, on a game's first level and after some presses there. It says whether
/// that could be asked: what moves by itself or by chance has no one picture.
fn matches_its_shots(
    machine: Commodore,
    source: &Path,
    build: &Release,
    moves: &str,
) -> Result<bool> {
    let mut emulator = start(machine, build)?;
    emulator.reach_level()?;
    let game = bytecell_puzzlescript::read(&std::fs::read(source)?)
        .game
        .context("it has errors")?;
    let compiled = bytecell_compiler::compile(&game)?;
    let cartridge = compiled.cartridge();
    let layout = Cartridge::open(&cartridge)?.layout();
    let settled = |ticks: usize| build.shot(0, &vec![Input::Tick; ticks]);
    if layout.region_bytes(Region::Random) != 0
        || game.prelude.realtime_interval.is_some()
        || settled(1) != settled(2)
    {
        return Ok(false);
    }
    emulator.wait_for_shot(build, 0, "T")?;
    for (index, letter) in moves.char_indices() {
        emulator.tap(&letter.to_string())?;
        emulator.frames(50)?;
        // A message or a win leaves the level.
        if !emulator.screen()?.caption().starts_with("Level 1 ") {
            break;
        }
        emulator.wait_for_shot(build, 0, &format!("T{}", &moves[..=index]))?;
    }
    Ok(true)
}

fn match_their_shots(machine: Commodore, games: &[(PathBuf, Release)], moves: &str) -> Result<()> {
    let mut compared = 0;
    for (source, build) in games {
        let matches = matches_its_shots(machine, source, build, moves);
        let matches = matches.with_context(|| source.display().to_string())?;
        let is_banked = build.lines.iter().any(|(code, _)| code.start > 0xffff);
        println!(
            "{}: compared {matches}, rules in banks {is_banked}",
            source.display()
        );
        compared += usize::from(matches);
    }
    ensure!(
        3 * compared >= games.len(),
        "only {compared} games stand still"
    );
    Ok(())
}

pub fn reach_first_levels(machine: Commodore, percent: usize) -> Result<()> {
    match_their_shots(machine, &builds(machine, percent)?, "")
}

/// Plays one in `every` of the published games whose sources have at least so many rules.
pub fn play_published(
    machine: Commodore,
    medium: Medium,
    rules: usize,
    every: usize,
) -> Result<()> {
    let files = std::fs::read_dir(folder()?.join("../wild"))?.map(|entry| Ok(entry?.path()));
    let mut sources = files.collect::<Result<BTreeSet<_>>>()?;
    let arrows = |text: Vec<u8>| text.windows(2).filter(|it| it == b"->").count();
    sources.retain(|path| path.extension().is_some_and(|it| it == "txt"));
    sources.retain(|path| std::fs::read(path).map_or(0, arrows) >= rules);
    let built = |source: PathBuf| {
        Some((
            source.clone(),
            build_on(machine, medium, &source, None).ok()?,
        ))
    };
    let games: Vec<_> = sources
        .into_iter()
        .step_by(every)
        .filter_map(built)
        .collect();
    match_their_shots(machine, &games, "RDLU")
}

#[test]
#[ignore = "needs the corpus"]
fn published_games_look_as_their_shots_on_the_c64() -> Result<()> {
    play_published(Commodore::C64, Medium::Program, 0, 60)
}

#[test]
#[ignore = "needs the corpus"]
fn published_games_with_many_rules_do_from_an_easyflash() -> Result<()> {
    play_published(Commodore::C64, Medium::EasyFlash, 150, 8)
}

#[test]
#[ignore = "needs the corpus"]
fn most_demo_games_fit_each_machine() -> Result<()> {
    for (_, build) in builds(Commodore::C64, 85)? {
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
