//! Plays built games in the emulators. The tests in `xemu` need `XMEGA65`:
//!
//! `cargo test -p bytecell-emulators -- --ignored xemu`
#![cfg(unix)]

mod banks;
mod charsets;
mod corpus;
mod front;
mod joystick;
mod media;
mod mega65;
mod modes;
mod music;
#[path = "../../../fixtures/psid.rs"]
mod psid;
mod saves;
mod sound;
#[path = "../../../fixtures/sprawl.rs"]
mod sprawl;
mod vice;
mod xemu;

use anyhow::Result;
use bytecell_compiler::Tuning;
use bytecell_emulators::{Emulator, build, build_tuned};
use bytecell_pack::{Commodore, Medium, Release};
use std::path::{Path, PathBuf};

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn example(machine: Commodore) -> Result<Release> {
    let game = path("../../examples/harbour-hands/game.txt");
    build(machine, &game, Some(&game.with_extension("skin.toml")))
}

/// Builds a game and its skin from their texts.
fn build_text(machine: Commodore, game: &str, skin: &str) -> Result<Release> {
    build_with(machine, game, skin, &[])
}

/// The same, with files for the skin to name.
fn build_with(
    machine: Commodore,
    game: &str,
    skin: &str,
    files: &[(&str, &[u8])],
) -> Result<Release> {
    with_files(game, skin, files, |game, skin| {
        build(machine, game, Some(skin))
    })
}

/// Builds an EasyFlash whose rules and art are in its banks, however small they are.
fn build_in_banks(game: &str, skin: &str) -> Result<Release> {
    let tuning = Tuning {
        code_bytes: Some(0),
        ..Tuning::default()
    };
    let release = with_files(game, skin, &[], |game, skin| {
        build_tuned(Commodore::C64, Medium::EasyFlash, game, Some(skin), tuning)
    })?;
    assert!((release.parts.iter()).any(|it| it.0 == "art" && it.1.start > 0xffff));
    Ok(release)
}

fn with_files(
    game: &str,
    skin: &str,
    files: &[(&str, &[u8])],
    build: impl Fn(&Path, &Path) -> Result<Release>,
) -> Result<Release> {
    let folder = tempfile::tempdir()?;
    for (name, bytes) in files {
        std::fs::write(folder.path().join(name), bytes)?;
    }
    let [game_path, skin_path] = ["game.txt", "skin.toml"].map(|name| folder.path().join(name));
    std::fs::write(&game_path, game)?;
    std::fs::write(&skin_path, skin)?;
    build(&game_path, &skin_path)
}

/// A game of pushing crates, with more for its prelude and its rules.
fn pusher(prelude: &str, rules: &str, levels: &str) -> String {
    include_str!("../../../fixtures/pusher.txt")
        .replace("(prelude)", prelude)
        .replace("(rules)", rules)
        .replace("(levels)", levels)
}

/// From the example's title page: a move, its undo, a won level and a level code.
/// A cell is `size` pixels square.
fn play_the_example(emulator: &mut dyn Emulator, build: &Release, size: usize) -> Result<()> {
    let title = emulator.screen()?.text();
    assert!(title.contains("by The Bytecell project") && title.contains("- Clock in -"));
    emulator.tap("A")?;
    emulator.wait_for("The tide turns at dawn and the cargo\n\nis all over the quay.")?;
    assert_eq!(emulator.reach_level()?.caption(), "Level 1 GOAT");
    let start = emulator.wait_for_shot(build, 0, "")?;

    emulator.tap("D")?;
    let moved = emulator.wait_for_shot(build, 0, "D")?;
    // The goat's cell and the one below it, in a level of 8 by 5 in the middle of the screen.
    let [left, top, right, bottom] = moved.difference(&start).unwrap();
    assert!(160 - 2 * size <= left && right < 160 - size);
    assert!(top.abs_diff(96 - size / 2) <= 8 && bottom + 1 - top == 2 * size);
    emulator.chord("AL")?;
    assert_eq!(emulator.screen()?, start);

    emulator.tap("DRUULUR")?;
    emulator.wait_for("Level 2")?;
    emulator.wait_for_shot(build, 1, "")?;

    emulator.chord("AD")?;
    emulator.wait_for("- Back to work -")?;
    emulator.enter_code("CRAB")?;
    emulator.wait_for("The crab carries.")?;
    assert_eq!(emulator.reach_level()?.caption(), "Level 3 CRAB");
    emulator.wait_for_shot(build, 2, "").map(drop)
}
