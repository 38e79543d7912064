//! The library's `SmallGame`, against `Game`.

use crate::level;
use bytecell::{
    Board, Commands, Effects, Entry, Events, Game, Input, Layout, Rewrite, Rules, SmallGame,
    Storage,
};
use worm::cell::{FILLED, GROUND};
use worm::{Memory, Worm};
use worm_host::{LEVELS, Level, pack, text};

/// The worm, but a move that fills a hole ends with these commands.
#[derive(Clone)]
struct OnFilling(Commands, Worm<'static>);

impl Rules for OnFilling {
    fn layout(&self) -> Layout {
        self.1.layout()
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        self.1.entry(index)
    }

    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>) {
        self.1.lay_out(entry, board);
    }

    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        let commands = self.1.play(input, board, effects);
        let is_filled =
            |cell| board.get(cell, 0) == FILLED && board.previous(cell, 0) & GROUND != FILLED;
        if board.written().any(is_filled) {
            commands | self.0
        } else {
            commands
        }
    }

    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.1.is_won(board, effects)
    }

    fn rewritten<S: Storage>(&mut self, why: Rewrite, board: &mut Board<S>, effects: &mut Effects) {
        self.1.rewritten(why, board, effects);
    }
}

#[test]
fn a_small_game_plays_as_a_game_does() {
    let levels = pack(&text::read(LEVELS).unwrap()).leak();
    let (mut random, mut wins) = (fastrand::Rng::with_seed(7), 0);
    for commands in [Commands::empty(), Commands::CANCEL, Commands::RESTART] {
        for entry in 0..12 {
            let rules = OnFilling(commands, Worm::new(levels));
            let mut game = Game::with_storage(rules.clone(), Memory::<8192>::new());
            let mut small = SmallGame::with_storage(rules, Memory::<512>::new());
            assert_eq!(small.press(Input::Up), Events::empty());
            game.start(entry, &[], &mut ()).unwrap();
            small.start(entry).unwrap();
            let mut moves = String::new();
            for _ in 0..400 {
                let letter = b"UUUUUDDDDDDDLLLLLRRRRRRRRRAZZZZX"[usize::from(random.u8(..32))];
                let input = Input::from_letter(letter).unwrap();
                moves.push(letter.into());
                let is_won = game.press(input, &mut ()).contains(Events::WON);
                assert_eq!(small.press(input).contains(Events::WON), is_won);
                assert_eq!(
                    Level::of(small.board()),
                    Level::of(game.board()),
                    "{commands:?} in entry {entry}: {moves}"
                );
                wins += usize::from(is_won);
            }
            assert!(small.start(12).is_err());
        }
    }
    assert!(wins > 0);
}

#[test]
fn a_full_history_stops_undo_until_a_restart() {
    let levels = pack(&[level("0.......")]);
    let mut game = SmallGame::with_storage(<Worm>::new(&levels), Memory::<4>::new());
    game.start(0).unwrap();
    for (moves, shown) in [
        ("RRRRZ", "...0...."),
        ("RRZ", ".....0.."),
        ("XRRZ", ".0......"),
        ("ZZ", "0......."),
    ] {
        for input in moves.bytes().filter_map(Input::from_letter) {
            game.press(input);
        }
        assert_eq!(Level::of(game.board()).to_string(), shown);
    }
}
