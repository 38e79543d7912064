//! Replays inputs on a bare 6502, whose emulator watches three addresses.
//!
//! It reads the length of some packed levels, the levels, an entry, and then the letters of the
//! inputs. It writes the stream of `bytecell::trace`.

use crate::Memory;
use bytecell::trace::{self, Port};
use bytecell::{Game, Input};
use bytecell_mos_rt as _;
use worm::Worm;

/// Input, output, and whether a turn is being played.
#[unsafe(no_mangle)]
static mut PORTS: [u8; 3] = [0; _];

fn read_byte() -> u8 {
    // SAFETY: nothing holds a reference to the ports.
    unsafe { (&raw const PORTS[0]).read_volatile() }
}

fn read_number() -> u16 {
    u16::from_le_bytes([read_byte(), read_byte()])
}

struct Emulator;

impl Port for Emulator {
    fn read(&mut self) -> Option<Input> {
        Input::from_letter(read_byte())
    }

    fn write(&mut self, byte: u8) {
        // SAFETY: as for the input.
        unsafe { (&raw mut PORTS[1]).write_volatile(byte) }
    }

    fn clock(&mut self, is_running: bool) {
        // SAFETY: as for the input.
        unsafe { (&raw mut PORTS[2]).write_volatile(is_running.into()) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() {
    let mut levels = [0; 2048];
    if let Some(levels) = levels.get_mut(..read_number().into()) {
        levels.fill_with(read_byte);
        let mut game = Game::with_storage(<Worm>::new(levels), Memory::new());
        trace::record(&mut game, read_number(), &[], &mut Emulator);
    }
}
