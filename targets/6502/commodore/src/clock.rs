//! Frames, and time that runs alike at 50 and 60 Hz.

use crate::Register;

unsafe extern "C" {
    safe static commodore_frames: Register;
    safe static commodore_ticks: Register;
    fn commodore_start(is_ntsc: bool);
}

/// The frame clock.
#[derive(Debug, Default)]
pub struct Clock {
    frames: u8,
    ticks: u8,
}

impl Clock {
    /// A clock that is yet to be started.
    pub const fn new() -> Self {
        Self {
            frames: 0,
            ticks: 0,
        }
    }

    /// Takes over the interrupts, which also starts the keyboard and the SID.
    ///
    /// # Safety
    /// The ROMs must be switched out, and the I/O area in.
    pub unsafe fn start(&mut self, is_ntsc: bool) {
        // SAFETY: the caller has put RAM at the vectors.
        unsafe { commodore_start(is_ntsc) }
    }

    /// A count that changes as the beam leaves the picture.
    pub fn frame(&self) -> u8 {
        commodore_frames.get()
    }

    /// Makes the next wait last until the present frame has been shown, even if late.
    pub fn claim_frame(&mut self) {
        self.frames = commodore_frames.get();
    }

    /// Waits until the beam has left the picture, unless it has done so since
    /// the last call. Returns the milliseconds since that call.
    #[inline(never)]
    pub fn wait_for_frame(&mut self) -> u16 {
        while commodore_frames.get() == self.frames {}
        self.frames = commodore_frames.get();
        let before = core::mem::replace(&mut self.ticks, commodore_ticks.get());
        20 * u16::from(self.ticks.wrapping_sub(before))
    }
}
