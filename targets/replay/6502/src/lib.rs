//! Replays inputs on a bare 6502 whose emulator watches three addresses.
#![no_std]
#![allow(unsafe_code)]

use bytecell::Input;
use bytecell::trace::{self, Port};
use bytecell_engine_6502::PlayerGame;

#[repr(C)]
struct Ports {
    /// Reads give the entry in two bytes, the seed after its length less one,
    /// and then the inputs' letters until a zero.
    input: u8,
    output: u8,
    clock: u8,
}

#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.ports")]
static mut REPLAY_PORTS: Ports = Ports {
    input: 0,
    output: 0,
    clock: 0,
};

struct Emulator;

fn read_byte() -> u8 {
    // SAFETY: The port is a byte that nothing holds a reference to.
    unsafe { (&raw const REPLAY_PORTS.input).read_volatile() }
}

impl Port for Emulator {
    fn read(&mut self) -> Option<Input> {
        Input::from_letter(read_byte())
    }

    fn write(&mut self, byte: u8) {
        // SAFETY: As for the input.
        unsafe { (&raw mut REPLAY_PORTS.output).write_volatile(byte) }
    }

    fn clock(&mut self, is_running: bool) {
        // SAFETY: As for the input.
        unsafe { (&raw mut REPLAY_PORTS.clock).write_volatile(is_running.into()) }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() {
    let entry = u16::from_le_bytes([read_byte(), read_byte()]);
    let mut seed = [0; 256];
    let seed = &mut seed[..=read_byte().into()];
    seed.fill_with(read_byte);
    // SAFETY: The host installs a game before it runs the image, and this runs once.
    let mut game = unsafe { PlayerGame::new() };
    // SAFETY: A trace reads only the cells and planes that the board gives it.
    trace::record(unsafe { game.unchecked() }, entry, seed, &mut Emulator);
}
