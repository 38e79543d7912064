//! A slow tune in six-eight time, and the effects.

use bytecell_convert::sound::{self, Note, NoteList, Touch, Wave};
use fixed::types::{I16F16, U16F16};

const FRAMES_A_QUAVER: u8 = 14;

/// Each bar's root, and its third. Pitches are semitones from the D above middle C.
#[rustfmt::skip]
const CHORDS: [[i8; 2]; 16] = [
    [0, 3], [0, 3], [-2, 4], [-2, 4], [-4, 4], [3, 4], [-5, 3], [-5, 4],
    [-7, 3], [0, 3], [-4, 4], [3, 4], [-7, 3], [-5, 4], [0, 3], [0, 3],
];

/// Bar by bar: pitches, and their lengths in quavers.
#[rustfmt::skip]
const MELODY: &[(i8, u8)] = &[
    (7, 3), (12, 2), (14, 1),   (15, 2), (14, 1), (7, 3),   (5, 3), (10, 2), (12, 1),   (14, 6),
    (12, 2), (15, 1), (12, 2), (8, 1),   (10, 3), (7, 3),   (5, 1), (7, 1), (10, 1), (2, 3),   (7, 6),
    (17, 3), (15, 2), (12, 1),   (15, 2), (12, 1), (7, 3),   (8, 2), (12, 1), (15, 3),   (19, 2), (17, 1), (15, 3),
    (12, 2), (8, 1), (5, 3),   (7, 2), (11, 1), (14, 3),   (12, 6),   (0, 6),
];

fn note(pitch: i8, wave: Wave, frames: u8) -> Note {
    Note {
        frequency: U16F16::from_num((293.66 * (f64::from(pitch) / 12.0).exp2()).round()),
        slide: I16F16::ZERO,
        wave,
        frames,
        touch: Touch::Detached,
    }
}

fn voice(envelope: [u8; 4], wave: Wave, notes: impl IntoIterator<Item = (i8, u8)>) -> NoteList {
    let note = |(pitch, quavers)| note(pitch, wave, quavers * FRAMES_A_QUAVER);
    NoteList {
        envelope,
        notes: notes.into_iter().map(note).collect(),
    }
}

fn effect(envelope: [u8; 4], notes: &[Note]) -> Option<NoteList> {
    let dying = Note {
        touch: Touch::Released,
        frames: 4,
        ..*notes.last()?
    };
    Some(NoteList {
        envelope,
        notes: [notes, &[dying]].concat(),
    })
}

/// Effects borrow the last voice, which is the bass.
pub fn bank() -> Vec<u8> {
    let arpeggio = |&[root, third]: &[i8; 2]| [0, 7, 12 + third].map(|step| (root - 12 + step, 2));
    let tune = [
        voice([2, 9, 8, 9], Wave::Triangle, MELODY.iter().copied()),
        voice([0, 8, 1, 8], Wave::Pulse, CHORDS.iter().flat_map(arpeggio)),
        voice(
            [1, 10, 6, 8],
            Wave::Triangle,
            CHORDS.map(|[root, _]| (root - 24, 6)),
        ),
    ];
    let lengths = tune.each_ref().map(|voice| {
        voice
            .notes
            .iter()
            .map(|note| u32::from(note.frames))
            .sum::<u32>()
    });
    assert_eq!(lengths, [lengths[0]; 3], "the voices must repeat together");

    // In the order of their cues: a stone, a taken cell, a win.
    let mut cues = vec![
        effect(
            [0, 2, 0, 2],
            &[note(36, Wave::Noise, 1), note(17, Wave::Triangle, 3)],
        ),
        effect([0, 0, 12, 2], &[note(-26, Wave::Sawtooth, 10)]),
        effect(
            [0, 6, 10, 6],
            &[12, 16, 19, 24, 19, 24].map(|pitch| note(pitch, Wave::Square, 6)),
        ),
    ];
    cues.resize(bytecell::Cue::UNDO.0.into(), None);
    cues.push(effect(
        [0, 4, 4, 2],
        &[7, 0].map(|pitch| note(pitch, Wave::Triangle, 4)),
    ));
    sound::bank(&cues, &tune)
}
