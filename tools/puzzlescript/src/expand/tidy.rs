//! Checks each `no X` of a rule as written, and drops those that say nothing.
//!
//! PuzzleScript does this before it resolves synonyms, and so do we: what is
//! left decides which variants count as identical.

use std::collections::HashSet;

use super::Scope;
use crate::diagnostic::{Log, error, warning};
use crate::names::Kind;
use crate::parse::rule::{Pair, Prefix, Rule, Term};

pub(super) fn tidy(rule: &mut Rule, scope: &Scope, log: &mut Log) {
    for pair in rule.brackets.iter_mut().flatten() {
        check_right(&pair.right, scope, log);
        drop_repeated(pair);
        drop_implied(&mut pair.left, scope, log);
    }
}

fn forbids(term: &&Term) -> bool {
    term.prefix == Prefix::No
}

fn check_right(terms: &[Term], scope: &Scope, log: &mut Log) {
    let placed = terms
        .iter()
        .filter(|term| !forbids(term) && scope.kind(term.name) == Kind::Object);
    let placed: HashSet<_> = placed.flat_map(|term| scope.members(term.name)).collect();
    for term in terms.iter().filter(forbids) {
        if let Some(&object) = scope
            .members(term.name)
            .iter()
            .find(|id| placed.contains(id))
        {
            let name = scope.quote_object(object);
            log.add(
                error(format!(
                    "this removes {name}, which the same cell also asks for"
                ))
                .at(&term.span)
                .remedy("the object is made"),
            );
        }
    }
}

/// Drops a right-side `no X` that the left side has made sure of.
fn drop_repeated(pair: &mut Pair) {
    let absent: HashSet<_> = pair
        .left
        .iter()
        .filter(forbids)
        .map(|term| term.name)
        .collect();
    // PuzzleScript never looks at the term after one that it drops.
    let mut dropped = false;
    pair.right.retain(|term| {
        dropped = !dropped && forbids(&term) && absent.contains(&term.name);
        !dropped
    });
}

/// Drops a left-side `no X` whose layers are all taken by other things.
fn drop_implied(terms: &mut Vec<Term>, scope: &Scope, log: &mut Log) {
    let takes_slots = |term: &&Term| match scope.kind(term.name) {
        Kind::Object | Kind::Aggregate => true,
        Kind::Property => scope.layers[term.name].is_some(),
        Kind::Synonym | Kind::Broken => false,
    };
    let required = terms
        .iter()
        .filter(|term| !forbids(term))
        .filter(takes_slots);
    let objects: HashSet<_> = required.flat_map(|term| scope.members(term.name)).collect();
    let layers: HashSet<_> = objects.iter().map(|&&id| scope.objects[id].layer).collect();
    terms.retain(|term| {
        let ruled_out =
            |id: &usize| layers.contains(&scope.objects[*id].layer) && !objects.contains(id);
        let implied = forbids(&term) && scope.members(term.name).iter().all(ruled_out);
        if implied {
            let fault = warning(format!(
                "there is no need to rule out {} here",
                log.quote(&term.span)
            ));
            log.add(
                fault
                    .at(&term.span)
                    .help("the cell asks for something else on the same layer"),
            );
        }
        !implied
    });
}
