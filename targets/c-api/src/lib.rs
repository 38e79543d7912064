//! Bytecell's engine for C. `include/bytecell.h` is generated from this crate.
//!
//! # Safety
//!
//! Every function accepts a null pointer, and answers it with an error. Any other pointer must be
//! aligned and valid for what it is said to point to, and a game must come from `bytecell_open`.
#![no_std]
#![allow(
    clippy::missing_safety_doc,
    reason = "one contract, above, holds for all"
)]

mod play;
mod read;
mod types;

#[cfg(target_arch = "avr")]
use bytecell_mos_rt as _;
use types::{BytecellStatus, Status};

/// Turns the outcome of a function's body into its result.
fn status(body: impl FnOnce() -> Result<(), Status>) -> BytecellStatus {
    body().err().unwrap_or(Status::BYTECELL_OK)
}

/// Writes a result through a pointer from C, which may be to unset memory.
unsafe fn give<T>(place: *mut T, value: T) -> Result<(), Status> {
    let place = core::ptr::NonNull::new(place).ok_or(Status::BYTECELL_NULL_POINTER)?;
    // SAFETY: the caller's pointer is valid, since it is not null.
    unsafe { place.write(value) };
    Ok(())
}

/// Borrows bytes from C. None are needed behind a length of zero.
unsafe fn bytes<'a>(start: *const u8, length: usize) -> Result<&'a [u8], Status> {
    match start.is_null() {
        true if length == 0 => Ok(&[]),
        true => Err(Status::BYTECELL_NULL_POINTER),
        // SAFETY: the caller's pointer is valid, since it is not null.
        false => Ok(unsafe { core::slice::from_raw_parts(start, length) }),
    }
}

#[cfg(not(target_arch = "avr"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    #[cfg(feature = "prove-no-panic")]
    {
        unsafe extern "C" {
            /// cbindgen:ignore
            safe fn bytecell_can_panic();
        }
        bytecell_can_panic();
    }
    loop {
        core::hint::spin_loop();
    }
}

/// The host's prebuilt `core` names this for unwinding, which never happens. A release drops the name.
/// cbindgen:ignore
#[cfg(all(debug_assertions, not(target_os = "none")))]
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}
