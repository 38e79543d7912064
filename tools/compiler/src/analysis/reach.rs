//! What can ever be on the board, and so which rules can ever match.

use std::collections::{BTreeMap, HashMap};

use bytecell::program::variable::FEATURE_BYTES;
use bytecell_puzzlescript::model::{Game, Map, Selector};

use super::pattern::{Group, Objects, Pattern, Rule, State};
use super::set::{DIRECTIONS, EMPTY, MOVING, Motions, STILL, Set};

/// Real games settle in a few rounds. After this many, assume anything.
const MAX_ROUNDS: usize = 64;
/// Rules times levels, above which levels are not told apart.
const MAX_FEATURE_WORK: usize = 200_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layer {
    pub objects: Set,
    /// Those of them that can have a motion.
    pub moving: Set,
    pub motions: Motions,
    /// Whether a late `randomdir` can leave a motion for the next turn.
    pub standing: bool,
}

/// All that each layer can hold.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Universe {
    pub layers: Vec<Layer>,
}

impl Universe {
    /// What these levels hold as written, with the player moving.
    pub fn of_maps<'a>(
        game: &Game,
        objects: &Objects,
        maps: impl Iterator<Item = &'a Map>,
    ) -> Self {
        let mut layers = vec![Layer::default(); game.layers];
        for stack in maps.flat_map(|map| &map.stacks) {
            let mut values = vec![EMPTY; game.layers];
            for (layer, value) in stack.iter().map(|&object| objects.place(object)) {
                values[layer] = value;
            }
            for (layer, value) in layers.iter_mut().zip(values) {
                layer.objects |= Set::of(value);
            }
        }
        let (Selector::Any(player) | Selector::All(player)) = &game.player;
        for (layer, set) in objects.by_layer(player) {
            layers[layer].objects |= Set::of(EMPTY);
            (layers[layer].moving, layers[layer].motions) = (set, MOVING);
        }
        Self { layers }
    }

    /// Adds all that the rules can make of it.
    pub fn close(&mut self, groups: &[Group]) {
        for _ in 0..MAX_ROUNDS {
            let before = self.clone();
            for rule in groups.iter().flat_map(|group| &group.rules) {
                if self.can_match(rule) {
                    self.apply(rule, false);
                }
            }
            if *self == before {
                return;
            }
        }
        for rule in groups.iter().flat_map(|group| &group.rules) {
            self.apply(rule, true);
        }
        for layer in self.layers.iter_mut().filter(|layer| layer.motions != 0) {
            layer.moving = layer.objects;
        }
    }

    fn apply(&mut self, rule: &Rule, from_anything: bool) {
        for slot in rule.slots().filter(|slot| slot.writes()) {
            let before = match from_anything {
                true => State::ANY,
                false => self.narrow(slot.layer, slot.before, rule.late),
            };
            let layer = &mut self.layers[slot.layer];
            let objects = match from_anything {
                true => Set::of(slot.put.to) | slot.drawn,
                false => slot.objects_after(before.objects),
            };
            let motions = slot.motions_after(before.motions) & MOVING;
            layer.objects |= objects;
            layer.standing |= rule.late && slot.push.is_random();
            if motions != 0 && (layer.standing || !rule.late) {
                layer.moving |= objects;
                layer.motions |= motions;
            }
            if layer.motions & DIRECTIONS != 0 {
                layer.objects |= Set::of(EMPTY);
            }
        }
        for layer in self.layers.iter_mut().filter(|layer| layer.standing) {
            layer.moving = layer.objects;
        }
    }

    /// The motions that a slot with one of these objects can have.
    pub fn motions(&self, layer: usize, objects: Set, late: bool) -> Motions {
        let layer = &self.layers[layer];
        match late {
            true if layer.standing => STILL | DIRECTIONS,
            false if objects.meets(layer.moving) => STILL | layer.motions,
            _ => STILL,
        }
    }

    fn narrow(&self, layer: usize, state: State, late: bool) -> State {
        let mut objects = state.objects & self.layers[layer].objects;
        let motions = state.motions & self.motions(layer, objects, late);
        if motions & STILL == 0 {
            objects = objects & self.layers[layer].moving;
        }
        State { objects, motions }
    }

    fn can_match(&self, rule: &Rule) -> bool {
        rule.slots().all(|slot| {
            !self
                .narrow(slot.layer, slot.test, rule.late)
                .is_impossible()
        })
    }

    /// Cuts a pattern down to what can occur; `None` if it cannot.
    pub fn narrowed(&self, mut pattern: Pattern, late: bool) -> Option<Pattern> {
        for slot in &mut pattern.slots {
            slot.test = self.narrow(slot.layer, slot.test, late);
            slot.before = self.narrow(slot.layer, slot.before, late);
        }
        (!pattern.slots.iter().any(|slot| slot.test.is_impossible())).then_some(pattern)
    }

    /// Drops the rules that can never match, and cuts down the rest.
    pub fn prune(&self, groups: &mut [Group]) {
        for group in groups {
            group.rules.retain(|rule| self.can_match(rule));
            let brackets = group.rules.iter_mut().flat_map(|rule| &mut rule.brackets);
            for pattern in brackets.flat_map(|bracket| &mut bracket.runs).flatten() {
                let whole = std::mem::take(pattern);
                *pattern = self.narrowed(whole, group.late).unwrap_or_default();
            }
        }
    }
}

