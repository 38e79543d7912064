//! How many of each object to expect. Only speed and memory depend on this.

use std::collections::HashMap;

use bytecell_puzzlescript::model::Map;

use super::conserved::{self, Place};
use super::pattern::{Bracket, Group, Objects, Slot};
use super::set::{EMPTY, MOVING, STILL, Set, Value};

/// Estimates spread this many rules from the levels as written.
const ROUNDS: usize = 3;
/// For an object that a rehearsal did not see.
const UNSEEN: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
struct Count {
    /// In a level that has any.
    usual: f32,
    /// In the levels as written or, for one that rules create, by the highest guess.
    most: usize,
    levels: usize,
    is_created: bool,
    /// For one that rules create: the most there can be, if that is proved.
    limit: Option<usize>,
}

/// The most that a rehearsal saw at once, as a mean over its turns.
pub struct Observed {
    pub objects: HashMap<(usize, Value), f32>,
    pub movers: f32,
}

pub struct Census {
    counts: HashMap<(usize, Value), Count>,
    levels: usize,
    /// The cells of a usual level, and of the largest.
    pub cells: f32,
    pub most_cells: usize,
    /// The cells with a motion in a usual turn.
    pub movers: f32,
}

impl Census {
    pub fn new(objects: &Objects, maps: &[&Map], groups: &[Group]) -> Self {
        let sizes = || maps.iter().map(|map| map.cells.len());
        let mut census = Self {
            counts: HashMap::new(),
            levels: maps.len(),
            cells: sizes().sum::<usize>() as f32 / maps.len().max(1) as f32,
            most_cells: sizes().max().unwrap_or(0),
            movers: 1.5,
        };
        let levels: Vec<_> = maps.iter().map(|map| census.count(objects, map)).collect();
        for count in census.counts.values_mut() {
            count.usual /= count.levels as f32;
        }
        for _ in 0..ROUNDS {
            let rules = groups.iter().flat_map(|group| &group.rules);
            rules
                .flat_map(|rule| &rule.brackets)
                .for_each(|bracket| census.spread(bracket));
        }
        let created = census.counts.iter().filter(|(_, count)| count.is_created);
        let created: Vec<_> = created.map(|(&object, _)| object).collect();
        for (object, limit) in conserved::limits(&created, &levels, groups) {
            census.counts.entry(object).or_default().limit = Some(limit);
        }
        census
    }

    /// Replaces the guesses at what rules make with what they were seen to make.
    pub fn correct(&mut self, observed: &Observed) {
        self.movers = observed.movers.max(1.5);
        for (object, count) in self.counts.iter_mut().filter(|(_, count)| count.is_created) {
            let seen = observed
                .objects
                .get(object)
                .copied()
                .unwrap_or(0.0)
                .max(UNSEEN);
            count.most = count.most.max(count.usual as usize);
            count.usual = if count.levels == 0 {
                seen
            } else {
                count.usual.max(seen)
            };
        }
    }

    fn count(&mut self, objects: &Objects, map: &Map) -> HashMap<Place, usize> {
        let mut stacks = vec![0; map.stacks.len()];
        map.cells
            .iter()
            .for_each(|&stack| stacks[stack as usize] += 1);
        let mut totals = HashMap::<_, usize>::new();
        for (stack, cells) in map.stacks.iter().zip(stacks) {
            for &object in stack {
                *totals.entry(objects.place(object)).or_default() += cells;
            }
        }
        for (&object, &total) in &totals {
            let count = self.counts.entry(object).or_default();
            count.usual += total as f32;
            count.most = count.most.max(total);
            count.levels += 1;
        }
        totals
    }

    /// A bracket makes about as many things as its rarest part has.
    fn spread(&mut self, bracket: &Bracket) {
        let slots = || bracket.cells().flat_map(|cell| &cell.slots);
        let matches = slots()
            .map(|slot| self.usual_matches(slot))
            .fold(self.cells, f32::min);
        // A bracket that asks for nothing in particular is seldom what limits its rule.
        let matches = if matches >= self.cells {
            self.cells / 4.0
        } else {
            matches
        };
        for slot in slots() {
            let put = if slot.puts() {
                Set::of(slot.put.to)
            } else {
                Set::NONE
            };
            for value in ((put | slot.drawn) - Set::of(EMPTY)).iter() {
                let count = self.counts.entry((slot.layer, value)).or_default();
                count.is_created = true;
                if count.levels == 0 {
                    count.usual = count.usual.max(matches);
                }
            }
            if slot.pushes() && slot.push.to & MOVING != 0 {
                self.movers = self.movers.max(matches);
            }
        }
    }

    fn members(&self, layer: usize, objects: Set) -> impl Iterator<Item = &Count> {
        objects
            .iter()
            .filter_map(move |value| self.counts.get(&(layer, value)))
    }

    /// The cells that usually hold one of these.
    pub fn usual(&self, layer: usize, objects: Set) -> f32 {
        match objects.has(EMPTY) {
            true => self.cells,
            false => self
                .members(layer, objects)
                .map(|count| count.usual)
                .sum::<f32>()
                .min(self.cells),
        }
    }

    fn usual_matches(&self, slot: &Slot) -> f32 {
        let objects = self.usual(slot.layer, slot.test.objects);
        if slot.test.motions & STILL == 0 {
            objects.min(self.movers)
        } else {
            objects
        }
    }

    /// As many cells as are likely ever to hold one of these. For objects that
    /// no rule creates, it is certain.
    pub fn most(&self, layer: usize, objects: Set) -> usize {
        if objects.has(EMPTY) {
            return self.most_cells;
        }
        let written: usize = self.members(layer, objects).map(|count| count.most).sum();
        let most = match self.members(layer, objects).any(|count| count.is_created) {
            true => 4 * written.max(self.usual(layer, objects) as usize) + 32,
            false => written,
        };
        let limit = |count: &Count| {
            if count.is_created {
                count.limit
            } else {
                Some(count.most)
            }
        };
        let proved: Option<usize> = self.members(layer, objects).map(limit).sum();
        proved.unwrap_or(most).min(most).min(self.most_cells)
    }

    /// Whether no rule creates any of these.
    pub fn is_fixed(&self, layer: usize, objects: Set) -> bool {
        !self.members(layer, objects).any(|count| count.is_created)
    }

    /// As many cells as can ever hold one of these.
    pub fn bound(&self, layer: usize, objects: Set) -> usize {
        match self.is_fixed(layer, objects) {
            true => self.most(layer, objects),
            false => self.most_cells,
        }
    }

    /// Whether every level begins with one of these.
    pub fn is_everywhere(&self, layer: usize, objects: Set) -> bool {
        self.members(layer, objects)
            .any(|count| count.levels == self.levels)
    }

    /// Whether no level begins with one of these.
    pub fn is_nowhere(&self, layer: usize, objects: Set) -> bool {
        self.members(layer, objects).all(|count| count.levels == 0)
    }
}
