//! Translates a rule program, one instruction for each step.
//!
//! An instruction that also does the steps after it leaves theirs in place, so
//! every target stays where it was.

use bytecell::Layout;
use bytecell::program::link::FIRST_LIST;
use bytecell::program::{FLAGS, FRAME, Op};
use bytecell_compiler::code::{Program, Step};

use crate::flat::{Features, Flat};
use crate::index::Index;
use crate::instruction::{Bits, Change, Code, Cursor, Instruction};
use crate::places::{Place, Shape, Target};
use crate::search::{BLOCK, Clause, Search, Test};

/// Limits on a switch, which keep its table small and quick to make.
const MAX_CASES: u8 = 32;
const MAX_SWITCHED_TESTS: usize = 32;

/// With the features of a level, the code is for that level alone.
pub fn translate(program: &Program, layout: &Layout, features: Option<Features>) -> Code {
    let flat = Flat::new(program, features);
    let down = i32::from(layout.down());
    let cursors = flat.steps.iter().filter_map(|step| step.cursor);
    let reach = cursors.map(|cursor| (cursor / down).unsigned_abs()).max();
    let shape = Shape {
        margin: reach.unwrap_or(0) as usize + BLOCK,
        stride: layout.cells() as usize,
    };
    let code = Code {
        instructions: Vec::new(),
        routines: flat.routines,
        searches: Vec::new(),
        cases: Vec::new(),
        index: Index::new(&program.members, shape, layout.planes()),
        shape,
        lists: program
            .members
            .iter()
            .map(|&(list, _)| list)
            .fold(FIRST_LIST, u8::max) as usize
            + 1,
    };
    let mut translator = Translator { flat, down, code };
    for at in 0..translator.flat.steps.len() {
        let instruction = translator.instruction(at);
        translator.code.instructions.push(instruction);
    }
    let instructions = &mut translator.code.instructions;
    instructions.resize(instructions.len().next_power_of_two(), Instruction::Return);
    translator.code
}

struct Translator {
    flat: Flat,
    /// The program's distance to the cell below, which here is one.
    down: i32,
    code: Code,
}

impl Translator {
    fn instruction(&mut self, at: usize) -> Instruction {
        use Instruction::*;
        let (step, target) = (self.flat.steps[at], self.go_to(self.flat.target(at)));
        if let Some(test) = self.test(at) {
            return self.switch(at, test).unwrap_or(If(test, target));
        }
        let (operands @ [a, b, c, _], cursor) = (step.operands, self.cursor(step) as Cursor);
        let change = Change { keep: b, set: c };
        // Searches do not nest, so the open one is the last.
        let open = self.code.searches.last().and_then(|search| search.list);
        match step.op {
            Op::Return => Return,
            Op::Call => Call(target),
            Op::Jump => Jump(target),
            Op::Step => Step(
                (i32::from_le_bytes(operands) / self.down) as Cursor,
                self.go_to(at + 1),
            ),
            Op::Save => Save(a),
            Op::Load => Load(a),
            Op::IfAny => IfAny(a, b, target),
            Op::IfNone => IfNone(a, b, target),
            Op::IfEmpty => IfEmpty(a, target),
            Op::IfSole => IfSole(open.expect("a list is open"), target),
            Op::Assign => Assign(a, change),
            Op::Mark => Mark(self.place(step, a), change),
            Op::MarkWith => MarkWith(self.place(step, a), b),
            Op::Include => Include(a, b),
            Op::Put => Put(cursor, a, change),
            Op::Carry => Carry(a, b),
            Op::Enlist => Enlist(cursor, a),
            Op::Delist => Delist(cursor, a),
            Op::Relist => Relist(a),
            Op::EmptyList => EmptyList(a),
            Op::OpenList => First(self.search(at, Some(a))),
            Op::OpenCells => First(self.search(at, None)),
            Op::NextListed | Op::NextCell => Next(self.code.searches.len() as u32 - 1),
            Op::Push => Push,
            Op::NextPushed => NextPushed(target),
            op => Perform(op, cursor, operands, target),
        }
    }

    fn go_to(&self, at: usize) -> Target {
        self.flat.arrival(at) as Target
    }

    fn cursor(&self, step: Step) -> i32 {
        step.cursor.unwrap_or(0) / self.down
    }

    fn place(&self, step: Step, byte: u8) -> Place {
        (self.code.shape.start(byte) as Place).wrapping_add_signed(self.cursor(step))
    }

    /// What makes a step branch, if it tests a cell.
    fn test(&self, at: usize) -> Option<Test> {
        let step = self.flat.steps[at];
        let [byte, mask, low, span] = step.operands;
        let test = Test {
            place: self.place(step, byte),
            mask,
            low,
            span,
        };
        match step.op {
            Op::IfEqual | Op::IfInside => Some(test),
            Op::IfUnequal | Op::IfOutside => Some(test.opposite()),
            _ => None,
        }
    }

    /// A table of where each value leads, if the test at `at` leads to more of the same bits.
    fn switch(&mut self, at: usize, Test { place, mask, .. }: Test) -> Option<Instruction> {
        let alike = |at| (self.test(at)).filter(|it| it.place == place && it.mask & !mask == 0);
        let shift = mask.trailing_zeros() as u8;
        let last = mask
            .checked_shr(shift.into())
            .filter(|&it| it < MAX_CASES)?;
        let ways = [at + 1, self.flat.target(at)];
        ways.into_iter()
            .find_map(|at| alike(self.flat.arrival(at)))?;
        let lead = |value: u8| {
            let mut at = at;
            for _ in 0..MAX_SWITCHED_TESTS {
                let Some(test) = alike(at) else { break };
                let branches = test.accepts(value << shift);
                at = self.flat.arrival(if branches {
                    self.flat.target(at)
                } else {
                    at + 1
                });
            }
            at as Target
        };
        let cases: Vec<Target> = (0..=last).map(lead).collect();
        let first = self.code.cases.len() as u32;
        self.code.cases.extend(cases);
        Some(Instruction::Switch(place, Bits { mask, shift }, first))
    }

    /// Adds the search that opens at `at`, and gives its number.
    fn search(&mut self, at: usize, list: Option<u8>) -> u32 {
        let carries_on = |step: &Step| matches!(step.op, Op::NextListed | Op::NextCell);
        let length = self.flat.steps[at..].iter().position(carries_on);
        let next = at + length.expect("a search ends");
        let (mut clauses, mut found) = (Vec::new(), self.flat.target(next));
        while let Some(clause) = self.clause(found, next) {
            found += 1 + clause.others.len();
            clauses.push(clause);
        }
        if list.is_none() {
            let test = Test {
                place: self.code.shape.start(FLAGS) as Place,
                mask: FRAME,
                low: 0,
                span: 0,
            };
            let others = Box::default();
            clauses.push(Clause { test, others });
        }
        self.code.searches.push(Search {
            list,
            clauses: clauses.into(),
            found: self.go_to(found),
            done: self.go_to(next + 1),
        });
        self.code.searches.len() as u32 - 1
    }

    /// The tests from `start` on, if the last branches to `fail` and the others pass over it.
    fn clause(&self, start: usize, fail: usize) -> Option<Clause> {
        let mut others = Vec::new();
        loop {
            let at = start + others.len();
            let test = self.test(at)?;
            if self.flat.target(at) == fail {
                let pass_over = (start..at).all(|other| self.flat.target(other) == at + 1);
                let (test, others) = (test.opposite(), others.into());
                return pass_over.then_some(Clause { test, others });
            }
            others.push(test);
        }
    }
}
