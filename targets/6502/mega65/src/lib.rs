//! The MEGA65 as a machine for Bytecell's shell.
//!
//! A game with rules of its own calls `bytecell_build::commodore_art` in its build
//! script, and is built by `bytecell-mos --map mega65`. When its `main` returns, the
//! machine goes back to BASIC:
//!
//! ```ignore
//! include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));
//!
//! let mut shell = Shell::new(Mega65::new(), Setup::new());
//! // SAFETY: the machine is started once.
//! unsafe { start_mega65!(shell.machine()) };
//! let mut elapsed = 0;
//! while shell.step(&mut game, elapsed).is_continue() {
//!     elapsed = shell.machine().wait_for_frame();
//! }
//! shell.machine().stop();
//! ```
//!
//! Hidden items are for that macro and for Bytecell's own player, and are no promise.
#![no_std]

mod blit;
mod cubes;
mod display;
mod dma;
mod mouse;
mod video;

use bytecell::shell::{Controls, Key, Saves, Stroke};
use bytecell_commodore::{Clock, Keyboard, Register, Sid, show_io};
use bytecell_mos_rt as _;
pub use cubes::Bitmap;
use display::Canvas;
pub use mouse::{Button, Motion, Mouse};
use video::Video;

unsafe extern "C" {
    /// The oldest key typed, in ASCII; a write takes it off the queue.
    #[link_name = "__typed_key"]
    safe static TYPED_KEY: Register;
}

/// The screen, the keyboard, joystick 2 and the first SID.
#[derive(Debug)]
pub struct Mega65 {
    video: Video,
    canvas: Canvas,
    keyboard: Keyboard,
    sid: Sid,
    clock: Clock,
}

impl Mega65 {
    /// A machine that shows no art until it is started.
    pub const fn new() -> Self {
        Self {
            video: Video::new(),
            canvas: Canvas::new(),
            keyboard: Keyboard::new(),
            sid: Sid::new(),
            clock: Clock::new(),
        }
    }

    /// Copies the far part of `bytecell_convert::mega65::Art` to far memory.
    #[doc(hidden)]
    pub fn load(far: &[u8]) {
        dma::write(far, dma::asset(0));
    }

    /// Takes over the screen and the interrupts, and hides the I/O area so that
    /// all 64 KB are RAM.
    ///
    /// # Safety
    /// `art` must point to the records of a `bytecell_convert::mega65::Art` and
    /// `sound` to a `bytecell_convert::sound::bank`. The machine keeps both.
    #[doc(hidden)]
    pub unsafe fn start(&mut self, art: *const u8, sound: *const u8) {
        self.video.start();
        // SAFETY: start-up has switched the ROMs out, and the caller vouches for the rest.
        unsafe {
            self.canvas.start(art);
            self.clock.start(video::is_ntsc());
            // The MEGA65's SIDs run at one speed on both standards.
            self.sid.start(sound, false);
        }
        show_io(false);
    }

    /// Puts the video back as it was found, ready for `main` to return.
    pub fn stop(&mut self) {
        show_io(true);
        self.video.restore();
    }
}

impl Default for Mega65 {
    fn default() -> Self {
        Self::new()
    }
}

bytecell_commodore::share_drivers!(Mega65);

impl Controls for Mega65 {
    fn poll(&mut self) -> Option<Stroke> {
        const ESCAPE: u8 = 0x1b;
        // ESC alone is missing from the matrix that the C64 has too.
        loop {
            show_io(true);
            let typed = TYPED_KEY.get();
            if typed != 0 {
                TYPED_KEY.set(0);
            }
            show_io(false);
            if typed == 0 {
                return self.keyboard.poll();
            } else if typed == ESCAPE {
                return Some(Stroke {
                    key: Key::MENU,
                    is_down: true,
                });
            }
        }
    }
}

impl Saves for Mega65 {}
