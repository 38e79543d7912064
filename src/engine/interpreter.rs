//! Follows a program from step to step.

use super::{Context, Machine};
use crate::board::Board;
use crate::effects::Effects;
use crate::program::{
    BACKWARD, DICTIONARY_AT, DICTIONARY_ENTRY_BYTES, FAR, FIRST_HOLE, FIRST_SHORTHAND, Op,
};
use crate::storage::Storage;

impl<S: Storage> Context<'_, '_, S> {
    /// Runs the program from an offset until it returns.
    #[inline(always)]
    pub fn interpret(self, start: usize) {
        interpret(self.machine, self.board, self.effects, start);
    }
}

// The parts of the context travel apart, so that where each is a static the
// compiler can turn it into an address.
#[inline(never)]
fn interpret<S: Storage>(
    machine: &mut Machine<'_>,
    board: &mut Board<S>,
    effects: &mut Effects,
    start: usize,
) {
    let program = machine.program;
    let fetch = |at, past| S::fetch(program, at, past);
    let mut at = S::locate(program).wrapping_add(start);
    let mut rounds_left = machine.step_limit;
    let mut context = Context {
        machine,
        board,
        effects,
    };
    // No step is at zero, so that is "no caller".
    let mut caller = 0;
    let mut arguments = 0;
    let mut cursor_offset = 0;
    loop {
        context.board.storage.observe(at);
        let (mut step, mut code) = (at, fetch(at, 0));
        let is_spelt_out = code < FIRST_HOLE;
        if S::TRUSTS_PROGRAM && (FIRST_HOLE..FIRST_SHORTHAND).contains(&code) {
            step = usize::wrapping_add(arguments, (code - FIRST_HOLE).into());
            code = fetch(step, 0);
        }
        if let Some(entry) = code.checked_sub(FIRST_SHORTHAND) {
            let offset = DICTIONARY_AT + usize::from(entry) * DICTIONARY_ENTRY_BYTES;
            step = S::locate(context.machine.program).wrapping_add(offset);
            code = fetch(step, 0);
        }
        let Some(op) = Op::from_byte(code) else {
            return context.machine.fault();
        };
        let length = if is_spelt_out { op.operands() + 1 } else { 1 };
        at = at.wrapping_add(length.into());
        let operands = [
            fetch(step, 1),
            fetch(step, 2),
            fetch(step, 3),
            fetch(step, 4),
        ];
        let is_taken = match op {
            Op::Return if caller == 0 => return,
            Op::Return => {
                at = core::mem::take(&mut caller);
                continue;
            }
            Op::At => {
                cursor_offset = u16::from_le_bytes([operands[0], operands[1]]);
                continue;
            }
            Op::Resume if S::TRUSTS_PROGRAM => {
                at = usize::wrapping_add(arguments, operands[0].into());
                continue;
            }
            Op::Call | Op::Expand => {
                let following = at.wrapping_add(target_length(fetch(at, 0)).into());
                match op {
                    Op::Call => caller = following,
                    _ => arguments = following,
                }
                true
            }
            _ if !S::TRUSTS_PROGRAM
                && op.names_list()
                && !context.machine.lists.has(operands[0]) =>
            {
                return context.machine.fault();
            }
            _ => context.perform(op, cursor_offset, operands),
        };
        if !is_taken {
            if op.has_target() {
                at = at.wrapping_add(target_length(fetch(at, 0)).into());
            }
            continue;
        }
        let from = at;
        at = match fetch(at, 0) {
            FAR => {
                let offset = u32::from_le_bytes([fetch(at, 1), fetch(at, 2), fetch(at, 3), 0]);
                S::locate(context.machine.program).wrapping_add(offset as usize)
            }
            BACKWARD => at.wrapping_add(2).wrapping_sub(fetch(at, 1).into()),
            forward => at.wrapping_add((forward + 1).into()),
        };
        // Every loop passes here, and never in the middle of a cell's write.
        if !S::TRUSTS_PROGRAM && at <= from {
            let Some(left) = rounds_left.checked_sub(1) else {
                return context.machine.fault();
            };
            rounds_left = left;
        }
    }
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