/// Which groups each level has any use for. Groups that the same levels use
/// share a *feature*: one bit that each level sets or not.
#[derive(Debug, Default)]
pub struct Features {
    /// For each group: its feature, unless every level has it.
    pub of_group: Vec<Option<u8>>,
    /// For each level: a bit for each feature.
    pub of_map: Vec<u32>,
}

impl Features {
    /// Also empties the groups that no one level can match.
    pub fn new(game: &Game, objects: &Objects, maps: &[&Map], groups: &mut [Group]) -> Self {
        let mut features = Self {
            of_group: vec![None; groups.len()],
            of_map: vec![0; maps.len()],
        };
        let mut kinds = HashMap::new();
        let kind_of = |&map| {
            let next = kinds.len();
            *kinds
                .entry(Universe::of_maps(game, objects, [map].into_iter()))
                .or_insert(next)
        };
        let kind_of_map: Vec<usize> = maps.iter().map(kind_of).collect();
        let rules: usize = groups.iter().map(|group| group.rules.len()).sum();
        if rules * kinds.len() > MAX_FEATURE_WORK {
            return features;
        }
        let mut uses = vec![vec![false; kinds.len()]; groups.len()];
        for (mut universe, kind) in kinds {
            universe.close(groups);
            for (uses, group) in uses.iter_mut().zip(&*groups) {
                uses[kind] = group.rules.iter().any(|rule| universe.can_match(rule));
            }
        }
        let mut classes = BTreeMap::<Vec<bool>, Vec<usize>>::new();
        for (group, uses) in uses.into_iter().enumerate() {
            if !uses.contains(&true) {
                groups[group].rules.clear();
            } else if uses.contains(&false) {
                classes.entry(uses).or_default().push(group);
            }
        }
        let mut classes: Vec<_> = classes.into_iter().collect();
        classes.sort_by_key(|(uses, members)| {
            std::cmp::Reverse(members.len() * uses.iter().filter(|&&used| !used).count())
        });
        for (bit, (uses, members)) in (0..8 * FEATURE_BYTES as u8).zip(classes) {
            for group in members {
                features.of_group[group] = Some(bit);
            }
            for (bits, &kind) in features.of_map.iter_mut().zip(&kind_of_map) {
                *bits |= u32::from(uses[kind]) << bit;
            }
        }
        features
    }

    /// The part of the levels that can use a group, from 0 to 1.
    pub fn reach(&self, group: usize) -> f32 {
        let has = |bits: &&u32| self.of_group[group].is_none_or(|bit| *bits >> bit & 1 != 0);
        self.of_map.iter().filter(has).count() as f32 / self.of_map.len().max(1) as f32
    }
}
