//! Writes rules of one shape once.
//!
//! A source rule expands into one rule for each direction and each object of a
//! property, and these differ in a few steps only. They share a *template* with
//! holes for those steps, and each keeps just its own steps, as arguments.

use std::collections::HashMap;

use bytecell::program::{FAR_JUMP_BYTES, FIRST_HOLE, FIRST_SHORTHAND, Op};

use super::dictionary::{Dictionary, Word};
use super::layout::Piece;
use crate::code::{Item, Label};

const MAX_ARGUMENT_BYTES: usize = (FIRST_SHORTHAND - FIRST_HOLE) as usize;
/// How many of the latest templates of its shape a rule is tried against.
const CANDIDATES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target {
    /// A step of the rule by its number, or the rule's end.
    Inside(usize),
    Outside(Label),
}

/// What rules must have in common: each step's op and target.
type Shape = Vec<(Op, Option<Target>)>;

/// A stretch of a program with one way in.
struct Stretch {
    items: std::ops::Range<usize>,
    words: Vec<Word>,
}

/// Steps of a template that agree with each other in every rule that uses it.
#[derive(Clone, Copy)]
struct Column {
    /// The number of the first such step.
    step: usize,
    is_hole: bool,
    width: u8,
}

struct Form {
    columns: Vec<Column>,
    column_of_step: Vec<usize>,
}

struct Template {
    form: Form,
    users: Vec<Stretch>,
}

impl Form {
    /// The form of no rule yet.
    fn blank(steps: usize) -> Self {
        let column = Column {
            step: 0,
            is_hole: false,
            width: 0,
        };
        Self {
            columns: vec![column],
            column_of_step: vec![0; steps],
        }
    }

    /// The form that suits one more rule. `first` is that of the first.
    fn with(&self, words: &[Word], first: &[Word], dictionary: &Dictionary) -> Self {
        let (mut numbers, mut columns) = (HashMap::new(), Vec::new());
        let split = |(step, (&old, &word)): (usize, (&usize, &Word))| {
            *numbers.entry((old, word)).or_insert_with(|| {
                columns.push(Column {
                    step,
                    is_hole: self.columns[old].is_hole || word != first[step],
                    width: self.columns[old].width.max(dictionary.size(word)),
                });
                columns.len() - 1
            })
        };
        let steps = self.column_of_step.iter().zip(words).enumerate();
        let column_of_step = steps.map(split).collect();
        Self {
            columns,
            column_of_step,
        }
    }

    fn holes(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.is_hole)
    }

    fn argument_bytes(&self) -> usize {
        self.holes().map(|hole| usize::from(hole.width)).sum()
    }

    /// The bytes of this many rules, leaving out the targets of their steps.
    fn bytes(&self, users: usize) -> usize {
        let columns = self
            .column_of_step
            .iter()
            .map(|&number| self.columns[number]);
        let size = |column: Column| {
            if column.is_hole {
                1
            } else {
                column.width.into()
            }
        };
        let steps: usize = columns.map(size).sum();
        match users {
            1 => steps,
            _ => steps + 2 + users * (FAR_JUMP_BYTES + self.argument_bytes()),
        }
    }
}

/// The items as pieces, with the templates at the end. `labels` counts the labels.
pub fn share(items: &[Item], dictionary: &Dictionary, labels: &mut usize) -> Vec<Piece> {
    let mut by_shape = HashMap::<Shape, Vec<Template>>::new();
    for (shape, stretch) in stretches(items, *labels) {
        let targets = shape.iter().filter(|(_, target)| target.is_some()).count();
        join(
            by_shape.entry(shape).or_default(),
            stretch,
            targets,
            dictionary,
        );
    }
    let mut shared: Vec<(&Shape, &Template)> = (by_shape.iter())
        .flat_map(|(shape, templates)| templates.iter().map(move |template| (shape, template)))
        .filter(|(_, template)| template.users.len() > 1)
        .collect();
    shared.sort_by_key(|(_, template)| template.users[0].items.start);

    let (mut uses, mut definitions) = (HashMap::new(), Vec::new());
    for (shape, template) in shared {
        let first_label = *labels;
        *labels += shape.len() + 1;
        define(shape, template, first_label, &mut definitions);
        for user in &template.users {
            uses.insert(user.items.start, (user, &template.form, Label(first_label)));
        }
    }
    let (mut pieces, mut at) = (Vec::new(), 0);
    while let Some(item) = items.get(at) {
        if let Some(&(user, form, label)) = uses.get(&at) {
            pieces.push(Piece::Step((Op::Expand, [0; _]), Some(label)));
            let argument = |hole: &Column| Piece::Argument(user.words[hole.step], hole.width);
            pieces.extend(form.holes().map(argument));
            at = user.items.end;
        } else {
            pieces.extend(Piece::of(item));
            at += 1;
        }
    }
    pieces.append(&mut definitions);
    pieces
}

