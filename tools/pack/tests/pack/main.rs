//! The shell, skins, level codes, art and sound, on the host.

mod additions;
mod art;
mod codes;
mod joysticks;
mod music;
#[path = "../../../../tests/fixtures/psid.rs"]
mod psid;
mod shell;
mod skin;

use bytecell_convert::{Skin, SkinError};
use bytecell_pack::{Commodore, Release};
use bytecell_puzzlescript::model::Game;
use std::path::Path;

/// A game of pushing crates, with more for its prelude and its rules.
fn pusher(prelude: &str, rules: &str, levels: &str) -> String {
    include_str!("../../../../tests/fixtures/pusher.txt")
        .replace("(prelude)", prelude)
        .replace("(rules)", rules)
        .replace("(levels)", levels)
}

fn read(source: &str) -> Game {
    bytecell_puzzlescript::read(source.as_bytes())
        .game
        .expect("the game is valid")
}

fn read_skin(game: &Game, skin: &str) -> Result<Skin, SkinError> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
    let fetch = |name: &str| std::fs::read(folder.join(name)).map_err(|error| error.to_string());
    Skin::read(skin.as_bytes(), &fetch, game)
}

fn try_build(
    machine: Commodore,
    source: &str,
    skin: &str,
) -> Result<Release, bytecell_pack::Error> {
    let game = read(source);
    let compiled = bytecell_compiler::compile(&game).unwrap();
    bytecell_pack::build(
        machine,
        &game,
        &compiled,
        &read_skin(&game, skin).unwrap(),
        "",
    )
}

fn build(machine: Commodore, source: &str, skin: &str) -> Release {
    try_build(machine, source, skin).unwrap()
}

/// The skin may name `files`. An error in the skin begins with its line.
fn try_build_with(
    machine: Commodore,
    source: &str,
    skin: &str,
    files: &[(&str, &[u8])],
) -> Result<Release, String> {
    let game = read(source);
    let fetch = |name: &str| {
        let file = files.iter().find(|it| it.0 == name);
        Ok(file.ok_or("there is no such file")?.1.to_vec())
    };
    let skin = Skin::read(skin.as_bytes(), &fetch, &game);
    let skin = skin.map_err(|error| format!("{}: {error}", error.line))?;
    let compiled = bytecell_compiler::compile(&game).unwrap();
    bytecell_pack::build(machine, &game, &compiled, &skin, "").map_err(|error| error.to_string())
}
