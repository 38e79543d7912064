//! A rule in one direction, with its open choices listed.
//!
//! A variant is one value for each choice, so variants can be counted and
//! numbered like the readings of an odometer.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::Range;

use super::Scope;
use crate::diagnostic::{Diagnostic, Span, error, quote, remedy};
use crate::limits::PART_SIZE;
use crate::model::{Direction, Motion, ObjectId};
use crate::names::{Kind, NameId};
use crate::parse::rule::{Pair, Prefix, Rule, Spread, Term};

/// What a name comes to once synonyms and aggregates are gone. The ids are
/// narrow because every variant has its own copy.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    Object(u16),
    Property(u16),
}

impl Subject {
    fn object(id: ObjectId) -> Self {
        Self::Object(id as u16)
    }

    fn property(name: NameId) -> Self {
        Self::Property(name as u16)
    }

    pub fn members(self, scope: &Scope) -> Vec<ObjectId> {
        match self {
            Self::Object(id) => vec![id.into()],
            Self::Property(name) => scope.members(name.into()).to_vec(),
        }
    }

    /// The layer, unless it is a property that spans several.
    pub fn layer(self, scope: &Scope) -> Option<usize> {
        match self {
            Self::Object(id) => Some(scope.objects[usize::from(id)].layer),
            Self::Property(name) => scope.layers[usize::from(name)],
        }
    }

    pub fn quote(self, scope: &Scope) -> String {
        match self {
            Self::Object(id) => scope.quote_object(id.into()),
            Self::Property(name) => quote(scope.names[name.into()].word.text),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Atom {
    pub prefix: Prefix,
    pub subject: Subject,
}

/// How a cell follows the one before.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Join {
    NewBracket,
    Adjacent,
    Gap,
}

/// A cell's atoms on each side.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub join: Join,
    pub left: Range<usize>,
    pub right: Range<usize>,
}

enum Values {
    Motions(&'static [Motion]),
    Members(NameId),
}

struct Choice {
    values: Values,
    count: usize,
    /// The atoms that take the value.
    sites: Vec<usize>,
}

pub(super) struct Template<'a> {
    pub rule: &'a Rule,
    pub direction: Direction,
    pub cells: Vec<Shape>,
    atoms: Vec<Atom>,
    /// The name that each atom came from.
    pub spans: Vec<&'a Span>,
    /// The first varies slowest.
    choices: Vec<Choice>,
}

impl<'a> Template<'a> {
    pub fn new(rule: &'a Rule, written: Direction, scope: &Scope) -> Result<Self, Diagnostic> {
        let has_gap = rule.brackets.iter().flatten().any(|pair| pair.after_gap);
        let direction = match written {
            Direction::Up if !has_gap => Direction::Down,
            Direction::Left if !has_gap => Direction::Right,
            _ => written,
        };
        let mut template = Self {
            rule,
            direction,
            cells: Vec::new(),
            atoms: Vec::new(),
            spans: Vec::new(),
            choices: Vec::new(),
        };
        for bracket in &rule.brackets {
            let mut pairs: Vec<&Pair> = bracket.iter().collect();
            if direction != written {
                pairs.reverse();
            }
            for (index, pair) in pairs.into_iter().enumerate() {
                let join = match (index, pair.after_gap) {
                    (0, _) => Join::NewBracket,
                    (_, false) => Join::Adjacent,
                    (_, true) => Join::Gap,
                };
                let [left, right] = [&pair.left, &pair.right]
                    .map(|terms| template.add_terms(terms, written, scope));
                template.cells.push(Shape { join, left, right });
            }
        }
        template.choose_motions()?;
        template.choose_members(scope)?;
        Ok(template)
    }

