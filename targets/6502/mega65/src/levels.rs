//! Keeps one level at a time in the cartridge, and all of them in far memory.

use crate::dma::{self, Zeros};
use bytecell::format::LEVEL;
use bytecell_formats::mega65::{Levels, STUB};

/// Rewrites the cartridge's list of entries with only the `wanted` level whole.
///
/// # Safety
/// `levels` must be true, and nothing may refer to the list. An installed game reads it
/// only by address, and only during a call.
#[inline(never)]
pub unsafe fn fetch(levels: &Levels, mut wanted: u16) {
    let mut near = core::ptr::with_exposed_provenance_mut::<[u8; 2]>(levels.near.get().into());
    let mut far = levels.far.get();
    for _ in 0..levels.entries.get() {
        let mut head = [0; 3];
        dma::read(dma::asset(far), &mut head, Zeros::Copy);
        let [low, high, kind] = head;
        let length = u16::from_le_bytes([low, high]);
        let kept = if kind == LEVEL && wanted == 0 {
            length
        } else {
            STUB
        };
        wanted = wanted.wrapping_sub(u16::from(kind == LEVEL));
        // SAFETY: the list has room for the stubs and the longest level.
        unsafe {
            near.write_volatile(kept.to_le_bytes());
            let bytes = core::slice::from_raw_parts_mut(near.add(1).cast(), kept.into());
            dma::read(dma::asset(far + 2), bytes, Zeros::Copy);
            near = near.add(1).byte_add(kept.into());
        }
        far += 2 + length;
    }
}
