//! Follows a program from step to step.

use core::ops::ControlFlow::{self, Break, Continue};

use super::context::Context;
use super::processor::Processor;
use crate::HAS_ROOM;
use crate::board::Board;
use crate::effects::Effects;
use crate::program::{
    BACKWARD, DICTIONARY_AT, DICTIONARY_ENTRY_BYTES, FAR, FIRST_HOLE, FIRST_SHORTHAND, Op, Steps,
};
use crate::storage::{Storage, Trust};

impl<S: Storage> Context<'_, '_, S> {
    /// Runs the program from an offset until it returns.
    #[inline(always)]
    pub fn interpret(self, start: usize) {
        interpret(self.processor, self.board, self.effects, start);
    }
}

// The parts of the context travel apart, so that where each is a static the
// compiler can turn it into an address.
#[inline(never)]
fn interpret<S: Storage>(
    processor: &mut Processor<'_>,
    board: &mut Board<S>,
    effects: &mut Effects,
    start: usize,
) {
    let program = processor.program;
    let mut reader = Reader {
        program,
        at: S::locate(program).wrapping_add(start),
        caller: 0,
        arguments: 0,
        cursor_offset: 0,
        rounds_left: processor.step_limit,
    };
    let mut context = Context {
        processor,
        board,
        effects,
    };
    while reader.step(&mut context).is_continue() {}
}

/// A place in a program.
struct Reader<'a> {
    program: &'a [u8],
    at: usize,
    /// No step is at zero, so that is "no caller".
    caller: usize,
    arguments: usize,
    cursor_offset: u16,
    rounds_left: u32,
}

impl Reader<'_> {
    #[inline(always)]
    fn step<S: Storage>(&mut self, context: &mut Context<'_, '_, S>) -> ControlFlow<()> {
        context.board.storage.observe(self.at);
        let (mut step, mut code) = (self.at, S::fetch(self.program, self.at, 0));
        let is_spelt_out = code < FIRST_HOLE;
        if S::TRUSTS_PROGRAM && (FIRST_HOLE..FIRST_SHORTHAND).contains(&code) {
            step = self.arguments.wrapping_add((code - FIRST_HOLE).into());
            code = S::fetch(self.program, step, 0);
        }
        if let Some(entry) = code.checked_sub(FIRST_SHORTHAND) {
            let offset = DICTIONARY_AT + usize::from(entry) * DICTIONARY_ENTRY_BYTES;
            step = S::locate(context.processor.program).wrapping_add(offset);
            code = S::fetch(self.program, step, 0);
        }
        let Some(op) = Op::from_byte(code) else {
            return fail(context);
        };
        if HAS_ROOM {
            op.specialise(
                #[inline(always)]
                |op| self.follow(context, op, step, is_spelt_out),
            )
        } else {
            self.follow(context, op, step, is_spelt_out)
        }
    }

    /// Does a step whose operands come after `step`.
    #[inline(always)]
    fn follow<S: Storage>(
        &mut self,
        context: &mut Context<'_, '_, S>,
        op: Op,
        step: usize,
        is_spelt_out: bool,
    ) -> ControlFlow<()> {
        let length = if is_spelt_out { op.operands() + 1 } else { 1 };
        self.at = self.at.wrapping_add(length.into());
        let fetch = |past| S::fetch(self.program, step, past);
        let operands = [fetch(1), fetch(2), fetch(3), fetch(4)];
        match op {
            Op::Return if self.caller == 0 => return Break(()),
            Op::Return => self.at = core::mem::take(&mut self.caller),
            Op::At => self.cursor_offset = u16::from_le_bytes([operands[0], operands[1]]),
            Op::Resume if S::TRUSTS_PROGRAM => {
                self.at = self.arguments.wrapping_add(operands[0].into())
            }
            _ if !S::TRUSTS_PROGRAM
                && op.names_list()
                && !context.processor.lists.has(operands[0]) =>
            {
                return fail(context);
            }
            _ if context.perform(op, self.cursor_offset, operands) => {
                match op {
                    Op::Call => self.caller = self.after_target::<S>(),
                    Op::Expand => self.arguments = self.after_target::<S>(),
                    _ => {}
                }
                return self.branch(context);
            }
            _ if op.has_target() => self.at = self.after_target::<S>(),
            _ => {}
        }
        Continue(())
    }

    #[inline(always)]
    fn after_target<S: Storage>(&self) -> usize {
        let first = S::fetch(self.program, self.at, 0);
        self.at.wrapping_add(target_length(first).into())
    }

    #[inline(always)]
    fn branch<S: Storage>(&mut self, context: &mut Context<'_, '_, S>) -> ControlFlow<()> {
        let from = self.at;
        let fetch = |past| S::fetch(self.program, from, past);
        self.at = match fetch(0) {
            FAR => {
                let offset = u32::from_le_bytes([fetch(1), fetch(2), fetch(3), 0]);
                S::locate(context.processor.program).wrapping_add(offset as usize)
            }
            BACKWARD => from.wrapping_add(2).wrapping_sub(fetch(1).into()),
            forward => from.wrapping_add((forward + 1).into()),
        };
        // Every loop passes here, and never in the middle of a cell's write.
        if !S::TRUSTS_PROGRAM && self.at <= from {
            let Some(left) = self.rounds_left.checked_sub(1) else {
                return fail(context);
            };
            self.rounds_left = left;
        }
        Continue(())
    }
}

#[inline(always)]
fn fail<S>(context: &mut Context<'_, '_, S>) -> ControlFlow<()> {
    context.processor.fault();
    Break(())
}

#[inline(always)]
fn target_length(first: u8) -> u8 {
    match first {
        FAR => 4,
        BACKWARD => 2,
        _ => 1,
    }
}

impl Op {
    #[inline(always)]
    fn names_list(self) -> bool {
        matches!(
            self,
            Self::Relist | Self::Enlist | Self::Delist | Self::EmptyList
        )
    }
}
