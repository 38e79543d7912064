//! Note lists as the Game Boy's four channels play them. Those have no envelope like the SID's,
//! so each beat's volume is worked out here.

use crate::sound::{NoteList, Score, Timbre, Tone, Wave};
use bytecell_formats::Word;
use bytecell_formats::gba::{Beat, NOISE};

/// A square channel sounds at this many Hz, divided by what its register lacks of 2048.
const TONE_CLOCK: f32 = 131_072.0;
const LOWEST: f32 = TONE_CLOCK / 2048.0;
/// The pitch of the SID's noise that shifts as fast as this machine's can.
const NOISE_CLOCK: f32 = 16_384.0;
/// Of a square channel, in sixteenths.
const DUTIES: [u8; 4] = [2, 4, 8, 12];
const WAVE_VOICE: usize = 1;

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
    let beat = |tone: Tone| {
        let (timbre, rate) = match tone.timbre {
            Timbre::Noise => (NOISE, noise_rate(tone.hertz)),
            Timbre::Sawtooth => (0, tone_rate(tone.hertz)),
            Timbre::Pulse(..8) => (1, tone_rate(tone.hertz)),
            _ => (2, tone_rate(tone.hertz)),
        };
        Beat {
            volume: (tone.volume * 15.0 + 0.5) as u8,
            timbre,
            rate: Word::new(rate),
        }
    };
    list.tones().into_iter().map(beat).collect()
}

/// What the channels make of the beats of each cue and each voice.
pub fn score(effects: &[Vec<Beat>], tune: &[Vec<Beat>; 3]) -> Score {
    let tones = |beats: &Vec<Beat>, is_wave| beats.iter().map(|it| heard(it, is_wave)).collect();
    Score {
        effects: effects.iter().map(|beats| tones(beats, false)).collect(),
        tune: std::array::from_fn(|voice| tones(&tune[voice], voice == WAVE_VOICE)),
        effect_voices: 1,
    }
}

fn heard(beat: &Beat, is_wave: bool) -> Tone {
    let rate = beat.rate.get();
    let (timbre, hertz) = match DUTIES.get(usize::from(beat.timbre)) {
        None => (
            Timbre::Noise,
            NOISE_CLOCK / f32::from((rate & 7) << (rate >> 4)),
        ),
        Some(_) if is_wave => (Timbre::Triangle, TONE_CLOCK / f32::from(2048 - rate)),
        Some(&duty) => (Timbre::Pulse(duty), TONE_CLOCK / f32::from(2048 - rate)),
    };
    Tone {
        timbre,
        hertz,
        volume: f32::from(beat.volume) / 15.0,
    }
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
    let period = ((NOISE_CLOCK / hertz.max(1.0)) as u16).max(1);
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
