//! One search that can rule out a whole group.
//!
//! The rules that one source line expands into ask for much the same. Where a
//! bracket that is no stricter than any of theirs has no match, none of them has.

use std::collections::BTreeMap;

use super::index::Index;
use super::pattern::{Bracket, Group, Pattern, Rule, Slot, State};

/// A screen must cost at most this share of the searches that it may save.
const MAX_SHARE: f32 = 0.3;
const MAX_SCREENS: usize = 2;

/// Rules that write nothing, of which one must match for the group to do anything.
pub type Screen = Vec<Rule>;

/// The screens that are worth trying before a group, cheapest first.
pub fn screens(group: &Group, index: &Index) -> Vec<Screen> {
    let cost = |rules: &[Rule]| -> f32 {
        let searches = rules.iter().map(|rule| &rule.brackets[0]);
        searches.map(|first| 1.0 + index.anchor(first).visits).sum()
    };
    // A lone test is left to the gates.
    let is_choosy = |screen: &Screen| screen.iter().all(|rule| rule.slots().count() > 1);
    let brackets = group.rules.iter().map(|rule| rule.brackets.len()).min();
    let budget = MAX_SHARE * cost(&group.rules);
    let mut screens: Vec<Screen> = (0..brackets.unwrap_or(0))
        .map(|bracket| screen(group, bracket))
        .filter(|screen| is_choosy(screen) && cost(screen) <= budget)
        .collect();
    screens.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    screens.truncate(MAX_SCREENS);
    screens
}

/// The first run of one bracket of every rule, merged where they lie the same way.
fn screen(group: &Group, bracket: usize) -> Screen {
    let mut merged = BTreeMap::<_, (&Rule, Vec<Pattern>)>::new();
    for rule in &group.rules {
        let run = &rule.brackets[bracket].runs[0];
        let way = (run.len(), (run.len() > 1).then_some(rule.direction as u8));
        let (_, cells) = merged.entry(way).or_insert_with(|| (rule, run.clone()));
        for (cell, other) in cells.iter_mut().zip(run) {
            *cell = either(cell, other);
        }
    }
    let as_rule = |(rule, cells): (&Rule, Vec<Pattern>)| Rule {
        brackets: vec![Bracket { runs: vec![cells] }],
        commands: Vec::new(),
        ..*rule
    };
    merged.into_values().map(as_rule).collect()
}

/// A pattern that writes nothing, and passes wherever one of two does.
fn either(a: &Pattern, b: &Pattern) -> Pattern {
    let widened = |(a, b): (&Slot, &Slot)| {
        let test = State {
            objects: a.test.objects | b.test.objects,
            motions: a.test.motions | b.test.motions,
        };
        Slot::new(a.layer, test)
    };
    Pattern {
        slots: a.shared(b).map(widened).collect(),
    }
}
