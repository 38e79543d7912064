//! Pictures of levels and pages as a machine shows them, without an emulator.
//!
//! The real shell plays the game on the host, and aims the view. A [`Painter`]
//! then stands in for the machine's driver.

use crate::color::Rgb;
use crate::pages::{Page, Stationery};
use crate::picture::Picture;
use crate::text::Glyph;
use bytecell::shell::{
    Audio, Controls, Display, Ink, Key, Pair, Progress, Saves, Setup, Shell, Stage, Stroke,
};
use bytecell::{Cartridge, Engine, Game, Input, Lent, Rules};
use std::fmt::Debug;
use std::sync::Arc;

/// The pixels of both machines' screens.
pub const SCREEN: [usize; 2] = [320, 200];
/// A turn that takes more steps than this is taken back.
const STEP_LIMIT: u32 = 1 << 22;
const MATCH_KILOBYTES: u16 = 32;
const FRAME_MILLISECONDS: u16 = 20;
/// How long `again` may run after each input.
const FRAMES_AN_INPUT: usize = 250;
/// The items of the menu that come before the leaflets.
const USUAL_ITEMS: usize = 3;

/// What a level's screen holds.
#[derive(Default)]
pub struct View {
    pub wanted: [u8; 2],
    pub shown: [u8; 2],
    /// The planes of each cell, row by row.
    pub cells: Vec<Vec<u8>>,
    pub(crate) name: Vec<Glyph>,
    pub(crate) code: Vec<Glyph>,
}

impl View {
    /// Each cell with its column and row.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, &[u8])> {
        let width = usize::from(self.shown[0]);
        let cells = self.cells.iter().enumerate();
        cells.map(move |(at, cell)| (at % width, at / width, &cell[..]))
    }

    /// Writes the level's name and code on the bottom row, some lines `lower`.
    pub fn caption(&self, screen: &mut Picture, ink: Rgb, paper: Rgb, lower: usize) {
        let code_column = SCREEN[0] / 8 - 1 - self.code.len();
        for (first, text) in [(1, &self.name), (code_column, &self.code)] {
            for (column, letter) in (first..).zip(text) {
                let letter = Picture::of_glyph(letter, ink, paper);
                screen.draw(8 * column, SCREEN[1] - 8 + lower, &letter);
            }
        }
    }
}

/// Draws as one machine's driver does.
pub trait Painter: Debug + Send + Sync {
    fn stationery(&self) -> &Stationery;

    /// How many cells show of those that are wanted.
    fn shown(&self, wanted: [u8; 2]) -> [u8; 2];

    fn paint(&self, view: &View) -> Picture;
}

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
        self.shell.machine().strokes = [false, true].map(|is_down| Stroke { key, is_down }).into();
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

    fn sit<'a>(&'a self, level: u16, memory: &'a mut Vec<u8>) -> Option<Sitting<'a>> {
        let cartridge = Cartridge::trusted(&self.cartridge);
        let engine = Engine::new(cartridge)
            .with_step_limit(STEP_LIMIT)
            .with_extra_matches(MATCH_KILOBYTES);
        memory.resize(engine.layout().bytes() as usize + 8192, 0);
        let mut setup = Setup::of(cartridge);
        (setup.codes, setup.words) = (self.codes.as_chunks().0, &self.words);
        let recorder = Recorder {
            painter: &*self.painter,
            level,
            levels_started: 0,
            strokes: Vec::new(),
            view: View::default(),
            page: Picture::default(),
        };
        Some(Sitting {
            shell: Shell::new(recorder, setup),
            game: Game::new(engine, &mut memory[..]).ok()?,
        })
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

/// A machine that keeps what was drawn of the last page, and of the first level to start.
struct Recorder<'a> {
    painter: &'a dyn Painter,
    level: u16,
    levels_started: usize,
    /// The next is last.
    strokes: Vec<Stroke>,
    view: View,
    page: Picture,
}

impl Recorder<'_> {
    fn view(&mut self) -> Option<&mut View> {
        (self.levels_started == 1).then_some(&mut self.view)
    }
}

impl Display for Recorder<'_> {
    fn page_size(&self) -> Pair {
        Pair { x: 40, y: 25 }
    }

    fn begin_page(&mut self) {
        self.page = Picture::filled(SCREEN, self.painter.stationery().background);
    }

    fn title_picture(&mut self) -> u8 {
        let stationery = self.painter.stationery();
        self.page.draw(0, 0, &stationery.title);
        stationery.title_bottom
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let stationery = self.painter.stationery();
        stationery.write(&mut self.page, row, text, ink);
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        let wanted = [wanted.x, wanted.y];
        let [x, y] = self.painter.shown(wanted);
        if let Some(view) = self.view() {
            (view.wanted, view.shown) = (wanted, [x, y]);
            view.cells = vec![Vec::new(); usize::from(x) * usize::from(y)];
        }
        Pair { x, y }
    }

    fn caption(&mut self, name: &[u8], code: &[u8]) {
        let font = &self.painter.stationery().font;
        let [name, code] = [name, code].map(|it| it.iter().map(|&it| font.glyph(it)).collect());
        if let Some(view) = self.view() {
            (view.name, view.code) = (name, code);
        }
    }

    fn draw(&mut self, at: Pair, cell: &[u8]) {
        if let Some(view) = self.view() {
            let place = usize::from(at.y) * usize::from(view.shown[0]) + usize::from(at.x);
            view.cells[place] = cell.into();
        }
    }
}

impl Controls for Recorder<'_> {
    fn poll(&mut self) -> Option<Stroke> {
        self.strokes.pop()
    }
}

impl Audio for Recorder<'_> {}

impl Saves for Recorder<'_> {
    fn load(&mut self) -> Progress {
        Progress {
            level: self.level,
            reached: self.level,
        }
    }

    fn fetch_level(&mut self, _level: u16) {
        self.levels_started += 1;
    }
}
