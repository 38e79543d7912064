//! Sound as it is heard, a fiftieth of a second at a time.

use super::{NoteList, Touch, Wave};

const BEAT_MILLISECONDS: f32 = 20.0;
/// How long each of the SID's rates takes to rise. It falls in three times as long.
pub const ATTACK_MILLISECONDS: [u16; 16] = [
    2, 8, 16, 24, 38, 56, 68, 80, 100, 250, 500, 800, 1000, 3000, 5000, 8000,
];

/// The shape of a wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Timbre {
    #[default]
    Triangle,
    Sawtooth,
    /// High for so many sixteenths of its period.
    Pulse(u8),
    /// It takes a new level 16 times a period, as the SID's does.
    Noise,
}

/// What one voice sounds for a fiftieth of a second. The default is silence.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Tone {
    pub timbre: Timbre,
    pub hertz: f32,
    /// From 0 to 1.
    pub volume: f32,
}

/// All that a game can sound on three voices.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// By cue.
    pub effects: Vec<Vec<Tone>>,
    /// What each voice repeats.
    pub tune: [Vec<Tone>; 3],
    /// How many of the last voices effects may borrow.
    pub effect_voices: usize,
}

impl Score {
    /// As a SID plays an effect for each cue, and a tune.
    pub(crate) fn for_sid(cues: &[Option<NoteList>], tune: &[NoteList]) -> Self {
        let tones = |list: Option<&NoteList>| list.map(NoteList::tones).unwrap_or_default();
        Self {
            effects: cues.iter().map(|list| tones(list.as_ref())).collect(),
            tune: std::array::from_fn(|voice| tones(tune.get(voice))),
            effect_voices: 3,
        }
    }
}

impl NoteList {
    /// Each fiftieth of a second, with the volume that the SID's envelope gives it.
    pub(crate) fn tones(&self) -> Vec<Tone> {
        let [attack, decay, sustain, release] = self.envelope;
        let share =
            |rate: u8| BEAT_MILLISECONDS / f32::from(ATTACK_MILLISECONDS[usize::from(rate)]);
        let fallen = |level: f32, rate| level / (1.0 + share(rate) * 1.5);
        let (mut level, mut is_rising, mut tones) = (0.0f32, true, Vec::new());
        for note in &self.notes {
            for frame in 0..note.frames {
                let is_let_go = note.touch == Touch::Detached && note.frames - frame <= 2;
                if is_let_go || note.touch == Touch::Released {
                    (level, is_rising) = (fallen(level, release), true);
                } else if is_rising {
                    level = (level + share(attack)).min(1.0);
                    is_rising = level < 1.0;
                } else {
                    level = fallen(level, decay).max(f32::from(sustain) / 15.0);
                }
                tones.push(Tone {
                    timbre: match note.wave {
                        Wave::Triangle => Timbre::Triangle,
                        Wave::Sawtooth => Timbre::Sawtooth,
                        Wave::Square => Timbre::Pulse(8),
                        Wave::Pulse => Timbre::Pulse(4),
                        Wave::Noise => Timbre::Noise,
                    },
                    hertz: note.frequency.to_num::<f32>()
                        + note.slide.to_num::<f32>() * f32::from(frame),
                    volume: level,
                });
            }
        }
        tones
    }
}