    fn add_terms(&mut self, terms: &'a [Term], forward: Direction, scope: &Scope) -> Range<usize> {
        let start = self.atoms.len();
        let mut add = |term: &'a Term, subject| {
            let prefix = match term.prefix {
                Prefix::Turned(quarters) => Prefix::Moves(turn(forward, quarters)),
                prefix => prefix,
            };
            self.atoms.push(Atom { prefix, subject });
            self.spans.push(&term.span);
        };
        for term in terms {
            let members = scope.members(term.name);
            match (scope.kind(term.name), term.prefix) {
                (Kind::Property, Prefix::No) => members
                    .iter()
                    .for_each(|&id| add(term, Subject::object(id))),
                (Kind::Property, _) => add(term, Subject::property(term.name)),
                _ => add(term, Subject::object(members[0])),
            }
        }
        // An aggregate's later members go to the end of the cell.
        for term in terms
            .iter()
            .filter(|term| scope.kind(term.name) == Kind::Aggregate)
        {
            scope.members(term.name)[1..]
                .iter()
                .for_each(|&id| add(term, Subject::object(id)));
        }
        start..self.atoms.len()
    }

    /// Makes a choice of each left-side word that stands for several motions.
    fn choose_motions(&mut self) -> Result<(), Diagnostic> {
        let (mut in_cell, mut on_name, mut of_word) = (HashMap::new(), Uses::new(), Uses::new());
        for (cell, shape) in self.cells.iter().enumerate().rev() {
            for site in shape.left.clone() {
                let Atom {
                    prefix: Prefix::Either(word),
                    subject,
                } = self.atoms[site]
                else {
                    continue;
                };
                let choice = *in_cell.entry((cell, word, subject)).or_insert_with(|| {
                    let motions = spread(word, self.direction);
                    on_name.add((word, subject), self.choices.len());
                    of_word.add(word, self.choices.len());
                    self.choices.push(Choice {
                        values: Values::Motions(motions),
                        count: motions.len(),
                        sites: Vec::new(),
                    });
                    self.choices.len() - 1
                });
                self.choices[choice].sites.push(site);
            }
        }
        for (cell, shape) in self.cells.iter().enumerate() {
            for site in shape.right.clone() {
                let Atom {
                    prefix: Prefix::Either(word),
                    subject,
                } = self.atoms[site]
                else {
                    continue;
                };
                let same_cell = in_cell.get(&(cell, word, subject)).copied();
                let Some(choice) = same_cell
                    .or(on_name.only(&(word, subject)))
                    .or(of_word.only(&word))
                else {
                    return Err(error("the left side does not say which way this should move")
                        .at(self.spans[site])
                        .help("use the same word on the same name in the matching cell, or just once on the left"));
                };
                self.choices[choice].sites.push(site);
            }
        }
        Ok(())
    }

    /// Makes a choice of each left-side property that cannot stay whole.
    fn choose_members(&mut self, scope: &Scope) -> Result<(), Diagnostic> {
        let atoms = &self.atoms;
        let properties = |sites: &Range<usize>| {
            sites.clone().filter_map(|site| match atoms[site] {
                Atom {
                    prefix,
                    subject: Subject::Property(name),
                } if prefix != Prefix::Random => Some((site, NameId::from(name))),
                _ => None,
            })
        };
        let mut copied = HashSet::new();
        for shape in &self.cells {
            let left: HashSet<_> = properties(&shape.left).map(|(_, name)| name).collect();
            copied.extend(
                properties(&shape.right)
                    .map(|(_, name)| name)
                    .filter(|name| !left.contains(name)),
            );
        }
        let is_open =
            |&(_, name): &(usize, NameId)| scope.layers[name].is_none() || copied.contains(&name);
        let (mut in_cell, mut of_name) = (HashMap::new(), Uses::new());
        for (cell, shape) in self.cells.iter().enumerate() {
            for (site, name) in properties(&shape.left).filter(is_open) {
                in_cell.insert((cell, name), self.choices.len());
                of_name.add(name, self.choices.len());
                self.choices.push(Choice {
                    values: Values::Members(name),
                    count: scope.members(name).len(),
                    sites: vec![site],
                });
            }
        }
        for (cell, shape) in self.cells.iter().enumerate() {
            for (site, name) in properties(&shape.right).filter(is_open) {
                let Some(choice) = in_cell.get(&(cell, name)).copied().or(of_name.only(&name))
                else {
                    return Err(error(format!("the left side does not say which {} this is", atoms[site].subject.quote(scope)))
                        .at(self.spans[site])
                        .help("name the property in the matching cell, or just once on the left, or put `random` before it").remedy(remedy::RULE));
                };
                self.choices[choice].sites.push(site);
            }
        }
        Ok(())
    }

