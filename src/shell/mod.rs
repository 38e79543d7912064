//! All that surrounds the levels of a finished game, for any machine.
//!
//! The shell has a title page with a menu, level codes, messages and an ending.
//! In a level it repeats held keys, paces `again` and real time, follows the
//! player, and redraws only what changed. A machine provides a [`Display`],
//! [`Controls`], [`Audio`] and [`Saves`], and calls [`Shell::step`] every frame:
//!
//! ```
//! use bytecell::shell::{Audio, Controls, Display, Ink, Key, Pair, Saves, Setup, Shell, Stroke};
//! use bytecell::{Cartridge, Engine, Game};
//!
//! /// It prints pages, counts the cells drawn, and has its action key stuck.
//! struct Printer(usize);
//!
//! impl Display for Printer {
//!     fn page_size(&self) -> Pair {
//!         Pair { x: 40, y: 25 }
//!     }
//!     fn begin_page(&mut self) {}
//!     fn write(&mut self, _row: u8, text: &[u8], _: Ink) {
//!         println!("{}", text.escape_ascii());
//!     }
//!     fn begin_level(&mut self, wanted: Pair) -> Pair {
//!         wanted
//!     }
//!     fn draw(&mut self, _at: Pair, _cell: &[u8]) {
//!         self.0 += 1;
//!     }
//! }
//! impl Controls for Printer {
//!     fn poll(&mut self) -> Option<Stroke> {
//!         Some(Stroke { key: Key::ACTION, is_down: true })
//!     }
//! }
//! impl Audio for Printer {}
//! impl Saves for Printer {}
//!
//! # let cartridge = Cartridge::open(include_bytes!("../../tests/fixtures/cartridge-1.bcel"))?;
//! let mut memory = [0; 4096];
//! let mut game = Game::new(Engine::new(cartridge), &mut memory)?;
//! let mut shell = Shell::new(Printer(0), Setup::of(cartridge));
//! // The title page, two messages, and then a level of 8 by 5 cells.
//! for _frame in 0..4 {
//!     assert!(shell.step(&mut game, 20).is_continue());
//! }
//! assert_eq!(shell.machine().0, 8 * 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod keys;
mod leaflet;
mod locator;
mod machine;
mod menu;
mod page;
mod play;
mod scene;
mod setup;
mod text;

#[doc(hidden)]
pub use machine::{Arrival, Tiles};
pub use machine::{Audio, Controls, Display, Ink, Key, Machine, Pair, Progress, Saves, Stroke};
pub use scene::MAX_PLANES;
pub use setup::{Code, Setup};

use crate::{Cue, Entry, Game, Rules, Storage};
use core::ops::ControlFlow;
use keys::{Keys, Use};
use menu::Menu;
use page::Page;
use play::Play;
use scene::Scene;
use text::Line;

/// What the shell is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Stage {
    /// Nothing: it has not taken its first step.
    Off,
    /// The title page and its menu.
    Title,
    /// The title page, while a code is entered.
    Code,
    /// A message between levels.
    Interlude,
    /// A level.
    Level,
    /// A message in the middle of a level.
    Message,
    /// The page after the last entry.
    Ending,
    /// A page of instructions or credits.
    Leaflet,
}

/// Runs a [`Game`] on a machine, a frame at a time.
#[derive(Debug)]
pub struct Shell<'a, M> {
    stage: Stage,
    /// The entry being shown, or to go on with.
    entry: u16,
    progress: Progress,
    /// The game holds the level at `entry`, part played.
    is_under_way: bool,
    /// Milliseconds since the first step, from which chance is seeded.
    clock: u16,
    keys: Keys,
    menu: Menu,
    page: Page,
    play: Play,
    line: Line,
    scene: Scene<'a, M>,
}

impl<'a, M: Machine> Shell<'a, M> {
    /// A shell that will open with the title page.
    pub const fn new(machine: M, setup: Setup<'a>) -> Self {
        Self {
            stage: Stage::Off,
            entry: 0,
            progress: Progress {
                level: 0,
                reached: 0,
            },
            is_under_way: false,
            clock: 0,
            keys: Keys::new(),
            menu: Menu::new(),
            page: Page::new(),
            play: Play::new(),
            line: Line::new(),
            scene: Scene::new(machine, setup),
        }
    }

    /// The machine.
    pub fn machine(&mut self) -> &mut M {
        &mut self.scene.machine
    }

