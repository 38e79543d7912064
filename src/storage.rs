//! Where a game keeps its bytes.

use crate::grid::Cell;
use crate::layout::Layout;
use crate::program::{Routine, Steps};
use crate::region::Region;

/// The promise of a [`Storage`] that checks no bounds.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Unchecked(());

impl Unchecked {
    /// Lets the engine drop its own watch on a rule program.
    ///
    /// # Safety
    ///
    /// Such storage turns any stray index into a stray access, so whoever makes one
    /// must see to it that:
    ///
    /// - it plays only a program and levels as the compiler wrote them, whose searches
    ///   stop at the frame and whose targets and lists exist;
    /// - the cells and every region are as large as that game's [`Layout`] asks, and
    ///   [`Region::Undo`] has three bytes more than a cell has planes;
    /// - safe code never gets hold of it, or of a board or game around it, since
    ///   [`Cell::from_raw`] can name any address.
    #[allow(unsafe_code)]
    pub const unsafe fn new() -> Self {
        Self(())
    }
}

pub(crate) trait Trust: Storage {
    /// Whether the program comes straight from the compiler, and needs no watching.
    const TRUSTS_PROGRAM: bool = Self::UNCHECKED.is_some();
}

impl<S: Storage> Trust for S {}

/// The memory behind a board.
///
/// [`Lent`] serves most machines. On the 6502 the implementation is a
/// zero-sized type over arrays that the linker places: each call names its
/// region with a constant, so an access becomes one indexed instruction.
pub trait Storage: Sized {
    /// Set by storage that checks no bounds.
    #[doc(hidden)]
    const UNCHECKED: Option<Unchecked> = None;

    /// Whether the cell below always has the next number, whatever the layout says.
    #[doc(hidden)]
    const COUNTS_CELLS: bool = false;

    /// How many bytes a region has.
    fn len(&self, region: Region) -> usize;

    /// Reads a byte of a region.
    fn get(&self, region: Region, index: usize) -> u8;

    /// Writes a byte of a region.
    fn set(&mut self, region: Region, index: usize, value: u8);

    /// Writes a byte of a region, a little past `index`.
    #[inline(always)]
    fn set_near(&mut self, region: Region, index: usize, past: u8, value: u8) {
        self.set(region, index.wrapping_add(past.into()), value);
    }

    /// The index of the first byte of [`Region::Undo`]. On the 6502 it is that
    /// byte's address, which saves an addition for each write.
    #[doc(hidden)]
    #[inline(always)]
    fn undo_origin(&self) -> usize {
        0
    }

    /// The first cell of the framed grid.
    fn origin(&self) -> Cell;

    /// Reads a byte of a cell.
    fn cell(&self, cell: Cell, byte: u8) -> u8;

    /// Writes a byte of a cell.
    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8);

    /// The place that [`Storage::fetch`] gives the start of a part of a cartridge.
    #[doc(hidden)]
    #[inline(always)]
    fn locate(_part: &[u8]) -> usize {
        0
    }

    /// Reads a byte of such a part. Past its end that is zero, which ends a rule program.
    #[doc(hidden)]
    #[inline(always)]
    fn fetch(part: &[u8], at: usize, past: u8) -> u8 {
        part.get(at.wrapping_add(past.into())).copied().unwrap_or(0)
    }

    /// Called as the interpreter comes to each step, for profiles.
    #[doc(hidden)]
    #[inline(always)]
    fn observe(&mut self, _at: usize) {}

    /// Empties the position lists that translated rules keep for themselves.
    #[doc(hidden)]
    #[inline(always)]
    fn clear_lists(&mut self) {}

    /// Runs a routine in a translation for this machine, if it was given one.
    #[doc(hidden)]
    #[inline(always)]
    fn run_translated(_routine: Routine, _context: impl Steps<Self>) -> bool {
        false
    }
}

/// The memory lent to a game is less than its [`Layout`] needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct TooSmall {
    /// The least that would do, with no room for undo.
    pub needed: u32,
}

