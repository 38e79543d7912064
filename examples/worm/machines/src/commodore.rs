//! The game on the C64 or the MEGA65.

use crate::{LEVELS, Memory};
use bytecell::Game;
use bytecell::iso::Isometric;
use bytecell::shell::{Setup, Shell};
#[cfg(feature = "c64")]
use bytecell_c64::{Bitmap, C64 as Machine};
#[cfg(feature = "mega65")]
use bytecell_mega65::{Bitmap, Mega65 as Machine};
use worm::{Looks, Worm};

const WORDS: &str = "Start\nContinue\nLevel\n\n\nby\nPress fire or space\n\
    The end. Thank you for playing!\n\n\
    Joystick 2, cursor keys or WASD\nZ undo   R restart   Q menu";

include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));

/// At a fixed address, each of its fields is one instruction away.
static mut SHELL: Shell<'static, Isometric<Machine, Bitmap, Looks>> = Shell::new(
    Isometric::new(Machine::new(), Bitmap::new(), Looks),
    Setup::new(),
);

#[unsafe(no_mangle)]
extern "C" fn main() {
    let mut game = Game::with_storage(<Worm>::new(LEVELS), Memory::new());
    let shell = &raw mut SHELL;
    // SAFETY: `main` runs once.
    let shell = unsafe { &mut *shell };
    shell.setup().words = WORDS.as_bytes();
    // SAFETY: the machine is started once.
    unsafe {
        #[cfg(feature = "c64")]
        start_c64!(shell.machine().machine);
        #[cfg(feature = "mega65")]
        start_mega65!(shell.machine().machine);
    }
    loop {
        let elapsed = shell.machine().machine.wait_for_frame();
        let _ = shell.step(&mut game, elapsed);
    }
}
