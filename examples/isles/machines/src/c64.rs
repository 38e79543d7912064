use bytecell::Game;
use bytecell::shell::Shell;
use bytecell_c64::C64;
use isles::{Isles, LAYOUT};

const UNDO_BYTES: usize = 2048;
const WORDS: &str = "Start\nContinue\nLevel\n\n\nby\nPress fire or space\n\
    The end. Thank you for playing!\n\n\
    Joystick 2, or WASD and space\nZ undo   R last bell   Q menu";

include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));

/// At fixed addresses, these take less code to reach.
static mut SHELL: Shell<'static, C64> = Shell::new(C64::new(), isles::setup());
static mut MEMORY: [u8; LAYOUT.bytes() as usize + UNDO_BYTES] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() {
    let (shell, memory) = (&raw mut SHELL, &raw mut MEMORY);
    // SAFETY: `main` runs once.
    let (shell, memory) = unsafe { (&mut *shell, &mut *memory) };
    let Ok(mut game) = Game::new(Isles::new(), memory) else {
        return;
    };
    shell.setup().words = WORDS.as_bytes();
    // SAFETY: the machine is started once.
    unsafe { start_c64!(shell.machine()) };
    loop {
        let elapsed = shell.machine().wait_for_frame();
        let _ = shell.step(&mut game, elapsed);
    }
}