impl core::fmt::Display for TooSmall {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "the game needs {} bytes of memory", self.needed)
    }
}

impl core::error::Error for TooSmall {}

/// Storage in a slice that the caller lends. Whatever the layout leaves over
/// becomes the undo ring.
///
/// A read outside a region gives zero and a write there is lost, so no
/// cartridge can cause a panic.
#[derive(Debug)]
#[cfg_attr(feature = "fast", repr(C))] // Small offsets make quick code.
pub struct Lent<'a> {
    cells: &'a mut [u8],
    unit: Unit,
    regions: [&'a mut [u8]; Region::ALL.len()],
}

/// The bytes from one cell's number to the next. Thumb reaches further for a word than for a byte.
#[cfg(feature = "fast")]
type Unit = u32;
#[cfg(not(feature = "fast"))]
type Unit = u8;

impl<'a> Lent<'a> {
    /// Divides `memory` as `layout` asks. Its contents do not matter.
    pub fn new(memory: &'a mut [u8], layout: &Layout) -> Result<Self, TooSmall> {
        let too_small = TooSmall {
            needed: layout.bytes(),
        };
        let mut rest = memory;
        let mut take = |bytes: u32| {
            let bytes = usize::try_from(bytes).ok()?;
            rest.split_off_mut(..bytes)
        };
        let cells = take(layout.cell_bytes()).ok_or(too_small)?;
        let mut regions: [&mut [u8]; Region::ALL.len()] = Default::default();
        for (slice, region) in regions.iter_mut().zip(Region::ALL) {
            *slice = take(layout.region_bytes(region)).ok_or(too_small)?;
        }
        regions[Region::Undo as usize] = rest;
        Ok(Self {
            cells,
            regions,
            unit: layout.bytes_per_unit() as Unit,
        })
    }

    #[inline(always)]
    fn index(&self, cell: Cell, byte: u8) -> usize {
        let start = usize::from(cell.to_raw()).wrapping_mul(self.unit as usize);
        start.wrapping_add(usize::from(byte))
    }
}

// Unless it is to be `fast`, flash on ARM is dearer than time, and each bounds check is larger than a call.
impl Storage for Lent<'_> {
    #[inline]
    fn len(&self, region: Region) -> usize {
        self.regions[region as usize].len()
    }

    #[cfg_attr(all(target_arch = "arm", not(feature = "fast")), inline(never))]
    #[cfg_attr(not(target_arch = "arm"), inline)]
    #[cfg_attr(all(target_arch = "arm", feature = "fast"), inline(always))]
    fn get(&self, region: Region, index: usize) -> u8 {
        let bytes = &self.regions[region as usize];
        bytes.get(index).copied().unwrap_or(0)
    }

    #[cfg_attr(all(target_arch = "arm", not(feature = "fast")), inline(never))]
    #[cfg_attr(not(target_arch = "arm"), inline)]
    #[cfg_attr(all(target_arch = "arm", feature = "fast"), inline(always))]
    fn set(&mut self, region: Region, index: usize, value: u8) {
        if let Some(byte) = self.regions[region as usize].get_mut(index) {
            *byte = value;
        }
    }

    #[inline]
    fn origin(&self) -> Cell {
        Cell::from_raw(0)
    }

    #[cfg_attr(all(target_arch = "arm", not(feature = "fast")), inline(never))]
    #[cfg_attr(not(target_arch = "arm"), inline)]
    #[cfg_attr(all(target_arch = "arm", feature = "fast"), inline(always))]
    fn cell(&self, cell: Cell, byte: u8) -> u8 {
        self.cells.get(self.index(cell, byte)).copied().unwrap_or(0)
    }

    #[cfg_attr(all(target_arch = "arm", not(feature = "fast")), inline(never))]
    #[cfg_attr(not(target_arch = "arm"), inline)]
    #[cfg_attr(all(target_arch = "arm", feature = "fast"), inline(always))]
    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8) {
        if let Some(byte) = self.cells.get_mut(self.index(cell, byte)) {
            *byte = value;
        }
    }
}
