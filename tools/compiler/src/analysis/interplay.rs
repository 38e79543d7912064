//! How one write can bear on another rule's match. Every answer errs towards "it can".

use std::collections::HashSet;

use super::pattern::{Pattern, Rule, Slot};

/// Pairs of cells, above which the answer is "it can" without looking.
const MAX_PAIRS: usize = 100_000;

/// Whether a write can make a cell pass a test that it failed.
pub fn feeds(write: &Pattern, test: &Pattern) -> bool {
    let flips = |(write, Slot { test, .. }): (&Slot, &Slot)| {
        write
            .objects_after(write.before.objects - test.objects)
            .meets(test.objects)
            || write.motions_after(write.before.motions & !test.motions) & test.motions != 0
    };
    write.shared(test).any(flips)
        && write
            .shared(test)
            .all(|(write, slot)| write.after().meets(slot.test))
}

/// Whether a write can make a cell fail a test that it passed.
pub fn spoils(write: &Pattern, test: &Pattern) -> bool {
    let flips = |(write, Slot { test, .. }): (&Slot, &Slot)| {
        !test
            .objects
            .covers(write.objects_after(write.before.objects & test.objects))
            || write.motions_after(write.before.motions & test.motions) & !test.motions != 0
    };
    write.shared(test).any(flips)
        && write
            .shared(test)
            .all(|(write, slot)| write.before.meets(slot.test))
}

/// Whether applying a match always ends that match.
pub fn consumes(rule: &Rule) -> bool {
    rule.slots().any(|slot| !slot.after().meets(slot.test))
}

/// Once a rule has nothing left to change, it stays so until a write feeds one
/// of these: its tests, or a matched cell with something for it to rewrite.
pub fn triggers(rule: &Rule) -> Vec<Pattern> {
    let mut triggers: Vec<Pattern> = rule.cells().cloned().collect();
    if consumes(rule) {
        return triggers;
    }
    for cell in rule.cells() {
        for (index, slot) in cell.slots.iter().enumerate() {
            let (mut to_put, mut to_push) = (cell.clone(), cell.clone());
            to_put.slots[index].test.objects = slot.test.objects & slot.put.from;
            to_push.slots[index].test.motions = slot.test.motions & slot.push.from;
            let both = [to_put, to_push].into_iter();
            triggers.extend(both.filter(|cell| !cell.slots[index].test.is_impossible()));
        }
    }
    triggers
}

/// Whether a second pass over these rules can change anything.
pub fn needs_another_pass(rules: &[Rule]) -> bool {
    let mut earlier = HashSet::new();
    let mut pairs = 0;
    rules.iter().any(|rule| {
        earlier.extend(triggers(rule));
        pairs += earlier.len() * rule.writers().count();
        let wakes = |write| earlier.iter().any(|trigger| feeds(write, trigger));
        pairs > MAX_PAIRS || rule.draws() || rule.writers().any(wakes)
    })
}
