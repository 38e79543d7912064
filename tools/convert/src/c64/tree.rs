//! The questions that lead from a cell's bytes to its tile.
//!
//! They go from the top layer down and pass over any object with which no tile
//! continues. So every cell has a tile, and it shows at least the top object.

use crate::blob::Blob;
use crate::cast::{Cast, Stack};
use bytecell_formats::Word;
use bytecell_formats::c64::{Answer, Question};
use std::collections::{BTreeMap, BTreeSet};

/// A stack that is still to be asked about, and its index among the tiles.
type Rest<'a> = (&'a [usize], usize);

/// The tile that the questions give for a stack, which need not be listed.
pub fn closest(stacks: &[(Stack, usize)], stack: &[usize]) -> usize {
    let mut rests = rests(stacks);
    for &id in stack.iter().rev() {
        let below = under(&rests, id);
        if !below.is_empty() {
            rests = below;
        }
    }
    plainest(&rests)
}

/// Every tile that the questions can give for a cell of objects that `may_be` there.
pub fn possible(stacks: &[(Stack, usize)], may_be: impl Fn(usize) -> bool) -> BTreeSet<usize> {
    let (mut tiles, mut waiting) = (BTreeSet::new(), vec![rests(stacks)]);
    while let Some(rests) = waiting.pop() {
        tiles.insert(plainest(&rests));
        let tops: BTreeSet<_> = rests
            .iter()
            .filter_map(|(rest, _)| rest.last())
            .copied()
            .collect();
        waiting.extend(
            tops.into_iter()
                .filter(|&id| may_be(id))
                .map(|id| under(&rests, id)),
        );
    }
    tiles
}

/// Writes the questions, given where each stack's tile is, and returns the first.
pub fn write(blob: &mut Blob, cast: &Cast, stacks: &[(Stack, usize)], tiles: &[Word]) -> Word {
    ask(blob, cast, &rests(stacks), tiles)
}

fn rests(stacks: &[(Stack, usize)]) -> Vec<Rest<'_>> {
    stacks
        .iter()
        .map(|(stack, _)| &stack[..])
        .zip(0..)
        .collect()
}

fn under<'a>(rests: &[Rest<'a>], top: usize) -> Vec<Rest<'a>> {
    rests
        .iter()
        .filter_map(|&(rest, tile)| Some((rest.strip_suffix(&[top])?, tile)))
        .collect()
}

fn plainest(rests: &[Rest<'_>]) -> usize {
    rests
        .iter()
        .min_by_key(|(rest, _)| rest.len())
        .map_or(0, |&(_, tile)| tile)
}

fn ask(blob: &mut Blob, cast: &Cast, rests: &[Rest<'_>], tiles: &[Word]) -> Word {
    let tops: BTreeMap<usize, _> = rests
        .iter()
        .filter_map(|(rest, _)| rest.last())
        .map(|&id| (id, cast.pieces[id].bits))
        .collect();
    let tops: Vec<_> = tops.into_iter().collect();
    // Built from the bottom layer up, since each question falls back on the one below.
    let mut next = tiles[plainest(rests)];
    for layer in tops.chunk_by(|a, b| (a.1.plane, a.1.mask) == (b.1.plane, b.1.mask)) {
        let mut answers: Vec<_> = layer
            .iter()
            .map(|&(id, bits)| Answer {
                value: bits.value,
                next: ask(blob, cast, &under(rests, id), tiles),
            })
            .collect();
        let bits = layer[0].1;
        // An object without bits is in every cell or in none, so there is nothing to ask.
        if bits.mask == 0 {
            next = answers
                .iter()
                .rfind(|it| it.value == 0)
                .map_or(next, |it| it.next);
            continue;
        }
        answers.retain(|answer| answer.next != next);
        if !answers.is_empty() {
            let question = Question {
                mask: bits.mask,
                plane: bits.plane,
                answers: answers.len() as u8,
                otherwise: next,
            };
            next = blob.push(&[question]);
            blob.push(&answers);
        }
    }
    next
}
