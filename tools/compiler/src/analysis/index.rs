//! Which position lists the engine keeps, and where each search starts.

use std::collections::BTreeMap;

use bytecell::program::link::FIRST_LIST;

use super::census::Census;
use super::pattern::{Bracket, Pattern, Slot};
use super::reach::Universe;
use super::set::{EMPTY, STILL, Set};

/// The list of the cells that have had a motion in this turn.
pub const MOVERS: u8 = FIRST_LIST;
const MAX_LISTS: usize = 64;
/// A longer list would crowd the others out of the engine's pool.
const MAX_LENGTH: f32 = 120.0;

/// The cells that hold one of some objects.
#[derive(Clone, Copy, Debug)]
pub struct List {
    pub number: u8,
    pub layer: usize,
    pub objects: Set,
    pub usual: f32,
}

/// Where a bracket's search starts.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    /// Which cell of the bracket's first run is looked for.
    pub cell: usize,
    /// The list that holds it; otherwise every cell is tried.
    pub list: Option<u8>,
    /// The layer whose test that list all but answers.
    pub answered: Option<usize>,
    /// How many cells the search usually visits.
    pub visits: f32,
}

pub struct Index {
    pub lists: Vec<List>,
    movers: f32,
    cells: f32,
}

impl Index {
    pub fn new<'a>(
        brackets: impl Iterator<Item = &'a Bracket>,
        universe: &Universe,
        census: &Census,
    ) -> Self {
        let mut index = Self {
            lists: Vec::new(),
            movers: census.movers,
            cells: census.cells,
        };
        let mut wanted = BTreeMap::<(usize, Set), usize>::new();
        // A later run stands in for a first one that has nothing worth a list.
        let rarest = |bracket: &'a Bracket| {
            bracket
                .runs
                .iter()
                .find_map(|run| rarest_slot(run, universe, census))
        };
        for slot in brackets.filter_map(rarest) {
            *wanted.entry((slot.layer, slot.test.objects)).or_default() += 1;
        }
        // Wide classes come first, so that narrow ones can share their lists.
        let mut wanted: Vec<_> = wanted.into_iter().collect();
        wanted.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
        wanted.truncate(2 * MAX_LISTS);
        wanted.sort_by_key(|((_, objects), _)| std::cmp::Reverse(objects.len()));
        for ((layer, objects), _) in wanted {
            let usual = census.usual(layer, objects);
            // An object that comes and goes is worth a list for its being empty.
            let is_passing = census.is_nowhere(layer, objects);
            let is_served = (index.covering(layer, objects))
                .is_some_and(|list| !is_passing && list.usual <= 1.5 * usual + 4.0);
            if !is_served && index.lists.len() < MAX_LISTS {
                index.lists.push(List {
                    number: MOVERS + 1 + index.lists.len() as u8,
                    layer,
                    objects,
                    usual,
                });
            }
        }
        index
    }

    /// How many lists there are, with the movers.
    pub fn count(&self) -> u8 {
        self.lists.len() as u8 + 1
    }

    pub fn on_layer(&self, layer: usize) -> impl Iterator<Item = &List> {
        self.lists.iter().filter(move |list| list.layer == layer)
    }

    /// The shortest list that has every cell with one of these objects.
    pub fn covering(&self, layer: usize, objects: Set) -> Option<&List> {
        let lists = self
            .on_layer(layer)
            .filter(|list| list.objects.covers(objects));
        lists.min_by(|a, b| {
            a.usual
                .total_cmp(&b.usual)
                .then(a.objects.len().cmp(&b.objects.len()))
        })
    }

    pub fn anchor(&self, bracket: &Bracket) -> Anchor {
        let mut best = Anchor {
            cell: 0,
            list: None,
            answered: None,
            visits: f32::INFINITY,
        };
        for (cell, pattern) in bracket.runs[0].iter().enumerate() {
            for slot in &pattern.slots {
                let mut consider = |list, answered, visits| {
                    if visits < best.visits {
                        best = Anchor {
                            cell,
                            list,
                            answered,
                            visits,
                        };
                    }
                };
                if let Some(list) = self.covering(slot.layer, slot.test.objects) {
                    let is_exact = list.objects == slot.test.objects;
                    consider(
                        Some(list.number),
                        is_exact.then_some(slot.layer),
                        list.usual,
                    );
                }
                if slot.test.motions & STILL == 0 {
                    consider(Some(MOVERS), None, self.movers + 0.5);
                }
                // Failing all else, scan for something rather than for nothing.
                if !slot.test.objects.has(EMPTY) {
                    consider(None, None, self.cells + slot.test.objects.len() as f32);
                }
            }
        }
        if best.list.is_none() {
            best.visits = self.cells;
        }
        best
    }
}

/// The slot whose objects a run would best have a list of, if any.
fn rarest_slot<'a>(run: &'a [Pattern], universe: &Universe, census: &Census) -> Option<&'a Slot> {
    let slots = || run.iter().flat_map(|cell| &cell.slots);
    let length = |slot: &Slot| census.usual(slot.layer, slot.test.objects);
    // The list of things that move costs upkeep on every move.
    let cost = |slot: &Slot| match slot.test.objects.meets(universe.layers[slot.layer].moving) {
        true => length(slot) + 2.0,
        false => length(slot),
    };
    let is_worthwhile = |slot: &&Slot| {
        !slot.test.objects.has(EMPTY) && length(slot) <= MAX_LENGTH.min(census.cells * 0.6)
    };
    let rarest = slots()
        .filter(is_worthwhile)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    let has_motion = slots().any(|slot| slot.test.motions & STILL == 0);
    (!has_motion || cost(rarest) < census.movers).then_some(rarest)
}
