//! A skin's effects and its tune.

use super::art::words;
use super::fault::{Fault, fault};
use super::file::{Effect, Music, Voice};
use crate::sound::{HIGHEST, Note, NoteList, Touch};
use bytecell::Cue;
use fixed::types::{I16F16, U16F16};
use toml::Spanned;

const VOICES: usize = 3;
const USUAL_ENVELOPE: [u8; 4] = [0, 8, 10, 6];
/// How long an effect keeps its voice while it dies away.
const RELEASE_FRAMES: u8 = 6;

/// The cue of an event, by its name in PuzzleScript.
pub fn cue(name: &str) -> Option<Cue> {
    let events = [
        ("undo", Cue::UNDO),
        ("restart", Cue::RESTART),
        ("cancel", Cue::CANCEL),
        ("titlescreen", Cue::TITLE_SCREEN),
        ("startgame", Cue::START_GAME),
        ("endgame", Cue::END_GAME),
        ("startlevel", Cue::START_LEVEL),
        ("endlevel", Cue::END_LEVEL),
        ("showmessage", Cue::SHOW_MESSAGE),
        ("closemessage", Cue::CLOSE_MESSAGE),
    ];
    let name = name.to_lowercase();
    let sfx = name
        .strip_prefix("sfx")
        .and_then(|number| number.parse().ok())
        .map(Cue);
    sfx.filter(|cue| cue.is_sfx()).or(events
        .iter()
        .find(|event| event.0 == name)
        .map(|event| event.1))
}

fn envelope(envelope: &Option<Spanned<[u8; 4]>>) -> Result<[u8; 4], Fault> {
    match envelope {
        Some(envelope) if envelope.get_ref().iter().any(|&rate| rate > 15) => fault(
            envelope.span(),
            "attack, decay, sustain and release are from 0 to 15",
        ),
        envelope => Ok(envelope.as_ref().map_or(USUAL_ENVELOPE, |it| *it.get_ref())),
    }
}

pub fn effect(effect: &Effect) -> Result<NoteList, Fault> {
    let (mut notes, mut release) = (Vec::new(), None);
    for spanned in &effect.notes {
        let note = spanned.get_ref();
        let end = note.frequency + note.slide * f64::from(note.frames.saturating_sub(1));
        let is_playable = |hertz: f64| (0.0..=HIGHEST).contains(&hertz);
        if note.frames == 0 || !is_playable(note.frequency) || !is_playable(end) {
            return fault(
                spanned.span(),
                format!("a note has 1 to 255 frames, within 0 to {HIGHEST} Hz"),
            );
        }
        let (frequency, slide) = (
            U16F16::from_num(note.frequency),
            I16F16::saturating_from_num(note.slide),
        );
        let held = Note {
            frequency,
            slide,
            wave: note.wave,
            frames: note.frames,
            touch: Touch::Held,
        };
        release = Some(Note {
            frequency: U16F16::from_num(end),
            ..rest(held, RELEASE_FRAMES)
        });
        notes.push(held);
    }
    notes.extend(release);
    Ok(NoteList {
        envelope: envelope(&effect.envelope)?,
        notes,
    })
}

fn rest(after: Note, frames: u8) -> Note {
    Note {
        slide: I16F16::ZERO,
        frames,
        touch: Touch::Released,
        ..after
    }
}

pub fn tune(music: &Music, source: &str) -> Result<Vec<NoteList>, Fault> {
    let voices = music.voices.as_deref().unwrap_or_default();
    if let Some(extra) = voices.get(VOICES) {
        return fault(
            extra.notes.span(),
            format!("the SID has only {VOICES} voices"),
        );
    }
    let read = |it: &Voice| match music.frames {
        Some(frames) => voice(it, frames, source),
        None => fault(
            it.notes.span(),
            "[music] needs `frames`, the length of a step",
        ),
    };
    voices.iter().map(read).collect()
}

/// Reads notes such as `c4`, `f#3:2` or `-:4`. Bar lines are only for the eye.
fn voice(voice: &Voice, step: u8, source: &str) -> Result<NoteList, Fault> {
    let mut last = Note {
        frequency: U16F16::ZERO,
        slide: I16F16::ZERO,
        wave: voice.wave,
        frames: 0,
        touch: Touch::Detached,
    };
    let mut notes = Vec::new();
    for (word, here) in words(source, &voice.notes).filter(|&(word, _)| word != "|") {
        let (name, steps) = word.split_once(':').unwrap_or((word, "1"));
        let frames = steps
            .parse::<u8>()
            .ok()
            .and_then(|steps| steps.checked_mul(step));
        let Some(frames @ 3..) = frames else {
            return fault(here, format!("`{word}` must last from 3 to 255 frames"));
        };
        if name == "-" {
            notes.push(rest(last, frames));
        } else if let Some(hertz) = pitch(name).filter(|&hertz| hertz <= HIGHEST) {
            last = Note {
                frequency: U16F16::from_num(hertz),
                frames,
                ..last
            };
            notes.push(last);
        } else {
            return fault(
                here,
                format!("`{word}` is not a note from c0 to a#7, or `-` for a rest"),
            );
        }
    }
    if notes.is_empty() {
        return fault(voice.notes.span(), "a voice needs at least one note");
    }
    Ok(NoteList {
        envelope: envelope(&voice.envelope)?,
        notes,
    })
}

/// In equal temperament, with a4 at 440 Hz.
fn pitch(name: &str) -> Option<f64> {
    let (letter, accidental, octave) = match *name.to_ascii_lowercase().as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = "c d ef g a b".find(char::from(letter))? as i32 + accidental;
    let octave = char::from(octave).to_digit(10)? as i32;
    Some(440.0 * (f64::from(12 * (octave - 4) + semitone - 9) / 12.0).exp2())
}
