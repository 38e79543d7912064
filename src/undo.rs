//! The undo ring: what each turn overwrote, newest last.
//!
//! A record is a run of entries, one for each changed cell. An entry is the
//! cell's old planes and then a tag, so it reads backwards. The tag says
//! whether the entry began its record, and how far its cell is from that of
//! the entry before; a cell too far away for that is given in two more bytes.
//! One step of one object thus takes four bytes on a one-plane board.
//!
//! Writing never stops to forget: it runs over the oldest bytes, and a record
//! that has lost its beginning is found out when undo reaches it.

use crate::board::Board;
use crate::grid::Cell;
use crate::storage::{Region, Storage};

const BEGINS_RECORD: u8 = 1;
/// Tags hold the distance plus this, doubled. A zero there means "far".
const DISTANCE_BIAS: u16 = 64;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct UndoRing {
    /// Where the next byte goes.
    head: usize,
    /// How many bytes before the head can still be read.
    used: usize,
    /// The cell of the newest entry.
    last: Cell,
}

impl UndoRing {
    pub fn is_empty(&self) -> bool {
        self.used == 0
    }

    /// Adds a cell's planes from the start of the turn to the newest record,
    /// or begins a record with them.
    #[inline(never)]
    pub fn push<S: Storage>(&mut self, board: &mut Board<S>, cell: Cell, begins_record: bool) {
        for plane in 0..board.planes() {
            let value = board.previous(cell, plane);
            self.write(&mut board.storage, value);
        }
        let distance = cell.to_raw().wrapping_sub(self.last.to_raw());
        let biased = distance.wrapping_add(DISTANCE_BIAS);
        let near = if biased < 2 * DISTANCE_BIAS {
            biased as u8
        } else {
            0
        };
        if near == 0 {
            let [low, high] = self.last.to_bytes();
            self.write(&mut board.storage, low);
            self.write(&mut board.storage, high);
        }
        self.write(&mut board.storage, near << 1 | u8::from(begins_record));
        self.last = cell;
    }

    /// Writes the newest record back to the board and drops it. `None` means
    /// that the ring ran out first, with the board written in part.
    pub fn pop<S: Storage>(&mut self, board: &mut Board<S>) -> Option<()> {
        loop {
            let cell = self.last;
            let tag = self.read(&board.storage)?;
            self.last = match tag >> 1 {
                0 => {
                    let high = self.read(&board.storage)?;
                    Cell::from_bytes(self.read(&board.storage)?, high)
                }
                near => cell.plus(DISTANCE_BIAS.wrapping_sub(near.into())),
            };
            for plane in (0..board.planes()).rev() {
                let value = self.read(&board.storage)?;
                board.set(cell, plane, value);
            }
            if tag & BEGINS_RECORD != 0 {
                return Some(());
            }
        }
    }

    #[inline(never)]
    fn write<S: Storage>(&mut self, storage: &mut S, byte: u8) {
        let capacity = storage.len(Region::Undo);
        if self.head >= capacity {
            self.head = 0;
        }
        storage.set(Region::Undo, self.head, byte);
        self.head += 1;
        if self.used != capacity {
            self.used += 1;
        }
    }

    #[inline(never)]
    fn read<S: Storage>(&mut self, storage: &S) -> Option<u8> {
        self.used = self.used.checked_sub(1)?;
        if self.head == 0 {
            self.head = storage.len(Region::Undo);
        }
        self.head = self.head.wrapping_sub(1);
        Some(storage.get(Region::Undo, self.head))
    }
}
