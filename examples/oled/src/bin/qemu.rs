//! The same game loop on QEMU's mps2-an386, which has no display and no buttons.
//!
//! The host loads a script at `__job_start`: one `Key` number for each quarter of a second, or
//! 0xff to wait, ending with zero. Whatever is sent to the display is logged.
#![no_std]
#![no_main]

use bytecell::handheld::{Inputs, Parts};
use bytecell::shell::{Key, Stroke};
use cortex_m_semihosting::debug;
use defmt_semihosting as _;
use embedded_hal::delay::DelayNs;
use embedded_hal::i2c::{ErrorType, I2c, Operation};

const MILLISECONDS_A_KEY: u32 = 250;
const WAIT: u8 = 0xff;

static INPUTS: Inputs = Inputs::new();

unsafe extern "C" {
    static __job_start: u8;
}

struct LoggedBus;

impl ErrorType for LoggedBus {
    type Error = core::convert::Infallible;
}

impl I2c for LoggedBus {
    fn transaction(
        &mut self,
        _address: u8,
        operations: &mut [Operation],
    ) -> Result<(), Self::Error> {
        for operation in operations {
            if let Operation::Write(bytes) = operation {
                defmt::debug!("i2c {=[u8]}", bytes);
            }
        }
        Ok(())
    }
}

/// Time passes only while the game waits, so every run is the same.
struct Script {
    milliseconds: u32,
}

impl DelayNs for Script {
    fn delay_ns(&mut self, nanoseconds: u32) {
        for _ in 0..nanoseconds / 1_000_000 {
            INPUTS.pass(1);
            self.milliseconds += 1;
            if self.milliseconds.is_multiple_of(MILLISECONDS_A_KEY) {
                let index = self.milliseconds / MILLISECONDS_A_KEY - 1;
                // SAFETY: the script lies in RAM, and QEMU ends at its first zero.
                match unsafe {
                    ((&raw const __job_start as u32 + index) as *const u8).read_volatile()
                } {
                    0 => debug::exit(debug::EXIT_SUCCESS),
                    WAIT => {}
                    key => {
                        _ = [true, false].map(|is_down| {
                            INPUTS.push(Stroke {
                                key: Key(key),
                                is_down,
                            })
                        })
                    }
                }
            }
        }
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let parts = Parts {
        display: LoggedBus,
        inputs: &INPUTS,
        speaker: (),
        saves: (),
    };
    bytecell_oled::play(parts, Script { milliseconds: 0 })
}

#[cortex_m_rt::exception]
unsafe fn HardFault(_: &cortex_m_rt::ExceptionFrame) -> ! {
    loop {
        debug::exit(debug::EXIT_FAILURE);
    }
}
