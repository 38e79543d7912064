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
//! Writing never stops to forget: it runs over the oldest page, and a record
//! that has lost its beginning is found out when undo reaches it. Pages keep the
//! work for each byte to eight bits.

use crate::board::Board;
use crate::grid::Cell;
use crate::layout::{FIRST_PLANE, FLAGS, RECORDED};
use crate::rules::Rules;
use crate::storage::{Region, Storage};

/// The ring uses whole pages of this many bytes.
pub const PAGE: u8 = 32;

const BEGINS_RECORD: u8 = 1;
/// In the place of a tag, these mark a trade with the cell below, or to the right.
const TRADE_DOWN: u8 = 0;
const TRADE_RIGHT: u8 = 1;
/// The rest of a tag is a code. This one follows the whole distance.
const FAR: u8 = 1;
/// These follow the low byte of a distance, and give its high byte.
const MIDDLING: core::ops::Range<u8> = 2..6;
const MIDDLING_BIAS: u8 = 4;
/// Any other code is the distance plus this.
const NEAR_BIAS: u8 = 66;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UndoRing {
    /// Where the page being written begins, and how much of it is filled.
    page: usize,
    filled: u8,
    /// How many pages before it can still be read, in bytes.
    behind: usize,
    /// The cell of the newest entry.
    last: Cell,
    /// Entries that later turns have added to the newest record.
    added: u16,
    /// Whether the newest entry is a trade, whose second cell is still to come.
    awaits_partner: bool,
}

