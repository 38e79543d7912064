//! How a program under QEMU talks to the host that started it.
//!
//! The host loads a job into memory: fields, each with its length in four bytes before it. The
//! program answers on QEMU's standard output.
#![no_std]

use cortex_m_semihosting::{debug, hio};

unsafe extern "C" {
    static __job_start: u8;
    static __job_end: u8;

    /// Defined nowhere, so a program that can panic does not link.
    safe fn bytecell_can_panic() -> !;
}

/// The fields of the job. Past the last, they are empty.
pub fn job() -> impl Iterator<Item = &'static [u8]> {
    let (start, end) = (
        &raw const __job_start as usize,
        &raw const __job_end as usize,
    );
    // SAFETY: the memory map sets this RAM aside, and nothing writes it.
    let mut rest = unsafe { core::slice::from_raw_parts(start as *const u8, end - start) };
    core::iter::from_fn(move || {
        let (length, after) = rest.split_first_chunk()?;
        let field;
        (field, rest) = after.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(field)
    })
}

/// Reads a field that holds a number.
pub fn number(field: &[u8]) -> Option<u32> {
    field.try_into().ok().map(u32::from_le_bytes)
}

/// The host's end of the line.
pub struct Host(hio::HostStream);

impl Host {
    /// Opens the line.
    pub fn open() -> Option<Self> {
        hio::hstdout().ok().map(Self)
    }

    /// Sends bytes.
    pub fn send(&mut self, bytes: &[u8]) -> Option<()> {
        self.0.write_all(bytes).ok()
    }
}

/// Ends QEMU, with a status that says whether the job was done.
pub fn exit(outcome: Option<()>) -> ! {
    loop {
        debug::exit(outcome.ok_or(()));
    }
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    exit(None)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    bytecell_can_panic()
}
