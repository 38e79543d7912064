//! The worm on the host: its rules, its levels, its files and its terminal.

mod files;
mod levels;
mod rules;
mod small;
mod terminal;

use bytecell::{Events, Game, Input, Storage};
use worm::{Memory, Worm};
use worm_host::{Level, pack, text};

type WormGame = Game<Memory<8192>, Worm<'static>>;

fn level(text: &str) -> Level {
    text::read(text).unwrap().remove(0)
}

fn start(level: &Level) -> WormGame {
    let packed = pack(std::slice::from_ref(level)).leak();
    let mut game = Game::with_storage(Worm::new(packed), Memory::new());
    game.start(0, &[], &mut ()).unwrap();
    game
}

/// What came of each move.
fn play(game: &mut Game<impl Storage, impl bytecell::Rules>, moves: &str) -> Vec<Events> {
    let press = |letter| game.press(Input::from_letter(letter).unwrap(), &mut ());
    moves.bytes().map(press).collect()
}

fn shown(game: &WormGame) -> String {
    format!("{:#}", Level::of(game.board()))
}

fn winning_move(events: &[Events]) -> Option<usize> {
    let index = events.iter().position(|it| it.contains(Events::WON))?;
    Some(index + 1)
}
