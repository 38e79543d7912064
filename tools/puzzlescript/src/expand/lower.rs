//! From the atoms of a variant to tests and writes on slots.

use std::collections::{BTreeMap, BTreeSet};

use super::Scope;
use super::template::{Atom, Join, Shape, Subject, Template};
use crate::diagnostic::{Diagnostic, Log, error, warning};
use crate::limits;
use crate::model::{
    Bracket, Cell, MotionTest, MotionWrite, ObjectId, ObjectTest, ObjectWrite, SlotTest, SlotWrite,
};
use crate::parse::rule::Prefix;

/// Why a variant is dropped.
pub(super) enum Impossible {
    /// It needs two things in one slot: an error only if no variant is left.
    SharedLayer(Diagnostic),
    /// The log says why.
    Reported,
}

/// What both sides of a cell say about one layer.
#[derive(Default)]
struct Slot {
    required: Option<Atom>,
    forbidden: BTreeSet<ObjectId>,
    written: Option<Atom>,
    removed: BTreeSet<ObjectId>,
    /// A `random` name that may land here.
    drawn: Option<Subject>,
}

struct Lowering<'r, 'a> {
    template: &'r Template<'r>,
    atoms: &'r [Atom],
    scope: &'r Scope<'r>,
    log: &'r mut Log<'a>,
    clash: Option<Diagnostic>,
}

pub(super) fn brackets(
    template: &Template,
    atoms: &[Atom],
    scope: &Scope,
    log: &mut Log,
) -> Result<Vec<Bracket>, Impossible> {
    let mut lowering = Lowering {
        template,
        atoms,
        scope,
        log,
        clash: None,
    };
    let mut brackets = Vec::with_capacity(template.rule.brackets.len());
    for shapes in template
        .cells
        .chunk_by(|_, next| next.join != Join::NewBracket)
    {
        let mut runs = Vec::new();
        for shapes in shapes.chunk_by(|_, next| next.join != Join::Gap) {
            let cells = shapes.iter().map(|shape| lowering.cell(shape));
            runs.push(snug(cells.collect::<Result<_, _>>()?));
        }
        brackets.push(Bracket { runs: snug(runs) });
    }
    lowering
        .clash
        .map_or(Ok(brackets), |clash| Err(Impossible::SharedLayer(clash)))
}

/// The one write that two of the same thing come to, unless their motions differ.
fn merged(first: Atom, second: Atom) -> Option<Atom> {
    let is_still = |atom: Atom| matches!(atom.prefix, Prefix::Bare | Prefix::Stationary);
    if first.subject != second.subject {
        None
    } else if first == second
        || second.prefix == Prefix::Bare
        || is_still(second) && !is_still(first)
    {
        Some(first)
    } else {
        is_still(first).then_some(second)
    }
}

/// Most of a game's memory is these small lists, so none keeps spare room.
fn snug<T>(mut list: Vec<T>) -> Vec<T> {
    list.shrink_to_fit();
    list
}

impl Lowering<'_, '_> {
    fn cell(&mut self, shape: &Shape) -> Result<Cell, Impossible> {
        let mut slots = BTreeMap::new();
        self.left(shape, &mut slots)?;
        let random = self.right(shape, &mut slots);
        let tests = slots
            .iter()
            .filter_map(|(&layer, slot)| slot.test(layer, self.scope));
        let writes = slots.iter().filter_map(|(&layer, slot)| slot.write(layer));
        let writes = writes.filter(|_| self.template.rule.rewrites);
        Ok(Cell {
            tests: snug(tests.collect()),
            writes: snug(writes.collect()),
            random,
        })
    }

    fn layer(&self, atom: Atom) -> usize {
        atom.subject
            .layer(self.scope)
            .expect("properties that span layers have been expanded")
    }

    fn left(&mut self, shape: &Shape, slots: &mut BTreeMap<usize, Slot>) -> Result<(), Impossible> {
        let scope = self.scope;
        for site in shape.left.clone() {
            let atom = self.atoms[site];
            let slot = slots.entry(self.layer(atom)).or_default();
            if let (Prefix::No, Subject::Object(id)) = (atom.prefix, atom.subject) {
                slot.forbidden.insert(id.into());
            } else if let Some(other) = slot.required.replace(atom)
                && self.clash.is_none()
            {
                let (a, b) = (other.subject.quote(scope), atom.subject.quote(scope));
                let fault = error(format!(
                    "{a} and {b} are on one layer, so this rule can never match"
                ));
                self.clash = Some(fault.at(self.template.spans[site]));
            }
        }
        for site in shape.left.clone() {
            let atom = self.atoms[site];
            if let Subject::Object(id) = atom.subject
                && atom.prefix != Prefix::No
                && slots[&self.layer(atom)].forbidden.contains(&id.into())
            {
                let fault = warning("this cell both needs an object and rules it out")
                    .at(self.template.spans[site]);
                self.log.add(fault.help(format!(
                    "with {} here, the rule can never match",
                    atom.subject.quote(scope)
                )));
                return Err(Impossible::Reported);
            }
        }
        Ok(())
    }

