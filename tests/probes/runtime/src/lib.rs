//! The smallest 6502 program here. The tests of `bytecell-players` run it.
#![no_std]

mod exercise;

use bytecell_mos_rt as _;
use exercise::Bench;

/// The host patches these into the image.
#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.operands")]
static mut OPERANDS: [u32; 2] = [0; 2];

#[unsafe(no_mangle)]
static mut BENCH: Bench = Bench::CLEAR;

#[unsafe(no_mangle)]
extern "C" fn main() {
    let bench = &raw mut BENCH;
    // SAFETY: nothing else runs, so these are the only uses of the two statics.
    let (bench, [a, b]) = unsafe { (&mut *bench, OPERANDS) };
    bench.exercise(a, b);
}
