//! The undo ring: what each turn overwrote, newest last.
//!
//! A record is a run of entries, one for each changed cell. An entry is the
//! cell's old planes and then a tag, so it reads backwards. The tag says
//! whether the entry began its record, and how far its cell is from that of
//! the entry before, with up to two more bytes if that is far.
//!
//! When an object steps over plain ground, two neighbours trade their planes. One
//! entry then serves both, with no planes and a mark after its tag: two bytes.
//! Undo trades them back, which holds because it has undone all that came later.
//!
//! Writing never stops to forget: it runs over the oldest bytes, and a record
//! that has lost its beginning is found out when undo reaches it. A *lap* ends
//! where the longest entry might not fit, so an entry is written without a test.

use crate::IS_EIGHT_BIT;
use crate::board::Board;
use crate::grid::Cell;
use crate::layout::{FLAGS, RECORDED};
use crate::region::Region;
use crate::rules::Rules;
use crate::storage::{Storage, Trust};

/// The most bytes that an entry has besides its planes.
const MAX_TAG_BYTES: u8 = 3;

const BEGINS_RECORD: u8 = 1;
/// In the place of a tag, these mark a trade with the cell below, or to the right.
const TRADE_DOWN: u8 = 0;
const TRADE_RIGHT: u8 = 1;
const NO_TRADE: u8 = u8::MAX;
/// The rest of a tag is a code. This one follows the whole distance.
const FAR: u8 = 1;
/// These follow the low byte of a distance, and give its high byte.
const MIDDLING: core::ops::Range<u8> = 2..6;
const MIDDLING_BIAS: u8 = 4;
/// Distances are kept with this added. Any code past the others is all of one.
const BIAS: u16 = 60;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UndoRing {
    /// Where the next entry goes.
    top: usize,
    /// The first place where an entry might not fit.
    limit: usize,
    /// Where the lap before this one ended, or zero if none of it is left.
    lap_end: usize,
    /// Nothing of the earliest lap is left before this, nor before `top` if there are two.
    oldest: usize,
    /// The cell of the newest entry.
    last: Cell,
    /// Entries that later turns have added to the newest record.
    added: u16,
    /// One if the next entry begins a record, or else zero.
    pub begins_record: u8,
}

impl UndoRing {
    /// Forgets everything.
    #[inline(always)]
    pub fn clear<S: Storage>(&mut self, board: &Board<S>) {
        let origin = board.storage.undo_origin();
        let spare = usize::from(board.planes()) + usize::from(MAX_TAG_BYTES - 1);
        let length = match board.storage.len(Region::Undo) {
            bytes if S::TRUSTS_PROGRAM => bytes.wrapping_sub(spare),
            bytes => bytes.saturating_sub(spare),
        };
        (self.top, self.oldest, self.limit) = (origin, origin, origin.wrapping_add(length));
        (self.lap_end, self.added) = (0, 0);
    }

    /// Whether the ring can hold an entry. A solver's games keep no history.
    #[inline(always)]
    pub fn has_room<S: Storage>(&self) -> bool {
        S::TRUSTS_PROGRAM || self.limit != 0
    }

    /// Keeps a cell of a board of one plane.
    #[inline(always)]
    pub fn push_plane<S: Storage>(&mut self, board: &mut Board<S>, cell: Cell, before: u8) {
        board.storage.set(Region::Undo, self.top, before);
        self.end_entry(&mut board.storage, cell, 1, NO_TRADE);
    }

    /// Keeps two cells that have traded, and says whether it could: they must be neighbours.
    #[inline(always)]
    pub fn push_trade<S: Storage>(
        &mut self,
        board: &mut Board<S>,
        cell: Cell,
        other: Cell,
    ) -> bool {
        let (mut first, mut gap) = (cell, other.to_raw().wrapping_sub(cell.to_raw()));
        if gap.cast_signed() < 0 {
            (first, gap) = (other, gap.wrapping_neg());
        }
        let mark = if gap == board.grid.right {
            TRADE_RIGHT
        } else if gap == u16::from(board.grid.down) {
            TRADE_DOWN
        } else {
            return false;
        };
        self.end_entry(&mut board.storage, first, 0, mark);
        true
    }

    /// Adds the walk's cell to the record of an earlier turn.
    /// Ticks can do so for ever, so once a
    /// record is long, each cell is flagged as it is added, and not added again.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(never))]
    pub fn add<S: Storage>(&mut self, board: &mut Board<S>) {
        let cell = board.walk.cell;
        let flags = board.storage.cell(cell, FLAGS);
        // Entries that follow no record do no harm, but take time.
        if flags & RECORDED != 0 || IS_EIGHT_BIT && self.lap_end == 0 && self.top == self.oldest {
            return;
        }
        if self.added < board.grid.area {
            self.added += 1;
        } else {
            self.added = u16::MAX;
            board.storage.set_cell(cell, FLAGS, flags | RECORDED);
        }
        self.push(board);
    }

