//! Follows a program from step to step.

use core::ops::ControlFlow::{self, Break, Continue};

use super::context::Context;
use super::processor::Processor;
use crate::board::Board;
use crate::effects::Effects;
use crate::program::{
    BACKWARD, DICTIONARY_AT, DICTIONARY_ENTRY_BYTES, FAR, FIRST_HOLE, FIRST_SHORTHAND,
    MAX_OPERANDS, Op, Steps,
};
use crate::storage::{Storage, Trust};
use crate::{HAS_ROOM, IS_EIGHT_BIT};

/// Whether the commonest targets have a path of their own.
const IS_QUICK: bool = HAS_ROOM || IS_EIGHT_BIT;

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
    let mut place = Place {
        at: S::locate(program).wrapping_add(start),
        rounds_left: processor.step_limit,
        ..Place::default()
    };
    let mut reader = Reader {
        program,
        place: &mut place,
    };
    let mut context = Context {
        processor,
        board,
        effects,
    };
    if HAS_ROOM && !S::TRUSTS_PROGRAM {
        let (dictionary, mut copy) = (dictionary(program), None);
        while reader
            .stride(&mut context, dictionary, &mut copy)
            .is_continue()
        {}
    } else {
        while reader.step(&mut context).is_continue() {}
    }
}

/// The entries that a shorthand can name.
#[inline(always)]
fn dictionary(program: &[u8]) -> &[[u8; DICTIONARY_ENTRY_BYTES]] {
    const MOST: usize = (256 - FIRST_SHORTHAND as usize) * DICTIONARY_ENTRY_BYTES;
    let rest = program.get(DICTIONARY_AT..).unwrap_or_default();
    // A length that is known spares a division.
    match rest.first_chunk::<MOST>() {
        Some(all) => all.as_chunks().0,
        None => rest.as_chunks().0,
    }
}

/// An op, its operands and the longest target.
const MAX_STEP_BYTES: usize = 1 + MAX_OPERANDS + 4;

/// The bytes from `at` on, where a step might reach past the program's end.
#[cold]
#[inline(never)]
fn padded<S: Storage>(program: &[u8], at: usize) -> [u8; MAX_STEP_BYTES] {
    core::array::from_fn(|past| S::fetch(program, at, past as u8))
}

struct Reader<'a> {
    program: &'a [u8],
    place: &'a mut Place,
}

/// A place in a program.
#[derive(Default)]
struct Place {
    at: usize,
    /// No step is at zero, so that is "no caller".
    caller: usize,
    arguments: usize,
    cursor_offset: u16,
    rounds_left: u32,
}

impl Place {
    #[inline(always)]
    fn pass(&mut self, bytes: u8) {
        self.at = self.at.wrapping_add(bytes.into());
    }

    /// Notes what follows the target here, whose first byte is given.
    // As a call, this keeps the place in memory, where the 6502 would copy it about at every step.
    #[cfg_attr(target_pointer_width = "16", inline(never))]
    #[cfg_attr(not(target_pointer_width = "16"), inline(always))]
    fn keep_way_back(&mut self, op: Op, first: u8) {
        let after = self.at.wrapping_add(target_length(first).into());
        match op {
            Op::Call => self.caller = after,
            _ => self.arguments = after,
        }
    }
}

/// Where a step leads.
#[derive(Clone, Copy)]
enum Way {
    Onward,
    PastTarget,
    ToTarget,
    Out,
}

