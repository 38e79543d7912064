//! The game on the C64 or the MEGA65.

use crate::rules::{LAYOUT, WetPaint};
use bytecell::Game;
use bytecell::shell::{Setup, Shell};
#[cfg(feature = "c64")]
use bytecell_c64::C64 as Machine;
#[cfg(feature = "mega65")]
use bytecell_mega65::Mega65 as Machine;

const UNDO_BYTES: usize = 1024;

include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));

#[unsafe(no_mangle)]
extern "C" fn main() {
    let mut memory = [0; LAYOUT.bytes() as usize + UNDO_BYTES];
    let Ok(mut game) = Game::new(WetPaint, &mut memory) else {
        return;
    };
    let mut shell = Shell::new(Machine::new(), Setup::new());
    // SAFETY: the machine is started once.
    unsafe {
        #[cfg(feature = "c64")]
        start_c64!(shell.machine());
        #[cfg(feature = "mega65")]
        start_mega65!(shell.machine());
    }
    loop {
        let elapsed = shell.machine().wait_for_frame();
        let _ = shell.step(&mut game, elapsed);
    }
}
