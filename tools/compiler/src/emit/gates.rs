//! Quick tests that skip a rule which cannot match now.

use std::collections::{BTreeMap, BTreeSet};

use bytecell::program::Op;

use super::{Bits, Emitter, own};
use crate::analysis::pattern::{Group, Rule, Slot};
use crate::analysis::set::{ACTION, MOVING, STILL, Set};
use crate::code::Label;

/// The sets of objects that rules want to find moving. Each has a variable with
/// the motions that any of them has been given in this turn.
pub struct MotionClasses(BTreeMap<(usize, Set), u8>);

impl MotionClasses {
    pub fn new(groups: &[Group]) -> Self {
        let mut uses = BTreeMap::<_, usize>::new();
        let slots = groups
            .iter()
            .flat_map(|group| &group.rules)
            .flat_map(Rule::slots);
        for slot in slots.filter(|slot| slot.test.motions & STILL == 0) {
            *uses.entry((slot.layer, slot.test.objects)).or_default() += 1;
        }
        let mut classes: Vec<_> = uses.into_iter().collect();
        classes.sort_by_key(|&(_, uses)| std::cmp::Reverse(uses));
        // When variables run out, classes share them, which only opens gates too often.
        // Those of one layer share first, as they tend to move together.
        let (mut of_layer, mut of_class) = (BTreeMap::new(), BTreeMap::new());
        for &(class @ (layer, _), _) in &classes {
            let turn = of_layer.len() % own::MOTION_CLASSES.len();
            of_layer.entry(layer).or_insert_with(|| {
                let variable = own::MOTION_CLASSES.start + turn as u8;
                of_class.insert(class, variable);
                variable
            });
        }
        let mut spare = own::MOTION_CLASSES.skip(of_layer.len());
        for (class @ (layer, _), _) in classes {
            of_class
                .entry(class)
                .or_insert_with(|| spare.next().unwrap_or(of_layer[&layer]));
        }
        Self(of_class)
    }

    pub fn variables(&self) -> BTreeSet<u8> {
        self.0.values().copied().collect()
    }

    /// Each variable that watches a layer, and the objects that it watches there.
    pub fn on_layer(&self, layer: usize) -> BTreeMap<u8, Set> {
        let mut watched = BTreeMap::<u8, Set>::new();
        for (&(_, objects), &variable) in self.0.range((layer, Set::NONE)..=(layer, Set::ALL)) {
            *watched.entry(variable).or_default() |= objects;
        }
        watched
    }

    /// The variables that a write must tell of its motion.
    pub fn fed_by(&self, slot: &Slot) -> BTreeSet<u8> {
        let after = slot.after();
        let classes = self
            .0
            .range((slot.layer, Set::NONE)..=(slot.layer, Set::ALL));
        let is_fed = |objects: Set| {
            let is_pushed = slot.pushes() && slot.push.to & MOVING != 0;
            let joins = slot
                .objects_after(slot.before.objects - objects)
                .meets(objects);
            after.motions & MOVING != 0 && (joins || is_pushed && after.objects.meets(objects))
        };
        classes
            .filter(|((_, objects), _)| is_fed(*objects))
            .map(|(_, &variable)| variable)
            .collect()
    }
}

/// In the order that they are tried: those that most often fail come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gate {
    Action(Bits),
    Motion(Bits),
    List(u8),
}

impl Gate {
    /// The gate that is open if either is, where there is one.
    fn union(self, other: Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Action(a) | Self::Motion(a), Self::Action(b) | Self::Motion(b))
                if a.variable == b.variable =>
            {
                Some(Self::Motion(Bits {
                    mask: a.mask | b.mask,
                    ..a
                }))
            }
            _ => None,
        }
    }
}

impl Emitter<'_> {
    pub(super) fn gates(&self, rule: &Rule) -> BTreeSet<Gate> {
        let mut gates = BTreeSet::new();
        for slot in rule.slots() {
            let (layer, objects, mask) = (slot.layer, slot.test.objects, slot.test.motions);
            if let Some(&variable) = self
                .classes
                .0
                .get(&(layer, objects))
                .filter(|_| mask & STILL == 0)
            {
                let bits = Bits { variable, mask };
                gates.insert(if mask == ACTION {
                    Gate::Action(bits)
                } else {
                    Gate::Motion(bits)
                });
            } else if let Some(list) = self.plan.index.covering(layer, objects)
                && !self.plan.census.is_everywhere(layer, list.objects)
            {
                gates.insert(Gate::List(list.number));
            }
        }
        gates
    }

    /// The gates that hold for all of some rules.
    pub(super) fn common_gates(&self, rules: &[Rule]) -> BTreeSet<Gate> {
        let common = |so_far: BTreeSet<Gate>, gates: BTreeSet<Gate>| {
            let widened = |gate: Gate| gates.iter().find_map(|&other| gate.union(other));
            so_far.into_iter().filter_map(widened).collect()
        };
        rules
            .iter()
            .map(|rule| self.gates(rule))
            .reduce(common)
            .unwrap_or_default()
    }

    pub(super) fn require_gate(&mut self, gate: Gate, fail: Label) {
        match gate {
            Gate::Action(bits) | Gate::Motion(bits) => self.require_set(bits, fail),
            Gate::List(list) => self.branch(Op::IfEmpty, &[list], fail),
        }
    }

    pub(super) fn require_set(&mut self, bits: Bits, fail: Label) {
        self.branch(Op::IfNone, &[bits.variable, bits.mask], fail);
    }
}
