//! Neighbouring rules that one search can pass over together.
//!
//! Two properties in a source rule expand into a rule for each pair of objects. Those for
//! one first object form a *nest*: where that object is not as they all want it, none has
//! a match, and so none can make one for the next.

use std::ops::Range;

use super::pattern::{Bracket, Rule, State};
use super::screen::{either, runs};
use super::set::{EMPTY, STILL};

/// Fewer rules fail about as fast as their screen would.
const MIN_RULES: usize = 4;

pub struct Nest {
    pub rules: Range<usize>,
    /// A rule that writes nothing, and matches wherever one of those does.
    pub screen: Option<Rule>,
}

/// Something that a rule wants to find, and where.
#[derive(Clone, Copy, PartialEq)]
struct Want {
    direction: u8,
    /// The number of the run, and its length.
    run: (usize, usize),
    cell: usize,
    layer: usize,
    test: State,
}

fn wants(rule: &Rule) -> Vec<Want> {
    let mut wants = Vec::new();
    for (number, run) in runs(rule).enumerate() {
        for (cell, pattern) in run.iter().enumerate() {
            let positive = (pattern.slots.iter())
                .filter(|slot| !slot.test.objects.has(EMPTY) || slot.test.motions & STILL == 0);
            wants.extend(positive.map(|slot| Want {
                direction: rule.direction as u8,
                run: (number, run.len()),
                cell,
                layer: slot.layer,
                test: slot.test,
            }));
        }
    }
    wants
}

/// The stretches of some rules that want something which the whole of them does not.
pub fn nests(rules: &[Rule]) -> Vec<Nest> {
    let mut all: Vec<Vec<Want>> = rules.iter().map(wants).collect();
    let mut outer = all.first().cloned().unwrap_or_default();
    outer.retain(|want| all.iter().all(|wants| wants.contains(want)));
    for wants in &mut all {
        wants.retain(|want| !outer.contains(want));
    }
    let (mut nests, mut start) = (Vec::new(), 0);
    while start < rules.len() {
        let reach = |want: &Want| {
            all[start..]
                .iter()
                .take_while(|wants| wants.contains(want))
                .count()
        };
        let widest = all[start]
            .iter()
            .map(|want| (reach(want), want.run.0))
            .max();
        match widest {
            Some((length @ MIN_RULES.., run)) => {
                let screen = screen(&rules[start..][..length], run);
                nests.push(Nest {
                    rules: start..start + length,
                    screen,
                });
                start += length;
            }
            _ => start += 1,
        }
    }
    nests
}

/// One run of every rule, merged. A lone test of an object is left to the gates.
fn screen(rules: &[Rule], number: usize) -> Option<Rule> {
    let mut own = rules.iter().filter_map(|rule| runs(rule).nth(number));
    let first = own.next()?.clone();
    let merged = own.fold(first, |cells, run| {
        cells
            .iter()
            .zip(run)
            .map(|(cell, other)| either(cell, other))
            .collect()
    });
    let screen = Rule {
        brackets: vec![Bracket { runs: vec![merged] }],
        commands: Vec::new(),
        ..rules[0]
    };
    let moves = screen.slots().any(|slot| slot.test.motions & STILL == 0);
    let is_choosy = moves || screen.slots().count() > 1;
    is_choosy.then_some(screen)
}
