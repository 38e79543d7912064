//! Writes the rule program for a game.

mod gates;
mod groups;
mod movement;
mod probes;
mod rules;
mod search;
mod slides;
mod turn;
mod writes;

use std::collections::{BTreeSet, HashMap};

use bytecell::program::{Op, Routine, variable};

use crate::Plan;
use crate::analysis::sleep::Sleepers;
use crate::code::{Body, Item, Label, Program, Step, thread_jumps};
use crate::texts::Texts;
use gates::MotionClasses;

/// The variables that are the program's own.
mod own {
    use bytecell::program::variable::{COUNT, FIRST_FREE};

    /// Whether the current pass has changed anything, and which batches of rules
    /// need another go. Zero between groups.
    pub const CHANGED: u8 = FIRST_FREE;
    pub const PASSES: u8 = FIRST_FREE + 1;
    /// While objects move, there are no passes to count.
    pub const BLOCKED: u8 = PASSES;
    /// Whether any group has changed anything since a loop last jumped.
    pub const LOOP_CHANGED: u8 = FIRST_FREE + 2;
    pub const JUMPS: u8 = FIRST_FREE + 3;
    pub const PLAYER_FOUND: u8 = FIRST_FREE + 4;
    /// A bit for each rigid group that is banned for this turn.
    pub const BANS: u8 = FIRST_FREE + 5;
    pub const MOTION_CLASSES: std::ops::Range<u8> = BANS + 4..COUNT as u8;
}

/// What the program asks of the engine, and of the author.
#[derive(Debug, Default)]
pub struct Needs {
    pub brackets: usize,
    pub match_bytes: usize,
    pub random: bool,
    /// The lines of rules that search the whole level in every turn.
    pub scanning_lines: BTreeSet<usize>,
}

struct Emitter<'a> {
    plan: &'a Plan<'a>,
    texts: &'a mut Texts,
    classes: MotionClasses,
    program: Program,
    items: Vec<Item>,
    needs: Needs,
    /// For each layer, the subroutine that sees off whatever it holds.
    departures: HashMap<usize, Label>,
    has_overriding_commands: bool,
    /// The part of the levels that can use the current group.
    reach: f32,
}

pub fn emit(plan: &Plan<'_>, texts: &mut Texts) -> (Program, Needs) {
    let mut emitter = Emitter {
        plan,
        texts,
        classes: MotionClasses::new(&plan.groups),
        program: Program::default(),
        items: Vec::new(),
        needs: Needs::default(),
        departures: HashMap::new(),
        has_overriding_commands: rules::has_overriding_commands(&plan.groups),
        reach: 1.0,
    };
    for routine in Routine::ALL {
        emitter.program.routines[routine as usize] = emitter.apart(|emitter| match routine {
            Routine::Rules => emitter.rules_routine(),
            Routine::Move => emitter.move_routine(),
            Routine::Late => emitter.late_routine(),
            Routine::Won => emitter.won_routine(),
            Routine::Reindex => emitter.reindex_routine(),
            Routine::Stop => emitter.stop_routine(),
        });
    }
    for list in &plan.index.lists {
        let member = |value| (list.number, plan.packing.layers[list.layer].object(value));
        emitter
            .program
            .members
            .extend(list.objects.iter().map(member));
    }
    (emitter.program, emitter.needs)
}

/// Some bits of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Bits {
    variable: u8,
    mask: u8,
}

impl Bits {
    /// One bit of the variables from `first` on.
    fn nth(first: u8, bit: u8) -> Self {
        Self {
            variable: first + bit / 8,
            mask: 1 << (bit % 8),
        }
    }
}

impl Emitter<'_> {
    fn label(&mut self) -> Label {
        self.program.labels += 1;
        Label(self.program.labels - 1)
    }

    fn place(&mut self, label: Label) {
        self.items.push(Item::Label(label));
    }

    fn here(&mut self) -> Label {
        let label = self.label();
        self.place(label);
        label
    }

    /// Emits something that can skip to its own end.
    fn block(&mut self, emit: impl FnOnce(&mut Self, Label)) {
        let end = self.label();
        emit(self, end);
        self.place(end);
    }

    /// Emits something away from the current stretch.
    fn apart(&mut self, emit: impl FnOnce(&mut Self)) -> Vec<Item> {
        let outer = std::mem::take(&mut self.items);
        emit(self);
        let mut items = std::mem::replace(&mut self.items, outer);
        thread_jumps(&mut items);
        items
    }

    fn body(&mut self, heat: f32, emit: impl FnOnce(&mut Self)) {
        let items = self.apart(emit);
        self.items.push(Item::Body(self.program.bodies.len()));
        self.program.bodies.push(Body { items, heat });
    }

    fn line(&mut self, line: usize) {
        self.items.push(Item::Line(line));
    }

    fn push(&mut self, step: Step) {
        self.items.push(Item::Step(step));
    }

    fn op(&mut self, op: Op, operands: &[u8]) {
        self.push(Step::new(op, operands));
    }

    fn op_at(&mut self, cursor: i32, op: Op, operands: &[u8]) {
        self.push(Step::new(op, operands).at(cursor));
    }

    fn branch(&mut self, op: Op, operands: &[u8], target: Label) {
        self.push(Step::new(op, operands).to(target));
    }

    fn branch_at(&mut self, cursor: i32, op: Op, operands: &[u8], target: Label) {
        self.push(Step::new(op, operands).at(cursor).to(target));
    }

    fn jump(&mut self, target: Label) {
        self.branch(Op::Jump, &[], target);
    }

    fn move_anchor(&mut self, distance: i32) {
        if distance != 0 {
            self.push(Step::moving(distance));
        }
    }

    fn assign(&mut self, variable: u8, value: u8) {
        self.op(Op::Assign, &[variable, 0, value]);
    }

    fn raise(&mut self, variable: u8, mask: u8) {
        if mask != 0 {
            self.op(Op::Assign, &[variable, u8::MAX, mask]);
        }
    }

    fn skip_if_zero(&mut self, variable: u8, target: Label) {
        self.branch(Op::IfNone, &[variable, u8::MAX], target);
    }

    fn wake(&mut self, sleepers: Sleepers) {
        for (variable, mask) in (variable::AWAKE..).zip(sleepers.to_le_bytes()) {
            self.raise(variable, mask);
        }
    }
}
