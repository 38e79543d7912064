//! Follows a patch's pitch frame by frame, and fits a few sliding notes to it.

use super::seed::Patch;
use super::{Note, NoteList, Touch, Wave};
use bytecell_formats::sid::FRAMES_A_SECOND;
use fixed::types::{I16F16, U16F16};

const SAMPLE_RATE: f64 = 44_100.0;
const FRAME: usize = 44_100 / FRAMES_A_SECOND as usize;
const MAX_NOTES: usize = 10;
const MAX_FRAMES: usize = 100;
/// The SID's envelope can take two frames to answer the gate.
const MIN_HELD: usize = 3;
/// The original filters out what lies above this, and the SID would shriek.
const HIGHEST: f64 = 2800.0;
/// The SID's attack times in milliseconds. Releases take three times as long.
const ATTACKS: [f64; 16] = [
    2., 8., 16., 24., 38., 56., 68., 80., 100., 250., 500., 800., 1000., 3000., 5000., 8000.,
];

pub fn notes(patch: &Patch) -> NoteList {
    let [attack, sustain, decay] =
        [patch.attack, patch.sustain, patch.decay].map(|dial| dial * dial * 1e5);
    let held = ((attack + sustain) as usize)
        .div_ceil(FRAME)
        .clamp(MIN_HELD, MAX_FRAMES);
    let frames = ((attack + sustain + decay) as usize)
        .div_ceil(FRAME)
        .clamp(held + 1, MAX_FRAMES + 1);
    let mut pitches = pitches(patch, frames);
    pitches.resize(pitches.len().max(MIN_HELD + 1), pitches[pitches.len() - 1]);
    let held = held.min(pitches.len() - 1);

    let wave = if patch.wave == Wave::Square && patch.duty > 0.25 {
        Wave::Pulse
    } else {
        patch.wave
    };
    let mut tolerance = 0.03;
    let notes = loop {
        let mut notes = lines(&pitches[..held], tolerance, wave, Touch::Held);
        notes.extend(lines(&pitches[held..], tolerance, wave, Touch::Released));
        if notes.len() <= MAX_NOTES {
            break notes;
        }
        tolerance *= 1.5;
    };
    let rate = |samples: f64| {
        let milliseconds = samples / SAMPLE_RATE * 1000.0;
        ATTACKS
            .iter()
            .rposition(|&time| time <= milliseconds)
            .unwrap_or(0) as u8
    };
    NoteList {
        envelope: [rate(attack), 8, 11, rate(decay * 0.8)],
        notes,
    }
}

/// The mean pitch of each frame in Hz, until the sound ends; at least one.
fn pitches(patch: &Patch, frames: usize) -> Vec<f64> {
    let hertz = |dial: f64| 3528.0 * (dial * dial + 0.001);
    let wait = |dial: f64| ((1.0 - dial).powi(2) * 20_000.0) as usize + 32;
    let (soon, far) = patch.leap;
    let leap = 1.0 + far * far * if far < 0.0 { 10.0 } else { -0.9 };
    let (depth, speed) = (
        patch.vibrato.0.max(0.0) / 2.0,
        patch.vibrato.1.powi(2) / 100.0,
    );
    let lap = if patch.repeat == 0.0 {
        usize::MAX
    } else {
        wait(patch.repeat)
    };

    let mut samples = Vec::new();
    let (mut pitch, mut leapt) = (0.0, false);
    for time in 0..frames * FRAME {
        if time % lap == 0 {
            (pitch, leapt) = (hertz(patch.pitch), false);
        }
        if !leapt && time >= wait(soon) {
            (pitch, leapt) = (pitch / leap, true);
        }
        pitch /= 1.0
            - patch.slide.powi(3) / 100.0
            - patch.slide_change.powi(3) * (time % lap) as f64 / 1e6;
        if patch.floor > 0.0 && pitch < hertz(patch.floor) && time > 0 {
            break;
        }
        pitch = pitch.clamp(hertz(patch.floor), SAMPLE_RATE);
        samples.push((pitch / (1.0 + depth * (speed * time as f64).sin())).ln());
    }
    // The original's noise holds 32 values a period and the SID's 16.
    let (scale, highest) = if patch.wave == Wave::Noise {
        (2.0, 700.0)
    } else {
        (1.0, HIGHEST)
    };
    let mean = |frame: &[f64]| scale * (frame.iter().sum::<f64>() / frame.len() as f64).exp();
    let means: Vec<f64> = samples.chunks(FRAME).map(mean).collect();
    // Dropping whole octaves keeps the tune of a sound that starts too high.
    let octaves = (means[0] / highest).log2().ceil().max(0.0);
    means
        .iter()
        .map(|mean| (mean / octaves.exp2()).clamp(20.0, highest))
        .collect()
}

/// Straight slides, each as long as stays within `tolerance` of the pitches.
fn lines(mut pitches: &[f64], tolerance: f64, wave: Wave, touch: Touch) -> Vec<Note> {
    let mut notes = Vec::new();
    while let Some(&start) = pitches.first() {
        let slide = |frames: usize| (pitches[frames - 1] - start) / (frames - 1).max(1) as f64;
        let fits = |&frames: &usize| {
            let error = |at: usize| {
                ((start + slide(frames) * at as f64) / pitches[at])
                    .ln()
                    .abs()
            };
            (0..frames).all(|at| error(at) <= tolerance)
        };
        let frames = (1..=pitches.len()).rev().find(fits).unwrap_or(1);
        let (frequency, slide) = (U16F16::from_num(start), I16F16::from_num(slide(frames)));
        notes.push(Note {
            frequency,
            slide,
            wave,
            frames: frames as u8,
            touch,
        });
        pitches = &pitches[frames..];
    }
    notes
}
