//! Breadth-first search, played by the rules themselves.

use crate::{LargeWorm, Level, memory, pack};
use bytecell::{Events, Game, Input};
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

/// The most positions that a search keeps.
const MAX_POSITIONS: usize = 1_000_000;

/// Why a search gave no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsolved {
    /// Every position that can be reached was tried.
    Impossible,
    /// There were too many.
    TooLarge,
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Impossible => f.write_str("it cannot be solved"),
            Self::TooLarge => write!(
                f,
                "no solution within the limit of {MAX_POSITIONS} positions"
            ),
        }
    }
}

impl std::error::Error for Unsolved {}

struct Position {
    cells: Rc<[u8]>,
    /// The position before, and the move from there.
    from: Option<(usize, Input)>,
}

/// A shortest solution, in the letters `UDLR`.
pub fn solve(level: &Level) -> Result<String, Unsolved> {
    let (packed, mut memory) = (pack(std::slice::from_ref(level)), memory());
    let mut game =
        Game::new(LargeWorm::new(&packed), &mut memory).expect("the memory is for these rules");
    game.start(0, &[], &mut ())
        .expect("a level is within the limits");
    let places: Vec<_> = game.board().cells().collect();
    let cells: Rc<[u8]> = level.cells[..].into();
    let mut seen = HashSet::from([cells.clone()]);
    let mut positions = vec![Position { cells, from: None }];
    for next in 0..MAX_POSITIONS {
        let start = positions
            .get(next)
            .ok_or(Unsolved::Impossible)?
            .cells
            .clone();
        let mut is_at_start = false;
        for input in [Input::Right, Input::Down, Input::Left, Input::Up] {
            if !is_at_start {
                game.edit(|board| {
                    for (&cell, &value) in places.iter().zip(&*start) {
                        board.set(cell, 0, value);
                    }
                });
            }
            let (events, from) = (game.press(input, &mut ()), Some((next, input)));
            if events.contains(Events::WON) {
                let moves = std::iter::successors(from, |&(before, _)| positions[before].from);
                let letters: Vec<_> = moves.map(|(_, input)| char::from(input.letter())).collect();
                return Ok(letters.iter().rev().collect());
            }
            is_at_start = !events.contains(Events::CHANGED);
            if !is_at_start {
                let cells: Rc<[u8]> = places
                    .iter()
                    .map(|&cell| game.board().get(cell, 0))
                    .collect();
                if seen.insert(cells.clone()) {
                    positions.push(Position { cells, from });
                }
            }
        }
        if positions.len() > MAX_POSITIONS {
            break;
        }
    }
    Err(Unsolved::TooLarge)
}