impl UndoRing {
    pub fn new<S: Storage>(storage: &S) -> Self {
        Self {
            page: storage.undo_origin(),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        usize::from(self.filled) | self.behind == 0
    }

    /// Keeps a cell's planes from the start of the turn, in a record of the turn's own.
    #[inline(always)]
    pub fn push_own<S: Storage>(&mut self, board: &mut Board<S>, cell: Cell, is_first: bool) {
        self.close_if_open(board);
        self.push(board, cell, u8::from(is_first) * BEGINS_RECORD);
    }

    #[inline(always)]
    pub fn close_if_open<S: Storage>(&mut self, board: &mut Board<S>) {
        if self.added != 0 {
            self.close(board);
        }
    }

    /// Does that on a board of one plane, together with the journal's next cell if
    /// the two have traded, and settles the cell. With more planes, looking would
    /// cost more than it saves.
    #[inline(always)]
    pub fn push_trading<S: Storage>(
        &mut self,
        board: &mut Board<S>,
        cell: Cell,
        next: u8,
        is_first: bool,
    ) {
        let (before, now) = (board.get(cell, 1), board.get(cell, 0));
        board.storage.set_cell(cell, FIRST_PLANE + 1, now);
        if core::mem::take(&mut self.awaits_partner) {
            return;
        }
        if is_first {
            self.close_if_open(board);
        }
        let flag = u8::from(is_first) * BEGINS_RECORD;
        if let Some(other) = board.journal.listed(&board.storage, next)
            && board.get(other, 0) == before
            && board.get(other, 1) == now
            && self.push_trade(board, cell, other, flag)
        {
            return;
        }
        self.write(&mut board.storage, before);
        self.tag(&mut board.storage, cell, flag);
    }

    /// Says whether the cells are neighbours.
    #[inline(always)]
    fn push_trade<S: Storage>(
        &mut self,
        board: &mut Board<S>,
        mut cell: Cell,
        other: Cell,
        flag: u8,
    ) -> bool {
        let mut gap = other.to_raw().wrapping_sub(cell.to_raw());
        if gap.cast_signed() < 0 {
            (cell, gap) = (other, gap.wrapping_neg());
        }
        let mark = if gap == u16::from(board.grid.down) {
            TRADE_DOWN
        } else if gap == board.grid.right {
            TRADE_RIGHT
        } else {
            return false;
        };
        self.awaits_partner = true;
        self.tag(&mut board.storage, cell, flag);
        self.write(&mut board.storage, mark);
        true
    }

    /// Adds to the record of an earlier turn. Ticks can do so for ever, so once a
    /// record is long, each cell is flagged as it is added, and not added again.
    #[cfg_attr(not(target_arch = "arm"), inline(never))]
    pub fn add<S: Storage>(&mut self, board: &mut Board<S>, cell: Cell) {
        let flags = board.storage.cell(cell, FLAGS);
        if flags & RECORDED != 0 {
            return;
        }
        if self.added < board.grid.area {
            self.added = self.added.saturating_add(1);
        } else {
            self.added = u16::MAX;
            board.storage.set_cell(cell, FLAGS, flags | RECORDED);
        }
        self.push(board, cell, 0);
    }

    /// No more will be added to the newest record.
    #[inline(never)]
    pub fn close<S: Storage>(&mut self, board: &mut Board<S>) {
        if core::mem::take(&mut self.added) == u16::MAX {
            unflag(board);
        }
    }

    #[inline(never)]
    fn push<S: Storage>(&mut self, board: &mut Board<S>, cell: Cell, flag: u8) {
        let mut plane = board.planes();
        while plane != 0 {
            plane -= 1;
            let value = board.previous(cell, plane);
            self.write(&mut board.storage, value);
        }
        self.tag(&mut board.storage, cell, flag);
    }

    #[inline(never)]
    fn tag<S: Storage>(&mut self, storage: &mut S, cell: Cell, flag: u8) {
        let code = self.move_to(storage, cell);
        self.write(storage, code << 1 | flag);
    }

    /// Writes what the way to a cell needs besides its code, and gives that code.
    #[inline(always)]
    fn move_to<S: Storage>(&mut self, storage: &mut S, cell: Cell) -> u8 {
        let [low, high] = cell.to_raw().wrapping_sub(self.last.to_raw()).to_le_bytes();
        self.last = cell;
        let (near, carry) = low.overflowing_add(NEAR_BIAS);
        if high.wrapping_add(carry.into()) == 0 && (MIDDLING.end..0x80).contains(&near) {
            return near;
        }
        self.write(storage, low);
        let middling = high.wrapping_add(MIDDLING_BIAS);
        if MIDDLING.contains(&middling) {
            return middling;
        }
        self.write(storage, high);
        FAR
    }

    #[inline(never)]
    fn write<S: Storage>(&mut self, storage: &mut S, byte: u8) {
        storage.set_near(Region::Undo, self.page, self.filled, byte);
        self.filled += 1;
        if self.filled == PAGE {
            self.turn_page(storage);
        }
    }

    #[cold]
    #[inline(never)]
    fn turn_page<S: Storage>(&mut self, storage: &S) {
        let (origin, last_page) = (storage.undo_origin(), last_page(storage).unwrap_or(0));
        self.filled = 0;
        self.page = match self.page == origin.wrapping_add(last_page) {
            true => origin,
            false => self.page.wrapping_add(PAGE.into()),
        };
        if self.behind < last_page {
            self.behind += usize::from(PAGE);
        }
    }

    /// Writes the newest record back to the board and drops it. `None` means
    /// that the ring ran out first, with the board written in part.
    pub fn pop<S: Storage, R: Rules>(&mut self, board: &mut Board<S>) -> Option<()> {
        self.close(board);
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
                for plane in 0..board.planes() {
                    let value = self.read(&board.storage)?;
                    board.set(cell, plane, value);
                }
            }
            if tag & BEGINS_RECORD != 0 {
                return Some(());
            }
        }
    }

    /// The reverse of [`Self::move_to`].
    fn move_back<S: Storage>(&mut self, storage: &S, code: u8) -> Option<()> {
        let distance = if code >= MIDDLING.end {
            u16::from(code).wrapping_sub(NEAR_BIAS.into())
        } else {
            let high = match code {
                FAR => self.read(storage)?,
                _ => code.wrapping_sub(MIDDLING_BIAS),
            };
            u16::from_le_bytes([self.read(storage)?, high])
        };
        self.last = self.last.plus(distance.wrapping_neg());
        Some(())
    }

    #[inline(never)]
    fn read<S: Storage>(&mut self, storage: &S) -> Option<u8> {
        let last_page = last_page(storage)?;
        if self.filled == 0 {
            self.behind = self.behind.checked_sub(PAGE.into())?;
            self.page = match self.page == storage.undo_origin() {
                true => self.page.wrapping_add(last_page),
                false => self.page.wrapping_sub(PAGE.into()),
            };
            self.filled = PAGE;
        }
        self.filled -= 1;
        Some(storage.get(Region::Undo, self.page.wrapping_add(self.filled.into())))
    }
}

fn trade_back<S: Storage>(board: &mut Board<S>, first: Cell, mark: u8) {
    let second = first.plus(match mark {
        TRADE_DOWN => board.grid.down.into(),
        _ => board.grid.right,
    });
    let value = board.get(first, 0);
    board.set(first, 0, board.get(second, 0));
    board.set(second, 0, value);
}

/// How far into the ring the last whole page begins, if there is one.
fn last_page<S: Storage>(storage: &S) -> Option<usize> {
    let whole_pages = storage.len(Region::Undo) & !usize::from(PAGE - 1);
    whole_pages.checked_sub(PAGE.into())
}

fn unflag<S: Storage>(board: &mut Board<S>) {
    let mut next = board.first();
    while let Some(cell) = next {
        let flags = board.storage.cell(cell, FLAGS);
        board.storage.set_cell(cell, FLAGS, flags & !RECORDED);
        next = board.after(cell);
    }
}
