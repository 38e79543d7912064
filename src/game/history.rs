//! The boards that a game can go back to: the last turn's, undo's and the restart point.

use super::Game;
use crate::IS_EIGHT_BIT;
use crate::effects::Listener;
use crate::journal::Journal;
use crate::layout::FIRST_PLANE;
use crate::rules::{Events, Rewrite, Rules};
use crate::storage::Storage;

/// How closing the journal treats the undo ring and the listener.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Commit {
    pub keeping: Keeping,
    is_heard: bool,
}

/// Where the old planes of the changed cells go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keeping {
    InLastRecord,
    InNewRecord,
    Nowhere,
}

impl Commit {
    pub const ADD: Self = Self::heard(Keeping::InLastRecord);

    pub const fn heard(keeping: Keeping) -> Self {
        Self {
            keeping,
            is_heard: true,
        }
    }
}

impl<S: Storage, R: Rules> Game<S, R> {
    /// Exchanges the board with the spare planes behind the backs of the rules
    /// and the listener, so it must be done twice if it changes anything.
    #[inline(never)]
    pub(super) fn swap_with_spare(
        &mut self,
        keeping: Keeping,
        listener: &mut impl Listener,
    ) -> bool {
        let mut next = self.board.first();
        while let Some(cell) = next {
            if self.board.differs(cell, self.spare_byte) {
                self.board.touch(cell);
                self.board.swap_planes(cell, self.spare_byte);
            }
            next = self.board.after(cell);
        }
        let commit = Commit {
            keeping,
            is_heard: false,
        };
        self.commit(commit, listener)
    }

    #[inline(never)]
    pub(super) fn undo_move(&mut self, listener: &mut impl Listener) {
        // Records that change nothing are passed over.
        while self.undo.pop::<S, R>(&mut self.board).is_some() {
            if self.board.is_changed() {
                self.tell_rules(Rewrite::Replace);
                self.commit(Commit::heard(Keeping::Nowhere), listener);
                return;
            }
        }
        self.board.turn_back();
        self.board.accept();
    }

    /// Closes the journal, and says whether the board changed.
    #[inline(never)]
    pub(super) fn commit(&mut self, commit: Commit, listener: &mut impl Listener) -> bool {
        let keeping = match self.undo.has_room::<S>() {
            true => commit.keeping,
            false => Keeping::Nowhere,
        };
        self.board.rewind();
        if !self.board.walk_to_change() {
            return false;
        }
        self.events |= Events::CHANGED;
        self.undo.begins_record = 0;
        if keeping == Keeping::InNewRecord {
            self.undo.begins_record = 1;
            self.undo.close(&mut self.board);
        }
        loop {
            if commit.is_heard {
                listener.changed(&self.board, self.board.walk.cell);
            }
            match keeping {
                Keeping::InNewRecord => self.undo.push(&mut self.board),
                Keeping::InLastRecord => self.undo.add(&mut self.board),
                Keeping::Nowhere => {}
            }
            self.board.settle(self.board.walk.cell);
            if !self.board.walk_to_change() {
                return true;
            }
        }
    }

    /// Closes the journal of a move, and says whether the board changed.
    #[inline(always)]
    pub(super) fn commit_turn(&mut self, commit: Commit, listener: &mut impl Listener) -> bool {
        if R::EXPECTS_TRADES
            && commit.keeping == Keeping::InNewRecord
            && !self.board.journal.has_overflowed()
            && self.undo.has_room::<S>()
        {
            // With more planes, looking for trades would cost more than it saves.
            if self.board.planes() == 1 {
                return self.commit_trading(listener);
            } else if IS_EIGHT_BIT {
                return self.commit_planes(listener);
            }
        }
        self.commit(commit, listener)
    }

