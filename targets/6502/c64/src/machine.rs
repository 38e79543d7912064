//! The C64's drivers, gathered into one machine.

use crate::areas::Areas;
use crate::art::Art;
use crate::video;
use bytecell::shell::{Controls, Pair, Saves, Stroke};
use bytecell_commodore::{Clock, Keyboard, Sid};

/// The screen, the keyboard, a joystick and the SID.
#[derive(Debug)]
pub struct C64 {
    pub(crate) art: Art,
    pub(crate) areas: Areas,
    /// The cells of the level that show; none on a page.
    pub(crate) shown: Pair,
    /// The next character that the caption can draw afresh.
    pub(crate) spare_letter: u8,
    keyboard: Keyboard,
    sid: Sid,
    pub(crate) clock: Clock,
}

impl C64 {
    /// A machine that shows no art until it is started.
    pub const fn new() -> Self {
        Self {
            art: Art::new(),
            areas: Areas::new(),
            shown: Pair { x: 0, y: 0 },
            spare_letter: 0,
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
    pub unsafe fn start(&mut self, art: *mut u8, sound: *const u8) {
        // SAFETY: the caller vouches for both.
        unsafe {
            Art::patch(art);
            self.start_placed(art, sound);
        }
    }

    /// The same, for art that has its addresses already.
    ///
    /// # Safety
    /// As for [`C64::start`].
    #[doc(hidden)]
    #[inline(never)]
    pub unsafe fn start_placed(&mut self, art: *mut u8, sound: *const u8) {
        self.keyboard.use_both_ports();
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
