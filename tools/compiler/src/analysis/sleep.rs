//! Costly groups that sleep until something that they read has been written.

use std::collections::HashSet;

use bytecell::program::variable::AWAKE_BYTES;

use super::index::Index;
use super::interplay::{consumes, feeds, triggers};
use super::pattern::{Group, Pattern, Push, Put, Rule, Slot, State};
use super::reach::Universe;
use super::set::{ANY_MOTION, EMPTY, Set, Value};

/// A cheaper group runs about as fast as it would be woken.
const MIN_VISITS: f32 = 3.0;
const MAX_TRIGGERS: usize = 256;

/// A bit for each sleeper.
pub type Sleepers = u32;

pub struct Sleep {
    /// Each sleeper's group, and the patterns that wake it when fed.
    sleepers: Vec<(usize, Vec<Pattern>)>,
}

impl Sleep {
    pub fn new(groups: &[Group], universe: &Universe, index: &Index) -> Self {
        let has_standing = universe.layers.iter().any(|layer| layer.standing);
        let mut candidates = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            let is_plain = |rule: &Rule| !rule.draws() && ignores_motion(rule, universe);
            if has_standing
                || group.random
                || group.rigid.is_some()
                || !group.rules.iter().all(is_plain)
            {
                continue;
            }
            let brackets = group.rules.iter().flat_map(|rule| &rule.brackets);
            let visits: f32 = brackets.map(|bracket| index.anchor(bracket).visits).sum();
            let all = group.rules.iter().flat_map(triggers).map(without_motion);
            let distinct: HashSet<Pattern> = all.collect();
            if visits >= MIN_VISITS && distinct.len() <= MAX_TRIGGERS {
                candidates.push((visits, number, distinct.into_iter().collect()));
            }
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        candidates.truncate(8 * AWAKE_BYTES);
        candidates.sort_by_key(|&(_, number, _)| number);
        let sleepers = candidates
            .into_iter()
            .map(|(_, number, triggers)| (number, triggers));
        Self {
            sleepers: sleepers.collect(),
        }
    }

    /// A group's own bit, or zero if it never sleeps.
    pub fn bit(&self, group: usize) -> Sleepers {
        let place = self
            .sleepers
            .iter()
            .position(|&(number, _)| number == group);
        place.map_or(0, |place| 1 << place)
    }

    pub fn woken_by<'a>(&self, writes: impl Iterator<Item = &'a Pattern>) -> Sleepers {
        let writes: HashSet<&Pattern> = writes.collect();
        let wakes = |triggers: &[Pattern]| {
            writes
                .iter()
                .any(|write| triggers.iter().any(|trigger| feeds(write, trigger)))
        };
        let bits = self.sleepers.iter().enumerate();
        bits.fold(0, |all, (place, (_, triggers))| {
            all | Sleepers::from(wakes(triggers)) << place
        })
    }

    /// Those woken when an object leaves one cell and comes to another.
    pub fn woken_by_moving(&self, layer: usize, object: Value) -> Sleepers {
        let change = |from, to| {
            let test = State {
                objects: Set::of(from),
                motions: ANY_MOTION,
            };
            let mut slot = Slot::new(layer, test);
            slot.put = Put::always(to);
            Pattern { slots: vec![slot] }
        };
        self.woken_by([change(object, EMPTY), change(EMPTY, object)].iter())
    }
}

/// Motions come and go in every turn, so a rule that depends on them cannot sleep.
fn ignores_motion(rule: &Rule, universe: &Universe) -> bool {
    let is_tested = |slot: &Slot| {
        slot.test.motions != universe.motions(slot.layer, slot.test.objects, rule.late)
    };
    !rule.slots().any(is_tested) && (consumes(rule) || !rule.slots().any(Slot::pushes))
}

fn without_motion(mut pattern: Pattern) -> Pattern {
    for slot in &mut pattern.slots {
        slot.test.motions = ANY_MOTION;
        (slot.before, slot.put, slot.push) = (slot.test, Put::default(), Push::default());
    }
    pattern
}
