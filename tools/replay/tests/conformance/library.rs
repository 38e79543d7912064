//! The library as a programmer uses it: cartridges, lent storage and undo.

use bytecell::{Cartridge, CartridgeError, Engine, Events, Game, Input, Lent, Options, Rules};

use crate::{EXAMPLE, inputs, read};

type LentGame<'a> = Game<Lent<'a>, Engine<'a>>;

fn compile(source: &str) -> Vec<u8> {
    bytecell_compiler::compile(&read(source))
        .unwrap()
        .cartridge()
}

fn memory(cartridge: &[u8], undo: usize) -> Vec<u8> {
    // Nothing may count on cleared memory.
    vec![0xA5; Cartridge::open(cartridge).unwrap().layout().bytes() as usize + undo]
}

fn first_level<'a>(cartridge: &'a [u8], memory: &'a mut [u8]) -> LentGame<'a> {
    let engine = Engine::new(Cartridge::open(cartridge).unwrap());
    let mut game = Game::new(engine, memory).unwrap();
    assert!((0..10).any(|entry| game.start(entry, b"1", &mut ()).is_ok()));
    game
}

/// Plays an input and its `again` turns, and gives the events of the last.
fn step(game: &mut LentGame<'_>, input: Input) -> Events {
    let mut events = game.press(input, &mut ());
    while events.contains(Events::AGAIN) {
        events = game.press(Input::Tick, &mut ());
    }
    events
}

fn cells(game: &LentGame<'_>) -> Vec<u8> {
    let board = game.board();
    let planes = |cell| (0..board.planes()).map(move |plane| board.get(cell, plane));
    board.cells().flat_map(planes).collect()
}

#[test]
fn two_games_play_at_once_as_each_does_alone() {
    let other = include_str!("../../../../tests/cases/random-objects.txt");
    let cartridges = [compile(EXAMPLE), compile(other)];
    let moves = inputs("DRUAZRLDXRRUZZDL");
    let mut memories = cartridges.each_ref().map(|bytes| memory(bytes, 256));
    let press = |game: &mut LentGame<'_>, input| (game.press(input, &mut ()), cells(game));
    let alone = [0, 1].map(|number| -> Vec<_> {
        let mut game = first_level(&cartridges[number], &mut memories[number]);
        moves.iter().map(|&input| press(&mut game, input)).collect()
    });
    assert_ne!(alone[0], alone[1]);

    let [first, second] = &mut memories;
    let mut games = [
        first_level(&cartridges[0], first),
        first_level(&cartridges[1], second),
    ];
    for (step, &input) in moves.iter().enumerate() {
        for (game, alone) in games.iter_mut().zip(&alone) {
            assert_eq!(press(game, input), alone[step]);
        }
    }
}

#[test]
fn too_little_memory_is_refused_with_the_need() {
    let cartridge = compile(EXAMPLE);
    let mut memory = memory(&cartridge, 0);
    let engine = Engine::new(Cartridge::open(&cartridge).unwrap());
    let needed = Game::new(engine, &mut memory[1..]).unwrap_err().needed;
    assert_eq!(needed as usize, memory.len());
}

/// Made by `bytecell build examples/harbour-hands/game.txt --target cartridge`, and never again.
const FORMAT_1: &[u8] = include_bytes!("../../../../tests/fixtures/cartridge-1.bcel");

#[test]
fn a_cartridge_of_format_1_opens_and_plays() {
    assert_eq!(Cartridge::open(FORMAT_1).unwrap().text(0), b"Harbour Hands");
    let mut memory = memory(FORMAT_1, 256);
    let mut game = first_level(FORMAT_1, &mut memory);
    let mut has_won = Vec::new();
    for input in inputs("DRUULUR") {
        has_won.push(step(&mut game, input).contains(Events::WON));
    }
    assert_eq!(has_won, [false, false, false, false, false, false, true]);
}

#[test]
fn a_truncated_cartridge_is_refused() {
    for length in 0..FORMAT_1.len() {
        let error = Cartridge::open(&FORMAT_1[..length]).unwrap_err();
        assert_eq!(error, CartridgeError::Truncated, "{length} bytes");
    }
}

#[test]
fn an_altered_cartridge_is_refused() {
    let mut bytes = FORMAT_1.to_vec();
    for at in (0..64).chain((64..bytes.len()).step_by(7)) {
        bytes[at] ^= 1 << (at % 8);
        assert!(Cartridge::open(&bytes).is_err(), "byte {at}");
        bytes[at] = FORMAT_1[at];
    }
}

