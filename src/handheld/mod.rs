//! The [game shell](crate::shell) on a handheld, through the traits of
//! `embedded-graphics`, `embedded-hal` and `embedded-storage`.
//!
//! A timer interrupt calls [`Buttons::sample`], which fills a static [`Inputs`].
//! The main loop calls [`Handheld::frame`], which empties it:
//!
//! ```
//! use bytecell::handheld::{Handheld, Inputs, Parts};
//! use bytecell::shell::{Key, Setup, Stage, Stroke};
//! use bytecell::{Cartridge, Engine, Game};
//! # use embedded_graphics::{mock_display::MockDisplay, pixelcolor::Rgb565};
//! # struct Timer;
//! # impl embedded_hal::delay::DelayNs for Timer {
//! #     fn delay_ns(&mut self, _: u32) {}
//! # }
//! # let (mut display, mut timer) = (MockDisplay::<Rgb565>::new(), Timer);
//! # display.set_allow_overdraw(true);
//! # display.set_allow_out_of_bounds_drawing(true);
//! # let cartridge = Cartridge::open(include_bytes!("../../tests/fixtures/cartridge-1.bcel"))?;
//!
//! static INPUTS: Inputs = Inputs::new();
//!
//! let mut memory = [0; 4096];
//! let mut game = Game::new(Engine::new(cartridge), &mut memory)?;
//! let parts = Parts { display, inputs: &INPUTS, speaker: (), saves: () };
//! let mut handheld = Handheld::new(parts, cartridge, Setup::of(cartridge));
//! assert!(handheld.frame(&mut game, &mut timer).is_ok());
//! assert_eq!(handheld.stage(), Stage::Title);
//!
//! INPUTS.push(Stroke { key: Key::ACTION, is_down: true }); // as the interrupt does
//! assert!(handheld.frame(&mut game, &mut timer).is_ok());
//! assert_eq!(handheld.stage(), Stage::Interlude);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod art;
mod buttons;
mod cubes;
mod glide;
mod hardware;
mod panel;
mod sound;

pub use crate::saves::{CartridgeSaves, FlashSaves, Keeper, SaveError};
pub use art::{Art, Beep, Picture};
pub use buttons::{Buttons, Inputs};
pub use cubes::IsometricHandheld;
pub use hardware::Hardware;
pub use sound::{Buzzer, Speaker};

use crate::shell::{Progress, Setup, Shell, Stage};
use crate::{Game, Rules, Storage};
use core::fmt;
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::DrawTarget;
use embedded_hal::delay::DelayNs;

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
#[non_exhaustive]
pub enum Error<D, K> {
    /// Some drawing is missing from the display. The next frame draws everything again.
    Display(D),
    /// A save was not made or not read. The one before it is intact.
    Saves(K),
}

impl<D: fmt::Debug, K: fmt::Debug> fmt::Display for Error<D, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Display(error) => write!(f, "the display failed: {error:?}"),
            Self::Saves(error) => write!(f, "the saves failed: {error:?}"),
        }
    }
}

impl<D: fmt::Debug, K: fmt::Debug> core::error::Error for Error<D, K> {}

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
    /// The art is the [`Cartridge`](crate::Cartridge), or a slice of [`Look`](crate::Look)s for rules written by hand.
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
        Hardware::frame(&mut self.shell, |it| it, game, delay)
    }

    /// Has the next frame draw everything, as a panel needs that has slept. After an error of
    /// the display that happens by itself.
    pub fn redraw(&mut self) {
        self.shell.machine().is_stale = true;
    }

    /// Whether frames will change nothing until the next stroke, so that the board may sleep.
    /// A checkpoint that was put off to spare the flash waits for them.
    pub fn may_sleep(&mut self) -> bool {
        self.shell.may_sleep() && self.shell.machine().is_idle()
    }

    /// The display, for one that must be flushed after each frame.
    pub fn display(&mut self) -> &mut D {
        self.shell.machine().display()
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
