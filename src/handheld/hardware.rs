//! A board's parts behind the shell's traits.

use super::panel::Panel;
use super::sound::Voice;
use super::{Art, Error, Inputs, Keeper, Parts, Speaker, art};
use crate::shell::{self, Ink, Key, Machine, Pair, Progress, Setup, Shell, Stage, Stroke};
use crate::{Cue, Direction, Game, Rules, Storage};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::delay::DelayNs;

/// The least time from one frame to the next, in milliseconds.
const FRAME: u16 = 16;

/// The parts, as the one [`Machine`] that the shell wants.
/// [`Handheld`](super::Handheld) drives it; so may a game that draws more than the shell does.
pub struct Hardware<'a, D: DrawTarget, B, K, A> {
    pub(super) panel: Panel<D>,
    inputs: &'a Inputs,
    speaker: B,
    voice: Voice,
    saves: K,
    pub(super) art: A,
    /// The display may not show what was drawn.
    pub(super) is_stale: bool,
    is_on_title: bool,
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
            is_stale: false,
            is_on_title: false,
        }
    }

    /// Waits until a frame is due, and returns the milliseconds since the last.
    pub fn begin_frame(&mut self, delay: &mut impl DelayNs) -> u16 {
        let spent = self.inputs.take_elapsed().unwrap_or(0);
        delay.delay_ms(FRAME.saturating_sub(spent).into());
        let elapsed = spent.saturating_add(self.inputs.take_elapsed().unwrap_or(FRAME));
        self.panel.pass(elapsed);
        elapsed
    }

    /// Moves the sound on by `elapsed` milliseconds, and says what failed in the frame.
    pub fn end_frame(&mut self, elapsed: u16) -> Result<(), Error<D::Error, K::Error>> {
        self.voice.sound(&self.art, elapsed, &mut self.speaker);
        self.is_stale |= self.panel.has_error();
        match self.saves.take_error() {
            Some(error) => Err(Error::Saves(error)),
            None => self.panel.take_error().map_err(Error::Display),
        }
    }

    /// Whether no stroke waits, no sound plays and the display is right.
    pub(super) fn is_idle(&self) -> bool {
        self.inputs.is_empty() && self.voice.is_silent() && !self.is_stale
    }

    /// Plays and draws one frame of a shell whose machine has `hardware` in it.
    pub(super) fn frame<M: Machine, S: Storage, R: Rules>(
        shell: &mut Shell<'_, M>,
        hardware: impl Fn(&mut M) -> &mut Self,
        game: &mut Game<S, R>,
        delay: &mut impl DelayNs,
    ) -> Result<(), Error<D::Error, K::Error>> {
        let is_on_title = shell.stage() == Stage::Title;
        let this = hardware(shell.machine());
        this.is_on_title = is_on_title;
        let elapsed = this.begin_frame(delay);
        if core::mem::take(&mut this.is_stale) {
            let voice = this.voice.clone();
            shell.redraw(game);
            shell.machine().present();
            hardware(shell.machine()).voice = voice;
        }
        // A handheld has nowhere to quit to.
        let _ = shell.step(game, elapsed);
        hardware(shell.machine()).end_frame(elapsed)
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
    /// Few boards have a button to spare, so on the title page that for restarting sets the volume.
    fn poll(&mut self) -> Option<Stroke> {
        let mut stroke = self.inputs.pop()?;
        if self.is_on_title && stroke.key == Key::RESTART {
            stroke.key = Key::MUSIC;
        }
        Some(stroke)
    }
}

impl<D: DrawTarget, B, K, A: Art> shell::Audio for Hardware<'_, D, B, K, A> {
    fn play(&mut self, cue: Cue) {
        self.voice.start(&self.art, cue);
    }

    /// There is no music, so its key sets the volume of the effects.
    fn toggle_music(&mut self) {
        self.voice.change_volume();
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
