//! What the SID's voices sound like, from its registers. There is no filter, sync or ring modulation.

use bytecell_convert::sound::{ATTACK_MILLISECONDS, Timbre, Tone};

use super::hardware::{Hardware, LINE};

const CYCLES_A_SECOND: f32 = 985_248.0;
const LINE_MILLISECONDS: f32 = 1000.0 * LINE as f32 / CYCLES_A_SECOND;
/// The share of its level that a voice loses in the time of its rate's attack.
const FALL: f32 = 1.5;

// Counted from the start of the I/O area.
const VOICES: usize = 0x400;
const VOLUME: usize = 0x418;

// In a voice's control register.
const GATE: u8 = 0x01;
const TEST: u8 = 0x08;
const TRIANGLE: u8 = 0x10;
const SAWTOOTH: u8 = 0x20;
const PULSE: u8 = 0x40;
const NOISE: u8 = 0x80;

#[derive(Clone, Copy, Default)]
struct Envelope {
    level: f32,
    /// The highest level since the voice was last heard.
    peak: f32,
    has_risen: bool,
}

#[derive(Clone, Default)]
pub struct Sid([Envelope; 3]);

fn voices(hardware: &Hardware) -> &[[u8; 7]] {
    hardware.registers()[VOICES..].as_chunks().0
}

impl Sid {
    /// Lets the time of one raster line pass.
    pub fn pass_line(&mut self, hardware: &Hardware) {
        let share =
            |rate: u8| LINE_MILLISECONDS / f32::from(ATTACK_MILLISECONDS[usize::from(rate & 15)]);
        for (envelope, voice) in self.0.iter_mut().zip(voices(hardware)) {
            let [.., control, attack_decay, sustain_release] = *voice;
            let Envelope { level, .. } = *envelope;
            if control & GATE == 0 {
                // The least loss ends the fall, short of numbers so small that they are slow.
                envelope.level = (level - level * FALL * share(sustain_release) - 1e-7).max(0.0);
                envelope.has_risen = false;
            } else if envelope.has_risen {
                let sustain = (f32::from(sustain_release >> 4) / 15.0).min(level);
                envelope.level = (level - level * FALL * share(attack_decay) - 1e-7).max(sustain);
            } else {
                envelope.level = (level + share(attack_decay >> 4)).min(1.0);
                envelope.has_risen = envelope.level == 1.0;
            }
            envelope.peak = envelope.peak.max(envelope.level);
        }
    }

    /// Each voice as it has sounded since the last call.
    pub fn take_tones(&mut self, hardware: &Hardware) -> [Tone; 3] {
        let volume = f32::from(hardware.registers()[VOLUME] & 15) / 15.0;
        std::array::from_fn(|voice| {
            let [low, high, _, width, control, ..] = voices(hardware)[voice];
            let peak = std::mem::take(&mut self.0[voice].peak);
            let timbre = match control {
                _ if control & TEST != 0 => return Tone::default(),
                _ if control & NOISE != 0 => Timbre::Noise,
                _ if control & PULSE != 0 => Timbre::Pulse((width & 15).max(1)),
                _ if control & SAWTOOTH != 0 => Timbre::Sawtooth,
                _ if control & TRIANGLE != 0 => Timbre::Triangle,
                _ => return Tone::default(),
            };
            let steps = f32::from(u16::from_le_bytes([low, high]));
            Tone {
                timbre,
                hertz: steps * CYCLES_A_SECOND / (1 << 24) as f32,
                volume: peak * volume,
            }
        })
    }
}
