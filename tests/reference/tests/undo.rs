//! Undo on seeded random games, also with a ring that overflows.

use bytecell::{Cartridge, Engine, Events, Game, Input, Lent, Rules};
use bytecell_puzzlescript::model;
use bytecell_reference::Case;

const GAMES: u64 = 300;

struct Sitting<'a> {
    game: Game<Lent<'a>, Engine<'a>>,
    /// The events of every turn of the last input.
    events: Events,
}

impl Sitting<'_> {
    fn settle(&mut self, mut events: Events) {
        self.events = events;
        while events.contains(Events::AGAIN) {
            events = self.game.press(Input::Tick, &mut ());
            self.events |= events;
        }
    }

    /// Plays a letter, and gives the board.
    fn press(&mut self, letter: u8) -> String {
        let events = self
            .game
            .press(Input::from_letter(letter).unwrap(), &mut ());
        self.settle(events);
        self.board()
    }

    /// As the reference engine writes it.
    fn board(&self) -> String {
        let (board, cartridge) = (self.game.board(), self.game.rules().cartridge());
        let cell = |x, y| {
            let objects = (0..).zip(cartridge.objects());
            let there = objects.filter(|(_, it)| it.is_in(board, board.cell(x, y).unwrap()));
            let mut names: Vec<_> = there
                .map(|(id, _)| String::from_utf8_lossy(cartridge.name(id)))
                .collect();
            names.sort();
            names.join(" ")
        };
        let row = |y| {
            (0..board.width())
                .map(|x| cell(x, y))
                .collect::<Vec<_>>()
                .join("\t")
                + "\n"
        };
        format!("{} {}\n", board.width(), board.height())
            + &(0..board.height()).map(row).collect::<String>()
    }
}

/// Starts each game with the bytes of undo that `ring` gives for its seed.
fn each_game(ring: fn(u64) -> usize, mut test: impl FnMut(&Case, &model::Game, &mut Sitting)) {
    for seed in 5_000_000..5_000_000 + GAMES {
        let case = bytecell_reference::generate(seed);
        let source = bytecell_puzzlescript::read(case.source.as_bytes())
            .game
            .unwrap();
        let cartridge = bytecell_compiler::compile(&source).unwrap().cartridge();
        let engine = Engine::new(Cartridge::open(&cartridge).unwrap()).with_extra_matches(64);
        let mut memory = vec![0; engine.layout().bytes() as usize + ring(seed)];
        let mut game = Game::new(engine, &mut memory).unwrap();
        let events = game
            .start(case.entry as u16, case.seed.as_bytes(), &mut ())
            .unwrap();
        let mut player = Sitting { game, events };
        player.settle(events);
        if !player.events.contains(Events::WON) {
            test(&case, &source, &mut player);
        }
    }
}

#[test]
fn undo_restores_the_board_before_each_move() {
    let mut undone = 0;
    each_game(
        |_| 1 << 20,
        |case, source, player| {
            let mut boards = vec![player.board()];
            for letter in case.inputs.bytes().filter(|it| b"UDLRA".contains(it)) {
                let board = player.press(letter);
                // A restart by rule adds steps of its own to the history.
                if source.prelude.no_undo
                    || player.events.intersects(Events::WON | Events::RESTARTED)
                {
                    return;
                }
                boards.push(board);
            }
            boards.dedup();
            for expected in boards.iter().rev().skip(1) {
                assert_eq!(&player.press(b'Z'), expected, "{case:?}");
                undone += 1;
            }
        },
    );
    assert!(undone > 1000, "{undone}");
}

#[test]
fn a_full_ring_forgets_old_turns_and_never_gives_a_wrong_board() {
    let (mut undone, mut forgotten) = (0, 0);
    each_game(
        |seed| (seed % 150) as usize,
        |case, source, player| {
            let letters = case.inputs.clone() + &"Z".repeat(case.inputs.len());
            let reference =
                bytecell_reference::play(source, case.entry, &case.seed, &letters, usize::MAX);
            let mut before = player.board();
            for (letter, expected) in letters.bytes().zip(&reference.unwrap().boards[1..]) {
                let board = player.press(letter);
                if player.events.contains(Events::WON) {
                    return;
                }
                if letter == b'Z' && board == before && board != *expected {
                    forgotten += 1;
                    return assert_eq!(player.press(b'Z'), before, "{case:?}");
                }
                assert_eq!(&board, expected, "{case:?}");
                undone += usize::from(letter == b'Z' && board != before);
                before = board;
            }
        },
    );
    assert!(undone > 300 && forgotten > 100, "{undone}, {forgotten}");
}
