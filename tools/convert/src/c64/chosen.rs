//! Chooses the stacks that get a tile.

use super::tree::Tree;
use crate::cast::{Cast, Stack};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap};

/// A tile's number is a byte, and the driver keeps one value for itself.
const MOST: usize = 255;

/// Visible stacks, the most important first, with the cells seen to hold each.
pub struct Chosen {
    pub stacks: Vec<(Stack, usize)>,
    /// The first so many give every object a tile.
    pub essential: usize,
    /// Objects that are left with no tile at all.
    pub left_out: Vec<usize>,
    pub tree: Tree,
}

impl Chosen {
    /// Every object alone, then the stacks that were seen, up to twice `limit`, and
    /// then others up to `limit`.
    pub fn new(cast: &Cast, limit: usize) -> Self {
        let is_everywhere =
            |&id: &usize| (cast.pieces[id].bits.mask, cast.pieces[id].bits.value) == (0, 0);
        let everywhere: BTreeSet<usize> = (0..cast.pieces.len()).filter(is_everywhere).collect();
        let alone = |id: Option<usize>| {
            let stack: BTreeSet<usize> = everywhere.iter().copied().chain(id).collect();
            (stack.into_iter().collect(), 0)
        };
        let mut met = BTreeSet::new();
        let objects = cast
            .stacks
            .iter()
            .flat_map(|it| &it.0)
            .filter(|&&id| met.insert(id));
        let lone: Vec<(Stack, usize)> = [None]
            .into_iter()
            .chain(objects.copied().map(Some))
            .map(alone)
            .collect();

        let (mut stacks, mut places) = (Vec::new(), HashMap::new());
        let mut add = |more: &[(Stack, usize)]| {
            for (stack, count) in more {
                let stack = cast.visible(stack);
                let place = *places.entry(stack.clone()).or_insert(stacks.len());
                if place == stacks.len() {
                    stacks.push((stack, 0));
                }
                stacks[place].1 += count;
            }
            stacks.len()
        };
        let essential = add(&lone);
        add(&cast.stacks);

        let mut rest = stacks.split_off(essential);
        let room = (2 * limit).min(MOST.saturating_sub(essential));
        if rest.iter().filter(|it| it.1 != 0).count() > room {
            rest.retain(|it| it.1 != 0);
            rest = most_missed(cast, &stacks, rest, room);
        }
        // Scenery multiplies stacks; what tells the player something comes before it.
        let mut meanings = BTreeSet::new();
        let mut rest: Vec<_> = rest
            .into_iter()
            .map(|it| (meanings.insert(cast.meaning(&it.0)), it))
            .collect();
        rest.sort_by_key(|(new, (_, count))| (*count == 0, !new));
        let most = |count: usize| {
            if count == 0 {
                limit
            } else {
                essential + 2 * limit
            }
        };
        let rest = (essential..).zip(rest.into_iter().map(|(_, stack)| stack));
        stacks.extend(
            rest.take_while(|(index, it)| *index < most(it.1))
                .map(|(_, it)| it),
        );

        let left_out = stacks.get(MOST..essential).unwrap_or_default().iter();
        let left_out = left_out.filter_map(|it| it.0.last().copied()).collect();
        stacks.truncate(MOST);
        Self {
            tree: Tree::new(&stacks),
            essential: essential.min(MOST),
            left_out,
            stacks,
        }
    }

    /// Whether a tile was seen in play, or is all that there is of an object.
    pub fn matters(&self, tile: usize) -> bool {
        let top = self.stacks[tile].0.last();
        let is_seen = |it: &(Stack, usize)| it.1 != 0 && it.0.last() == top;
        self.stacks[tile].1 != 0 || tile < self.essential && !self.stacks.iter().any(is_seen)
    }

    /// The tile under the figure on top of a tile, or else that tile. A figure that
    /// hides its ground is given the commonest.
    pub fn ground(&self, cast: &Cast, tile: usize) -> usize {
        let Some((&top, below)) = self.stacks[tile].0.split_last() else {
            return tile;
        };
        let floor = cast.stacks.iter().find_map(|(stack, _)| stack.first());
        match floor {
            _ if cast.pieces[top].figure == 0 && !cast.pieces[top].hero => tile,
            Some(&floor) if cast.pieces[top].picture.is_opaque() => self.tree.closest(&[floor]),
            _ => self.tree.closest(below),
        }
    }
}

/// Of too many stacks that were `seen`, those whose cells would look most wrong without a tile.
/// An object alone on its ground stands in for many, so it is a candidate too.
fn most_missed(
    cast: &Cast,
    sure: &[(Stack, usize)],
    seen: Vec<(Stack, usize)>,
    room: usize,
) -> Vec<(Stack, usize)> {
    const SIDE: usize = 5;
    /// To lack an object that plays a part is as bad as so many wrong pixels.
    const MEANING: usize = 6;
    let mut candidates = BTreeMap::new();
    for (stack, count) in seen {
        if let [ground, _, .., top] = stack[..] {
            *candidates.entry(vec![ground, top]).or_insert(0) += count;
        }
        *candidates.entry(stack).or_insert(0) += count;
    }
    let (mut chosen, mut tree) = (sure.to_vec(), Tree::new(sure));
    let mut waiting: BinaryHeap<_> = candidates.into_iter().map(|it| (usize::MAX, it)).collect();
    while chosen.len() < sure.len() + room
        && let Some((last_known, (stack, count))) = waiting.pop()
    {
        let shown = &chosen[tree.closest(&stack)].0;
        let [wanted, got] = [&stack, shown].map(|it| cast.flat(it, SIDE));
        let wrong = wanted
            .pixels()
            .iter()
            .zip(got.pixels())
            .filter(|(a, b)| a != b)
            .count();
        let lacks = usize::from(cast.meaning(&stack) != cast.meaning(shown));
        // What a level begins with is seen by every player.
        let weight = if count == 1 {
            1
        } else {
            6 + count.ilog2() as usize
        };
        let harm = (wrong + MEANING * lacks) * weight;
        // A tile that was chosen since may have made it less missed.
        if harm != last_known {
            waiting.extend((harm != 0).then_some((harm, (stack, count))));
        } else {
            tree.insert(&stack, chosen.len());
            chosen.push((stack, count));
        }
    }
    chosen.split_off(sure.len())
}
