//! What each step of a program does.

use super::Context;
use crate::effects::Cue;
use crate::grid::Cell;
use crate::journal::Walk;
use crate::program::link::END;
use crate::program::{MAX_ROUNDS, Op, register, variable};
use crate::rules::Commands;
use crate::storage::Storage;

impl<S: Storage> Context<'_, '_, S> {
    /// Does one step, and says whether it branches. With a constant `op`, this
    /// folds to that step alone.
    #[inline(always)]
    pub fn perform(&mut self, op: Op, cursor_offset: u16, [a, b, c, d]: [u8; 4]) -> bool {
        let (machine, board) = (&mut *self.machine, &mut *self.board);
        let cursor = machine.anchor.plus(cursor_offset);
        match op {
            Op::Return | Op::At | Op::Resume => {}
            Op::Step => machine.anchor = machine.anchor.plus(u16::from_le_bytes([a, b])),
            Op::Save => machine.saved[usize::from(a) % register::SAVED_COUNT] = machine.anchor,
            Op::Load => machine.anchor = machine.saved[usize::from(a) % register::SAVED_COUNT],
            Op::Assign => *machine.variable(a) = *machine.variable(a) & b | c,
            Op::Put | Op::Mark => {
                if op == Op::Put {
                    board.touch(cursor);
                }
                let value = board.storage.cell(cursor, a) & b | c;
                board.storage.set_cell(cursor, a, value);
            }
            Op::MarkWith => {
                let value = board.storage.cell(cursor, a) | *machine.variable(b);
                board.storage.set_cell(cursor, a, value);
            }
            Op::Include => *machine.variable(a) |= *machine.variable(b),
            Op::Carry => self.carry(a, b),
            Op::Relist => {
                let (from, to) = (machine.saved[0], machine.anchor);
                machine.lists.replace(&mut board.storage, a, from, to);
            }
            Op::Enlist => machine.lists.insert(&mut board.storage, a, cursor),
            Op::Delist => machine.lists.remove(&mut board.storage, a, cursor),
            Op::EmptyList => machine.lists.clear(&mut board.storage, a),
            Op::OpenList => machine.lists.open(&board.storage, a),
            Op::OpenCells => machine.anchor = board.grid.before_first,
            Op::OpenTouched => machine.walk = Walk::default(),
            Op::BeginMatches => machine.matches.clear(),
            Op::Push => {
                if !machine.matches.push(&mut board.storage, machine.anchor) {
                    machine.fault();
                }
            }
            Op::Fetch => machine.anchor = machine.matches.fetch(&board.storage, a, b),
            Op::BeginChoice => machine.choice.begin(),
            Op::Roll => {
                let roll = machine.random.below(&mut board.storage, a.into());
                *machine.variable(variable::RESULT) = roll as u8;
            }
            Op::Sound => self.effects.sound(Cue(a)),
            Op::Message => self.effects.message(u16::from_le_bytes([a, b])),
            Op::Silence => self.effects.keep_only(Cue::FIRST_BLOCKED, Cue(u8::MAX)),

            Op::Call | Op::Expand | Op::Jump => return true,
            Op::IfEqual => return board.storage.cell(cursor, a) & b == c,
            Op::IfUnequal => return board.storage.cell(cursor, a) & b != c,
            Op::IfInside => return (board.storage.cell(cursor, a) & b).wrapping_sub(c) <= d,
            Op::IfOutside => return (board.storage.cell(cursor, a) & b).wrapping_sub(c) > d,
            Op::IfSame => {
                return (board.storage.cell(cursor, a) ^ board.storage.cell(cursor, b)) & c == 0;
            }
            Op::IfAny => return *machine.variable(a) & b != 0,
            Op::IfNone => return *machine.variable(a) & b == 0,
            Op::IfIsNot => return *machine.variable(a) != b,
            Op::Count => {
                let counter = machine.variable(a);
                *counter = counter.wrapping_add(1);
                return *counter != b;
            }
            Op::Repeat => {
                let passes = machine.variable(a).wrapping_add(1);
                *machine.variable(a) = passes;
                if passes == MAX_ROUNDS - 1 {
                    *machine.variable(variable::COMMANDS) |= Commands::LOOP_LIMIT.bits();
                }
                return passes != MAX_ROUNDS;
            }
            Op::IfEmpty => return machine.lists.is_empty(&board.storage, a),
            Op::NextListed => {
                let next = machine.lists.next(board, machine.anchor);
                return self.move_anchor(next);
            }
            Op::NextCell => {
                let next = board.after(machine.anchor);
                return self.move_anchor(next);
            }
            Op::NextTouched => {
                let next = board.next_touched(&mut machine.walk);
                return self.move_anchor(next);
            }
            Op::IfSole => return machine.lists.ahead == END && machine.matches.is_empty(),
            Op::NextPushed => {
                let next = machine.matches.take(&board.storage);
                return self.move_anchor(next);
            }
            Op::Seal => return !machine.matches.seal(board, a, b != 0),
            Op::NextCombination => return machine.matches.advance(&mut board.storage),
            Op::Candidate => return !machine.choice.count(),
            Op::Draw => return machine.choice.draw(&mut machine.random, &mut board.storage),
        }
        false
    }

    /// Moves the anchor from the frame below a column to the top of the next.
    #[inline(always)]
    pub fn next_column(&mut self) -> bool {
        let next = self.board.grid.next_column(self.machine.anchor);
        self.move_anchor(next)
    }

    /// The sorting of [`Op::Seal`], for matches at these offsets.
    #[inline(always)]
    pub fn sort_by_rows(&mut self, matches: core::ops::Range<usize>, size: u8) {
        super::matches::sort_by_rows(self.board, matches.start, matches.end, size.into());
    }

    #[inline(always)]
    fn move_anchor(&mut self, next: Option<Cell>) -> bool {
        if let Some(cell) = next {
            self.machine.anchor = cell;
        }
        next.is_some()
    }

    #[inline(always)]
    fn carry(&mut self, byte: u8, mask: u8) {
        let (from, to) = (self.machine.saved[0], self.machine.anchor);
        self.board.touch(from);
        self.board.touch(to);
        let storage = &mut self.board.storage;
        let source = storage.cell(from, byte);
        storage.set_cell(from, byte, source & !mask);
        storage.set_cell(to, byte, storage.cell(to, byte) | source & mask);
    }
}