#[test]
fn a_newer_cartridge_is_refused_with_its_version() {
    let mut bytes = FORMAT_1.to_vec();
    bytes[4..6].copy_from_slice(&300u16.to_le_bytes());
    assert_eq!(
        Cartridge::open(&bytes).unwrap_err(),
        CartridgeError::Newer(300)
    );
}

/// A ring that overflows must give a tail of the history that a large one gives.
#[test]
fn a_small_undo_ring_forgets_only_the_oldest_turns() {
    let mut overflowed = 0;
    for seed in 5_000_000..5_000_150 {
        let case = bytecell_reference::generate(seed);
        let cartridge = compile(&case.source);
        let history = |undo| {
            let mut memory = memory(&cartridge, undo);
            let engine = Engine::new(Cartridge::open(&cartridge).unwrap());
            let mut game = Game::new(engine, &mut memory).unwrap();
            game.start(case.entry as u16, case.seed.as_bytes(), &mut ())
                .unwrap();
            let mut seen = vec![cells(&game)];
            for input in inputs(&case.inputs.replace('Z', "").repeat(3)) {
                game.press(input, &mut ());
                seen.push(cells(&game));
            }
            let can_undo = !game.rules().options().contains(Options::NO_UNDO);
            let mut restored = Vec::new();
            while game.press(Input::Undo, &mut ()).contains(Events::CHANGED) {
                assert!(can_undo, "game {seed}");
                restored.push(cells(&game));
            }
            // Running out leaves the board as the last undo made it.
            assert_eq!(
                Some(&cells(&game)),
                restored.last().or(seen.last()),
                "game {seed}"
            );
            restored
        };
        let (whole, tail) = (history(1 << 16), history(seed as usize % 8 * 40));
        assert!(whole.starts_with(&tail), "game {seed}");
        overflowed += usize::from(!tail.is_empty() && tail.len() < whole.len());
    }
    assert!(overflowed >= 20, "{overflowed}");
}

#[test]
fn undo_restores_each_board_of_a_long_walk() {
    let cartridge = compile(EXAMPLE);
    let mut memory = memory(&cartridge, 8192);
    let mut game = first_level(&cartridge, &mut memory);
    let mut boards = vec![cells(&game)];
    for input in inputs(&"DURL".repeat(200)) {
        step(&mut game, input);
        boards.push(cells(&game));
    }
    boards.dedup();
    assert!(boards.len() > 300);
    for board in boards.iter().rev() {
        assert_eq!(&cells(&game), board);
        game.press(Input::Undo, &mut ());
    }
}

/// How many steps of three figures in circles 8 KB of undo holds.
fn steps_held(rules: &str) -> usize {
    let cartridge = compile(&format!(
        "OBJECTS\nBackground .\nblack\nPlayer P\nblue\nLeader L\nred\nScout\nred\n\
         LEGEND\nSOUNDS\nCOLLISIONLAYERS\nBackground\nPlayer, Leader\nScout\n\
         RULES\n{rules}\nWINCONDITIONS\nLEVELS\nP...\n....\nP...\n....\nL...\n....",
    ));
    let mut memory = memory(&cartridge, 8192);
    let mut game = first_level(&cartridge, &mut memory);
    let mut boards = Vec::new();
    for input in inputs(&"RDLU".repeat(500)) {
        boards.push(cells(&game));
        game.press(input, &mut ());
    }
    let mut undone = 0;
    while game.press(Input::Undo, &mut ()).contains(Events::CHANGED) {
        assert_eq!(boards.pop(), Some(cells(&game)));
        undone += 1;
    }
    undone
}

#[test]
fn a_step_over_plain_ground_takes_two_bytes_of_undo() {
    let follows = "[ > Player ] [ stationary Leader ] -> [ > Player ] [ > Leader ]";
    let sends_a_scout = format!(
        "{follows}\n[ > Leader ] -> [ > Leader > Scout ]\n\
         [ > Scout | ] -> [ | > Scout ]\nlate [ Scout ] -> [ ]"
    );
    for rules in [follows, &sends_a_scout] {
        // At most a few bytes of the ring are lost to overwriting.
        let held = steps_held(rules);
        assert!((8160 / 6..=8192 / 6).contains(&held), "{held}: {rules}");
    }
}
