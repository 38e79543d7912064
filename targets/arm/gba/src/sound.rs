//! Effects and the tune, on the Game Boy's two square channels, its wave and its noise.

use crate::map::records;
use bytecell::Cue;
use bytecell_formats::Word;
use bytecell_formats::gba::{Beat, Contents, NOISE, Span};
use voladdress::{Safe, VolAddress, VolBlock};

// SAFETY: these are the machine's own addresses, and no Rust value lies at any.
const REGISTERS: VolBlock<u16, Safe, Safe, 32> = unsafe { VolBlock::new(0x0400_0060) };

const fn register(offset: usize) -> VolAddress<u16, Safe, Safe> {
    REGISTERS.index(offset / 2)
}

const SWEEP: usize = 0x00;
const WAVE_BANK: usize = 0x10;
const MIXER: usize = 0x20;
const LOUDNESS: usize = 0x22;
const POWER: usize = 0x24;
const WAVE_SAMPLES: usize = 0x30;
/// The registers for the volume and for the rate of the voices' channels, and then of the noise.
const CHANNELS: [[usize; 2]; 4] = [[0x08, 0x0c], [0x12, 0x14], [0x02, 0x04], [0x18, 0x1c]];
const WAVE_VOICE: usize = 1;
const EFFECT_VOICE: usize = 2;
const NOISE_CHANNEL: usize = 3;
const RESTART: u16 = 0x8000;
/// One period. The wave has two, so that it takes the rates of a square channel.
const TRIANGLE: [u16; 4] = [0x4602, 0xce8a, 0xb9fd, 0x3175];
/// The wave channel's bits for none, a quarter, half, three quarters and all of its volume.
const WAVE_VOLUMES: [u16; 5] = [0, 0x6000, 0x4000, 0x8000, 0x2000];
const REST: Beat = Beat {
    volume: 0,
    timbre: 0,
    rate: Word::new(0),
};

pub struct Sound {
    effects: &'static [Span],
    tune: [&'static [Beat]; 3],
    /// What is left of the effect, and of this round of each voice.
    effect: &'static [Beat],
    voices: [&'static [Beat]; 3],
    is_music_off: bool,
    /// What each channel's volume register holds.
    volumes: [u16; 4],
}

impl Sound {
    pub const SILENT: Self = Self {
        effects: &[],
        tune: [&[]; 3],
        effect: &[],
        voices: [&[]; 3],
        is_music_off: false,
        volumes: [0; 4],
    };

    pub fn start(contents: &Contents) -> Self {
        // Every channel on both sides, at full volume, with no sweep.
        for (offset, value) in [(POWER, 0x80), (MIXER, 0xff77), (LOUDNESS, 2), (SWEEP, 8)] {
            register(offset).write(value);
        }
        // Samples go to the bank that is not chosen.
        register(WAVE_BANK).write(0x40);
        for (index, &samples) in TRIANGLE.iter().chain(&TRIANGLE).enumerate() {
            register(WAVE_SAMPLES + 2 * index).write(samples);
        }
        register(WAVE_BANK).write(0x80);
        register(CHANNELS[WAVE_VOICE][1]).write(RESTART);
        Self {
            effects: records(contents.effects),
            tune: contents.tune.map(records),
            ..Self::SILENT
        }
    }

    pub fn play(&mut self, cue: Cue) {
        let effect = self.effects.get(usize::from(cue.0)).copied().map(records);
        self.effect = effect.filter(|it| !it.is_empty()).unwrap_or(self.effect);
    }

    pub fn toggle_music(&mut self) {
        self.is_music_off ^= true;
    }

    pub fn beat(&mut self) {
        let mut beats = [REST; 4];
        for voice in 0..self.voices.len() {
            if self.voices[voice].is_empty() {
                self.voices[voice] = self.tune[voice];
            }
            let mut beat = self.voices[voice]
                .split_off_first()
                .filter(|_| !self.is_music_off);
            if voice == EFFECT_VOICE {
                beat = self.effect.split_off_first().or(beat);
            }
            if let Some(&beat) = beat.filter(|beat| beat.volume != 0) {
                beats[if beat.timbre == NOISE {
                    NOISE_CHANNEL
                } else {
                    voice
                }] = beat;
            }
        }
        for (channel, beat) in beats.iter().enumerate() {
            let volume = match channel {
                WAVE_VOICE => WAVE_VOLUMES[usize::from(beat.volume % 16).div_ceil(4)],
                _ => u16::from(beat.volume) << 12 | u16::from(beat.timbre % NOISE) << 6,
            };
            let [volume_at, rate_at] = CHANNELS[channel];
            let is_new = core::mem::replace(&mut self.volumes[channel], volume) != volume;
            if is_new {
                register(volume_at).write(volume);
            }
            // Only the wave channel takes a new volume without being started again.
            let restart = if is_new && channel != WAVE_VOICE {
                RESTART
            } else {
                0
            };
            register(rate_at).write(beat.rate.get() | restart);
        }
    }
}
