//! The host's games beside the library's interpreter. `bytecell-replay` compares
//! them with the reference engine and the official one.

use bytecell::{Engine, Events, Game, Input, Rules, Storage};
use bytecell_compiler::Compiled;
use bytecell_host::Host;

const UNDO_BYTES: usize = 4096;

fn compile(source: &str) -> Compiled {
    let game = bytecell_puzzlescript::read(source.as_bytes()).game.unwrap();
    bytecell_compiler::compile(&game).unwrap()
}

/// The events and the board after the start and after each letter.
fn history(
    mut game: Game<impl Storage, Engine<'_>>,
    entry: u16,
    letters: &str,
) -> Vec<(Events, Vec<u8>)> {
    let mut events = game.start(entry, b"1", &mut ()).unwrap();
    let mut inputs = letters.bytes().filter_map(Input::from_letter);
    let mut history = Vec::new();
    loop {
        let board = game.board();
        let planes = |cell| (0..board.planes()).map(move |plane| board.get(cell, plane));
        history.push((events, board.cells().flat_map(planes).collect()));
        let Some(input) = inputs.next() else {
            return history;
        };
        events = game.press(input, &mut ());
    }
}

fn assert_agrees(source: &str, entry: u16, letters: &str) {
    let host = Host::for_level(&compile(source), entry);
    let mut memory = vec![0; host.engine().layout().bytes() as usize + UNDO_BYTES];
    let interpreted = Game::new(host.engine(), &mut memory).unwrap();
    let expected = history(interpreted, entry, letters);
    assert!(
        history(host.game(UNDO_BYTES), entry, letters) == expected,
        "{source}"
    );
}

fn game(rules: &str, levels: &str) -> String {
    format!(
        "OBJECTS\nBackground .\nblack\nPlayer P\nblue\nCrate C\nbrown\nGem G\nred\nIce I\nwhite\n\
         LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nIce\nPlayer, Crate, Gem\n\
         RULES\n{rules}\nWINCONDITIONS\nLEVELS\n{levels}"
    )
}

#[test]
fn generated_games_agree() {
    for case in (0..150).map(bytecell_reference::generate) {
        assert_agrees(&case.source, case.entry as u16, &case.inputs);
    }
}

#[test]
fn each_level_keeps_the_rules_that_it_can_use() {
    let rules =
        "[ > Player | Crate ] -> [ > Player | > Crate ]\n[ > Player | Gem ] -> [ | Player ]";
    for entry in 0..3 {
        assert_agrees(&game(rules, "PC..\n\nPG..\n\nPGC."), entry, "RRRZZL");
    }
}

/// Its cells are too many to number by their bytes, and its lists span every tier.
#[test]
fn the_largest_level_agrees() {
    let rules = "[ > Player | ... | Gem ] -> [ > Player | ... | > Gem ]\n\
                 [ action Player ] [ Crate | no Ice no Crate ] -> [ Player ] [ Crate | Ice ]\n\
                 late [ Gem Ice ] -> [ Crate ]";
    let cell = |x: usize, y: usize| match (x * 7 + y * 13) % 97 {
        _ if (x, y) == (120, 130) => 'P',
        0 => 'C',
        1 | 50 => 'G',
        _ => '.',
    };
    let row = |y| (0..253).map(move |x| cell(x, y)).chain(['\n']);
    let level: String = (0..254).flat_map(row).collect();
    assert_agrees(&game(rules, &level), 0, "RADLZUXZ");
}

#[test]
fn a_turn_that_does_not_end_is_taken_back() {
    let rule = "random [ > Player ] [ Crate ] [ Crate ] [ Crate ] [ Crate ] [ Crate ] -> \
                [ Player ] [ Gem ] [ Crate ] [ Crate ] [ Crate ] [ Crate ]";
    let host = Host::new(&compile(&game(rule, &format!("P.{}", "C".repeat(100)))));
    let [(_, before), (events, after)] = &history(host.game(0), 0, "R")[..] else {
        panic!("one input gives two boards");
    };
    assert_eq!((*events, after), (Events::FAULT, before));
}