impl Reader<'_> {
    #[inline(always)]
    fn step<S: Storage>(&mut self, context: &mut Context<'_, '_, S>) -> ControlFlow<()> {
        context.board.storage.observe(self.place.at);
        let (program, mut step) = (self.program, self.place.at);
        let mut code = S::fetch(program, step, 0);
        let is_spelt_out = code < FIRST_HOLE;
        let length = |op: Op| if is_spelt_out { op.operands() + 1 } else { 1 };
        if IS_EIGHT_BIT {
            // Any later, and each op would get a copy of this.
            self.place.pass(Op::from_byte(code).map_or(1, length));
        }
        if !is_spelt_out {
            if S::TRUSTS_PROGRAM && code < FIRST_SHORTHAND {
                step = (self.place.arguments).wrapping_add(code.wrapping_sub(FIRST_HOLE).into());
                code = S::fetch(program, step, 0);
            }
            if let Some(entry) = code.checked_sub(FIRST_SHORTHAND) {
                let offset = DICTIONARY_AT + usize::from(entry) * DICTIONARY_ENTRY_BYTES;
                step = S::locate(context.processor.program).wrapping_add(offset);
                code = S::fetch(program, step, 0);
            }
        }
        let Some(op) = Op::from_byte(code) else {
            return fail(context);
        };
        let fetch = |past| S::fetch(program, step, past);
        let target = |at, past| S::fetch(program, at, past);
        let way = if IS_EIGHT_BIT {
            // Each op then fetches only its own operands.
            op.specialise(
                #[inline(always)]
                |op| {
                    self.act(
                        context,
                        op,
                        [fetch(1), fetch(2), fetch(3), fetch(4)],
                        target,
                    )
                },
            )
        } else {
            self.place.pass(length(op));
            self.act(
                context,
                op,
                [fetch(1), fetch(2), fetch(3), fetch(4)],
                target,
            )
        };
        self.go(context, way, target)
    }

    /// The same as a step, with one bounds check and code of its own for each op.
    #[inline(always)]
    fn stride<S: Storage>(
        &mut self,
        context: &mut Context<'_, '_, S>,
        dictionary: &[[u8; DICTIONARY_ENTRY_BYTES]],
        copy: &mut Option<[u8; MAX_STEP_BYTES]>,
    ) -> ControlFlow<()> {
        context.board.storage.observe(self.place.at);
        let bytes = window::<S>(self.program, self.place.at, copy);
        let code = bytes[0];
        if let Some(op) = Op::from_byte(code) {
            return op.specialise(
                #[inline(always)]
                |op| {
                    self.follow_within(
                        context,
                        op,
                        [bytes[1], bytes[2], bytes[3], bytes[4]],
                        bytes,
                        1 + op.operands(),
                    )
                },
            );
        }
        let entry = dictionary.get(usize::from(code).wrapping_sub(FIRST_SHORTHAND.into()));
        let Some(entry) = entry else {
            return fail(context);
        };
        let Some(op) = Op::from_byte(entry[0]) else {
            return fail(context);
        };
        op.specialise(
            #[inline(always)]
            |op| {
                self.follow_within(
                    context,
                    op,
                    [entry[1], entry[2], entry[3], entry[4]],
                    bytes,
                    1,
                )
            },
        )
    }

    /// Does a step whose target lies `length` into its own `bytes`.
    #[inline(always)]
    fn follow_within<S: Storage>(
        &mut self,
        context: &mut Context<'_, '_, S>,
        op: Op,
        operands: [u8; MAX_OPERANDS],
        bytes: &[u8; MAX_STEP_BYTES],
        length: u8,
    ) -> ControlFlow<()> {
        self.place.pass(length);
        let target = |_, past: u8| bytes[usize::from(length + past) % MAX_STEP_BYTES];
        let way = self.act(context, op, operands, target);
        self.go(context, way, target)
    }

    /// Does a step. `target` reads a byte some way past the place of its target.
    #[inline(always)]
    fn act<S: Storage>(
        &mut self,
        context: &mut Context<'_, '_, S>,
        op: Op,
        operands: [u8; MAX_OPERANDS],
        target: impl Fn(usize, u8) -> u8,
    ) -> Way {
        match op {
            Op::Return if self.place.caller == 0 => return Way::Out,
            Op::Return => self.place.at = core::mem::take(&mut self.place.caller),
            Op::At => self.place.cursor_offset = u16::from_le_bytes([operands[0], operands[1]]),
            Op::Resume if S::TRUSTS_PROGRAM => {
                self.place.at = self.place.arguments.wrapping_add(operands[0].into())
            }
            _ if !S::TRUSTS_PROGRAM
                && op.names_list()
                && !context.processor.lists.has(operands[0]) =>
            {
                context.processor.fault();
                return Way::Out;
            }
            _ if context.perform(op, self.place.cursor_offset, operands) => {
                if matches!(op, Op::Call | Op::Expand) {
                    self.place.keep_way_back(op, target(self.place.at, 0));
                }
                return Way::ToTarget;
            }
            _ if op.has_target() => return Way::PastTarget,
            _ => {}
        }
        Way::Onward
    }

    #[inline(always)]
    fn go<S: Storage>(
        &mut self,
        context: &mut Context<'_, '_, S>,
        way: Way,
        target: impl Fn(usize, u8) -> u8,
    ) -> ControlFlow<()> {
        match way {
            Way::Onward => {}
            Way::PastTarget if IS_QUICK && target(self.place.at, 0) < BACKWARD => {
                self.place.pass(1)
            }
            Way::PastTarget if HAS_ROOM && target(self.place.at, 0) == FAR => self.place.pass(4),
            Way::PastTarget => self.place.pass(target_length(target(self.place.at, 0))),
            Way::ToTarget => return self.branch(context, target),
            Way::Out => return Break(()),
        }
        Continue(())
    }

    #[inline(always)]
    fn branch<S: Storage>(
        &mut self,
        context: &mut Context<'_, '_, S>,
        target: impl Fn(usize, u8) -> u8,
    ) -> ControlFlow<()> {
        let from = self.place.at;
        let fetch = |past| target(from, past);
        if IS_QUICK && fetch(0) < BACKWARD {
            self.place.at = from.wrapping_add(usize::from(fetch(0)) + 1);
            return Continue(());
        }
        self.place.at = match fetch(0) {
            FAR => {
                let offset = u32::from_le_bytes([fetch(1), fetch(2), fetch(3), 0]);
                S::locate(context.processor.program).wrapping_add(offset as usize)
            }
            BACKWARD => from.wrapping_add(2).wrapping_sub(fetch(1).into()),
            forward => from.wrapping_add((forward + 1).into()),
        };
        // Every loop passes here, and never in the middle of a cell's write.
        if !S::TRUSTS_PROGRAM && self.place.at <= from {
            let Some(left) = self.place.rounds_left.checked_sub(1) else {
                return fail(context);
            };
            self.place.rounds_left = left;
        }
        Continue(())
    }
}

/// The bytes of the step at `at`: in place, or else in `copy`.
#[inline(always)]
fn window<'a, S: Storage>(
    program: &'a [u8],
    at: usize,
    copy: &'a mut Option<[u8; MAX_STEP_BYTES]>,
) -> &'a [u8; MAX_STEP_BYTES] {
    if at < program.len().saturating_sub(MAX_STEP_BYTES - 1) {
        // On a Cortex-M0 the slice's own methods take 17 instructions for this, a third of a step.
        #[allow(unsafe_code)]
        // SAFETY: the slice has `MAX_STEP_BYTES` from `at` on, and bytes need no alignment.
        return unsafe { &*program.as_ptr().add(at).cast() };
    }
    copy.insert(padded::<S>(program, at))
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
