//! The matches of a rule that must find them all before it writes.
//!
//! A match is the first cell of each run of its bracket. Each bracket has a
//! record of where its matches lie and which is in the current combination.

use crate::board::Board;
use crate::grid::Cell;
use crate::program::BRACKET_BYTES;
use crate::region::Region;
use crate::storage::{Storage, Trust};

const CURRENT: u8 = 0;
const START: u8 = 2;
const END: u8 = 4;
const SIZE: u8 = 6;

// Forced inlining buys speed on the 6502, but on Cortex-M flash is dearer than time.

/// Offsets are kept in two bytes.
const MAX_BYTES: usize = 0xFFF0;

#[derive(Debug, Default)]
#[repr(C)]
pub(super) struct Matches {
    /// Where the matches of the bracket being collected begin.
    start: u16,
    top: u16,
    /// Where that bracket's record goes.
    pub record: u8,
}

#[inline(always)]
fn room<S: Storage>(storage: &S) -> usize {
    match storage.len(Region::Matches) {
        // An installer never has so much to give.
        bytes if S::TRUSTS_PROGRAM => bytes,
        bytes => bytes.min(MAX_BYTES),
    }
}

#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn read<S: Storage>(storage: &S, region: Region, at: usize) -> u16 {
    u16::from_le_bytes([
        storage.get(region, at),
        storage.get(region, at.wrapping_add(1)),
    ])
}

#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn write<S: Storage>(storage: &mut S, region: Region, at: usize, value: u16) {
    let [low, high] = value.to_le_bytes();
    storage.set(region, at, low);
    storage.set(region, at.wrapping_add(1), high);
}

#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn field<S: Storage>(storage: &S, record: u8, field: u8) -> u16 {
    read(
        storage,
        Region::Brackets,
        usize::from(record) + usize::from(field),
    )
}

#[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
fn set_field<S: Storage>(storage: &mut S, record: u8, field: u8, value: u16) {
    write(
        storage,
        Region::Brackets,
        usize::from(record) + usize::from(field),
        value,
    );
}

impl Matches {
    #[inline(always)]
    pub fn clear(&mut self) {
        *self = Self::default();
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.top == self.start
    }

    /// Says whether there was room.
    #[inline(always)]
    pub fn push<S: Storage>(&mut self, storage: &mut S, cell: Cell) -> bool {
        let at = usize::from(self.top);
        let has_room = at + 1 < room(storage);
        if has_room {
            write(storage, Region::Matches, at, cell.to_raw());
            self.top += 2;
        }
        has_room
    }

    /// The earliest cell not yet taken, for a rule with one bracket of one run.
    #[inline(always)]
    pub fn take<S: Storage>(&mut self, storage: &S) -> Option<Cell> {
        let at = self.start;
        (at < self.top).then(|| {
            self.start = at + 2;
            Cell::from_raw(read(storage, Region::Matches, at.into()))
        })
    }

    /// Ends a bracket, and says whether it has a match. One that ran out of
    /// room has none, since its last may be cut short.
    #[inline(always)]
    pub fn seal<S: Storage>(&mut self, board: &mut Board<S>, size: u8, by_rows: bool) -> bool {
        let (start, end) = (self.start, self.top);
        if start == end || usize::from(end) + 1 >= room(&board.storage) {
            return false;
        }
        if by_rows && end.wrapping_sub(start) > u16::from(size) {
            sort_by_rows(board, start.into(), end.into(), size.max(2).into());
        }
        let storage = &mut board.storage;
        set_field(storage, self.record, CURRENT, start);
        set_field(storage, self.record, START, start);
        set_field(storage, self.record, END, end);
        storage.set(
            Region::Brackets,
            usize::from(self.record) + usize::from(SIZE),
            size,
        );
        self.record = self.record.wrapping_add(BRACKET_BYTES);
        self.start = end;
        true
    }

    #[inline(always)]
    pub fn fetch<S: Storage>(&self, storage: &S, record: u8, offset: u8) -> Cell {
        let at = field(storage, record, CURRENT).wrapping_add(offset.into());
        Cell::from_raw(read(storage, Region::Matches, at.into()))
    }

    /// Moves to the next combination, the first bracket varying fastest.
    #[inline(always)]
    pub fn advance<S: Storage>(&self, storage: &mut S) -> bool {
        let mut record = 0;
        while record != self.record {
            let size = storage.get(Region::Brackets, usize::from(record) + usize::from(SIZE));
            let following = field(storage, record, CURRENT).wrapping_add(size.into());
            if following < field(storage, record, END) {
                set_field(storage, record, CURRENT, following);
                return true;
            }
            set_field(storage, record, CURRENT, field(storage, record, START));
            record = record.wrapping_add(BRACKET_BYTES);
        }
        false
    }
}

/// Turns column order into row order. Meanwhile the first cell of each match is
/// held as its column and row, so that the sort need not divide.
#[inline(never)]
pub(super) fn sort_by_rows<S: Storage>(
    board: &mut Board<S>,
    start: usize,
    end: usize,
    size: usize,
) {
    let (mut unsorted, mut column) = (start, board.grid.first_column());
    while unsorted < end {
        let cell = Cell::from_raw(read(&board.storage, Region::Matches, unsorted));
        // The compiler's searches go from left to right.
        let (x, y) = match S::TRUSTS_PROGRAM {
            true => board.grid.position_after(&mut column, cell),
            false => board.position(cell),
        };
        write(
            &mut board.storage,
            Region::Matches,
            unsorted,
            u16::from_le_bytes([y, x]),
        );
        let mut at = unsorted;
        while at > start && board.storage.get(Region::Matches, at.wrapping_sub(size)) > y {
            swap_with_previous(&mut board.storage, at, size as u8);
            at = at.wrapping_sub(size);
        }
        unsorted = unsorted.saturating_add(size);
    }
    let mut at = start;
    while at < end {
        let [y, x] = read(&board.storage, Region::Matches, at).to_le_bytes();
        let cell = board.grid.cell(x, y);
        write(&mut board.storage, Region::Matches, at, cell.to_raw());
        at = at.saturating_add(size);
    }
}

fn swap_with_previous<S: Storage>(storage: &mut S, at: usize, size: u8) {
    let (mut later, mut earlier) = (at, at.wrapping_sub(size.into()));
    for _ in 0..size {
        let value = storage.get(Region::Matches, later);
        storage.set(
            Region::Matches,
            later,
            storage.get(Region::Matches, earlier),
        );
        storage.set(Region::Matches, earlier, value);
        (later, earlier) = (later.wrapping_add(1), earlier.wrapping_add(1));
    }
}
