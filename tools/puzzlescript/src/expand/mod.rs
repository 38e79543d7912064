//! Turns the rules as written into groups of concrete variants.
//!
//! A rule is first tidied, then becomes one [`Template`] for each direction.
//! Templates say how many variants they have, so every limit is checked before
//! any is made. Each variant is then lowered to tests and writes on slots.

mod groups;
mod lower;
mod template;
mod tidy;

use std::collections::HashSet;

use crate::diagnostic::{Log, error, quote, remedy};
use crate::limits;
use crate::model::{self, Command, Group, Object};
use crate::names::{Kind, NameId, Names, keep_last};
use crate::parse::rule::{Prefix, Rule, Spread, Term};
use crate::parse::rules::Rules;
use lower::Impossible;
use template::Template;

/// What the names in rules mean.
pub(crate) struct Scope<'a> {
    names: &'a Names<'a>,
    objects: &'a [Object],
    /// For each name, the layer that all its members share.
    layers: Vec<Option<usize>>,
}

impl<'a> Scope<'a> {
    pub fn new(names: &'a Names<'a>, objects: &'a [Object]) -> Self {
        let shared_layer = |members: &[usize]| {
            let layer = objects[*members.first()?].layer;
            members
                .iter()
                .all(|&id| objects[id].layer == layer)
                .then_some(layer)
        };
        let layers = names
            .iter()
            .map(|name| shared_layer(&name.meaning.members))
            .collect();
        Self {
            names,
            objects,
            layers,
        }
    }

    fn kind(&self, name: NameId) -> Kind {
        self.names[name].meaning.kind
    }

    fn quote_object(&self, object: model::ObjectId) -> String {
        quote(&self.objects[object].name)
    }

    fn members(&self, name: NameId) -> &'a [model::ObjectId] {
        &self.names[name].meaning.members
    }
}

/// The ordinary groups and the late ones.
pub(crate) fn expand(mut rules: Rules, scope: &Scope, log: &mut Log) -> (Vec<Group>, Vec<Group>) {
    let mut budget = Budget::default();
    rules.list.retain(|rule| !rule.is_void);
    for rule in &mut rules.list {
        if !budget.admit(rule, scope, log) {
            return Default::default();
        }
    }
    let (mut ordinary, mut late) = (groups::List::default(), groups::List::default());
    for rule in &rules.list {
        let variants = variants(rule, scope, log);
        if rule.late { &mut late } else { &mut ordinary }.add(rule, variants, log);
    }
    if let Some(start) = &rules.open_loop {
        log.add(
            error("this `startloop` has no `endloop`")
                .at(start)
                .remedy("nothing loops"),
        );
    }
    (
        ordinary.finish(&rules.loops, log),
        late.finish(&rules.loops, log),
    )
}

/// What the rules so far will expand to.
#[derive(Default)]
struct Budget {
    rules: usize,
    size: usize,
}

impl Budget {
    /// Tidies a rule and counts it, unless it is too much.
    fn admit(&mut self, rule: &mut Rule, scope: &Scope, log: &mut Log) -> bool {
        let too_large = |rule: &Rule| {
            let limit = limits::EXPANDED_SIZE;
            error(format!(
                "here the expanded rules pass the size limit of {limit}"
            ))
            .at(&rule.span)
        };
        // Even one template of a rule full of large names can be too much.
        let members: usize = terms(rule).map(|term| scope.members(term.name).len()).sum();
        self.size += members;
        if self.size > limits::EXPANDED_SIZE || members > limits::EXPANDED_SIZE / limits::PART_SIZE
        {
            log.stop(too_large(rule));
            return false;
        }
        tidy::tidy(rule, scope, log);
        rule.directions = if is_directional(rule) {
            keep_last(&rule.directions)
        } else {
            vec![rule.directions[0]]
        };
        let Ok(template) = Template::new(rule, rule.directions[0], scope) else {
            return true;
        };
        let count = template.count().saturating_mul(rule.directions.len());
        let text = |command: &Command| match command {
            Command::Message(text) => limits::PART_SIZE + text.len() / 8,
            _ => limits::PART_SIZE,
        };
        let size = template.size(scope) + rule.commands.iter().map(text).sum::<usize>();
        self.rules = self.rules.saturating_add(count);
        self.size = self.size.saturating_add(size.saturating_mul(count));
        let help = "each property and each word such as `moving` multiplies a rule; split it into simpler ones";
        if self.rules > limits::EXPANDED_RULES {
            let limit = limits::EXPANDED_RULES;
            let count = if count == usize::MAX {
                "countless".to_owned()
            } else {
                count.to_string()
            };
            let message = format!(
                "too many rules: this one expands to {count}, and the limit for a game is {limit}"
            );
            log.stop(error(message).at(&rule.span).help(help));
        } else if self.size > limits::EXPANDED_SIZE {
            log.stop(too_large(rule).help(help));
        }
        !log.stopped()
    }
}

fn terms(rule: &Rule) -> impl Iterator<Item = &Term> {
    rule.brackets
        .iter()
        .flatten()
        .flat_map(|pair| pair.left.iter().chain(&pair.right))
}

fn spans_cells(rule: &Rule) -> bool {
    rule.brackets.iter().any(|bracket| bracket.len() > 1)
}

fn is_directional(rule: &Rule) -> bool {
    let relative = |term: &Term| {
        matches!(
            term.prefix,
            Prefix::Turned(_) | Prefix::Either(Spread::Parallel | Spread::Perpendicular)
        )
    };
    spans_cells(rule) || terms(rule).any(relative)
}

fn variants(rule: &Rule, scope: &Scope, log: &mut Log) -> Vec<model::Rule> {
    let templates = rule
        .directions
        .iter()
        .map(|&direction| Template::new(rule, direction, scope));
    let templates: Vec<_> = match templates.collect() {
        Ok(templates) => templates,
        Err(fault) => {
            log.add(fault);
            return Vec::new();
        }
    };
    let (directed, line) = (spans_cells(rule), log.line(&rule.span));
    let (mut seen, mut variants, mut clash) = (HashSet::new(), Vec::new(), None);
    // Backwards, because the last of identical variants is the one to keep.
    for template in templates.iter().rev() {
        for number in (0..template.count()).rev() {
            let atoms = template.variant(number, scope);
            if log.stopped()
                || !seen.insert((
                    directed.then_some(template.direction),
                    &template.cells,
                    atoms.clone(),
                ))
            {
                continue;
            }
            match lower::brackets(template, &atoms, scope, log) {
                Ok(brackets) => variants.push(model::Rule {
                    line,
                    direction: template.direction,
                    brackets,
                    rigid: rule.rigid,
                    commands: rule.commands.clone(),
                }),
                Err(Impossible::SharedLayer(fault)) => clash = Some(fault),
                Err(Impossible::Reported) => {}
            }
        }
    }
    if let Some(clash) = clash.filter(|_| variants.is_empty()) {
        log.add(clash.remedy(remedy::RULE));
    }
    variants.reverse();
    variants
}
