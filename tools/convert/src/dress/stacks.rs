//! Works out which stacks of objects a game can put in a cell.

use crate::cast::Stack;
use crate::roles;
use bytecell_puzzlescript::model::{Cell, Game, ObjectTest, ObjectWrite};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// The search stops after this many stacks, far more than there are tiles for.
const LIMIT: usize = 3000;

/// The stacks that were `seen`, the most common first, and then those that
/// rules and movement could make of them, those of fewest steps first.
pub fn reachable(game: &Game, seen: BTreeMap<Stack, usize>) -> Vec<(Stack, usize)> {
    let mut stacks: Vec<_> = seen.into_iter().collect();
    stacks.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let mut known: HashSet<Stack> = stacks.iter().map(|(stack, _)| stack.clone()).collect();

    let movers = roles::movers(game);
    let mut distinct = HashSet::new();
    let writes = |cell: &Cell| {
        cell.writes
            .iter()
            .any(|write| write.object != ObjectWrite::Keep)
    };
    let rewrites: Vec<&Cell> = roles::cells(game)
        .filter(|&cell| (writes(cell) || !cell.random.is_empty()) && distinct.insert(cell))
        .collect();

    let mut next = 0;
    while next < stacks.len() && stacks.len() < LIMIT {
        let slots = Slots::new(game, &stacks[next].0);
        let rewritten = rewrites.iter().flat_map(|cell| slots.rewritten(game, cell));
        for stack in slots
            .after_moves(game, &movers)
            .chain(rewritten)
            .map(Slots::stack)
        {
            if known.insert(stack.clone()) {
                stacks.push((stack, 0));
            }
        }
        next += 1;
    }
    stacks
}

/// The object on each layer.
#[derive(Clone)]
struct Slots(Vec<Option<usize>>);

impl Slots {
    fn new(game: &Game, stack: &[usize]) -> Self {
        let on = |layer| {
            stack
                .iter()
                .copied()
                .find(|&id| game.objects[id].layer == layer)
        };
        Self((0..game.layers).map(on).collect())
    }

    fn stack(self) -> Stack {
        let mut stack: Stack = self.0.into_iter().flatten().collect();
        stack.sort_unstable();
        stack
    }

    fn with(&self, layer: usize, object: Option<usize>) -> Self {
        let mut slots = self.clone();
        slots.0[layer] = object;
        slots
    }

    fn after_moves(&self, game: &Game, movers: &BTreeSet<usize>) -> impl Iterator<Item = Self> {
        movers.iter().filter_map(|&mover| {
            let layer = game.objects[mover].layer;
            match self.0[layer] {
                None => Some(self.with(layer, Some(mover))),
                Some(object) => (object == mover).then(|| self.with(layer, None)),
            }
        })
    }

    fn rewritten(&self, game: &Game, cell: &Cell) -> Vec<Self> {
        let holds = |layer: usize, any: &[usize]| self.0[layer].is_some_and(|id| any.contains(&id));
        let matches = cell.tests.iter().all(|test| match &test.object {
            ObjectTest::OneOf(objects) => holds(test.layer, objects),
            ObjectTest::NoneOf(objects) => !holds(test.layer, objects),
        });
        if !matches {
            return Vec::new();
        }
        let mut slots = self.clone();
        for write in &cell.writes {
            slots.0[write.layer] = match &write.object {
                ObjectWrite::Set(object) => Some(*object),
                ObjectWrite::Remove(objects) if holds(write.layer, objects) => None,
                ObjectWrite::Clear => None,
                ObjectWrite::Keep | ObjectWrite::Remove(_) => continue,
            };
        }
        if cell.random.is_empty() {
            return vec![slots];
        }
        cell.random
            .iter()
            .map(|&id| slots.with(game.objects[id].layer, Some(id)))
            .collect()
    }
}
