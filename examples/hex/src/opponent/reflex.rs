//! What easy and normal play without thinking.

use super::Random;
use crate::distance::Chain;
use crate::grid::Content;
use crate::{Colour, Place, Position, SIDE};

/// Guards the far edge, cuts White, or joins Black, in that order.
#[inline(never)]
pub fn reflex(position: &Position, chain: &mut Chain<SIDE>) -> Option<Place> {
    guard(position)
        .or_else(|| link(position, Colour::White, chain))
        .or_else(|| link(position, Colour::Black, chain))
}

/// Blocks a white run that nears the last column. Two of the cells are no true neighbours.
fn guard(position: &Position) -> Option<Place> {
    let last = position.last(Colour::White);
    let find = |x, content| {
        let mut places = [0, -1, 1].into_iter().map(|y| last.offset(x, y));
        places.find(|&place| position.cells[place] == content)
    };
    find(-1, Content::White).filter(|_| (5..=7).contains(&last.position().0))?;
    find(1, Content::Empty)
}

/// The first cell that would join a player's last stone to another of their groups.
#[inline(never)]
fn link(position: &Position, colour: Colour, chain: &mut Chain<SIDE>) -> Option<Place> {
    let (cells, last) = (&position.cells, position.last(colour));
    if last == Place::NOWHERE {
        return None;
    }
    chain.group(cells, last);
    let is_apart = |place: Place| cells[place] == colour.stone() && !chain.holds(place);
    last.neighbours()
        .find(|&place| cells[place] == Content::Empty && place.neighbours().any(is_apart))
}

/// More often than not, normal tries to play beside its last stone.
#[inline(never)]
pub fn extend(position: &Position, random: &mut Random) -> Option<Place> {
    const OF_256: u8 = 150;
    if random.byte() >= OF_256 {
        return None;
    }
    let last = position.last(Colour::Black);
    (0..6u8)
        .map(|_| last.neighbour(random.below(6)))
        .find(|&place| position.cells[place] == Content::Empty)
}
