//! A board's parts behind the shell's traits.

use super::panel::Panel;
use super::sound::Voice;
use super::{Art, Error, Inputs, Keeper, Parts, Speaker, art};
use crate::shell::{self, Ink, Pair, Progress, Setup, Stroke};
use crate::{Cue, Direction};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::delay::DelayNs;

/// The least time from one frame to the next, in milliseconds.
const FRAME: u16 = 16;

/// The parts, as the one [`Machine`](shell::Machine) that the shell wants.
/// [`Handheld`](super::Handheld) drives it; so may a game that draws more than the shell does.
pub struct Hardware<'a, D: DrawTarget, B, K, A> {
    pub(super) panel: Panel<D>,
    inputs: &'a Inputs,
    speaker: B,
    voice: Voice,
    saves: K,
    pub(super) art: A,
}

impl<'a, D, B, K, A> Hardware<'a, D, B, K, A>
where
    D: DrawTarget<Color: From<Rgb888>>,
    B: Speaker,
    K: Keeper,
    A: Art,
{
    /// Pages take their colours from `setup`.
    pub fn new(parts: Parts<'a, D, B, K>, art: A, setup: &Setup<'_>) -> Self {
        Self {
            panel: Panel::new(parts.display, &setup.view),
            inputs: parts.inputs,
            speaker: parts.speaker,
            voice: Voice::default(),
            saves: parts.saves,
            art,
        }
    }

    /// Waits until a frame is due, and returns the milliseconds since the last.
    pub fn begin_frame(&mut self, delay: &mut impl DelayNs) -> u16 {
        let spent = self.inputs.take_elapsed();
        delay.delay_ms(FRAME.saturating_sub(spent).into());
        let elapsed = spent.saturating_add(self.inputs.take_elapsed());
        self.panel.pass(elapsed);
        elapsed
    }

    /// Moves the sound on by `elapsed` milliseconds, and says what failed in the frame.
    pub fn end_frame(&mut self, elapsed: u16) -> Result<(), Error<D::Error, K::Error>> {
        self.voice.sound(&self.art, elapsed, &mut self.speaker);
        match self.saves.take_error() {
            Some(error) => Err(Error::Saves(error)),
            None => self.panel.take_error().map_err(Error::Display),
        }
    }

    /// The display.
    pub fn display(&mut self) -> &mut D {
        &mut self.panel.display
    }
}

impl<D: DrawTarget<Color: From<Rgb888>>, B, K, A: Art> shell::Display for Hardware<'_, D, B, K, A> {
    fn page_size(&self) -> Pair {
        self.panel.page_size()
    }

    fn begin_page(&mut self) {
        self.panel.clear();
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        self.panel.write(row, text, ink);
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        self.panel.begin_level(wanted)
    }

    fn caption(&mut self, name: &[u8], code: &[u8]) {
        self.panel.caption(name, code);
    }

    fn draw(&mut self, at: Pair, cell: &[u8]) {
        self.panel
            .draw(at, art::paint(&self.art, cell, art::Part::Whole));
    }

    fn figure(&mut self, cell: &[u8]) -> u8 {
        art::top_figure(&self.art, cell).map_or(0, |(_, figure)| figure)
    }

    fn draw_ground(&mut self, at: Pair, cell: &[u8]) {
        self.panel
            .draw(at, art::paint(&self.art, cell, art::Part::Ground));
    }

    fn draw_arriving(&mut self, at: Pair, cell: &[u8], towards: Direction) {
        self.panel
            .draw_arriving(at, art::paint(&self.art, cell, art::Part::Figure), towards);
    }

    fn present(&mut self) {
        self.panel.present();
    }
}

impl<D: DrawTarget, B, K, A> shell::Controls for Hardware<'_, D, B, K, A> {
    fn poll(&mut self) -> Option<Stroke> {
        self.inputs.pop()
    }
}

impl<D: DrawTarget, B, K, A: Art> shell::Audio for Hardware<'_, D, B, K, A> {
    fn play(&mut self, cue: Cue) {
        self.voice.start(&self.art, cue);
    }

    /// There is no music, so its key mutes the effects.
    fn toggle_music(&mut self) {
        self.voice.toggle();
    }
}

impl<D: DrawTarget, B, K: Keeper, A> shell::Saves for Hardware<'_, D, B, K, A> {
    fn load(&mut self) -> Progress {
        self.saves.load()
    }

    fn fetch_level(&mut self, level: u16) {
        self.saves.fetch_level(level);
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        self.saves.checkpoint(level)
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        self.saves.save(progress, checkpoint);
    }

    fn is_due(&mut self, elapsed: u16) -> bool {
        self.saves.is_due(elapsed)
    }
}
