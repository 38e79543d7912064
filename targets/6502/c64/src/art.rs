//! Reads the records that `bytecell-convert` wrote.

use crate::cells::{self, aim, c64_find_tile, c64_finder};
use crate::video;
use bytecell_commodore::Register;
use bytecell_formats::Word;
use bytecell_formats::c64::{self as format, PLANES_AT, Patch, Style};
use core::ptr::{with_exposed_provenance, with_exposed_provenance_mut};

unsafe extern "C" {
    safe static __rc0: Register;
}

/// The header and the current style, copied to where one instruction reads a field.
#[derive(Debug)]
pub struct Art {
    base: *mut u8,
    pub header: format::Art,
    pub style: Style,
}

impl Art {
    pub const fn new() -> Self {
        // SAFETY: a pointer may be null, and the records are made of bytes.
        unsafe { core::mem::zeroed() }
    }

    /// Adds to the art the addresses that the build could not know.
    ///
    /// # Safety
    /// `records` must be a whole converted art, and this must be done once.
    #[inline(never)]
    pub unsafe fn patch(records: *mut u8) {
        // SAFETY: the header names the patches, and each of those a place in the art.
        unsafe {
            let first = (*records.cast::<format::Art>()).patches;
            let mut patch = records.add(first.get().into()).cast::<Patch>();
            while (*patch).at.get() != 0 {
                let place = records.add((*patch).at.get().into());
                if (*patch).is_register == 0 {
                    let word = place.cast::<Word>();
                    *word = Word::new((*word).get() + records.expose_provenance() as u16);
                } else {
                    *place += (&raw const __rc0).addr() as u8;
                }
                patch = patch.add(1);
            }
        }
    }

    /// # Safety
    /// `records` must be a whole converted art that has its addresses, stays, and may be written.
    pub unsafe fn start(&mut self, records: *mut u8) {
        self.base = records;
        // SAFETY: the records begin with the header.
        unsafe { copy(records, &raw mut self.header) };
        aim(&c64_finder, self.header.finder);
    }

    /// Takes up the style whose tiles are so many characters across, if there is one.
    pub fn choose(&mut self, size: u8) -> bool {
        let styles = &self.header.styles;
        let address = styles[usize::from(size.wrapping_sub(1)) % styles.len()].get();
        if address != 0 {
            // SAFETY: an address other than zero is that of a style.
            unsafe { copy(with_exposed_provenance(address.into()), &raw mut self.style) };
            cells::take_up(&self.style);
        }
        address != 0
    }

    pub fn address(&self, offset: Word) -> *const u8 {
        self.base.wrapping_add(offset.get().into())
    }

    /// The tile of a cell.
    #[inline(always)]
    pub fn find(&self, planes: u8, plane: impl Fn(u8) -> u8) -> u8 {
        let copy = with_exposed_provenance_mut::<u8>(PLANES_AT.into());
        // SAFETY: the stack never comes near the copy.
        unsafe {
            let mut index = planes % (2 * bytecell::shell::MAX_PLANES as u8);
            while index != 0 {
                index -= 1;
                copy.add(index.into()).write_volatile(plane(index));
            }
        }
        c64_find_tile()
    }
}

/// In a loop, which is far shorter than a field at a time.
///
/// # Safety
/// Both must be records.
#[inline(always)]
unsafe fn copy<T>(from: *const u8, to: *mut T) {
    // SAFETY: the caller vouches for it.
    unsafe { video::copy_rows(from, to.cast(), size_of::<T>() as u8, 0) }
}

/// A byte of one of the art's tables.
#[inline(always)]
pub fn entry(table: Word, index: u8) -> u8 {
    let table = with_exposed_provenance::<u8>(table.get().into());
    // SAFETY: a stray index reads some other byte of RAM, which is volatile and harmless.
    unsafe { table.wrapping_add(index.into()).read_volatile() }
}
