//! Where Bytecell departs from the official engine on purpose, as
//! docs/compatibility.md lists it. Both of our engines must agree on these.

use bytecell::Input;
use bytecell_replay::{Cpu, Script};

const CAST: &str = "
OBJECTS
Background .\nblack\nShadow\ngrey\nPlayer\nblue\nCrate C\nbrown\nRock\nwhite
LEGEND
P = Player and Shadow
Lump = Crate or Rock";

/// The first row of the last board, without the background.
fn last_row(sounds: &str, rules: &str, map: &str, letters: &str) -> Vec<String> {
    let layers = "Background\nShadow\nPlayer, Crate, Rock";
    let source = format!(
        "{CAST}\nSOUNDS\n{sounds}\nCOLLISIONLAYERS\n{layers}\nRULES\n{rules}\nWINCONDITIONS\nLEVELS\n{map}"
    );
    let game = bytecell_puzzlescript::read(source.as_bytes()).game.unwrap();
    let inputs: Vec<_> = letters.bytes().filter_map(Input::from_letter).collect();
    let script = Script {
        entry: 0,
        seed: "1",
        inputs: &inputs,
    };
    let compiled = bytecell_compiler::compile(&game).unwrap();
    let board = bytecell_replay::replay(&compiled, Cpu::Host, &script)
        .unwrap()
        .board;
    let reference = bytecell_reference::play(&game, 0, "1", letters, usize::MAX).unwrap();
    assert_eq!(reference.boards.last(), Some(&board));
    let cells = board.lines().nth(1).unwrap().split('\t');
    cells
        .map(|cell| cell.replace("background", "").trim().to_owned())
        .collect()
}

#[test]
fn sounds_never_change_how_a_stack_moves() {
    let sounds = "Player move left 1\nPlayer move right 2\nPlayer action 3";
    let rules = "rigid [ > Player Shadow ] -> [ > Player > Shadow ]";
    assert_eq!(last_row(sounds, rules, "P.", "R"), ["", "player shadow"]);
}

#[test]
fn a_random_object_replaces_another_on_its_layer() {
    let row = last_row("", "[ action Player ] -> [ Player random Lump ]", "P", "A");
    assert!(row == ["crate shadow"] || row == ["rock shadow"], "{row:?}");
}

#[test]
fn input_replaces_a_late_random_direction() {
    let rules = "late [ Player ] -> [ randomdir Player ]";
    assert_eq!(
        last_row("", rules, "P...", "RRR"),
        ["shadow", "", "", "player"]
    );
}

#[test]
fn two_ellipses_in_a_row_act_as_one() {
    let rules = "[ action Player | ... | ... | Crate ] -> [ Player | ... | ... | Rock ]";
    assert_eq!(
        last_row("", rules, "P.C", "A"),
        ["player shadow", "", "rock"]
    );
}
