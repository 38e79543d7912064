//! Whether the title page has room for the author's name. The shell itself is asked.

use crate::picture::Picture;
use bytecell::shell::{Audio, Controls, Display, Ink, Pair, Saves, Setup, Shell, Stroke};
use bytecell::{Cartridge, Engine, Game, Rules};
use bytecell_compiler::Compiled;

/// What to say if a page of this size, in characters, cannot show all of it below `title`.
pub fn warning(compiled: &Compiled, [x, y]: [u8; 2], title: &Picture) -> Option<String> {
    let cartridge = compiled.cartridge();
    let cartridge = Cartridge::trusted(&cartridge);
    let mut memory = vec![0; cartridge.layout().bytes() as usize];
    let mut game = Game::new(Engine::new(cartridge), &mut memory).ok()?;
    let page = Page {
        size: Pair { x, y },
        title_rows: title.height().div_ceil(8) as u8,
        rows: vec![Vec::new(); y.into()],
    };
    let mut shell = Shell::new(page, Setup::of(cartridge));
    let _ = shell.step(&mut game, 0);
    let letters = |text: &[u8]| String::from_utf8_lossy(text).replace(' ', "");
    let shown = letters(&shell.machine().rows.concat());
    let warning =
        "the title page cuts the author off; give a shorter `author` under [texts] in a skin";
    (!shown.contains(&letters(cartridge.text(Engine::AUTHOR)))).then(|| warning.to_owned())
}

struct Page {
    size: Pair,
    title_rows: u8,
    rows: Vec<Vec<u8>>,
}

impl Display for Page {
    fn page_size(&self) -> Pair {
        self.size
    }

    fn begin_page(&mut self) {}

    fn title_picture(&mut self) -> u8 {
        self.title_rows
    }

    fn write(&mut self, row: u8, text: &[u8], _: Ink) {
        self.rows[usize::from(row)] = text.into();
    }

    fn begin_level(&mut self, wanted: Pair) -> Pair {
        wanted
    }

    fn draw(&mut self, _: Pair, _: &[u8]) {}
}

impl Controls for Page {
    fn poll(&mut self) -> Option<Stroke> {
        None
    }
}

impl Audio for Page {}

impl Saves for Page {}
