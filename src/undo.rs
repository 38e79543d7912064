//! The undo ring: what each turn overwrote, newest last.
//!
//! A record is a run of entries, one for each changed cell. An entry is the
//! cell's old planes and then a tag, so it reads backwards. The tag says
//! whether the entry began its record, and how far its cell is from that of
//! the entry before, with up to two more bytes if that is far. One step of one
//! object thus takes four bytes on a one-plane board.
//!
//! Writing never stops to forget: it runs over the oldest page, and a record
//! that has lost its beginning is found out when undo reaches it. Pages keep the
//! work for each byte to eight bits.

use crate::board::Board;
use crate::grid::Cell;
use crate::layout::{FLAGS, RECORDED};
use crate::storage::{Region, Storage};

/// The ring uses whole pages of this many bytes.
pub const PAGE: u8 = 32;

const BEGINS_RECORD: u8 = 1;
/// The rest of a tag is a code. This one follows the whole distance.
const FAR: u8 = 0;
/// These follow the low byte of a distance, and give its high byte.
const MIDDLING: core::ops::Range<u8> = 1..5;
const MIDDLING_BIAS: u8 = 3;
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
}

impl UndoRing {
    pub fn new<S: Storage>(storage: &S) -> Self {
        Self {
            page: storage.undo_origin(),
            ..Self::default()
        }
    }

    pub fn is_empty(&self) -> bool {
        self.filled == 0 && self.behind == 0
    }

    /// Keeps a cell's planes from the start of the turn, in a record of the turn's own.
    #[inline(always)]
    pub fn push_own<S: Storage>(&mut self, board: &mut Board<S>, cell: Cell, is_first: bool) {
        if self.added != 0 {
            self.close(board);
        }
        self.push(board, cell, u8::from(is_first) * BEGINS_RECORD);
    }

    /// Adds to the record of an earlier turn. Ticks can do so for ever, so once a
    /// record is long, each cell is flagged as it is added, and not added again.
    #[inline(never)]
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
        let code = self.move_to(&mut board.storage, cell);
        self.write(&mut board.storage, code << 1 | flag);
    }

    /// Writes what the way to a cell needs besides its code, and gives that code.
    #[inline(never)]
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
    pub fn pop<S: Storage>(&mut self, board: &mut Board<S>) -> Option<()> {
        self.close(board);
        loop {
            let cell = self.last;
            let tag = self.read(&board.storage)?;
            let distance = match tag >> 1 {
                near if near >= MIDDLING.end => u16::from(near).wrapping_sub(NEAR_BIAS.into()),
                code => {
                    let high = match code {
                        FAR => self.read(&board.storage)?,
                        _ => code.wrapping_sub(MIDDLING_BIAS),
                    };
                    u16::from_le_bytes([self.read(&board.storage)?, high])
                }
            };
            self.last = cell.plus(distance.wrapping_neg());
            for plane in 0..board.planes() {
                let value = self.read(&board.storage)?;
                board.set(cell, plane, value);
            }
            if tag & BEGINS_RECORD != 0 {
                return Some(());
            }
        }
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

/// How far into the ring the last whole page begins, if there is one.
#[inline(always)]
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