    /// Does that without the calls that a cell otherwise takes.
    #[inline(never)]
    fn commit_planes(&mut self, listener: &mut impl Listener) -> bool {
        let Self { board, undo, .. } = self;
        undo.begins_record = 1;
        board.rewind();
        while board.walk.index != board.journal.len() {
            board.walk.cell = Journal::cell(&board.storage, board.walk.index);
            board.walk.index += 1;
            Journal::release(&mut board.storage, board.walk.cell);
            if board.has_changed(board.walk.cell) {
                listener.changed(board, board.walk.cell);
                undo.push_and_settle(board);
            }
        }
        self.end_record()
    }

    /// Closes the journal after a quick commit, and says whether that began a record.
    #[inline(always)]
    fn end_record(&mut self) -> bool {
        self.board.journal = Journal::default();
        if self.undo.begins_record != 0 {
            return false;
        }
        self.undo.close(&mut self.board);
        self.events |= Events::CHANGED;
        true
    }

    /// Does that on a board of one plane, where two cells in a row of the journal may have traded.
    #[inline(never)]
    fn commit_trading(&mut self, listener: &mut impl Listener) -> bool {
        let Self { board, undo, .. } = self;
        undo.begins_record = 1;
        let mut index = 0;
        while index != board.journal.len() {
            let cell = Journal::cell(&board.storage, index);
            index += 1;
            Journal::release(&mut board.storage, cell);
            let (now, before) = (board.get(cell, 0), board.get(cell, 1));
            if now == before {
                continue;
            }
            listener.changed(board, cell);
            board.storage.set_cell(cell, FIRST_PLANE + 1, now);
            if index != board.journal.len() {
                let other = Journal::cell(&board.storage, index);
                if board.get(other, 0) == before
                    && board.get(other, 1) == now
                    && undo.push_trade(board, cell, other)
                {
                    index += 1;
                    Journal::release(&mut board.storage, other);
                    listener.changed(board, other);
                    board.storage.set_cell(other, FIRST_PLANE + 1, before);
                    continue;
                }
            }
            undo.push_plane(board, cell, before);
        }
        self.end_record()
    }

    /// Begins a record that leads back to the board as the turn found it.
    #[inline(never)]
    pub(super) fn keep_board_for_undo(&mut self) {
        if let Some(cell) = self.board.first()
            && self.undo.has_room::<S>()
        {
            (self.undo.begins_record, self.board.walk.cell) = (1, cell);
            self.undo.push(&mut self.board);
            self.undo.close(&mut self.board);
        }
    }

    #[inline(never)]
    pub(super) fn roll_back(&mut self) {
        self.board.turn_back();
        self.tell_rules(Rewrite::Rollback);
        self.board.accept();
    }

    #[inline(never)]
    pub(super) fn tell_rules(&mut self, why: Rewrite) {
        self.rules
            .rewritten(why, &mut self.board, &mut self.effects);
    }

    #[inline(never)]
    pub(super) fn load_restart_point(&mut self) {
        if self.has_checkpoint {
            self.load_checkpoint();
        } else {
            self.rules.lay_out(self.entry, &mut self.board);
        }
        self.tell_rules(Rewrite::Replace);
        self.events |= Events::RESTARTED;
    }

    #[cfg_attr(target_pointer_width = "16", inline(never))]
    fn load_checkpoint(&mut self) {
        let mut next = self.board.first();
        while let Some(cell) = next {
            for plane in 0..self.board.planes() {
                let byte = self.checkpoint_byte.wrapping_add(plane);
                let value = self.board.storage.cell(cell, byte);
                self.board.set(cell, plane, value);
            }
            next = self.board.after(cell);
        }
    }

    #[inline(never)]
    pub(super) fn set_checkpoint(&mut self) {
        if self.checkpoint_byte != 0 {
            self.save_board(self.checkpoint_byte);
            self.has_checkpoint = true;
            self.events |= Events::CHECKPOINT;
        }
    }

    #[inline(never)]
    pub(super) fn save_board(&mut self, copy: u8) {
        let mut next = self.board.first();
        while let Some(cell) = next {
            self.board.save_planes(cell, copy);
            next = self.board.after(cell);
        }
    }
}
