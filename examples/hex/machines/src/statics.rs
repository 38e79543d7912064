//! The game at fixed addresses, which on the 6502 makes its code much smaller and faster.

use bytecell::shell::Machine;
use bytecell::{Cell, Region, Storage};
use bytecell_hex::{LAYOUT, Painter, Table, Thinker, UNDO_BYTES};
use core::mem::MaybeUninit;

const JOURNAL: usize = LAYOUT.region_bytes(Region::TouchedLow) as usize;
const CELL_BYTES: usize = (LAYOUT.cell_bytes() as usize).next_power_of_two();

static mut UNDO: [u8; UNDO_BYTES] = [0; _];
static mut CELLS: [u8; CELL_BYTES] = [0; _];
static mut TOUCHED: [[u8; JOURNAL]; 2] = [[0; _]; _];
static mut THINKER: Thinker = Thinker::new();

/// The one user of those arrays.
pub struct Statics(());

/// Lays a table in `place`, and gives it with its thinker.
///
/// # Safety
/// It may be called only once.
#[inline(always)]
#[allow(
    clippy::mut_from_ref,
    reason = "the borrows are of statics, not of `words`"
)]
pub unsafe fn table<M: Machine, P: Painter<M>>(
    place: *mut MaybeUninit<Table<M, P, Statics>>,
    machine: M,
    painter: P,
    words: &'static str,
) -> (&'static mut Table<M, P, Statics>, &'static mut Thinker) {
    let thinker = &raw mut THINKER;
    // SAFETY: these are the only borrows of the two, and this the only `Statics`.
    unsafe {
        (
            (*place).write(Table::new(machine, painter, words, Statics(()))),
            &mut *thinker,
        )
    }
}

#[inline(always)]
fn in_region(region: Region, index: usize) -> *mut u8 {
    let touched = (&raw mut TOUCHED)
        .cast::<u8>()
        .wrapping_add(index % JOURNAL);
    match region {
        Region::Undo => (&raw mut UNDO)
            .cast::<u8>()
            .wrapping_add(index % UNDO_BYTES),
        Region::TouchedHigh => touched.wrapping_add(JOURNAL),
        _ => touched,
    }
}

#[inline(always)]
fn in_cell(cell: Cell, byte: u8) -> *mut u8 {
    let index = usize::from(cell.to_raw()).wrapping_add(byte.into());
    (&raw mut CELLS)
        .cast::<u8>()
        .wrapping_add(index % CELL_BYTES)
}

impl Storage for Statics {
    #[inline(always)]
    fn len(&self, region: Region) -> usize {
        match region {
            Region::TouchedLow | Region::TouchedHigh => JOURNAL,
            Region::Undo => UNDO_BYTES,
            _ => 0,
        }
    }

    #[inline(always)]
    fn get(&self, region: Region, index: usize) -> u8 {
        // SAFETY: the index wraps inside its array, which nothing else uses.
        unsafe { in_region(region, index).read() }
    }

    #[inline(always)]
    fn set(&mut self, region: Region, index: usize, value: u8) {
        // SAFETY: as in `get`.
        unsafe { in_region(region, index).write(value) }
    }

    #[inline(always)]
    fn origin(&self) -> Cell {
        Cell::from_raw(0)
    }

    #[inline(never)]
    fn cell(&self, cell: Cell, byte: u8) -> u8 {
        // SAFETY: as in `get`.
        unsafe { in_cell(cell, byte).read() }
    }

    #[inline(never)]
    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8) {
        // SAFETY: as in `get`.
        unsafe { in_cell(cell, byte).write(value) }
    }
}
