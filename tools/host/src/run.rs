//! Follows a translated program.

use std::marker::PhantomData;

use bytecell::Cell;
use bytecell::program::{MAX_OPERANDS, Op, Routine, Steps};

use crate::instruction::Cursor;
use crate::instruction::Instruction::*;
use crate::list::List;
use crate::places::Target;
use crate::planes::Planes;
use crate::search::Search;

pub fn run<'p>(routine: Routine, mut context: impl Steps<Planes<'p>>) {
    let code = context.storage().code;
    let mut runner = Runner {
        at: code.routines[routine as usize],
        anchor: 0,
        rounds_left: context.step_limit().into(),
        context,
        planes: PhantomData,
    };
    let mut caller = None;
    // Their number is a power of two, and the mask shows that no fetch needs a check.
    let mask = code.instructions.len() - 1;
    let instructions = &code.instructions[..=mask];
    let fetch = |at: usize| &instructions[at & mask];
    loop {
        let instruction = fetch(runner.at);
        runner.at += 1;
        let anchor = usize::from(runner.anchor);
        match *instruction {
            Return => match caller.take() {
                Some(at) => runner.at = at,
                None => return,
            },
            Call(target) => {
                caller = Some(runner.at);
                runner.go_to(target);
            }
            Jump(target) => runner.go_to(target),
            Step(distance, target) => {
                runner.anchor = runner.anchor.wrapping_add(distance);
                runner.go_to(target);
                // Each loop over an ellipsis passes here.
                runner.rounds_left -= 1;
            }
            Save(register) => *runner.context.saved(register) = Cell::from_raw(runner.anchor),
            Load(register) => runner.anchor = runner.context.saved(register).to_raw(),
            If(test, target) => {
                let passes = test.passes(runner.bytes(), anchor);
                runner.branch(passes, target);
            }
            Switch(place, bits, cases) => {
                let value = (runner.bytes()[place as usize + anchor] & bits.mask) >> bits.shift;
                runner.go_to(code.cases[cases as usize + usize::from(value)]);
            }
            IfAny(variable, mask, target) => {
                let bits = *runner.context.variable(variable) & mask;
                runner.branch(bits != 0, target);
            }
            IfNone(variable, mask, target) => {
                let bits = *runner.context.variable(variable) & mask;
                runner.branch(bits == 0, target);
                while let &IfNone(variable, mask, target) = fetch(runner.at) {
                    runner.at += 1;
                    let bits = *runner.context.variable(variable) & mask;
                    runner.branch(bits == 0, target);
                }
            }
            IfEmpty(list, target) => {
                let is_empty = runner.list(list).is_empty();
                runner.branch(is_empty, target);
                while let &IfEmpty(list, target) = fetch(runner.at) {
                    runner.at += 1;
                    let is_empty = runner.list(list).is_empty();
                    runner.branch(is_empty, target);
                }
            }
            IfSole(list, target) => {
                let is_sole = runner.list(list).has_only(anchor as u16);
                runner.branch(is_sole, target);
            }
            Assign(variable, change) => {
                change.apply(runner.context.variable(variable));
                while let &Assign(variable, change) = fetch(runner.at) {
                    runner.at += 1;
                    change.apply(runner.context.variable(variable));
                }
            }
            Mark(place, change) => change.apply(&mut runner.bytes()[place as usize + anchor]),
            MarkWith(place, variable) => {
                runner.bytes()[place as usize + anchor] |= *runner.context.variable(variable);
            }
            Include(variable, source) => {
                _ = runner.perform(Op::Include, 0, [variable, source, 0, 0])
            }
            Put(cursor, byte, change) => {
                runner.perform(Op::Put, cursor, [byte, change.keep, change.set, 0]);
            }
            Carry(byte, mask) => _ = runner.perform(Op::Carry, 0, [byte, mask, 0, 0]),
            Enlist(cursor, list) => {
                let cell = runner.anchor.wrapping_add(cursor);
                runner.list(list).insert(cell);
            }
            Delist(cursor, list) => {
                let cell = runner.anchor.wrapping_add(cursor);
                runner.list(list).remove(cell);
            }
            Relist(list) => {
                let from = runner.context.saved(0).to_raw();
                runner.list(list).remove(from);
                runner.list(list).insert(anchor as u16);
            }
            EmptyList(list) => runner.list(list).clear(),
            First(search) => runner.search(&code.searches[search as usize], None),
            Next(search) => {
                runner.search(&code.searches[search as usize], Some(runner.anchor));
                if runner.is_exhausted() {
                    return;
                }
            }
            Push => _ = runner.perform(Op::Push, 0, [0; _]),
            NextPushed(target) => {
                let branches = runner.perform(Op::NextPushed, 0, [0; _]);
                runner.branch(branches, target);
            }
            Perform(op, cursor, operands, target) => {
                let branches = runner.perform(op, cursor, operands);
                if branches && (target as usize) < runner.at && runner.is_exhausted() {
                    return;
                }
                runner.branch(branches, target);
            }
        }
    }
}

struct Runner<'p, C> {
    context: C,
    planes: PhantomData<Planes<'p>>,
    at: usize,
    /// The engine's own is brought up to date only for the steps that it does.
    anchor: u16,
    rounds_left: i64,
}

impl<'p, C: Steps<Planes<'p>>> Runner<'p, C> {
    #[inline(always)]
    fn bytes(&mut self) -> &mut [u8] {
        &mut self.context.storage().bytes
    }

    #[inline(always)]
    fn list(&mut self, list: u8) -> &mut List {
        &mut self.context.storage().lists[usize::from(list)]
    }

    #[inline(always)]
    fn go_to(&mut self, target: Target) {
        self.at = target as usize;
    }

    #[inline(always)]
    fn branch(&mut self, is_taken: bool, target: Target) {
        if is_taken {
            // Without this it becomes a conditional move, and the next fetch waits for the test.
            std::hint::black_box(());
            self.go_to(target);
        }
    }

    /// Counts a round of a loop, and faults after the last. No cell may be half written.
    #[inline(always)]
    fn is_exhausted(&mut self) -> bool {
        self.rounds_left -= 1;
        if self.rounds_left < 0 {
            self.context.fault();
        }
        self.rounds_left < 0
    }

    #[inline(always)]
    fn perform(&mut self, op: Op, cursor: Cursor, operands: [u8; MAX_OPERANDS]) -> bool {
        *self.context.anchor() = Cell::from_raw(self.anchor);
        let branches = self.context.perform(op, cursor, operands);
        self.anchor = self.context.anchor().to_raw();
        branches
    }

    #[inline(always)]
    fn search(&mut self, search: &Search, after: Option<u16>) {
        let end = self.context.after_last().to_raw().into();
        let planes = self.context.storage();
        let found = match search.list {
            Some(list) => {
                let list = &planes.lists[usize::from(list)];
                let word = after.map_or_else(|| list.first_word(), |cell| list.word_after(cell));
                search.in_list(list, &planes.bytes, word)
            }
            None => search.in_level(
                &planes.bytes,
                after.map_or(0, |cell| usize::from(cell) + 1),
                end,
            ),
        };
        if let Some(cell) = found {
            self.anchor = cell as u16;
            self.branch(true, search.found);
        } else {
            self.go_to(search.done);
        }
    }
}
