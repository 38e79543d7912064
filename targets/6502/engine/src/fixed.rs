//! Storage at the addresses that the linker and the installer chose.
//!
//! Nothing here checks a bound. The installer sized each region from the game's
//! layout, and the program is the compiler's own: its searches stop at the frame,
//! and the engine compares its own indices with each region's length.

use core::mem::MaybeUninit;
use core::ptr::with_exposed_provenance_mut;

use bytecell::program::{Context, Routine};
use bytecell::{Cartridge, Cell, Region, Storage};

/// Aligned, so that no indexed read takes the extra cycle of crossing a page.
#[repr(C, align(256))]
struct Pages([[u8; 256]; 6]);

#[unsafe(no_mangle)]
#[unsafe(link_section = ".noinit.tables")]
static mut BYTECELL_TABLES: MaybeUninit<Pages> = MaybeUninit::uninit();

#[unsafe(no_mangle)]
#[unsafe(link_section = ".noinit.brackets")]
static mut BYTECELL_BRACKETS: MaybeUninit<[u8; 128]> = MaybeUninit::uninit();

#[derive(Clone, Copy)]
#[repr(C)]
struct Span {
    start: usize,
    len: usize,
}

/// Written by the installer.
#[derive(Clone, Copy)]
#[repr(C)]
struct Descriptor {
    cartridge: Span,
    matches: Span,
    undo: Span,
    origin: Cell,
    nodes: usize,
    /// For `matches.s`: the first address with no room for a match.
    _matches_limit: usize,
    /// For `lists.s`.
    _cell_size: usize,
}

#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.descriptor")]
static mut BYTECELL_DESCRIPTOR: [usize; 10] = [0; 10];

#[inline(always)]
fn descriptor() -> &'static Descriptor {
    const { assert!(size_of::<Descriptor>() <= size_of::<[usize; 10]>()) };
    // SAFETY: Any bytes are a descriptor, and nothing writes them while the player runs.
    unsafe { &*(&raw const BYTECELL_DESCRIPTOR).cast() }
}

pub(crate) fn matches_start() -> usize {
    descriptor().matches.start
}

pub(crate) fn cartridge() -> Cartridge<'static> {
    let Span { start, len } = descriptor().cartridge;
    // SAFETY: The installer put the cartridge there, and nothing writes it.
    Cartridge::trusted(unsafe {
        core::slice::from_raw_parts(with_exposed_provenance_mut(start), len)
    })
}

unsafe extern "C" {
    // The argument is not read. It exposes what the code is about to change.
    fn bytecell_rules_routine(context: u8);
    fn bytecell_move_routine(context: u8);
    fn bytecell_late_routine(context: u8);
    fn bytecell_won_routine(context: u8);
    fn bytecell_reindex_routine(context: u8);
    fn bytecell_stop_routine(context: u8);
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
        Region::Random => page(5),
        Region::Brackets => (&raw mut BYTECELL_BRACKETS).cast(),
        Region::Matches => with_exposed_provenance_mut(descriptor().matches.start),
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
    const TRUSTS_PROGRAM: bool = true;

    #[inline(always)]
    fn len(&self, region: Region) -> usize {
        match region {
            Region::Matches => descriptor().matches.len,
            Region::Undo => descriptor().undo.len,
            Region::NodeLow | Region::NodeHigh | Region::NodeNext => descriptor().nodes,
            Region::Brackets => 128,
            _ => 256,
        }
    }

    #[inline(always)]
    fn get(&self, region: Region, index: usize) -> u8 {
        // SAFETY: The index is inside the region, as the head of this file says.
        unsafe { *address(region, index) }
    }

    #[inline(always)]
    fn set(&mut self, region: Region, index: usize, value: u8) {
        // SAFETY: As for `get`.
        unsafe { *address(region, index) = value }
    }

    #[inline(always)]
    fn set_near(&mut self, region: Region, index: usize, past: u8, value: u8) {
        // SAFETY: As for `get`.
        unsafe { *address(region, index).add(past.into()) = value }
    }

    #[inline(always)]
    fn undo_origin(&self) -> usize {
        descriptor().undo.start
    }

    #[inline(always)]
    fn origin(&self) -> Cell {
        descriptor().origin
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
    fn run_translated(routine: Routine, mut context: Context<'_, '_, Self>) -> bool {
        let code = match routine {
            Routine::Rules => bytecell_rules_routine,
            Routine::Move => bytecell_move_routine,
            Routine::Late => bytecell_late_routine,
            Routine::Won => bytecell_won_routine,
            Routine::Reindex => bytecell_reindex_routine,
            Routine::Stop => bytecell_stop_routine,
        };
        let [machine, board, effects] = context.pointers();
        let exposed = |pointer: *mut ()| pointer.expose_provenance() as u8;
        // SAFETY: The installer aimed the jump at code that keeps the calling
        // convention and touches only the context and the storage.
        unsafe { code(exposed(machine) | exposed(board) | exposed(effects)) };
        true
    }
}
