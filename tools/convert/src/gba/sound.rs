//! Note lists as the Game Boy's four channels play them. Those have no envelope like the SID's,
//! so each beat's volume is worked out here.

use crate::sound::{NoteList, Touch, Wave};
use bytecell_formats::Word;
use bytecell_formats::gba::{Beat, NOISE};

const BEAT_MILLISECONDS: f32 = 20.0;
/// How long each of the SID's rates takes to rise. It falls in three times as long.
const ATTACK_MILLISECONDS: [u16; 16] = [
    2, 8, 16, 24, 38, 56, 68, 80, 100, 250, 500, 800, 1000, 3000, 5000, 8000,
];
/// A square channel sounds at this many Hz, divided by what its register lacks of 2048.
const TONE_CLOCK: f32 = 131_072.0;
const LOWEST: f32 = TONE_CLOCK / 2048.0;

/// The voices in the order of their channels. The wave channel holds a triangle, so it gets
/// such a voice if there is one.
pub fn tune(voices: &[NoteList]) -> [Vec<Beat>; 3] {
    let is_soft = |voice: &&NoteList| voice.notes.iter().all(|it| it.wave == Wave::Triangle);
    let mut voices = Vec::from_iter(voices);
    let soft = voices.iter().rposition(is_soft).map(|at| voices.remove(at));
    let mut others = voices.into_iter();
    [others.next(), soft.or_else(|| others.next()), others.next()]
        .map(|voice| voice.map(beats).unwrap_or_default())
}

pub fn beats(list: &NoteList) -> Vec<Beat> {
    let [attack, decay, sustain, release] = list.envelope;
    let share = |rate: u8| BEAT_MILLISECONDS / f32::from(ATTACK_MILLISECONDS[usize::from(rate)]);
    let fallen = |level: f32, rate| level / (1.0 + share(rate) * 1.5);
    let (mut level, mut is_rising, mut beats) = (0.0f32, true, Vec::new());
    for note in &list.notes {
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
            let hertz =
                note.frequency.to_num::<f32>() + note.slide.to_num::<f32>() * f32::from(frame);
            let (timbre, rate) = match note.wave {
                Wave::Noise => (NOISE, noise_rate(hertz)),
                Wave::Sawtooth => (0, tone_rate(hertz)),
                Wave::Pulse => (1, tone_rate(hertz)),
                _ => (2, tone_rate(hertz)),
            };
            beats.push(Beat {
                volume: (level * 15.0 + 0.5) as u8,
                timbre,
                rate: Word::new(rate),
            });
        }
    }
    beats
}

/// A note below the channel's range goes up by octaves.
fn tone_rate(hertz: f32) -> u16 {
    let mut hertz = hertz.max(1.0);
    while hertz < LOWEST {
        hertz *= 2.0;
    }
    2048 - ((TONE_CLOCK / hertz + 0.5) as u16).clamp(1, 2048)
}

/// The SID shifts its noise at 16 times the pitch; this channel at 2^18 Hz, over a divisor from
/// 1 to 7 and a power of two.
fn noise_rate(hertz: f32) -> u16 {
    let period = ((16_384.0 / hertz.max(1.0)) as u16).max(1);
    let shift = period.ilog2().saturating_sub(2) as u16;
    shift << 4 | period >> shift
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pitches_become_the_registers_values() {
        assert_eq!([440.0, 110.0, 55.0].map(tone_rate), [1750, 856, 856]);
        assert_eq!([4096.0, 128.0].map(noise_rate), [0x04, 0x54]);
    }
}
