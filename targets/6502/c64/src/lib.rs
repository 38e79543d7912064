//! The Commodore 64 as a machine for Bytecell's shell.
//!
//! A game with rules of its own calls `bytecell_build::commodore_art` in its build
//! script, and is built by `bytecell-mos --map c64`:
//!
//! ```ignore
//! include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));
//!
//! let mut shell = Shell::new(C64::new(), Setup::new());
//! // SAFETY: the machine is started once.
//! unsafe { start_c64!(shell.machine()) };
//! loop {
//!     let elapsed = shell.machine().wait_for_frame();
//!     let _ = shell.step(&mut game, elapsed);
//! }
//! ```
//!
//! Hidden items are for that macro and for Bytecell's own player, and are no promise.
#![no_std]

mod areas;
mod art;
mod changes;
mod cubes;
mod display;
mod sprites;
mod video;

use areas::Areas;
use art::Art;
use bytecell::shell::{Controls, Saves, Stroke};
use bytecell_commodore::{Clock, Keyboard, Sid};
use bytecell_mos_rt as _;
use changes::Changes;
pub use cubes::Bitmap;
use display::Layout;
use sprites::Sprites;

/// The screen, the keyboard, joystick 2 and the SID.
#[derive(Debug)]
pub struct C64 {
    art: Art,
    areas: Areas,
    layout: Layout,
    changes: Changes,
    sprites: Sprites,
    keyboard: Keyboard,
    sid: Sid,
    clock: Clock,
}

impl C64 {
    /// A machine that shows no art until it is started.
    pub const fn new() -> Self {
        Self {
            art: Art::new(),
            areas: Areas::new(),
            layout: Layout::new(),
            changes: Changes::new(),
            sprites: Sprites::new(),
            keyboard: Keyboard::new(),
            sid: Sid::new(),
            clock: Clock::new(),
        }
    }

    /// Copies the characters and sprites of `bytecell_convert::c64::Art` to where
    /// the VIC-II reads them.
    #[doc(hidden)]
    pub fn load(characters: &[u8], sprites: &[u8]) {
        video::load(characters, sprites);
    }

    /// Takes over the screen and the interrupts.
    ///
    /// # Safety
    /// `art` must point to the records of a `bytecell_convert::c64::Art` and `sound`
    /// to a `bytecell_convert::sound::bank`. The machine keeps both and writes to the art.
    #[doc(hidden)]
    #[inline(never)]
    pub unsafe fn start(&mut self, art: *mut u8, sound: *const u8) {
        video::start();
        let is_ntsc = video::is_ntsc();
        // SAFETY: start-up has switched the ROMs out, and the caller vouches for the rest.
        unsafe {
            self.art.start(art);
            self.clock.start(is_ntsc);
            self.sid.start(sound, is_ntsc);
        }
    }
}

impl Default for C64 {
    fn default() -> Self {
        Self::new()
    }
}

bytecell_commodore::share_drivers!(C64);

impl Controls for C64 {
    fn poll(&mut self) -> Option<Stroke> {
        self.keyboard.poll()
    }
}

impl Saves for C64 {
    fn fetch_level(&mut self, level: u16) {
        self.areas.level = level;
    }
}
