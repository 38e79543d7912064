//! The first plan: merges the two segments that most rooms need together, for
//! as long as every room's set still fits.

use crate::Planner;
use crate::group::{Group, Placed, Shape};
use crate::slots::Slots;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// With more atoms the pairs alone would take too long, so none is merged here.
const MAX_ATOMS: usize = 1500;
/// What one room of one segment costs to fit, in the planner's units of work.
const FIT_WORK: usize = 8;

/// `None` if the atoms find no slots even before any is merged.
pub fn merge<const W: usize>(atoms: &[Group<W>], planner: &Planner) -> Option<Vec<Placed>> {
    // A segment is never changed: a merge retires two and adds a third.
    let mut shapes: Vec<Shape<W>> = atoms.iter().map(Group::shape).collect();
    let mut members: Vec<Vec<usize>> = (0..atoms.len()).map(|atom| vec![atom]).collect();
    let mut live: Vec<usize> = (0..atoms.len()).collect();
    let mut places = assign(&shapes, &live, planner.slots)?;
    let mut loads = vec![0; 64 * W];
    for shape in &shapes {
        shape.rooms.each(|room| loads[room] += shape.len);
    }

    let pair = |shapes: &[Shape<W>], one: usize, other: usize| {
        let [a, b] = [one, other].map(|segment| shapes[segment].rooms);
        let both = a.and(b).count();
        (
            both as u16,
            Reverse(((a.or(b).count() - both) as u16, one as u16, other as u16)),
        )
    };
    let paired = if atoms.len() <= MAX_ATOMS {
        atoms.len()
    } else {
        0
    };
    let pairs = (0..paired).flat_map(|other| (0..other).map(move |one| (one, other)));
    let mut pairs: BinaryHeap<_> = pairs
        .map(|(one, other)| pair(&shapes, one, other))
        .collect();
    let mut work = 0;
    while let Some((_, Reverse((_, one, other)))) = pairs.pop().filter(|_| work < planner.work / 2)
    {
        let [one, other] = [one, other].map(usize::from);
        if members[one].is_empty() || members[other].is_empty() {
            continue;
        }
        let merged = shapes[one].join(shapes[other]);
        let growth = |room| {
            let lacking =
                [shapes[one], shapes[other]].map(|it| (!it.rooms.has(room)).then_some(it.len));
            lacking.into_iter().flatten().sum::<usize>()
        };
        let rooms = merged.rooms.list();
        let after: Vec<usize> = rooms
            .iter()
            .map(|&room| loads[room] + growth(room))
            .collect();
        work += FIT_WORK * rooms.len();
        if after.iter().any(|&load| load > planner.slots) {
            continue;
        }
        let others = live.iter().copied().filter(|&it| it != one && it != other);
        let trial: Vec<usize> = others.chain([shapes.len()]).collect();
        shapes.push(merged);
        work += FIT_WORK
            * trial
                .iter()
                .map(|&it| 4 + shapes[it].rooms.count())
                .sum::<usize>();
        let Some(found) = assign(&shapes, &trial, planner.slots) else {
            shapes.pop();
            continue;
        };
        pairs.extend(
            trial[..trial.len() - 1]
                .iter()
                .map(|&it| pair(&shapes, it, shapes.len() - 1)),
        );
        let joined = [one, other]
            .map(|it| std::mem::take(&mut members[it]))
            .concat();
        members.push(joined);
        (live, places) = (trial, found);
        for (room, load) in rooms.into_iter().zip(after) {
            loads[room] = load;
        }
    }
    let placed = |(segment, at): (usize, usize)| Placed {
        at,
        atoms: std::mem::take(&mut members[segment]),
    };
    Some(places.into_iter().map(placed).collect())
}

/// Each live segment with its first slot: by first fit, the most widely used
/// first or, if that fails, the longest first.
fn assign<const W: usize>(
    shapes: &[Shape<W>],
    live: &[usize],
    limit: usize,
) -> Option<Vec<(usize, usize)>> {
    let keys: [fn(Shape<W>) -> [usize; 2]; 2] = [
        |it| [it.rooms.count(), it.len],
        |it| [it.len, it.rooms.count()],
    ];
    keys.into_iter().find_map(|key| {
        let (mut order, mut slots) = (live.to_vec(), Slots::new(64 * W, limit));
        order.sort_by_cached_key(|&segment| Reverse(key(shapes[segment])));
        let place = |segment: usize| Some((segment, slots.first_fit(shapes[segment])?));
        order.into_iter().map(place).collect()
    })
}
