//! One search that can rule out a whole group.
//!
//! The rules that one source line expands into ask for much the same. Where a
//! bracket that is no stricter than any of theirs has no match, none of them has.

use std::collections::BTreeMap;

use super::index::Index;
use super::pattern::{Bracket, Group, Pattern, Rule, Slot, State};
use super::set::STILL;

/// A screen must cost at most this share of the searches that it may save.
const MAX_SHARE: f32 = 0.35;
/// What a rule costs before its search has visited a cell, counted in visits.
const OPENING: f32 = 4.0;
/// How often a rule that wants one certain motion gets past its gate.
const GATE_OPEN: f32 = 0.4;
/// About how many cells an ellipsis passes.
const GAP: f32 = 6.0;
const MAX_SCREENS: usize = 3;

/// Rules that write nothing, of which one must match for the group to do anything.
pub type Screen = Vec<Rule>;

/// The screens that are worth trying before a group, cheapest first.
pub fn screens(group: &Group, index: &Index) -> Vec<Screen> {
    let cost = |rules: &[Rule]| -> f32 {
        let of_rule = |rule: &Rule| {
            let turns = rule
                .slots()
                .any(|slot| slot.test.motions != STILL && slot.test.motions.is_power_of_two());
            (OPENING + index.anchor(&rule.brackets[0]).visits) * if turns { GATE_OPEN } else { 1.0 }
        };
        rules.iter().map(of_rule).sum()
    };
    // A lone test is left to the gates.
    let is_choosy = |screen: &Screen| screen.iter().all(|rule| rule.slots().count() > 1);
    let runs = group.rules.iter().map(|rule| runs(rule).count()).min();
    let budget = MAX_SHARE * cost(&group.rules);
    let best = |run| {
        let mut tries = [true, false]
            .into_iter()
            .map(|keeps_directions| screen(group, run, keeps_directions));
        tries.find(|screen| is_choosy(screen) && cost(screen) <= budget)
    };
    let mut screens: Vec<Screen> = (0..runs.unwrap_or(0)).filter_map(best).collect();
    screens.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    screens.truncate(MAX_SCREENS);
    screens
}

/// The runs after an ellipsis that are much quicker to look for than the first run.
pub fn rare_later_runs(rule: &Rule, index: &Index) -> Vec<Bracket> {
    let cost = |bracket: &Bracket| 1.0 + index.anchor(bracket).visits;
    let of_bracket = |bracket: &Bracket| {
        let later = bracket.runs[1..].iter().map(|run| Bracket {
            runs: vec![run.clone()],
        });
        later
            .filter(|run| cost(run) <= MAX_SHARE * cost(bracket))
            .collect::<Vec<_>>()
    };
    rule.brackets.iter().flat_map(of_bracket).collect()
}

/// Those of a rule's collected brackets that are much quicker to look for than the ones before
/// are to collect. A lone test is left to the gates.
pub fn rare_later_brackets<'a>(brackets: &[&'a Bracket], index: &Index) -> Vec<&'a Bracket> {
    let (mut rare, mut so_far) = (Vec::new(), 0.0);
    for &bracket in brackets {
        let gaps = bracket.runs.len() as i32 - 1;
        let cost = (1.0 + index.anchor(bracket).visits) * GAP.powi(gaps);
        let is_choosy = bracket.cells().flat_map(|cell| &cell.slots).count() > 1;
        if is_choosy && OPENING + cost <= MAX_SHARE * so_far {
            rare.push(bracket);
        }
        so_far += cost;
    }
    rare
}

pub fn runs(rule: &Rule) -> impl Iterator<Item = &Vec<Pattern>> {
    rule.brackets.iter().flat_map(|bracket| &bracket.runs)
}

/// One run of every rule, merged where they lie the same way. A lone cell lies no
/// way, but its motions may turn with the rule.
fn screen(group: &Group, number: usize, keeps_directions: bool) -> Screen {
    let mut merged = BTreeMap::<_, (&Rule, Vec<Pattern>)>::new();
    for (rule, run) in (group.rules.iter()).filter_map(|rule| Some((rule, runs(rule).nth(number)?)))
    {
        let turns = run[0]
            .slots
            .iter()
            .any(|slot| slot.test.motions & STILL == 0);
        let has_way = run.len() > 1 || keeps_directions && turns;
        let way = (run.len(), has_way.then_some(rule.direction as u8));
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
pub fn either(a: &Pattern, b: &Pattern) -> Pattern {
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
