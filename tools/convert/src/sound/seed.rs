//! What a PuzzleScript sound seed means.
//!
//! The last digit picks one of ten families. The seed without its last two
//! digits keys a generator, whose draws set the family's dials in a fixed order.
//! Draws for what a SID voice cannot do (filters, phaser) are skipped.

use super::Wave;

/// The dials of a sound, mostly from 0 to 1 or from -1 to 1.
#[derive(Clone, Debug, Default)]
pub struct Patch {
    pub wave: Wave,
    pub duty: f64,
    pub attack: f64,
    pub sustain: f64,
    pub decay: f64,
    pub pitch: f64,
    /// The sound ends when it falls to this pitch.
    pub floor: f64,
    pub slide: f64,
    pub slide_change: f64,
    /// Depth and speed.
    pub vibrato: (f64, f64),
    /// How soon the pitch leaps once, and how far.
    pub leap: (f64, f64),
    /// How often the pitch starts over.
    pub repeat: f64,
}

pub fn patch(seed: u64) -> Patch {
    let families = [
        coin, laser, blast, power, hit, jump, blip, push, anything, bird,
    ];
    let mut patch = Patch::default();
    families[(seed % 10) as usize](&mut Dice::new(seed / 100), &mut patch);
    patch
}

/// RC4, keyed with a number's decimal digits.
struct Dice {
    state: [u8; 256],
    at: u8,
    other: u8,
}

impl Dice {
    fn new(key: u64) -> Self {
        let mut dice = Self {
            state: std::array::from_fn(|at| at as u8),
            at: 0,
            other: 0,
        };
        for (at, digit) in (0..=255).zip(key.to_string().bytes().cycle()) {
            dice.stir(at, digit);
        }
        Self { other: 0, ..dice }
    }

    fn stir(&mut self, at: u8, extra: u8) -> u8 {
        let moved = self.state[usize::from(at)];
        self.other = self.other.wrapping_add(moved).wrapping_add(extra);
        self.state.swap(at.into(), self.other.into());
        self.state[usize::from(self.state[usize::from(at)].wrapping_add(moved))]
    }

    /// Evenly from `start` to `start + width`.
    fn span(&mut self, start: f64, width: f64) -> f64 {
        let bits = (0..7).fold(0, |bits: u64, _| {
            self.at = self.at.wrapping_add(1);
            bits << 8 | u64::from(self.stir(self.at, 0))
        });
        start + width * bits as f64 / (1u64 << 56) as f64
    }

    fn pick(&mut self, choices: u8) -> u8 {
        self.span(0.0, choices.into()) as u8
    }

    fn heads(&mut self) -> bool {
        self.pick(2) == 1
    }

    fn signed(&mut self, power: i32) -> f64 {
        self.span(-1.0, 2.0).powi(power)
    }

    fn near(&mut self, middle: f64) -> f64 {
        self.span(middle - 0.1, 0.2)
    }

    fn skip(&mut self, draws: usize) {
        for _ in 0..draws {
            self.pick(1);
        }
    }

    /// A letter of `shapes`, which has one for each of the original's six waves.
    fn wave(&mut self, shapes: &[u8; 6]) -> Wave {
        match shapes[usize::from(self.pick(6))] {
            b'q' => Wave::Square,
            b's' => Wave::Sawtooth,
            b'n' => Wave::Noise,
            _ => Wave::Triangle,
        }
    }
}

const ANY_WAVE: &[u8; 6] = b"qstntt";
const TONE: &[u8; 6] = b"qstqtt";

fn coin(dice: &mut Dice, patch: &mut Patch) {
    (patch.wave, patch.pitch) = (dice.wave(TONE), dice.span(0.4, 0.5));
    (patch.sustain, patch.decay) = (dice.span(0.0, 0.1), dice.span(0.1, 0.4));
    dice.skip(1);
    if dice.heads() {
        let (soon, [lower, gap]) = (
            dice.span(0.5, 0.2),
            [(); 2].map(|()| f64::from(dice.pick(7) | 1)),
        );
        patch.leap = (soon, (lower + 1.0) / (lower + gap + 3.0));
    }
}

