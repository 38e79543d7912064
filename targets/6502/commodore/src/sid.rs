//! Starts the note lists that the interrupt plays.

use crate::Register;
use bytecell::Cue;
use bytecell_formats::Word;
use bytecell_formats::sid::Bank;
use core::ptr::null;

const VOICES: u8 = 3;
const VOLUME: usize = 0x18;

unsafe extern "C" {
    #[link_name = "__sid"]
    safe static SID: [Register; VOLUME + 1];
    /// For the three channels of music and then of effects: not zero.
    safe static commodore_playing: [Register; 6];
    safe static commodore_is_fast: Register;
    fn commodore_play(channel: u8, list: *const u8);
}

static NO_SOUND: Bank = Bank {
    cues: Word::new(0),
    tune: [Word::new(0); 3],
};

/// Effects on three voices, over an optional tune.
#[derive(Debug)]
pub struct Sid {
    bank: *const Bank,
    is_music_on: bool,
    /// The cue that each voice last played.
    cues: [u8; 4],
}

impl Sid {
    /// With no sounds.
    pub const fn new() -> Self {
        Self {
            bank: &raw const NO_SOUND,
            is_music_on: false,
            cues: [0; _],
        }
    }

    /// Takes a bank of sounds and starts its tune. `is_fast` lowers every pitch
    /// to suit the clock of an NTSC C64.
    ///
    /// # Safety
    /// `bank` must be a result of `bytecell_convert::sound::bank` that stays,
    /// and the clock must have been started.
    pub unsafe fn start(&mut self, bank: *const u8, is_fast: bool) {
        self.bank = bank.cast();
        commodore_is_fast.set(is_fast.into());
        for register in &SID {
            register.set(0);
        }
        SID[VOLUME].set(15);
        self.toggle_music();
    }

    /// Starts the effect of a cue: on the voice that is playing it already, or
    /// else on the last that is free, which leaves the melody for longest.
    #[inline(never)]
    pub fn play(&mut self, cue: Cue) {
        if u16::from(cue.0) >= self.header().cues.get() {
            return;
        }
        // SAFETY: that many offsets follow the header.
        let list = unsafe { *self.bank.add(1).cast::<Word>().add(cue.0.into()) };
        if list.get() == 0 {
            return;
        }
        let mut voice = VOICES - 1;
        for other in 0..VOICES {
            let is_free = commodore_playing[3..][usize::from(other)].get() == 0;
            if is_free || self.cues[usize::from(other)] == cue.0 {
                voice = other;
            }
        }
        self.cues[usize::from(voice % 4)] = cue.0;
        self.start_channel(VOICES + voice, list.get());
    }

    /// Stops the tune, or starts it from its beginning.
    #[inline(never)]
    pub fn toggle_music(&mut self) {
        self.is_music_on = !self.is_music_on;
        for voice in 0..VOICES {
            self.start_tune(voice);
        }
    }

    #[inline(never)]
    fn start_tune(&mut self, voice: u8) {
        let list = self
            .header()
            .tune
            .get(usize::from(voice))
            .filter(|_| self.is_music_on);
        self.start_channel(voice, list.map_or(0, |list| list.get()));
    }

    fn header(&self) -> &Bank {
        // SAFETY: it is `NO_SOUND`, or what the caller of `start` vouched for.
        unsafe { &*self.bank }
    }

    #[inline(never)]
    fn start_channel(&mut self, channel: u8, list: u16) {
        let list = if list == 0 {
            null()
        } else {
            self.bank.cast::<u8>().wrapping_add(list.into())
        };
        // SAFETY: there are six channels, and the offset came from the bank.
        unsafe { commodore_play(channel, list) }
    }
}

impl Default for Sid {
    fn default() -> Self {
        Self::new()
    }
}