    /// How many variants there are, or `usize::MAX`.
    pub fn count(&self) -> usize {
        self.choices
            .iter()
            .fold(1, |count, choice| count.saturating_mul(choice.count))
    }

    /// The size of one variant, as [`crate::limits::EXPANDED_SIZE`] counts it.
    pub fn size(&self, scope: &Scope) -> usize {
        let chosen = self
            .choices
            .iter()
            .filter(|choice| matches!(choice.values, Values::Members(_)));
        let chosen: HashSet<_> = chosen.flat_map(|choice| &choice.sites).collect();
        let size = |(site, atom): (usize, &Atom)| match atom.subject {
            Subject::Property(name) if !chosen.contains(&site) => {
                PART_SIZE + scope.members(name.into()).len()
            }
            // The members of a `no Property` share a test on each layer.
            Subject::Object(_)
                if atom.prefix == Prefix::No
                    && site > 0
                    && self.spans[site - 1] == self.spans[site]
                    && self.atoms[site - 1].subject.layer(scope) == atom.subject.layer(scope) =>
            {
                2
            }
            _ => PART_SIZE,
        };
        self.cells.len() * 2 * PART_SIZE + self.atoms.iter().enumerate().map(size).sum::<usize>()
    }

    /// The atoms of a variant, counting from 0.
    pub fn variant(&self, mut number: usize, scope: &Scope) -> Vec<Atom> {
        let mut atoms = self.atoms.clone();
        for choice in self.choices.iter().rev() {
            let value = number % choice.count;
            number /= choice.count;
            for &site in &choice.sites {
                match choice.values {
                    Values::Motions(motions) => atoms[site].prefix = Prefix::Moves(motions[value]),
                    Values::Members(name) => {
                        atoms[site].subject = Subject::object(scope.members(name)[value])
                    }
                }
            }
        }
        if !self.rule.late {
            self.cells
                .iter()
                .for_each(|shape| still_new_objects(shape, &mut atoms, scope));
        }
        atoms
    }
}

/// An object put on a layer that the left side ignores must not inherit
/// whatever motion that slot has.
fn still_new_objects(shape: &Shape, atoms: &mut [Atom], scope: &Scope) {
    let mut mentioned = [false; crate::limits::LAYERS + 1];
    for layer in atoms[shape.left.clone()]
        .iter()
        .filter_map(|atom| atom.subject.layer(scope))
    {
        mentioned[layer] = true;
    }
    for atom in &mut atoms[shape.right.clone()] {
        if atom.prefix == Prefix::Bare
            && atom
                .subject
                .layer(scope)
                .is_some_and(|layer| !mentioned[layer])
        {
            atom.prefix = Prefix::Stationary;
        }
    }
}

/// Remembers the choice made for a key, as long as there is only one.
struct Uses<K>(HashMap<K, Option<usize>>);

impl<K: Eq + Hash> Uses<K> {
    fn new() -> Self {
        Self(HashMap::new())
    }

    fn add(&mut self, key: K, choice: usize) {
        self.0
            .entry(key)
            .and_modify(|only| *only = None)
            .or_insert(Some(choice));
    }

    fn only(&self, key: &K) -> Option<usize> {
        *self.0.get(key)?
    }
}

fn turn(forward: Direction, quarters: u8) -> Motion {
    let start = match forward {
        Direction::Up => 0,
        Direction::Right => 1,
        Direction::Down => 2,
        Direction::Left => 3,
    };
    [Motion::Up, Motion::Right, Motion::Down, Motion::Left][usize::from(start + quarters) % 4]
}

fn spread(word: Spread, direction: Direction) -> &'static [Motion] {
    use Motion::{Action, Down, Left, Right, Up};
    let upright = matches!(direction, Direction::Up | Direction::Down);
    match (word, upright) {
        (Spread::Moving, _) => &[Up, Down, Left, Right, Action],
        (Spread::Orthogonal, _) => &[Up, Down, Left, Right],
        (Spread::Vertical, _) | (Spread::Parallel, true) | (Spread::Perpendicular, false) => {
            &[Up, Down]
        }
        _ => &[Left, Right],
    }
}
