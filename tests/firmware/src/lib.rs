//! Rigs for testing and measuring Bytecell in firmware.

pub mod footprint;
pub mod pico;
mod picture;
mod program;

pub use picture::Picture;
pub use program::Program;

use bytecell::{Events, Input, Rules, Storage};
use bytecell_compiler::Compiled;
use bytecell_puzzlescript::model::Game;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A path in the checkout.
pub fn checkout(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("this crate lies in tests/").join(path)
}

/// Where the tests build for other processors.
pub fn target_folder() -> PathBuf {
    checkout("targets/target")
}

/// `target/screens/NAME.png`, where tests leave pictures for people to look at.
pub fn screen_file(name: &str) -> PathBuf {
    let folder = checkout("target/screens");
    std::fs::create_dir_all(&folder).expect("target is writable");
    folder.join(format!("{name}.png"))
}

/// A game that has no errors.
pub fn compile(source: &[u8]) -> (Game, Compiled) {
    let reading = bytecell_puzzlescript::read(source);
    let game = reading
        .game
        .clone()
        .unwrap_or_else(|| panic!("{}", reading.render("game", false)));
    let compiled = bytecell_compiler::compile(&game).expect("the game is within the limits");
    (game, compiled)
}

/// The entries that are levels.
pub fn levels(game: &Game) -> Vec<u16> {
    game.maps().map(|(entry, _)| entry).collect()
}

/// Plays moves, given as letters, each with the `again` turns that follow it.
pub fn play(game: &mut bytecell::Game<impl Storage, impl Rules>, moves: &str) {
    for letter in moves.bytes() {
        let mut input = Input::from_letter(letter).expect("a move");
        while game.press(input, &mut ()).contains(Events::AGAIN) {
            input = Input::Tick;
        }
    }
}

fn read(path: &str) -> String {
    std::fs::read_to_string(checkout(path)).expect(path)
}

/// The example game's text.
pub fn example_source() -> String {
    read("examples/harbour-hands/game.txt")
}

/// The example game.
pub fn example() -> (Game, Compiled) {
    compile(example_source().as_bytes())
}

/// The moves that win each of its levels.
pub fn solutions() -> Vec<&'static str> {
    let lines = read("examples/harbour-hands/game.solutions").leak().lines();
    lines
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split(' ').nth(1))
        .collect()
}

/// Runs a command that must succeed, and gives its output.
pub fn run(command: &mut Command) -> Vec<u8> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/setup"));
    assert!(
        output.status.success(),
        "{command:?}: {}\n{}",
        output.status,
        String::from_utf8_lossy(&output.stderr)
    );
    output.stdout
}

/// QEMU, about to run an ELF file that may use semihosting.
pub fn qemu(machine: &str, elf: &Path) -> Command {
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args([
        "-machine", machine, "-display", "none", "-monitor", "none", "-serial", "none", "-nic",
        "none",
    ]);
    qemu.args(["-semihosting-config", "enable=on,target=native", "-kernel"])
        .arg(elf);
    qemu
}