    /// Gives the pool of the cell's `random` names.
    fn right(&mut self, shape: &Shape, slots: &mut BTreeMap<usize, Slot>) -> Vec<ObjectId> {
        let scope = self.scope;
        let mut pool = BTreeSet::new();
        for site in shape.right.clone() {
            let (atom, span) = (self.atoms[site], self.template.spans[site]);
            if atom.prefix == Prefix::Random {
                self.random(site, slots, &mut pool);
                continue;
            }
            let slot = slots.entry(self.layer(atom)).or_default();
            if let (Prefix::No, Subject::Object(id)) = (atom.prefix, atom.subject) {
                slot.removed.insert(id.into());
            } else if let Some(same) = &mut slot.written
                && let Some(both) = merged(*same, atom).filter(|_| self.log.is_lenient)
            {
                *same = both;
                let fault = error(format!(
                    "this cell puts {} twice",
                    atom.subject.quote(scope)
                ));
                self.log.add(
                    fault
                        .at(span)
                        .remedy("it is put once")
                        .counting(self.clash.is_none().into()),
                );
            } else if let Some(other) = slot
                .written
                .replace(atom)
                .map(|other| other.subject)
                .or(slot.drawn)
                && self.clash.is_none()
            {
                let fault = error("this puts two objects on one layer of a cell").at(span);
                self.log.add(fault.help(format!(
                    "{} and {} share a layer",
                    other.quote(scope),
                    atom.subject.quote(scope)
                )));
            }
        }
        pool.into_iter().collect()
    }

    fn random(
        &mut self,
        site: usize,
        slots: &mut BTreeMap<usize, Slot>,
        pool: &mut BTreeSet<ObjectId>,
    ) {
        let (scope, subject, span) = (
            self.scope,
            self.atoms[site].subject,
            self.template.spans[site],
        );
        if let Subject::Object(_) = subject {
            let fault = warning(format!("{} is a single object", subject.quote(scope))).at(span);
            self.log
                .add(fault.help("`random` is meant for a name defined with `or`"));
        }
        let mut rival = None;
        for id in subject.members(scope) {
            let slot = slots.entry(scope.objects[id].layer).or_default();
            slot.drawn = Some(subject);
            rival = rival.or(slot.written.filter(
                |other| !matches!(other.subject, Subject::Object(o) if usize::from(o) == id),
            ));
            pool.insert(id);
        }
        if let Some(rival) = rival {
            let fault =
                warning("the object drawn may need a layer that this cell already fills").at(span);
            self.log
                .add(fault.help(format!("it then replaces {}", rival.subject.quote(scope))));
        }
        self.log.within(
            pool.len(),
            limits::RANDOM_POOL,
            "objects for `random` to choose from",
            span,
        );
    }
}

impl Slot {
    fn test(&self, layer: usize, scope: &Scope) -> Option<SlotTest> {
        let Some(Atom { prefix, subject }) = self.required else {
            let object = ObjectTest::NoneOf(self.forbidden.iter().copied().collect());
            return (!self.forbidden.is_empty()).then_some(SlotTest {
                layer,
                object,
                motion: MotionTest::Any,
            });
        };
        let mut allowed = subject.members(scope);
        // Nothing moves in a `randomdir`, so asking for that matches nothing.
        allowed.retain(|id| !self.forbidden.contains(id) && prefix != Prefix::RandomDir);
        allowed.sort_unstable();
        let motion = match prefix {
            Prefix::Moves(motion) => MotionTest::Is(motion),
            Prefix::Stationary => MotionTest::Stationary,
            _ => MotionTest::Any,
        };
        Some(SlotTest {
            layer,
            object: ObjectTest::OneOf(allowed),
            motion,
        })
    }

    fn write(&self, layer: usize) -> Option<SlotWrite> {
        let object = match (self.written.map(|atom| atom.subject), self.required) {
            (Some(Subject::Object(id)), _) => ObjectWrite::Set(id.into()),
            (None, Some(_)) => ObjectWrite::Clear,
            _ if self.removed.is_empty() => ObjectWrite::Keep,
            _ => ObjectWrite::Remove(self.removed.iter().copied().collect()),
        };
        let motion = match [self.written, self.required].map(|atom| atom.map(|atom| atom.prefix)) {
            [Some(Prefix::Moves(motion)), _] => MotionWrite::Set(motion),
            [Some(Prefix::RandomDir), _] => MotionWrite::Random,
            [Some(Prefix::Stationary), _] | [None, Some(_)] => MotionWrite::Clear,
            [Some(_), Some(Prefix::Moves(motion))] => MotionWrite::Drop(motion),
            _ => MotionWrite::Keep,
        };
        (object != ObjectWrite::Keep || motion != MotionWrite::Keep).then_some(SlotWrite {
            layer,
            object,
            motion,
        })
    }
}
