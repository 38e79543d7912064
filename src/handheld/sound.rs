//! One voice of square waves.

use super::art::{Art, Beep};
use crate::Cue;
use embedded_hal::pwm::SetDutyCycle;
use fixed::types::I17F15;

impl Beep {
    fn pitch_after(self, milliseconds: u16) -> u16 {
        let gone =
            I17F15::saturating_from_num(milliseconds).checked_div_int(self.milliseconds.into());
        let change = gone
            .unwrap_or_default()
            .saturating_mul_int(self.change.into());
        I17F15::saturating_from_num(self.hertz)
            .saturating_add(change)
            .saturating_to_num()
    }
}

/// Something that can hold a note.
pub trait Speaker {
    /// Sounds a pitch until told otherwise. Zero is silence.
    fn tone(&mut self, hertz: u16);

    /// Makes the tones to come quiet or loud, and says whether it can. If so, the key for
    /// sound steps through loud, quiet and off.
    fn set_quiet(&mut self, _is_quiet: bool) -> bool {
        false
    }
}

/// Is silent.
impl Speaker for () {
    fn tone(&mut self, _hertz: u16) {}
}

/// A piezo on a PWM channel.
#[derive(Debug)]
pub struct Buzzer<P, F> {
    channel: P,
    tune: F,
}

impl<P: SetDutyCycle, F: FnMut(&mut P, u16)> Buzzer<P, F> {
    /// `embedded-hal` cannot set a channel's frequency, so `tune` does that. It is given at least 40 Hz.
    pub fn new(channel: P, tune: F) -> Self {
        Self { channel, tune }
    }
}

impl<P: SetDutyCycle, F: FnMut(&mut P, u16)> Speaker for Buzzer<P, F> {
    fn tone(&mut self, hertz: u16) {
        let mut duty = 0;
        if hertz != 0 {
            (self.tune)(&mut self.channel, hertz.max(40));
            duty = self.channel.max_duty_cycle() / 2;
        }
        // A missed note is no reason to stop a game.
        let _ = self.channel.set_duty_cycle(duty);
    }
}

/// What a player hears of a new volume.
const SAMPLE: Beep = Beep {
    hertz: 880,
    change: 0,
    milliseconds: 80,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Volume {
    #[default]
    Loud,
    Quiet,
    Off,
}

impl Volume {
    fn next(self, speaker: &mut impl Speaker) -> Self {
        match (self, speaker.set_quiet(self == Self::Loud)) {
            (Self::Loud, true) => Self::Quiet,
            (Self::Off, _) => Self::Loud,
            _ => Self::Off,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Source {
    Cue(Cue),
    Sample,
}

/// Plays the latest cue that has a sound.
#[derive(Clone, Debug, Default)]
pub struct Voice {
    source: Option<Source>,
    step: u8,
    /// Milliseconds into the step, or `None` before the sound's first frame.
    gone: Option<u16>,
    hertz: u16,
    volume: Volume,
    /// Presses of the key for sound that the speaker has yet to hear of.
    presses: u8,
}

impl Voice {
    pub fn start(&mut self, art: &impl Art, cue: Cue) {
        if art.beep(cue, 0).is_some() {
            self.begin(Source::Cue(cue));
        }
    }

    fn begin(&mut self, source: Source) {
        (self.source, self.step, self.gone) = (Some(source), 0, None);
    }

    pub fn is_silent(&self) -> bool {
        self.source.is_none() && self.hertz == 0
    }

    pub fn change_volume(&mut self) {
        self.presses = self.presses.saturating_add(1);
        self.begin(Source::Sample);
    }

    pub fn sound(&mut self, art: &impl Art, elapsed: u16, speaker: &mut impl Speaker) {
        for _ in 0..core::mem::take(&mut self.presses) {
            self.volume = self.volume.next(speaker);
        }
        let mut gone = self.gone.map_or(0, |gone| gone.saturating_add(elapsed));
        let hertz = loop {
            let beep = match self.source.filter(|_| self.volume != Volume::Off) {
                Some(Source::Cue(cue)) if self.step < u8::MAX => art.beep(cue, self.step),
                Some(Source::Sample) if self.step == 0 => Some(SAMPLE),
                _ => None,
            };
            let Some(beep) = beep else {
                self.source = None;
                break 0;
            };
            match gone.checked_sub(beep.milliseconds.into()) {
                Some(rest) => (gone, self.step) = (rest, self.step + 1),
                None => break beep.pitch_after(gone),
            }
        };
        self.gone = Some(gone);
        if core::mem::replace(&mut self.hertz, hertz) != hertz {
            speaker.tone(hertz);
        }
    }
}
