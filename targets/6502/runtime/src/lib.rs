//! Start-up code and runtime routines for Rust on the 6502.
//!
//! A program depends on this crate, defines `main`, and is built by `bytecell-mos`:
//!
//! ```ignore
//! #![no_std]
//! use bytecell_mos_rt as _;
//!
//! #[unsafe(no_mangle)]
//! extern "C" fn main() {}
//! ```
//!
//! The code itself is in `asm/`. It covers memory routines, and multiplication, division, shifts
//! and rotations of up to 32 bits. Wider arithmetic and floating point fail to link.
#![no_std]

unsafe extern "C" {
    /// Stops the program, as a panic does. A machine's assembly may replace it to show the fault.
    pub safe fn abort() -> !;
}

// Stock rustc compiles for AVR on the way to the 6502.
#[cfg(target_arch = "avr")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    abort()
}
