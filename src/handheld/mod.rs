//! The [shell](crate::shell) on a handheld, through the traits of
//! `embedded-graphics`, `embedded-hal` and `embedded-storage`.
//!
//! A timer interrupt calls [`Buttons::sample`], which fills a static [`Inputs`].
//! The main loop calls [`Handheld::frame`], which empties it:
//!
//! ```
//! use bytecell::handheld::{Handheld, Inputs, Parts};
//! use bytecell::{Cartridge, Engine, Game, shell::Setup};
//! use embedded_graphics::{pixelcolor::Rgb565, prelude::DrawTarget};
//! use embedded_hal::delay::DelayNs;
//!
//! static INPUTS: Inputs = Inputs::new();
//!
//! fn play(
//!     cartridge: Cartridge,
//!     memory: &mut [u8],
//!     display: impl DrawTarget<Color = Rgb565>,
//!     mut delay: impl DelayNs,
//! ) -> Option<()> {
//!     let mut game = Game::new(Engine::new(cartridge), memory).ok()?;
//!     let parts = Parts { display, inputs: &INPUTS, speaker: (), saves: () };
//!     let mut handheld = Handheld::new(parts, cartridge, Setup::of(cartridge));
//!     loop {
//!         handheld.frame(&mut game, &mut delay).ok()?;
//!     }
//! }
//! ```

mod art;
mod buttons;
mod cubes;
mod glide;
mod panel;
mod saves;
mod sound;

pub use art::{Art, Picture};
pub use buttons::{Buttons, Inputs};
pub use cubes::IsometricHandheld;
pub use saves::{FlashSaves, Keeper, SaveError};
pub use sound::{Beep, Buzzer, Speaker};

use crate::format::Section;
use crate::shell::{self, Ink, Pair, Progress, Setup, Shell, Stage, Stroke};
use crate::{Cartridge, Cue, Direction, Game, Rules, Storage};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::delay::DelayNs;
use panel::Panel;
use sound::Voice;

/// The least time from one frame to the next, in milliseconds.
const FRAME: u16 = 16;

/// A board's hardware.
#[derive(Debug)]
pub struct Parts<'a, D, B, K> {
    /// Any draw target of at least 100 by 48 pixels, in colour or not.
    pub display: D,
    /// Where its [`Buttons`] report.
    pub inputs: &'a Inputs,
    /// A [`Buzzer`], another [`Speaker`], or `()` for silence.
    pub speaker: B,
    /// [`FlashSaves`], or `()` to keep nothing.
    pub saves: K,
}

impl<'a, D, B, K> Parts<'a, D, B, K> {
    /// The same parts with other saves.
    pub fn with_saves<T>(self, saves: T) -> Parts<'a, D, B, T> {
        let Self {
            display,
            inputs,
            speaker,
            ..
        } = self;
        Parts {
            display,
            inputs,
            speaker,
            saves,
        }
    }
}

/// What failed during a frame. The game goes on, and further frames may follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Error<D, K> {
    /// Some drawing is missing from the display.
    Display(D),
    /// A save was not made or not read. The one before it is intact.
    Saves(K),
}

/// A finished game on a board: title, levels, messages, sound and saves.
pub struct Handheld<'a, D: DrawTarget, B, K, A> {
    shell: Shell<'a, Hardware<'a, D, B, K, A>>,
}

impl<'a, D, B, K, A> Handheld<'a, D, B, K, A>
where
    D: DrawTarget<Color: From<Rgb888>>,
    B: Speaker,
    K: Keeper,
    A: Art,
{
    /// The art is the [`Cartridge`], or a slice of [`Look`](crate::Look)s for rules written by hand.
    pub fn new(parts: Parts<'a, D, B, K>, art: A, setup: Setup<'a>) -> Self {
        Self {
            shell: Shell::new(Hardware::new(parts, art, &setup), setup),
        }
    }

    /// Waits until a frame is due, then plays and draws it.
    pub fn frame<S: Storage, R: Rules>(
        &mut self,
        game: &mut Game<S, R>,
        delay: &mut impl DelayNs,
    ) -> Result<(), Error<D::Error, K::Error>> {
        let elapsed = self.shell.machine().begin_frame(delay);
        // A handheld has nowhere to quit to.
        let _ = self.shell.step(game, elapsed);
        self.shell.machine().end_frame(elapsed)
    }

    /// The display, for one that must be flushed after each frame.
    pub fn display(&mut self) -> &mut D {
        &mut self.shell.machine().panel.display
    }

    /// What is showing.
    pub fn stage(&self) -> Stage {
        self.shell.stage()
    }

    /// How far the player has come.
    pub fn progress(&self) -> Progress {
        self.shell.progress()
    }
}

impl<'a> Cartridge<'a> {
    /// The level codes that `bytecell-build` adds, for [`Setup::codes`].
    pub fn codes(&self) -> &'a [shell::Code] {
        self.section(Section::Codes).as_chunks().0
    }
}

/// The parts, as the one machine that the shell wants.
struct Hardware<'a, D: DrawTarget, B, K, A> {
    panel: Panel<D>,
    inputs: &'a Inputs,
    speaker: B,
    voice: Voice,
    saves: K,
    art: A,
}

impl<'a, D, B, K, A> Hardware<'a, D, B, K, A>
where
    D: DrawTarget<Color: From<Rgb888>>,
    B: Speaker,
    K: Keeper,
    A: Art,
{
    fn new(parts: Parts<'a, D, B, K>, art: A, setup: &Setup<'_>) -> Self {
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
    fn begin_frame(&mut self, delay: &mut impl DelayNs) -> u16 {
        let spent = self.inputs.take_elapsed();
        delay.delay_ms(FRAME.saturating_sub(spent).into());
        let elapsed = spent.saturating_add(self.inputs.take_elapsed());
        self.panel.pass(elapsed);
        elapsed
    }

    fn end_frame(&mut self, elapsed: u16) -> Result<(), Error<D::Error, K::Error>> {
        self.voice.sound(&self.art, elapsed, &mut self.speaker);
        match self.saves.take_error() {
            Some(error) => Err(Error::Saves(error)),
            None => self.panel.take_error().map_err(Error::Display),
        }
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

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        self.saves.checkpoint(level)
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        self.saves.save(progress, checkpoint);
    }
}
