use bytecell::Game;
use bytecell::shell::Shell;
use bytecell_c64::C64;
use isles::{Isles, LAYOUT};

const UNDO_BYTES: usize = 4096;
const WORDS: &str = "Start\nContinue\nLevel\n\n\nby\nPress fire or space\n\
    The end. Thank you for playing!\n\n\
    Joystick 2, or WASD and space\nZ undo   R last bell   Q menu";

include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));

#[unsafe(no_mangle)]
extern "C" fn main() {
    let mut memory = [0; LAYOUT.bytes() as usize + UNDO_BYTES];
    let Ok(mut game) = Game::new(Isles::new(), &mut memory) else {
        return;
    };
    let mut shell = Shell::new(C64::new(), isles::setup());
    shell.setup().words = WORDS.as_bytes();
    // SAFETY: the machine is started once.
    unsafe { start_c64!(shell.machine()) };
    loop {
        let elapsed = shell.machine().wait_for_frame();
        let _ = shell.step(&mut game, elapsed);
    }
}