    /// How the game is presented. Change it before the first step.
    pub fn setup(&mut self) -> &mut Setup<'a> {
        &mut self.scene.setup
    }

    /// What is showing.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How far the player has come.
    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Whether nothing will happen until the next stroke: no key repeats, nothing moves, and no
    /// turn is due. The machine may then sleep, once its own sound and saves are done.
    pub fn may_sleep(&self) -> bool {
        let has_work = match self.stage {
            Stage::Off => true,
            Stage::Level => {
                self.play.is_busy()
                    || self.scene.message.is_some()
                    || self.scene.setup.view.realtime_interval != 0
            }
            _ => false,
        };
        !has_work && !self.keys.is_holding()
    }

    /// Draws all that shows again. A text goes back to its first page, and the title page repeats its cue.
    #[cfg(feature = "handheld")]
    pub(crate) fn redraw<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        match self.stage {
            Stage::Off => {}
            Stage::Level => self.redraw_level(game),
            Stage::Interlude | Stage::Message | Stage::Ending => self.redraw_text(game),
            _ => self.redraw_title(game),
        }
    }

    /// Takes a key, plays at most one turn and draws what changed. `elapsed` is
    /// the milliseconds since the last step began. It breaks when the player
    /// asks to quit; a machine with nowhere to go may just keep stepping.
    #[inline(never)]
    pub fn step<S: Storage, R: Rules>(
        &mut self,
        game: &mut Game<S, R>,
        elapsed: u16,
    ) -> ControlFlow<()> {
        self.clock = self.clock.wrapping_add(elapsed);
        let now = match self.stage {
            Stage::Level => Use::Playing,
            Stage::Code => Use::Typing,
            _ => Use::Choosing,
        };
        let interval = self.scene.setup.view.key_repeat_interval;
        let mut key = self.keys.pressed(&mut self.scene.machine, now, interval);
        let is_repeat = key == Keys::NONE;
        if is_repeat {
            key = self.keys.repeated(elapsed, interval);
        }
        match (self.stage, key) {
            (Stage::Off, _) => {
                self.progress = self.scene.machine.load();
                self.seek(game, self.progress.level);
                self.show_title(game);
            }
            (_, Key::MUSIC) => self.scene.machine.toggle_music(),
            (Stage::Title, Key::MENU) => return ControlFlow::Break(()),
            (Stage::Level, Key::MENU) if self.play.is_won() => {}
            (_, Key::MENU) => self.show_title(game),
            (Stage::Level, _) => self.play(game, key, is_repeat, elapsed),
            (_, Keys::NONE) => {}
            (_, Key::ACTION) if is_repeat => {}
            (Stage::Title, _) => self.choose(game, key),
            (Stage::Code, _) => self.spell(game, key),
            (_, Key::ACTION) => self.turn_page(game),
            _ => {}
        }
        self.scene.machine.present();
        if self.scene.machine.is_due(elapsed) && self.is_under_way {
            self.scene.machine.save(self.progress, game.checkpoint());
        }
        ControlFlow::Continue(())
    }

    /// Moves to the messages before a level, or to the start if there is none such.
    #[inline(never)]
    fn seek<S: Storage, R: Rules>(&mut self, game: &Game<S, R>, level: u16) {
        (self.entry, self.progress.level, self.is_under_way) = (0, 0, false);
        while self.progress.level != level {
            match game.rules().entry(self.entry) {
                Some(Entry::Level { .. }) => self.progress.level += 1,
                Some(Entry::Message(_)) if self.entry != u16::MAX => {}
                _ => return (self.entry, self.progress.level) = (0, 0),
            }
            self.entry = self.entry.wrapping_add(1);
        }
    }

    /// Shows whatever `entry` is.
    #[inline(never)]
    fn enter<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>) {
        match game.rules().entry(self.entry) {
            Some(Entry::Level { .. }) => self.start_level(game),
            Some(Entry::Message(text)) => self.show_text(game, Stage::Interlude, Some(text)),
            None => {
                self.seek(game, 0);
                self.save_progress();
                self.scene.machine.play(Cue::END_GAME);
                self.show_text(game, Stage::Ending, None);
            }
        }
    }

    fn save_progress(&mut self) {
        self.scene
            .machine
            .save(self.progress, None::<core::iter::Empty<u8>>);
    }

    /// Changes the stage. Nothing that was held or pressed for the last carries over.
    #[inline(never)]
    fn set_stage(&mut self, stage: Stage) {
        self.stage = stage;
        self.scene.is_shown = false;
        self.keys.forget();
        self.play.drop_keys();
    }
}
