//! Drivers for what the C64 and the MEGA65 share: the keyboard, joystick 2, the
//! SID and the frame clock. A raster interrupt in `asm/` serves all four.
//!
//! Programs use these through `bytecell-c64` or `bytecell-mega65`. This crate is
//! published only because they need it, and any release may change it.
#![no_std]

mod clock;
mod keyboard;
mod sid;

use bytecell_mos_rt as _;
pub use clock::Clock;
use core::cell::UnsafeCell;
pub use keyboard::Keyboard;
pub use sid::Sid;

/// A byte that hardware or the interrupt reads or writes too.
#[repr(transparent)]
pub struct Register(UnsafeCell<u8>);

// SAFETY: there is one CPU, and it reads or writes a byte in one step.
unsafe impl Sync for Register {}

impl Register {
    /// Reads it.
    #[inline(always)]
    pub fn get(&self) -> u8 {
        // SAFETY: the pointer comes from a reference, and no reference to the byte exists.
        unsafe { self.0.get().read_volatile() }
    }

    /// Writes it.
    #[inline(always)]
    pub fn set(&self, value: u8) {
        // SAFETY: as in `get`.
        unsafe { self.0.get().write_volatile(value) }
    }
}

unsafe extern "C" {
    /// The video chip's registers.
    #[link_name = "__vic"]
    pub safe static VIC: [Register; 0x80];
    #[link_name = "__port"]
    safe static PORT: Register;
}

/// Shows the I/O area at $D000, or the RAM under it. The interrupt and
/// [`Sid::play`] work either way.
#[inline(always)]
pub fn show_io(is_shown: bool) {
    PORT.set(0x34 | u8::from(is_shown));
}

/// Gives a machine with the fields `sid` and `clock` its sound and its frames.
#[macro_export]
#[doc(hidden)]
macro_rules! share_drivers {
    ($machine:ty) => {
        impl $machine {
            /// Waits for the next frame, and returns the milliseconds since the last call.
            pub fn wait_for_frame(&mut self) -> u16 {
                self.clock.wait_for_frame()
            }
        }

        impl bytecell::shell::Audio for $machine {
            fn play(&mut self, cue: bytecell::Cue) {
                self.sid.play(cue);
            }

            fn toggle_music(&mut self) {
                self.sid.toggle_music();
            }
        }
    };
}
