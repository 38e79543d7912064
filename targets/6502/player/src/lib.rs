//! The shell and the engine on the C64 or the MEGA65, waiting for a game.
//!
//! `bytecell-pack` puts the game in memory and fills in `BYTECELL_CONTENTS`.
#![no_std]
#![cfg(any(feature = "c64", feature = "mega65"))]

use bytecell::shell::{Setup, Shell};
use bytecell::{Screen, View};
#[cfg(not(feature = "mega65"))]
use bytecell_c64::C64 as Machine;
use bytecell_engine_6502::PlayerGame;
use bytecell_formats::{Contents, Word};
#[cfg(feature = "mega65")]
use bytecell_mega65::Mega65 as Machine;
use bytecell_mos_rt as _;

#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.contents")]
static mut BYTECELL_CONTENTS: [u8; size_of::<Contents>()] = [0; _];

/// At a fixed address, each of its fields is one instruction away.
static mut SHELL: Shell<'static, Machine> = {
    // The game brings its own words, so the usual ones need not be linked.
    let mut setup = Setup::new();
    setup.words = &[];
    Shell::new(Machine::new(), setup)
};

fn pointer<T>(address: Word) -> *mut T {
    core::ptr::with_exposed_provenance_mut(address.get().into())
}

/// # Safety
/// That many values must lie at the address for good.
unsafe fn slice<T>([address, length]: &[Word; 2]) -> &'static [T] {
    // SAFETY: the caller vouches for it.
    unsafe { core::slice::from_raw_parts(pointer(*address), length.get().into()) }
}

/// `Setup::of` would do this and more, in several times the code.
fn pace(view: &mut View, contents: &Contents) {
    let [kind, width, height] = contents.screen;
    view.screen = match kind {
        0 => Screen::Whole,
        1 => Screen::Flick { width, height },
        _ => Screen::Zoom { width, height },
    };
    view.key_repeat_interval = contents.intervals[0].get();
    view.again_interval = contents.intervals[1].get();
    view.realtime_interval = contents.intervals[2].get();
}

#[unsafe(no_mangle)]
extern "C" fn main() {
    let shell = &raw mut SHELL;
    // SAFETY: `main` runs once, in an image with a game installed, and the
    // contents say where the rest of that game lies.
    let (shell, mut game) = unsafe {
        let shell = &mut *shell;
        let contents = &*(&raw const BYTECELL_CONTENTS).cast::<Contents>();
        // This comes first, since the MEGA65's cartridge may lie under the I/O area.
        let (art, sound) = (pointer(contents.art), pointer(contents.sound));
        #[cfg(feature = "c64")]
        shell.machine().start_placed(art, sound);
        #[cfg(feature = "mega65")]
        shell.machine().start(art, sound);
        let setup = shell.setup();
        setup.codes = slice(&contents.codes);
        setup.words = slice(&contents.words);
        setup.players = slice(&contents.players);
        pace(&mut setup.view, contents);
        (shell, PlayerGame::new())
    };
    // The C64 has no BASIC left to quit to.
    loop {
        let elapsed = shell.machine().wait_for_frame();
        // SAFETY: only the shell gets the game.
        if shell.step(unsafe { game.unchecked() }, elapsed).is_break() {
            #[cfg(feature = "mega65")]
            return shell.machine().stop();
        }
    }
}
