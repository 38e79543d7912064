//! Blocker tests on a map of 39 by 21, as routines that an emulator calls.
//!
//! Each takes a column in A and a row in X, and answers in A with 1 or 0.
#![no_std]

use bytecell::map::{Fixed, Mask, Mover};
use bytecell_mos_rt as _;
use core::hint::black_box;

type Stage = Mask<[u8; 105], Fixed<39, 21>>;

/// The emulator fills these.
#[unsafe(no_mangle)]
static mut MASKS: [Stage; 2] = [Mask::fixed([0; _]); _];

fn masks() -> &'static [Stage; 2] {
    // SAFETY: the program never writes them.
    unsafe { (&raw const MASKS).as_ref_unchecked() }
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn is_blocked(x: u8, y: u8) -> u8 {
    masks()[0].is_blocked(x.into(), y.into()).into()
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn stops_arrow(x: u8, y: u8) -> u8 {
    const { Mover::stopped_by(&[1]) }
        .is_stopped(masks(), x.into(), y.into())
        .into()
}

#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn stops_walker(x: u8, y: u8) -> u8 {
    const { Mover::stopped_by(&[0, 1]) }
        .is_stopped(masks(), x.into(), y.into())
        .into()
}

/// Keeps the routines in the image, and the masks unknown to the compiler.
#[unsafe(no_mangle)]
extern "C" fn main() {
    black_box((&raw mut MASKS, [is_blocked, stops_arrow, stops_walker]));
}
