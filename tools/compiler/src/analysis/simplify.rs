//! Rewrites a group's rules as fewer or stricter ones that do the same.

use super::pattern::{Group, Pattern, Put, Rule, Slot};

pub fn simplify(group: &mut Group) {
    // Every match of a random group counts, whatever it does.
    if group.random {
        return;
    }
    group
        .rules
        .dedup_by(|later, earlier| absorb(earlier, later));
    group.rules.iter_mut().for_each(ignore_idle_matches);
}

fn slots_mut(rule: &mut Rule) -> impl Iterator<Item = &mut Slot> {
    let runs = rule
        .brackets
        .iter_mut()
        .flat_map(|bracket| &mut bracket.runs);
    runs.flatten().flat_map(|cell| &mut cell.slots)
}

/// Widens a rule to do the work of the next, and says whether it could. They must differ
/// only in which objects one slot keeps, and the order of their matches must not matter.
fn absorb(rule: &mut Rule, next: &Rule) -> bool {
    let shape = |rule: &Rule| -> Vec<Vec<Vec<usize>>> {
        let run = |run: &Vec<_>| run.iter().map(|cell: &Pattern| cell.slots.len()).collect();
        rule.brackets
            .iter()
            .map(|bracket| bracket.runs.iter().map(run).collect())
            .collect()
    };
    let is_unordered =
        |rule: &Rule| rule.writers().next().is_none() || rule.cells().count() == 1 && !rule.draws();
    let is_akin = (rule.direction, &rule.commands) == (next.direction, &next.commands)
        && is_unordered(rule)
        && is_unordered(next)
        && shape(rule) == shape(next);
    if !is_akin {
        return false;
    }
    let pairs = slots_mut(rule).zip(next.slots());
    let mut differing: Vec<_> = pairs.filter(|(slot, other)| **slot != **other).collect();
    let [(slot, other)] = &mut differing[..] else {
        return false;
    };
    let widened = |slot: &Slot, other: &Slot| {
        let mut slot = Slot {
            put: Put::default(),
            ..*slot
        };
        slot.test.objects |= other.test.objects;
        slot.before.objects |= other.before.objects;
        slot
    };
    let are_kept = !slot.puts() && !other.puts();
    let is_mergeable = are_kept
        && !slot.test.objects.meets(other.test.objects)
        && widened(slot, other) == widened(other, slot);
    if is_mergeable {
        **slot = widened(slot, other);
    }
    is_mergeable
}

/// A rule whose only effect is to put one object need not match where that is
/// done already. What it would replace may be rare enough for a list.
fn ignore_idle_matches(rule: &mut Rule) {
    let is_silent = rule.commands.is_empty();
    let mut written: Vec<&mut Slot> = slots_mut(rule).filter(|slot| slot.writes()).collect();
    if let [slot] = &mut written[..]
        && is_silent
        && !(slot.pushes() || slot.marks)
        && slot.drawn.is_empty()
    {
        slot.test.objects = slot.test.objects & slot.put.from;
        slot.before.objects = slot.before.objects & slot.put.from;
    }
}