/// Adds a rule to the template that grows least by it, or begins another.
fn join(templates: &mut Vec<Template>, stretch: Stretch, targets: usize, dictionary: &Dictionary) {
    let words = &stretch.words;
    let alone = Form::blank(words.len()).with(words, words, dictionary);
    let growths = templates.iter_mut().rev().take(CANDIDATES).map(|template| {
        let (old, users) = (&template.form, template.users.len());
        let form = old.with(words, &template.users[0].words, dictionary);
        let growth = form.bytes(users + 1).saturating_sub(old.bytes(users));
        (growth, form, template)
    });
    let best = growths
        .filter(|(growth, form, _)| {
            *growth < alone.bytes(1) + targets && form.argument_bytes() <= MAX_ARGUMENT_BYTES
        })
        .min_by_key(|&(growth, ..)| growth);
    match best {
        Some((_, form, template)) => {
            template.form = form;
            template.users.push(stretch);
        }
        None => templates.push(Template {
            form: alone,
            users: vec![stretch],
        }),
    }
}

/// Each step has a label, numbered from `first_label`, and so has the end.
fn define(shape: &Shape, template: &Template, first_label: usize, pieces: &mut Vec<Piece>) {
    let (form, mut bytes) = (&template.form, 0);
    let offset = |column: &Column| {
        bytes += u8::from(column.is_hole) * column.width;
        column.is_hole.then(|| bytes - column.width)
    };
    let offsets: Vec<Option<u8>> = form.columns.iter().map(offset).collect();
    for (step, (_, target)) in shape.iter().enumerate() {
        let target = target.map(|target| match target {
            Target::Inside(step) => Label(first_label + step),
            Target::Outside(label) => label,
        });
        pieces.push(Piece::Label(Label(first_label + step)));
        pieces.push(match offsets[form.column_of_step[step]] {
            Some(offset) => Piece::Hole(offset, target),
            None => Piece::Step(template.users[0].words[step], target),
        });
    }
    pieces.push(Piece::Label(Label(first_label + shape.len())));
    pieces.push(Piece::Step((Op::Resume, [bytes, 0, 0, 0]), None));
}

/// The items of each source line after its gates, where nothing else leads into them.
fn stretches(items: &[Item], labels: usize) -> Vec<(Shape, Stretch)> {
    let mut arrivals = vec![0; labels];
    for item in items {
        if let Item::Step(step) = item {
            step.target.iter().for_each(|to| arrivals[to.0] += 1);
        }
    }
    let mut start = 0;
    let stretch = |line: &[Item]| {
        let at = start;
        start += line.len() + 1;
        stretch(line, at, &arrivals)
    };
    let lines = items.split(|item| matches!(item, Item::Line(_)));
    lines.filter_map(stretch).collect()
}

fn stretch(line: &[Item], at: usize, arrivals: &[usize]) -> Option<(Shape, Stretch)> {
    let op_of = |item: &Item| Piece::of(item)?.word().map(|(op, _)| op);
    let is_work = |item| op_of(item).is_some_and(|op| !matches!(op, Op::IfNone | Op::IfEmpty));
    let first = line.iter().position(is_work)?;
    let end = line.iter().rposition(|item| op_of(item).is_some())? + 1;
    let (mut steps, mut places) = (Vec::new(), HashMap::new());
    for item in &line[first..] {
        match item {
            Item::Label(label) => drop(places.insert(*label, steps.len())),
            Item::Step(step) => steps.push(step),
            Item::Line(_) | Item::Body(_) => {}
        }
    }
    let is_inner = |label: &Label| places.get(label).is_some_and(|&step| step < steps.len());
    let from_inside = (steps.iter().filter_map(|step| step.target)).filter(is_inner);
    let from_anywhere =
        (places.keys().filter(|label| is_inner(label))).map(|label| arrivals[label.0]);
    // A return ends a part, and the next part has a way in of its own.
    if from_inside.count() != from_anywhere.sum::<usize>()
        || steps.iter().any(|step| step.op == Op::Return)
    {
        return None;
    }
    let kind = |op| match op {
        Op::IfUnequal | Op::IfInside | Op::IfOutside => Op::IfEqual,
        _ => op,
    };
    let target = |to| {
        places
            .get(&to)
            .map_or(Target::Outside(to), |&step| Target::Inside(step))
    };
    let shape = steps
        .iter()
        .map(|step| (kind(step.op), step.target.map(target)));
    let stretch = Stretch {
        items: at + first..at + end,
        words: steps.iter().map(|step| (step.op, step.operands)).collect(),
    };
    Some((shape.collect(), stretch))
}
