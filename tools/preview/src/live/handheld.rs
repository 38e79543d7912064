//! The PicoSystem, drawn and sounded by the code that runs on it.

use std::cell::Cell;

use bytecell::Cartridge;
use bytecell::handheld::{Handheld, Inputs, Parts, Speaker};
use bytecell::shell::{Stage, Stroke};
use bytecell_convert::Picture;
use bytecell_convert::sound::{Timbre, Tone};

use super::hosted::{Cabinet, Witnessed};
use crate::picosystem::{Canvas, Clock, setup};

/// The longest pulse that the firmware gives the piezo, in seconds.
const PULSE: f32 = 100e-6;
/// The quiet pulse is a fifth as long.
const QUIET: f32 = 0.2;

/// What the firmware keeps in statics.
#[derive(Default)]
pub struct Wires {
    inputs: Inputs,
    hertz: Cell<u16>,
    is_quiet: Cell<bool>,
}

impl Speaker for &Wires {
    fn tone(&mut self, hertz: u16) {
        self.hertz.set(hertz);
    }

    fn set_quiet(&mut self, is_quiet: bool) -> bool {
        self.is_quiet.set(is_quiet);
        true
    }
}

pub struct Picosystem<'a> {
    cartridge: Cartridge<'a>,
    wires: &'a Wires,
    handheld: Handheld<'a, Canvas, &'a Wires, (), Cartridge<'a>>,
}

impl<'a> Picosystem<'a> {
    pub fn new(cartridge: Cartridge<'a>, wires: &'a Wires) -> Self {
        wires.hertz.set(0);
        wires.is_quiet.set(false);
        let parts = Parts {
            display: Canvas::new(),
            inputs: &wires.inputs,
            speaker: wires,
            saves: (),
        };
        Self {
            cartridge,
            wires,
            handheld: Handheld::new(parts, cartridge, setup(cartridge)),
        }
    }
}

impl Cabinet for Picosystem<'_> {
    fn reset(&mut self) {
        *self = Self::new(self.cartridge, self.wires);
    }

    fn step(&mut self, game: &mut Witnessed<'_>, strokes: &[Stroke], milliseconds: u8) -> Stage {
        for &stroke in strokes {
            self.wires.inputs.push(stroke);
        }
        let mut clock = Clock(&self.wires.inputs, milliseconds);
        // Neither a canvas nor the lack of saves can fail.
        let _ = self.handheld.frame(game, &mut clock);
        self.handheld.stage()
    }

    fn tones(&mut self) -> [Tone; 3] {
        let hertz = f32::from(self.wires.hertz.get());
        let tone = Tone {
            timbre: Timbre::Pulse(((16.0 * PULSE * hertz) as u8).clamp(1, 8)),
            hertz,
            volume: hertz.min(if self.wires.is_quiet.get() {
                QUIET
            } else {
                1.0
            }),
        };
        [tone, Tone::default(), Tone::default()]
    }

    fn take_picture(&mut self) -> Option<Picture> {
        let canvas = self.handheld.display();
        std::mem::take(&mut canvas.has_news).then(|| canvas.picture())
    }
}
