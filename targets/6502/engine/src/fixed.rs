//! Storage at the addresses that the linker and the installer chose.
//!
//! Nothing here checks a bound. The installer sized each region from the game's
//! layout, and the program is the compiler's own: its searches stop at the frame,
//! and the engine compares its own indices with each region's length.

use core::mem::MaybeUninit;
use core::ptr::with_exposed_provenance_mut;

use bytecell::program::{Routine, Steps};
use bytecell::{Cell, Region, Storage, Unchecked};

use crate::installed;

/// Aligned, so that no indexed read takes the extra cycle of crossing a page.
#[repr(C, align(256))]
struct Pages([[u8; 256]; 5]);

#[unsafe(no_mangle)]
#[unsafe(link_section = ".noinit.tables")]
static mut BYTECELL_TABLES: MaybeUninit<Pages> = MaybeUninit::uninit();

#[unsafe(no_mangle)]
#[unsafe(link_section = ".noinit.brackets")]
static mut BYTECELL_BRACKETS: MaybeUninit<[u8; 128]> = MaybeUninit::uninit();

#[unsafe(no_mangle)]
#[unsafe(link_section = ".noinit.random")]
static mut BYTECELL_RANDOM: MaybeUninit<[u8; 256]> = MaybeUninit::uninit();

unsafe extern "C" {
    // The argument is not read. It exposes what the code is about to change.
    fn bytecell_rules_routine(context: u8);
    fn bytecell_move_routine(context: u8);
    fn bytecell_late_routine(context: u8);
    fn bytecell_won_routine(context: u8);
    fn bytecell_reindex_routine(context: u8);

    // The pointer is only an offset into far memory.
    fn bytecell_undo_read(at: *mut u8) -> u8;
    fn bytecell_undo_write(at: *mut u8, value: u8);
}

#[inline(always)]
fn is_far(region: Region) -> bool {
    cfg!(feature = "far-undo") && matches!(region, Region::Undo)
}

/// The storage of a [`PlayerGame`](crate::PlayerGame).
#[derive(Debug)]
pub struct Fixed(pub(crate) ());

#[inline(always)]
fn address(region: Region, index: usize) -> *mut u8 {
    let page = |number: usize| {
        (&raw mut BYTECELL_TABLES)
            .cast::<u8>()
            .wrapping_add(number << 8)
    };
    let start = match region {
        Region::NodeLow => page(0),
        Region::NodeHigh => page(1),
        Region::NodeNext => page(2),
        Region::TouchedLow => page(3),
        Region::TouchedHigh => page(4),
        Region::Random => (&raw mut BYTECELL_RANDOM).cast(),
        Region::Brackets => (&raw mut BYTECELL_BRACKETS).cast(),
        Region::Matches => with_exposed_provenance_mut(installed::matches()),
        _ => return with_exposed_provenance_mut(index),
    };
    start.wrapping_add(index)
}

/// A cell's number is 128 below its address, for the sake of translated rules.
#[inline(always)]
fn cell_address(cell: Cell, byte: u8) -> *mut u8 {
    with_exposed_provenance_mut::<u8>(cell.to_raw().into())
        .wrapping_add(byte.wrapping_add(0x80).into())
}

impl Storage for Fixed {
    // SAFETY: The installer sized the regions for the compiler's own program, and only
    // `PlayerGame::unchecked` hands this storage out.
    const UNCHECKED: Option<Unchecked> = Some(unsafe { Unchecked::new() });

    #[inline(always)]
    fn len(&self, region: Region) -> usize {
        match region {
            Region::Matches => installed::match_bytes(),
            Region::Undo => installed::undo_bytes(),
            Region::NodeLow | Region::NodeHigh | Region::NodeNext => installed::nodes(),
            Region::Brackets => 128,
            _ => 256,
        }
    }

    #[inline(always)]
    fn get(&self, region: Region, index: usize) -> u8 {
        // SAFETY: The index is inside the region, as the head of this file says.
        unsafe {
            match is_far(region) {
                true => bytecell_undo_read(address(region, index)),
                false => *address(region, index),
            }
        }
    }

    #[inline(always)]
    fn set(&mut self, region: Region, index: usize, value: u8) {
        // SAFETY: As for `get`.
        unsafe {
            match is_far(region) {
                true => bytecell_undo_write(address(region, index), value),
                false => *address(region, index) = value,
            }
        }
    }

    #[inline(always)]
    fn set_near(&mut self, region: Region, index: usize, past: u8, value: u8) {
        if is_far(region) {
            return self.set(region, index.wrapping_add(past.into()), value);
        }
        // SAFETY: As for `get`.
        unsafe { *address(region, index).add(past.into()) = value }
    }

    #[inline(always)]
    fn undo_origin(&self) -> usize {
        installed::undo()
    }

    #[inline(always)]
    fn origin(&self) -> Cell {
        Cell::from_raw(installed::origin() as u16)
    }

    #[inline(always)]
    fn cell(&self, cell: Cell, byte: u8) -> u8 {
        // SAFETY: The cell is on the framed grid, as the head of this file says.
        unsafe { *cell_address(cell, byte) }
    }

    #[inline(always)]
    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8) {
        // SAFETY: As for `cell`.
        unsafe { *cell_address(cell, byte) = value }
    }

    #[inline(always)]
    fn locate(part: &[u8]) -> usize {
        part.as_ptr().expose_provenance()
    }

    #[inline(always)]
    fn fetch(_part: &[u8], at: usize, past: u8) -> u8 {
        // SAFETY: The compiler made the cartridge: every level and stack is whole, and
        // every target is inside the program, which ends in spare bytes.
        unsafe { *with_exposed_provenance_mut::<u8>(at).add(past.into()) }
    }

    #[inline(always)]
    fn run_translated(routine: Routine, mut context: impl Steps<Self>) -> bool {
        let code = match routine {
            Routine::Rules => bytecell_rules_routine,
            Routine::Move => bytecell_move_routine,
            Routine::Late => bytecell_late_routine,
            Routine::Won => bytecell_won_routine,
            Routine::Reindex => bytecell_reindex_routine,
            // Nothing cuts a trusted turn short.
            Routine::Stop => return true,
        };
        let [processor, board, effects] = context.pointers();
        // As a distance from the game, each folds to a constant.
        let game = crate::game().addr();
        let exposed = |pointer: *mut ()| pointer.expose_provenance().wrapping_sub(game) as u8;
        // SAFETY: The installer aimed the jump at code that keeps the calling
        // convention and touches only the context and the storage.
        unsafe { code(exposed(processor) | exposed(board) | exposed(effects)) };
        true
    }
}
