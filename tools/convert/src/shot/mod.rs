//! Pictures of levels and pages as a machine shows them, without an emulator.
//!
//! The real shell plays the game on the host, and aims the view. A [`Painter`]
//! then stands in for the machine's driver.

mod painter;
mod recorder;

use crate::pages::Page;
use crate::picture::Picture;
use bytecell::shell::{Key, Setup, Shell, Stage, Stroke};
use bytecell::{Cartridge, Engine, Game, Input, Lent, Rules};
pub use painter::{Painter, SCREEN, View};
pub use recorder::Recorder;
use std::sync::Arc;

/// A turn that takes more steps than this is taken back.
const STEP_LIMIT: u32 = 1 << 22;
const MATCH_KILOBYTES: u16 = 32;
const FRAME_MILLISECONDS: u16 = 20;
/// How long `again` may run after each input.
const FRAMES_AN_INPUT: usize = 250;
/// The items of the menu that come before the leaflets.
const USUAL_ITEMS: usize = 3;

/// All that it takes to picture a game's levels.
#[derive(Clone, Debug)]
pub struct Studio {
    pub cartridge: Vec<u8>,
    pub codes: Vec<u8>,
    pub words: Vec<u8>,
    pub painter: Arc<dyn Painter>,
    pub front: Front,
}

/// What a skin puts before the levels.
#[derive(Clone, Debug, Default)]
pub struct Front {
    /// Fills the screen at the start.
    pub picture: Option<Picture>,
    /// Those that the menu offers, in order.
    pub leaflets: Vec<Page>,
}

/// The shell, between taps of a key.
struct Sitting<'a> {
    shell: Shell<'a, Recorder<'a>>,
    game: Game<Lent<'a>, Engine<'a>>,
}

impl Sitting<'_> {
    fn tap(&mut self, key: Key, frames: usize) {
        self.shell.machine().strokes = [true, false].map(|is_down| Stroke { key, is_down }).into();
        for _ in 0..frames {
            let _ = self.shell.step(&mut self.game, FRAME_MILLISECONDS);
        }
    }
}

impl Studio {
    pub fn shot(&self, level: u16, inputs: &[Input]) -> Option<Picture> {
        self.codes.as_chunks::<4>().0.get(usize::from(level))?;
        let mut memory = Vec::new();
        let mut sitting = self.sit(level, &mut memory)?;
        while sitting.shell.machine().levels_started == 0 {
            sitting.tap(Key::ACTION, 1);
        }
        if sitting.shell.stage() != Stage::Level {
            return None;
        }
        // A level may dress itself with `again`, but a clock would never stop.
        let settles =
            inputs.is_empty() && Cartridge::trusted(&self.cartridge).view().realtime_interval == 0;
        for &input in inputs.iter().chain(settles.then_some(&Input::Tick)) {
            while sitting.shell.stage() == Stage::Message {
                sitting.tap(Key::ACTION, 1);
            }
            sitting.tap(key_for(input), FRAMES_AN_INPUT);
        }
        Some(self.painter.paint(&sitting.shell.machine().view))
    }

    /// Every screen of a page, or nothing if the game has no such page.
    pub fn pages(&self, page: Page) -> Option<Vec<Picture>> {
        if let (Page::Title, Some(picture)) = (page, &self.front.picture) {
            return Some(vec![picture.clone()]);
        }
        let mut memory = Vec::new();
        let mut sitting = self.sit(0, &mut memory)?;
        sitting.tap(Key::default(), 1);
        if matches!(page, Page::Title | Page::Menu) {
            return Some(vec![sitting.shell.machine().page.clone()]);
        }
        let index = self.front.leaflets.iter().position(|&it| it == page)?;
        for _ in 0..USUAL_ITEMS + index {
            sitting.tap(Key::DOWN, 1);
        }
        let turn = || {
            sitting.tap(Key::ACTION, 1);
            let is_open = sitting.shell.stage() == Stage::Leaflet;
            is_open.then(|| sitting.shell.machine().page.clone())
        };
        Some(std::iter::from_fn(turn).collect()).filter(|pages: &Vec<_>| !pages.is_empty())
    }

    /// The rules, with the limits that keep a turn from running for ever.
    pub fn engine(&self) -> Engine<'_> {
        Engine::new(Cartridge::trusted(&self.cartridge))
            .with_step_limit(STEP_LIMIT)
            .with_extra_matches(MATCH_KILOBYTES)
    }

    /// The shell as the machine runs it from power-on.
    pub fn shell(&self) -> Shell<'_, Recorder<'_>> {
        let mut setup = Setup::of(Cartridge::trusted(&self.cartridge));
        (setup.codes, setup.words) = (self.codes.as_chunks().0, &self.words);
        Shell::new(Recorder::new(&*self.painter), setup)
    }

    fn sit<'a>(&'a self, level: u16, memory: &'a mut Vec<u8>) -> Option<Sitting<'a>> {
        let (engine, mut shell) = (self.engine(), self.shell());
        memory.resize(engine.layout().bytes() as usize + 8192, 0);
        shell.machine().only_level = Some(level);
        let game = Game::new(engine, &mut memory[..]).ok()?;
        Some(Sitting { shell, game })
    }
}

/// The key that gives an input. A tick has none, so it gets one that does nothing.
pub fn key_for(input: Input) -> Key {
    match input {
        Input::Up => Key::UP,
        Input::Down => Key::DOWN,
        Input::Left => Key::LEFT,
        Input::Right => Key::RIGHT,
        Input::Action => Key::ACTION,
        Input::Undo => Key::UNDO,
        Input::Restart => Key::RESTART,
        Input::Tick => Key::default(),
    }
}
