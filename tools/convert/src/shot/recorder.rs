//! A machine that keeps what the shell draws and sounds.

use super::painter::{Painter, View};
use crate::picture::Picture;
use bytecell::Cue;
use bytecell::shell::{Audio, Controls, Display, Ink, Pair, Progress, Saves, Stroke};
use std::collections::VecDeque;

/// It keeps the last page and the last level.
pub struct Recorder<'a> {
    /// Those that the shell has yet to take.
    pub strokes: VecDeque<Stroke>,
    /// The sounds that were started.
    pub cues: Vec<Cue>,
    pub is_music_off: bool,
    painter: &'a dyn Painter,
    /// The level that the menu goes on with. It stays in view when it is won.
    pub(super) only_level: Option<u16>,
    pub(super) levels_started: usize,
    pub(super) view: View,
    pub(super) page: Picture,
    shows_level: bool,
    has_news: bool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(painter: &'a dyn Painter) -> Self {
        Self {
            strokes: VecDeque::new(),
            cues: Vec::new(),
            is_music_off: false,
            painter,
            only_level: None,
            levels_started: 0,
            view: View::default(),
            page: Picture::default(),
            shows_level: false,
            has_news: false,
        }
    }

    /// The screen, if anything was drawn since the last call.
    pub fn take_picture(&mut self) -> Option<Picture> {
        std::mem::take(&mut self.has_news).then(|| match self.shows_level {
            true => self.painter.paint(&self.view),
            false => self.page.clone(),
        })
    }

    fn view(&mut self) -> Option<&mut View> {
        (self.shows_level, self.has_news) = (true, true);
        (self.only_level.is_none() || self.levels_started == 1).then_some(&mut self.view)
    }

    fn page(&mut self) -> &mut Picture {
        (self.shows_level, self.has_news) = (false, true);
        &mut self.page
    }
}

impl Display for Recorder<'_> {
    fn page_size(&self) -> Pair {
        let [x, y] = self.painter.screen().map(|pixels| (pixels / 8) as u8);
        Pair { x, y }
    }

    fn begin_page(&mut self) {
        *self.page() = Picture::filled(self.painter.screen(), self.painter.stationery().background);
    }

    fn title_picture(&mut self) -> u8 {
        let stationery = self.painter.stationery();
        self.page().draw(0, 0, &stationery.title);
        stationery.title_bottom
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let (stationery, step) = (self.painter.stationery(), self.painter.text_step());
        stationery.write(self.page(), row, text, ink, step);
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
        self.strokes.pop_front()
    }
}

impl Audio for Recorder<'_> {
    fn play(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    fn toggle_music(&mut self) {
        self.is_music_off ^= true;
    }
}

impl Saves for Recorder<'_> {
    fn load(&mut self) -> Progress {
        let level = self.only_level.unwrap_or(0);
        Progress {
            level,
            reached: level,
        }
    }

    fn fetch_level(&mut self, _level: u16) {
        self.levels_started += 1;
    }
}
