//! The machine behind the shell's traits.

use crate::canvas::{HEIGHT, Pixels};
use crate::display::Screen;
use crate::interrupt;
use crate::sram::Kept;
use crate::tiles::Cache;
use crate::video::COLUMNS;
use bytecell::shell::{Audio, Controls, Display, Ink, Pair, Progress, Saves, Stroke};
use bytecell::{Cartridge, Cue, Direction};
use bytecell_formats::gba::{Contents, LETTER};

pub struct Gba {
    screen: Screen,
    saves: Option<Kept>,
}

impl Gba {
    pub fn new(
        contents: &'static Contents,
        cartridge: Cartridge<'static>,
        canvas: &'static mut Pixels,
        tiles: &'static mut Cache,
    ) -> Self {
        let machine = Self {
            screen: Screen::new(contents, canvas, tiles),
            saves: Kept::open(cartridge),
        };
        interrupt::start(contents);
        machine
    }

    /// Shows what the shell has drawn. Call it just after a frame.
    pub fn show(&mut self) {
        self.screen.show();
    }
}

impl Display for Gba {
    fn page_size(&self) -> Pair {
        Pair {
            x: COLUMNS as u8,
            y: (HEIGHT / LETTER) as u8,
        }
    }

    fn begin_page(&mut self) {
        self.screen.begin_page();
    }

    fn title_picture(&mut self) -> u8 {
        self.screen.title_picture()
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        self.screen.write(row, text, ink);
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        self.screen.begin_level(wanted)
    }

    fn caption(&mut self, name: &[u8], code: &[u8]) {
        self.screen.caption(name, code);
    }

    fn scroll(&mut self, _: Pair, towards: Direction) -> bool {
        self.screen.scroll(towards);
        true
    }

    fn draw(&mut self, at: Pair, cell: &[u8]) {
        self.screen.draw(at, cell);
    }

    fn figure(&mut self, cell: &[u8]) -> u8 {
        self.screen.figure(cell)
    }

    fn draw_ground(&mut self, at: Pair, cell: &[u8]) {
        self.screen.draw_ground(at, cell);
    }

    fn draw_arriving(&mut self, at: Pair, cell: &[u8], towards: Direction) {
        self.screen.draw_arriving(at, cell, towards);
    }
}

impl Controls for Gba {
    fn poll(&mut self) -> Option<Stroke> {
        interrupt::next_stroke()
    }
}

impl Audio for Gba {
    fn play(&mut self, cue: Cue) {
        interrupt::with_sound(|sound| sound.play(cue));
    }

    fn toggle_music(&mut self) {
        interrupt::with_sound(|sound| sound.toggle_music());
    }
}

impl Saves for Gba {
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