    /// No more will be added to the record that was the newest.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub fn close<S: Storage>(&mut self, board: &mut Board<S>) {
        if !IS_EIGHT_BIT || self.added != 0 {
            self.stop_adding(board);
        }
    }

    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(never))]
    fn stop_adding<S: Storage>(&mut self, board: &mut Board<S>) {
        if core::mem::take(&mut self.added) == u16::MAX {
            unflag(board);
        }
    }

    /// Keeps the planes that the cell of the board's walk had at the start of the turn.
    #[inline(never)]
    pub fn push<S: Storage>(&mut self, board: &mut Board<S>) {
        let (cell, planes) = (board.walk.cell, board.planes());
        for plane in 0..planes {
            let value = board.previous(cell, plane);
            board.storage.set_near(Region::Undo, self.top, plane, value);
        }
        self.end_entry(&mut board.storage, cell, planes, NO_TRADE);
    }

    /// Does that, and makes the cell's planes the ones that the next turn begins with.
    #[inline(always)]
    pub fn push_and_settle<S: Storage>(&mut self, board: &mut Board<S>) {
        let (cell, planes, top) = (board.walk.cell, board.planes(), self.top);
        board.settle_with(cell, |storage, plane, before| {
            storage.set_near(Region::Undo, top, plane, before)
        });
        self.end_entry(&mut board.storage, cell, planes, NO_TRADE);
    }

    /// Ends an entry of `length` bytes with the way to its cell, and the mark if it is a trade.
    #[inline(never)]
    fn end_entry<S: Storage>(&mut self, storage: &mut S, cell: Cell, mut length: u8, mark: u8) {
        let distance = cell.to_raw().wrapping_sub(self.last.to_raw());
        self.last = cell;
        let [low, high] = distance.wrapping_add(BIAS).to_le_bytes();
        let (top, mut code) = (self.top, low.wrapping_add(MIDDLING.end));
        if high != 0 || low >= 0x80 - MIDDLING.end {
            storage.set_near(Region::Undo, top, length, low);
            length += 1;
            code = high.wrapping_add(MIDDLING_BIAS);
            if !MIDDLING.contains(&code) {
                storage.set_near(Region::Undo, top, length, high);
                length += 1;
                code = FAR;
            }
        }
        let mut last_byte = code << 1 | core::mem::take(&mut self.begins_record);
        if mark != NO_TRADE {
            storage.set_near(Region::Undo, top, length, last_byte);
            (length, last_byte) = (length + 1, mark);
        }
        storage.set_near(Region::Undo, top, length, last_byte);
        self.top = top.wrapping_add(usize::from(length + 1));
        if self.top >= self.limit {
            self.end_lap(storage.undo_origin());
        }
    }

    #[cold]
    #[cfg_attr(target_pointer_width = "16", inline(never))]
    fn end_lap(&mut self, origin: usize) {
        if self.lap_end != 0 {
            self.oldest = origin;
        }
        self.lap_end = core::mem::replace(&mut self.top, origin);
    }

    /// Writes the newest record back to the board and drops it. `None` means
    /// that the ring ran out first, with the board written in part.
    pub fn pop<S: Storage, R: Rules>(&mut self, board: &mut Board<S>) -> Option<()> {
        self.close(board);
        if self.lap_end != 0 {
            self.oldest = self.oldest.max(self.top);
        }
        loop {
            let mark = self.read(&board.storage)?;
            let (cell, is_trade) = (self.last, R::EXPECTS_TRADES && mark <= TRADE_RIGHT);
            let tag = if is_trade {
                self.read(&board.storage)?
            } else {
                mark
            };
            self.move_back(&board.storage, tag >> 1)?;
            if is_trade {
                trade_back(board, cell, mark);
            } else {
                for plane in (0..board.planes()).rev() {
                    let value = self.read(&board.storage)?;
                    board.set(cell, plane, value);
                }
            }
            if tag & BEGINS_RECORD != 0 {
                return Some(());
            }
        }
    }

    /// The reverse of [`Self::tag`].
    fn move_back<S: Storage>(&mut self, storage: &S, code: u8) -> Option<()> {
        let distance = if code >= MIDDLING.end {
            u16::from(code - MIDDLING.end)
        } else {
            let high = match code {
                FAR => self.read(storage)?,
                _ => code.wrapping_sub(MIDDLING_BIAS),
            };
            u16::from_le_bytes([self.read(storage)?, high])
        };
        self.last = self.last.plus(BIAS.wrapping_sub(distance));
        Some(())
    }

    #[inline(never)]
    fn read<S: Storage>(&mut self, storage: &S) -> Option<u8> {
        if self.lap_end != 0 && self.top == storage.undo_origin() {
            self.top = core::mem::take(&mut self.lap_end);
        }
        if self.lap_end == 0 && self.top <= self.oldest {
            return None;
        }
        self.top -= 1;
        Some(storage.get(Region::Undo, self.top))
    }
}

#[cfg_attr(target_pointer_width = "16", inline(never))]
fn trade_back<S: Storage>(board: &mut Board<S>, first: Cell, mark: u8) {
    let second = first.plus(match mark {
        TRADE_DOWN => board.grid.down.into(),
        _ => board.grid.right,
    });
    let value = board.get(first, 0);
    board.set(first, 0, board.get(second, 0));
    board.set(second, 0, value);
}

fn unflag<S: Storage>(board: &mut Board<S>) {
    let mut next = board.first();
    while let Some(cell) = next {
        let flags = board.storage.cell(cell, FLAGS);
        board.storage.set_cell(cell, FLAGS, flags & !RECORDED);
        next = board.after(cell);
    }
}
