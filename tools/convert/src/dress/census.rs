//! Counts the stacks of objects that a game really shows, by playing it.
//!
//! Many games dress their levels with rules, so the levels as written are not
//! enough, and reasoning about the rules finds far more stacks than occur.

use crate::cast::Stack;
use bytecell::{
    Board, Cartridge, Cell, Engine, Events, Game, Input, Listener, Object, Rules, Storage,
};
use std::collections::{BTreeMap, HashMap};

/// The turns that are shared among a game's levels, and the most for one.
const TURNS: usize = 3000;
const TURNS_A_LEVEL: usize = 200;
/// How long a level may dress itself with `again`.
const MOST_AGAIN: usize = 20;
/// A turn that takes more steps than this ends its level's walk.
const STEP_LIMIT: u32 = 1 << 19;
const MATCH_KILOBYTES: u16 = 32;

/// How often each content of a cell was seen.
#[derive(Default)]
struct Tally(HashMap<Vec<u8>, usize>);

fn planes<S: Storage>(board: &Board<S>, cell: Cell) -> Vec<u8> {
    (0..board.planes())
        .map(|plane| board.get(cell, plane))
        .collect()
}

impl Listener for Tally {
    fn changed<S: Storage>(&mut self, board: &Board<S>, cell: Cell) {
        self.0.entry(planes(board, cell)).or_insert(1);
    }
}

/// The stacks met on a fixed random walk of each level, each with one more than
/// the cells that hold it when levels begin.
pub fn take(
    cartridge: Cartridge<'_>,
    objects: &[Object],
    levels: &[u16],
) -> BTreeMap<Stack, usize> {
    use Input::{Action, Down, Left, Right, Tick, Up};
    let mut tally = Tally::default();
    let engine = Engine::new(cartridge)
        .with_step_limit(STEP_LIMIT)
        .with_extra_matches(MATCH_KILOBYTES);
    let mut memory = vec![0; engine.layout().bytes() as usize];
    let mut game = Game::new(engine, &mut memory).expect("the memory is what the layout asks for");
    let mut chance = fastrand::Rng::with_seed(1);
    for &entry in levels {
        let Ok(mut events) = game.start(entry, b"census", &mut ()) else {
            continue;
        };
        for _ in 0..MOST_AGAIN {
            if events.contains(Events::AGAIN) {
                events = game.press(Tick, &mut tally);
            }
        }
        for cell in game.board().cells() {
            *tally.0.entry(planes(game.board(), cell)).or_insert(1) += 1;
        }
        for _ in 0..TURNS_A_LEVEL.min(TURNS / levels.len()) {
            let input = [Up, Down, Left, Right, Action, Tick][usize::from(chance.u8(..6))];
            events = game.press(
                if events.contains(Events::AGAIN) {
                    Tick
                } else {
                    input
                },
                &mut tally,
            );
            if events.contains(Events::FAULT) {
                break;
            }
        }
    }
    let stack = |planes: &[u8]| {
        let is_there = |object: &Object| {
            planes[usize::from(object.field.plane)] & object.field.mask == object.value
        };
        (0..objects.len())
            .filter(|&id| is_there(&objects[id]))
            .collect()
    };
    tally
        .0
        .iter()
        .map(|(planes, &count)| (stack(planes), count))
        .collect()
}