fn laser(dice: &mut Dice, patch: &mut Patch) {
    if dice.pick(3) == 2 && dice.heads() {
        dice.skip(1);
    }
    (patch.wave, patch.pitch) = (dice.wave(TONE), dice.span(0.5, 0.5));
    patch.floor = (patch.pitch - dice.span(0.2, 0.6)).max(0.2);
    patch.slide = -dice.span(0.15, 0.2);
    if dice.pick(3) == 0 {
        (patch.pitch, patch.floor) = (dice.span(0.3, 0.6), dice.span(0.0, 0.1));
        patch.slide = -dice.span(0.35, 0.3);
    }
    let least_duty = if dice.heads() { 0.0 } else { 0.4 };
    patch.duty = dice.span(least_duty, 0.5);
    dice.skip(1);
    (patch.sustain, patch.decay) = (dice.span(0.1, 0.2), dice.span(0.0, 0.4));
}

fn blast(dice: &mut Dice, patch: &mut Patch) {
    let [pitch, slide] = if dice.heads() {
        [(0.1, 0.4), (-0.1, 0.4)]
    } else {
        [(0.2, 0.7), (-0.2, -0.2)]
    }
    .map(|(start, width)| dice.span(start, width));
    (patch.wave, patch.pitch) = (Wave::Square, pitch * pitch);
    patch.slide = if dice.pick(5) == 0 { 0.0 } else { slide };
    if dice.pick(3) == 0 {
        patch.repeat = dice.span(0.3, 0.5);
    }
    (patch.sustain, patch.decay) = (dice.span(0.1, 0.3), dice.span(0.0, 0.5));
    let unheard = if dice.heads() { 1 } else { 3 };
    dice.skip(unheard);
    maybe_vibrato(dice, patch);
    if dice.pick(3) == 0 {
        patch.leap = (dice.span(0.6, 0.3), dice.span(0.8, -1.6));
    }
}

fn maybe_vibrato(dice: &mut Dice, patch: &mut Patch) {
    if dice.heads() {
        patch.vibrato = (dice.span(0.0, 0.7), dice.span(0.0, 0.6));
    }
}

fn power(dice: &mut Dice, patch: &mut Patch) {
    if !dice.heads() {
        patch.duty = dice.span(0.0, 0.6);
    }
    patch.wave = dice.wave(TONE);
    let repeats = dice.heads();
    patch.pitch = dice.span(0.2, 0.3);
    if repeats {
        (patch.slide, patch.repeat) = (dice.span(0.1, 0.4), dice.span(0.4, 0.4));
    } else {
        patch.slide = dice.span(0.05, 0.2);
        maybe_vibrato(dice, patch);
    }
    (patch.sustain, patch.decay) = (dice.span(0.0, 0.4), dice.span(0.1, 0.4));
}

fn hit(dice: &mut Dice, patch: &mut Patch) {
    if dice.pick(3) == 0 {
        patch.duty = dice.span(0.0, 0.6);
    }
    (patch.wave, patch.pitch, patch.slide) = (
        dice.wave(ANY_WAVE),
        dice.span(0.2, 0.6),
        -dice.span(0.3, 0.4),
    );
    (patch.sustain, patch.decay) = (dice.span(0.0, 0.1), dice.span(0.1, 0.2));
}

fn jump(dice: &mut Dice, patch: &mut Patch) {
    (patch.wave, patch.duty) = (dice.wave(TONE), dice.span(0.0, 0.6));
    (patch.pitch, patch.slide) = (dice.span(0.3, 0.3), dice.span(0.1, 0.2));
    (patch.sustain, patch.decay) = (dice.span(0.1, 0.3), dice.span(0.1, 0.2));
}

fn blip(dice: &mut Dice, patch: &mut Patch) {
    dice.skip(1);
    patch.wave = match dice.wave(ANY_WAVE) {
        Wave::Noise => [Wave::Square, Wave::Sawtooth][usize::from(dice.pick(2))],
        wave => wave,
    };
    if patch.wave == Wave::Square {
        patch.duty = dice.span(0.0, 0.6);
    }
    patch.pitch = dice.span(0.2, 0.4);
    (patch.sustain, patch.decay) = (dice.span(0.1, 0.1), dice.span(0.0, 0.2));
}

fn push(dice: &mut Dice, patch: &mut Patch) {
    (patch.wave, patch.pitch, patch.slide) = (
        dice.wave(b"nsnntt"),
        dice.span(0.1, 0.4),
        dice.span(0.05, 0.2),
    );
    [patch.attack, patch.sustain, patch.decay] = [(); 3].map(|()| dice.span(0.01, 0.09));
    patch.repeat = dice.span(0.3, 0.5);
    dice.skip(2);
    patch.leap = (dice.span(0.6, 0.3), dice.span(0.8, -1.6));
}

