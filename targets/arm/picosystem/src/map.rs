//! The regions that `memory-maps/picosystem.ld` sets aside.

use core::ops::Range;
use core::slice;

unsafe extern "C" {
    static __cartridge_start: u8;
    static __cartridge_end: u8;
    static __saves_start: u8;
    static __saves_end: u8;
    static __save_area_bytes: u8;
    static __new_saves_bytes: u8;
    static __game_start: u8;
    static __game_end: u8;
}

macro_rules! value {
    ($symbol:ident) => {
        (&raw const $symbol) as usize
    };
}

/// The flash in which `bytecell build` puts a cartridge.
pub fn cartridge() -> &'static [u8] {
    let start = value!(__cartridge_start);
    // SAFETY: this flash is always mapped, and the player never writes it.
    unsafe { slice::from_raw_parts(start as *const u8, value!(__cartridge_end) - start) }
}

pub fn saves() -> Range<usize> {
    value!(__saves_start)..value!(__saves_end)
}

pub fn save_area_bytes() -> u32 {
    value!(__save_area_bytes) as u32
}

/// How much of [`saves`], from its start, may be written.
pub fn new_saves_bytes() -> u32 {
    value!(__new_saves_bytes) as u32
}

/// # Safety
///
/// It may be called only once.
pub unsafe fn game_memory() -> &'static mut [u8] {
    let start = value!(__game_start);
    // SAFETY: the linker places nothing in this RAM, so this is its only borrow.
    unsafe { slice::from_raw_parts_mut(start as *mut u8, value!(__game_end) - start) }
}
