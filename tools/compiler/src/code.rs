//! A rule program before it is encoded as bytes or translated for a machine.
#![allow(missing_docs)]

use std::collections::HashMap;

use bytecell::Object;
use bytecell::program::{MAX_OPERANDS, Op, Operands, Routine};

/// About that of a step that one turn in twenty comes to.
const BUSY_SHARE: u32 = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub op: Op,
    pub operands: [u8; MAX_OPERANDS],
    /// The distance from the anchor to the cell that it acts on, if it acts on one.
    pub cursor: Option<i32>,
    pub target: Option<Label>,
    /// Its millionths of all the steps of a rehearsal, once that is known.
    pub share: u32,
}

impl Step {
    pub fn new(op: Op, given: &[u8]) -> Self {
        debug_assert_eq!(given.len(), usize::from(op.operands()), "{op:?}");
        let mut operands = [0; MAX_OPERANDS];
        operands[..given.len()].copy_from_slice(given);
        Self {
            op,
            operands,
            cursor: None,
            target: None,
            share: 0,
        }
    }

    /// Moves the anchor. The engine reads only the low half of the distance.
    pub fn moving(distance: i32) -> Self {
        Self {
            operands: distance.to_le_bytes(),
            ..Self::new(Op::Step, &[0, 0])
        }
    }

    /// The reverse of [`Self::moving`].
    pub fn distance(&self) -> i32 {
        i32::from_le_bytes(self.operands)
    }

    pub fn at(self, cursor: i32) -> Self {
        Self {
            cursor: Some(cursor),
            ..self
        }
    }

    pub fn to(self, target: Label) -> Self {
        Self {
            target: Some(target),
            ..self
        }
    }

    pub fn named(&self) -> Operands {
        self.op.with(self.operands)
    }

    /// Whether an interpreter's time on it is worth a few bytes.
    pub fn is_busy(&self) -> bool {
        self.share >= BUSY_SHARE
    }

    pub fn falls_through(&self) -> bool {
        !matches!(self.op, Op::Jump | Op::Return)
    }

    /// Whether this step is sure to branch just after `earlier` did.
    fn follows_from(&self, earlier: &Self) -> bool {
        let ([a, mask, ..], [earlier_a, earlier_mask, ..]) = (self.operands, earlier.operands);
        match self.op {
            Op::Jump => true,
            Op::IfEmpty => earlier.op == Op::IfEmpty && a == earlier_a,
            Op::IfNone => earlier.op == Op::IfNone && a == earlier_a && mask & !earlier_mask == 0,
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Step(Step),
    Label(Label),
    /// What follows comes from this line of the game, or from none if zero.
    Line(usize),
    /// Runs one of [`Program::bodies`].
    Body(usize),
}

impl Item {
    pub fn step(&self) -> Option<&Step> {
        match self {
            Self::Step(step) => Some(step),
            _ => None,
        }
    }
}

/// A stretch with one way in and one way out, which a 6502 can run either way. One
/// inside another comes before it, and is machine code only if that is.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub items: Vec<Item>,
    /// About how many cells it visits in a turn.
    pub heat: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub routines: [Vec<Item>; Routine::ALL.len()],
    pub bodies: Vec<Body>,
    /// Each begins with its label. They act at the anchor only.
    pub subroutines: Vec<Vec<Item>>,
    pub labels: usize,
    /// What the position lists hold, for a translator that keeps its own.
    pub members: Vec<(u8, Object)>,
}

impl Program {
    /// Every stretch of items, each once.
    pub fn stretches(&self) -> impl Iterator<Item = &Vec<Item>> {
        let bodies = self.bodies.iter().map(|body| &body.items);
        self.routines.iter().chain(bodies).chain(&self.subroutines)
    }

    /// The same, in the same order.
    pub fn stretches_mut(&mut self) -> impl Iterator<Item = &mut Vec<Item>> {
        let bodies = self.bodies.iter_mut().map(|body| &mut body.items);
        self.routines
            .iter_mut()
            .chain(bodies)
            .chain(&mut self.subroutines)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.stretches().flatten().filter_map(Item::step)
    }

    /// How many steps come from each line of the game.
    pub fn steps_by_line(&self) -> std::collections::BTreeMap<usize, usize> {
        let (mut counts, mut line) = (std::collections::BTreeMap::new(), 0);
        for item in self.stretches().flatten() {
            match *item {
                Item::Line(next) => line = next,
                Item::Step(_) => *counts.entry(line).or_default() += 1,
                _ => {}
            }
        }
        counts
    }

    /// Adds some items to others, with those bodies written out that `opens` picks.
    pub fn write_out(&self, items: &[Item], opens: &impl Fn(usize) -> bool, to: &mut Vec<Item>) {
        for &item in items {
            match item {
                Item::Body(body) if opens(body) => {
                    self.write_out(&self.bodies[body].items, opens, to)
                }
                _ => to.push(item),
            }
        }
    }

    /// The subroutines that some items call.
    pub fn called_from(&self, items: &[Item]) -> Vec<Item> {
        let calls = |item: &Item| match item {
            Item::Step(step) if step.op == Op::Call => step.target.map(Item::Label),
            _ => None,
        };
        let called: Vec<Item> = items.iter().filter_map(calls).collect();
        let wanted = self
            .subroutines
            .iter()
            .filter(|items| called.contains(&items[0]));
        wanted.flatten().copied().collect()
    }
}

/// Sends each branch past the tests that its own has already decided, so that a
/// run of rules which all lack the same thing is skipped in one step.
pub(crate) fn thread_jumps(items: &mut Vec<Item>) {
    let mut first_step = HashMap::<Label, Option<Step>>::new();
    let mut following = None;
    for item in items.iter_mut().rev() {
        match item {
            Item::Label(label) => drop(first_step.insert(*label, following)),
            Item::Body(_) => following = None,
            Item::Line(_) => {}
            Item::Step(step) => {
                // Only labels further on are known yet, so this ends.
                while let Some(Some(next)) = step.target.and_then(|target| first_step.get(&target))
                {
                    let goes_forward = next
                        .target
                        .is_some_and(|target| first_step.contains_key(&target));
                    if step.op == Op::Call || !goes_forward || !next.follows_from(step) {
                        break;
                    }
                    step.target = next.target;
                }
                following = Some(*step).filter(|step| {
                    step.target
                        .is_some_and(|target| first_step.contains_key(&target))
                });
            }
        }
    }
    drop_idle_jumps(items);
}

fn drop_idle_jumps(items: &mut Vec<Item>) {
    let mut kept: Vec<Item> = Vec::with_capacity(items.len());
    let mut labels_here = Vec::new();
    for &item in items.iter().rev() {
        match item {
            Item::Label(label) => labels_here.push(label),
            Item::Line(_) => {}
            Item::Step(step)
                if step.op == Op::Jump
                    && step.target.is_some_and(|to| labels_here.contains(&to)) =>
            {
                continue;
            }
            _ => labels_here.clear(),
        }
        kept.push(item);
    }
    kept.reverse();
    *items = kept;
}
