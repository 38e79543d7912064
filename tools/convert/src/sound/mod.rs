//! Sound effects and tunes as SID note lists.

mod fit;
mod psid;
mod score;
mod seed;

use crate::blob::Blob;
use bytecell_formats::Word;
use bytecell_formats::sid::{self, DETACHED, GATE, NARROW, PAL_CLOCK, WIDE};
use fixed::types::{I16F16, U16F16};
pub use psid::{Psid, SidMusic};
pub use score::{ATTACK_MILLISECONDS, Score, Timbre, Tone};
use serde::Deserialize;

/// The highest pitch that the SID reaches, in Hz.
pub(crate) const HIGHEST: f64 = 3848.0;

/// A waveform of the SID.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Wave {
    #[default]
    Triangle,
    Sawtooth,
    Square,
    /// A square wave that is high for a quarter of its period.
    Pulse,
    Noise,
}

/// How a note is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// It runs into the next.
    Held,
    /// It is let go just before the next.
    Detached,
    /// The note before it dies away.
    Released,
}

/// A stretch of one waveform.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// In Hz.
    pub frequency: U16F16,
    /// In Hz a frame.
    pub slide: I16F16,
    /// The waveform.
    pub wave: Wave,
    /// In fiftieths of a second; not zero.
    pub frames: u8,
    /// How it is played.
    pub touch: Touch,
}

/// What one voice plays.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NoteList {
    /// Attack, decay, sustain and release as the SID counts them, 0 to 15.
    pub envelope: [u8; 4],
    /// One after another.
    pub notes: Vec<Note>,
}

impl NoteList {
    /// The nearest that the SID comes to the sound that PuzzleScript makes of a seed.
    pub fn from_seed(seed: u64) -> Self {
        fit::notes(&seed::patch(seed))
    }

    fn write(&self, blob: &mut Blob) -> Word {
        let [attack, decay, sustain, release] = self.envelope;
        let envelope = sid::Envelope {
            attack_decay: attack << 4 | decay,
            sustain_release: sustain << 4 | release,
        };
        let start = blob.push(&[envelope]);
        blob.push(&self.notes.iter().map(Note::record).collect::<Vec<_>>());
        blob.push(&[0u8]);
        start
    }
}

impl Note {
    fn record(&self) -> sid::Note {
        let steps_a_hertz = U16F16::from_num(f64::from(1 << 24) / f64::from(PAL_CLOCK));
        let wave = match self.wave {
            Wave::Triangle => 0x10,
            Wave::Sawtooth => 0x20,
            Wave::Square => 0x40 | WIDE,
            Wave::Pulse => 0x40 | NARROW,
            Wave::Noise => 0x80,
        };
        let touch = match self.touch {
            Touch::Held => GATE,
            Touch::Detached => GATE | DETACHED,
            Touch::Released => 0,
        };
        let frequency = self
            .frequency
            .saturating_mul(steps_a_hertz)
            .saturating_round();
        let slide = self
            .slide
            .saturating_mul(steps_a_hertz.to_num())
            .round_to_zero();
        sid::Note {
            frames: self.frames,
            control: wave | touch,
            frequency: Word::new(frequency.to_num()),
            slide: Word::new(slide.to_num::<i16>() as u16),
        }
    }
}

/// The records of `bytecell_formats::sid` for an effect for each cue, and a tune
/// of up to three voices.
pub fn bank(cues: &[Option<NoteList>], tune: &[NoteList]) -> Vec<u8> {
    let mut blob = Blob::after::<sid::Bank>();
    blob.push(&vec![Word::default(); cues.len()]);
    let mut offsets: Vec<Word> = Vec::new();
    for (cue, list) in cues.iter().enumerate() {
        offsets.push(
            match (list, cues[..cue].iter().position(|earlier| earlier == list)) {
                (None, _) => Word::default(),
                (_, Some(earlier)) => offsets[earlier],
                (Some(list), None) => list.write(&mut blob),
            },
        );
    }
    let tune = std::array::from_fn(|voice| {
        tune.get(voice)
            .map(|it| it.write(&mut blob))
            .unwrap_or_default()
    });
    let header = sid::Bank {
        cues: Word::new(cues.len() as u16),
        tune,
    };
    blob.put(0, &[header]);
    blob.put(size_of::<sid::Bank>(), &offsets);
    blob.bytes
}