fn anything(dice: &mut Dice, patch: &mut Patch) {
    (patch.wave, patch.pitch) = (dice.wave(ANY_WAVE), dice.signed(2));
    if dice.heads() {
        patch.pitch = dice.signed(3) + 0.5;
    }
    patch.slide = match dice.signed(5) {
        slide if patch.pitch > 0.7 && slide > 0.2 || patch.pitch < 0.2 && slide < -0.05 => -slide,
        slide => slide,
    };
    [
        patch.slide_change,
        patch.duty,
        _,
        patch.vibrato.0,
        patch.vibrato.1,
    ] = [3, 1, 1, 3, 1].map(|p| dice.signed(p));
    [patch.attack, patch.sustain, patch.decay, _] = [3, 2, 1, 1].map(|power| dice.signed(power));
    if patch.attack + patch.sustain + patch.decay < 0.2 {
        patch.sustain += dice.span(0.2, 0.3);
        patch.decay += dice.span(0.2, 0.3);
    }
    dice.skip(7);
    [patch.repeat, patch.leap.0, patch.leap.1] = [1; 3].map(|power| dice.signed(power));
}

/// Six calls, five of them within a tenth of fixed dials.
fn bird(dice: &mut Dice, patch: &mut Patch) {
    let call = (0..3).find(|_| dice.pick(10) == 0);
    if let Some(call) = call {
        patch.wave = dice.wave(TONE);
        let dials = if call == 1 {
            [0.528, 0.182, 0.0, 0.156, 0.903]
        } else {
            [0.43, 0.157, 0.0, 0.075, 0.987]
        };
        [patch.attack, patch.sustain, _, patch.decay, patch.pitch] =
            dials.map(|dial| dice.near(dial));
        if call == 1 {
            patch.slide = -0.1;
        } else {
            [patch.floor, patch.slide] = [0.0, -0.3].map(|dial| dice.near(dial));
            if call == 0 && !dice.heads() {
                patch.slide = dice.span(0.1, 0.15);
            }
            dice.skip(1);
        }
        dice.skip(2);
        if call != 0 {
            [patch.leap.1, patch.leap.0] =
                [[0.417, 0.001], [-0.464, -0.11]][call - 1].map(|dial| dice.near(dial));
        }
        dice.skip(2);
        patch.repeat = dice.near([0.601, 0.059, 0.701][call]);
    } else if dice.pick(5) > 0 {
        patch.wave = dice.wave(TONE);
        let [opening, middle, close]: [&[f64]; 3] = if dice.heads() {
            [
                &[0.27, -0.313, 0.809],
                &[0.004, 0.1, 0.0, 0.499, 0.317, 0.0, -0.163],
                &[-0.809, 0.45, 0.234],
            ]
        } else {
            [
                &[-0.357, 0.358, 1.326],
                &[0.316, 0.1, 0.0, 0.4, 0.287, 0.0, -0.11],
                &[0.078, -0.136, 0.002],
            ]
        };
        [patch.leap.1, patch.leap.0, patch.pitch] =
            std::array::from_fn(|at| dice.near(opening[at]));
        dice.skip(2);
        [
            patch.attack,
            patch.decay,
            _,
            patch.sustain,
            patch.slide_change,
            patch.floor,
            patch.slide,
        ] = std::array::from_fn(|at| dice.near(middle[at]));
        dice.skip(7);
        [patch.repeat, patch.vibrato.1, patch.vibrato.0] =
            std::array::from_fn(|at| dice.near(close[at]));
    } else {
        (patch.wave, patch.pitch, patch.slide) = (
            dice.wave(b"qttttt"),
            dice.span(0.85, 0.15),
            dice.span(0.3, 0.15),
        );
        (patch.attack, patch.sustain) = (dice.span(0.0, 0.09), dice.span(0.2, 0.3));
        (patch.decay, patch.duty) = (dice.span(0.0, 0.1), dice.signed(1));
        dice.skip(1);
        patch.repeat = dice.span(0.5, 0.1);
        dice.skip(2);
        patch.leap = (dice.span(0.4, 0.6), dice.span(0.8, 0.1));
    }
}
