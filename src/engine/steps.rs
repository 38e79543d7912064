//! What each step of a program does.

use super::context::Context;
use crate::effects::Cue;
use crate::grid::Cell;
use crate::program::link::END;
use crate::program::{MAX_ROUNDS, Op, Steps, register, variable};
use crate::rules::Commands;
use crate::storage::Storage;

impl<S: Storage> Steps<S> for Context<'_, '_, S> {
    #[inline(always)]
    fn perform(&mut self, op: Op, cursor_offset: u16, [a, b, c, d]: [u8; 4]) -> bool {
        let (processor, board) = (&mut *self.processor, &mut *self.board);
        let cursor = processor.anchor.plus(cursor_offset);
        match op {
            Op::Return | Op::At | Op::Resume => {}
            Op::Step => processor.anchor = processor.anchor.plus(u16::from_le_bytes([a, b])),
            Op::Save => processor.saved[usize::from(a) % register::SAVED_COUNT] = processor.anchor,
            Op::Load => processor.anchor = processor.saved[usize::from(a) % register::SAVED_COUNT],
            Op::Assign => *processor.variable(a) = *processor.variable(a) & b | c,
            Op::Put | Op::Mark => {
                if op == Op::Put {
                    board.touch(cursor);
                }
                let value = board.storage.cell(cursor, a) & b | c;
                board.storage.set_cell(cursor, a, value);
            }
            Op::MarkWith => {
                let value = board.storage.cell(cursor, a) | *processor.variable(b);
                board.storage.set_cell(cursor, a, value);
            }
            Op::Include => *processor.variable(a) |= *processor.variable(b),
            Op::Carry => self.carry(a, b),
            Op::Relist => {
                let (from, to) = (processor.saved[0], processor.anchor);
                processor.lists.replace(&mut board.storage, a, from, to);
            }
            Op::Enlist => processor.lists.insert(&mut board.storage, a, cursor),
            Op::Delist => processor.lists.remove(&mut board.storage, a, cursor),
            Op::EmptyList => processor.lists.clear(&mut board.storage, a),
            Op::OpenList => processor.lists.open(&board.storage, a),
            Op::OpenCells => processor.anchor = board.grid.before_first,
            Op::OpenTouched => board.rewind(),
            Op::BeginMatches => processor.matches.clear(),
            Op::Push => {
                if !processor.matches.push(&mut board.storage, processor.anchor) {
                    processor.fault();
                }
            }
            Op::Fetch => processor.anchor = processor.matches.fetch(&board.storage, a, b),
            Op::BeginChoice => processor.choice.begin(),
            Op::Roll => {
                let roll = processor.random.below(&mut board.storage, a.into());
                *processor.variable(variable::RESULT) = roll as u8;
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
            Op::IfAny => return *processor.variable(a) & b != 0,
            Op::IfNone => return *processor.variable(a) & b == 0,
            Op::IfIsNot => return *processor.variable(a) != b,
            Op::Count => {
                let counter = processor.variable(a);
                *counter = counter.wrapping_add(1);
                return *counter != b;
            }
            Op::Repeat => {
                let passes = processor.variable(a).wrapping_add(1);
                *processor.variable(a) = passes;
                if passes == MAX_ROUNDS - 1 {
                    *processor.variable(variable::COMMANDS) |= Commands::LOOP_LIMIT.bits();
                }
                return passes != MAX_ROUNDS;
            }
            Op::IfEmpty => return processor.lists.is_empty(&board.storage, a),
            Op::NextListed => {
                let next = processor.lists.next(board, processor.anchor);
                return self.move_anchor(next);
            }
            Op::NextCell => {
                let next = board.after(processor.anchor);
                return self.move_anchor(next);
            }
            Op::NextTouched => {
                let next = board.walk_on();
                return self.move_anchor(next);
            }
            Op::IfSole => return processor.lists.ahead == END && processor.matches.is_empty(),
            Op::NextPushed => {
                let next = processor.matches.take(&board.storage);
                return self.move_anchor(next);
            }
            Op::Seal => return !processor.matches.seal(board, a, b != 0),
            Op::NextCombination => return processor.matches.advance(&mut board.storage),
            Op::Candidate => return !processor.choice.count(),
            Op::Draw => {
                return processor
                    .choice
                    .draw(&mut processor.random, &mut board.storage);
            }
        }
        false
    }

    #[inline(always)]
    fn pointers(&mut self) -> [*mut (); 3] {
        use core::ptr::from_mut;
        [
            from_mut(self.processor).cast(),
            from_mut(self.board).cast(),
            from_mut(self.effects).cast(),
        ]
    }

    #[inline(always)]
    fn anchor(&mut self) -> &mut Cell {
        &mut self.processor.anchor
    }

    #[inline(always)]
    fn saved(&mut self, register: u8) -> &mut Cell {
        &mut self.processor.saved[usize::from(register) % register::SAVED_COUNT]
    }

    #[inline(always)]
    fn variable(&mut self, number: u8) -> &mut u8 {
        self.processor.variable(number)
    }

    #[inline(always)]
    fn storage(&mut self) -> &mut S {
        &mut self.board.storage
    }

    #[inline(always)]
    fn after_last(&self) -> Cell {
        self.board.grid.after_last
    }

    #[inline(always)]
    fn step_limit(&self) -> u32 {
        self.processor.step_limit
    }

    #[inline(always)]
    fn fault(&mut self) {
        self.processor.fault();
    }
}

impl<S: Storage> Context<'_, '_, S> {
    /// Frees a node for a list, or else evicts that list.
    #[inline(always)]
    pub fn evict_for(&mut self, list: u8) {
        self.processor
            .lists
            .evict_longest(&mut self.board.storage, list);
    }

    /// Moves the anchor from the frame below a column to the top of the next.
    #[inline(always)]
    pub fn next_column(&mut self) -> bool {
        let next = self.board.grid.next_column(self.processor.anchor);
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
            self.processor.anchor = cell;
        }
        next.is_some()
    }

    #[inline(always)]
    fn carry(&mut self, byte: u8, mask: u8) {
        let (from, to) = (self.processor.saved[0], self.processor.anchor);
        self.board.touch(from);
        self.board.touch(to);
        let storage = &mut self.board.storage;
        let source = storage.cell(from, byte);
        storage.set_cell(from, byte, source & !mask);
        storage.set_cell(to, byte, storage.cell(to, byte) | source & mask);
    }
}
