//! Follows a program from step to step.

use super::{Context, Machine};
use crate::board::Board;
use crate::effects::Effects;
use crate::program::{BACKWARD, FAR, Op};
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
    mut at: usize,
) {
    let program = machine.program;
    let fetch = |at: usize, ahead: usize| S::fetch(program, at.wrapping_add(ahead));
    let mut rounds_left = machine.step_limit;
    let mut context = Context {
        machine,
        board,
        effects,
    };
    let mut return_to = None;
    let mut cursor_offset = 0;
    loop {
        let Some(op) = Op::from_byte(fetch(at, 0)) else {
            return context.machine.fault();
        };
        let operands = [fetch(at, 1), fetch(at, 2), fetch(at, 3), fetch(at, 4)];
        at = at.wrapping_add(usize::from(op.operands() + 1));
        let is_taken = match op {
            Op::Return => {
                let Some(caller) = return_to.take() else {
                    return;
                };
                at = caller;
                continue;
            }
            Op::At => {
                cursor_offset = u16::from_le_bytes([operands[0], operands[1]]);
                continue;
            }
            _ if op.names_list() && !context.machine.lists.has(operands[0]) => {
                return context.machine.fault();
            }
            _ => context.perform(op, cursor_offset, operands),
        };
        if !op.has_target() {
            continue;
        }
        let (end, target) = match fetch(at, 0) {
            FAR => {
                let offset = u32::from_le_bytes([fetch(at, 1), fetch(at, 2), fetch(at, 3), 0]);
                (at.wrapping_add(4), offset as usize)
            }
            BACKWARD => {
                let end = at.wrapping_add(2);
                (end, end.wrapping_sub(fetch(at, 1).into()))
            }
            forward => {
                at = at.wrapping_add(1);
                if op == Op::Call {
                    return_to = Some(at);
                }
                if is_taken {
                    at = at.wrapping_add(forward.into());
                }
                continue;
            }
        };
        at = if is_taken { target } else { end };
        if op == Op::Call {
            return_to = Some(end);
        }
        // Every loop passes here, and never in the middle of a cell's write.
        if at < end {
            let Some(left) = rounds_left.checked_sub(1) else {
                return context.machine.fault();
            };
            rounds_left = left;
        }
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
