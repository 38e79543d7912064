//! The last resort for tight rooms: a slot for each character by itself.
//!
//! That is graph colouring. Characters take the lowest free slot in turn, and
//! those that find none go to the front for the next round.

use crate::Planner;
use crate::group::{Group, Placed, Rooms, Shape};
use crate::slots::Slots;
use std::cmp::Reverse;

const MAX_ROUNDS: usize = 2000;
/// What one room of one character costs to fit, in the planner's units of work.
const FIT_WORK: usize = 8;

/// The atoms cut into pieces, with a segment for each; or else rooms in conflict.
pub fn split<const W: usize>(
    atoms: &[Group<W>],
    planner: &Planner,
) -> Result<(Vec<Group<W>>, Vec<Placed>), Vec<usize>> {
    let all = atoms
        .iter()
        .fold(Rooms::NONE, |all, atom| all.or(atom.rooms));
    let round: usize = atoms
        .iter()
        .map(|it| it.len() * (4 + 2 * W + it.rooms.count()))
        .sum();
    let rounds = (planner.work / 2 / (FIT_WORK * round)).clamp(1, MAX_ROUNDS);
    let Some(slots) = colour(atoms, all, planner.slots, rounds) else {
        return Err(conflict(atoms, all, planner.slots, rounds));
    };
    let (mut pieces, mut segments) = (Vec::new(), Vec::new());
    for (atom, mut slots) in atoms.iter().zip(slots) {
        slots.sort_unstable();
        let mut characters = atom.characters.iter().copied();
        for run in slots.chunk_by(|a, b| a + 1 == *b) {
            segments.push(Placed {
                at: run[0],
                atoms: vec![pieces.len()],
            });
            pieces.push(Group {
                rooms: atom.rooms,
                characters: characters.by_ref().take(run.len()).collect(),
            });
        }
    }
    Ok((pieces, segments))
}

/// The slots of each atom's characters, heeding only some rooms.
fn colour<const W: usize>(
    atoms: &[Group<W>],
    heeded: Rooms<W>,
    limit: usize,
    rounds: usize,
) -> Option<Vec<Vec<usize>>> {
    let characters = |(index, atom): (usize, &Group<W>)| std::iter::repeat_n(index, atom.len());
    let mut order: Vec<usize> = atoms.iter().enumerate().flat_map(characters).collect();
    order.sort_by_cached_key(|&atom| Reverse(atoms[atom].rooms.and(heeded).count()));
    for _ in 0..rounds {
        let (mut slots, mut found) = (Slots::new(64 * W, limit), vec![Vec::new(); atoms.len()]);
        let (stuck, placed): (Vec<usize>, Vec<usize>) = order.iter().partition(|&&atom| {
            let rooms = atoms[atom].rooms.and(heeded);
            let slot = slots.first_fit(Shape { rooms, len: 1 });
            found[atom].extend(slot);
            slot.is_none()
        });
        if stuck.is_empty() {
            return Some(found);
        }
        order = [stuck, placed].concat();
    }
    None
}

/// Leaves out rooms, in ever smaller batches, while the rest still find no slots.
fn conflict<const W: usize>(
    atoms: &[Group<W>],
    mut rooms: Rooms<W>,
    limit: usize,
    rounds: usize,
) -> Vec<usize> {
    let rounds_a_try = rounds.div_ceil(rooms.count());
    let (mut batch, mut tries) = (rooms.count(), 3 * rounds / rounds_a_try);
    while batch > 1 {
        batch = batch.div_ceil(2);
        for left_out in rooms.list().chunks(batch).take(tries) {
            tries -= 1;
            let rest = left_out
                .iter()
                .fold(rooms, |rest, &room| rest.toggled(room));
            if colour(atoms, rest, limit, rounds_a_try).is_none() {
                rooms = rest;
            }
        }
    }
    rooms.list()
}
