//! Pages of wrapped text: messages and the ending.

use super::setup::Word;
use super::text::take_line;
use super::{Ink, Machine, Shell, Stage};
use crate::{Cue, Game, Rules, Storage};

#[derive(Debug)]
pub struct Page {
    /// The game's text, or else one of the shell's own.
    text: Option<u16>,
    /// How many bytes of it are for later pages.
    pub unread: usize,
    /// The next row to write.
    pub row: u8,
}

impl Page {
    pub const fn new() -> Self {
        Self {
            text: Some(0),
            unread: 0,
            row: 0,
        }
    }
}

impl<M: Machine> Shell<'_, M> {
    /// Shows one of the game's texts, or the shell's own for this stage.
    #[inline(never)]
    pub(super) fn show_text<S: Storage, R: Rules>(
        &mut self,
        game: &Game<S, R>,
        stage: Stage,
        text: Option<u16>,
    ) {
        self.set_stage(stage);
        if text.is_some() {
            self.scene.machine.play(Cue::SHOW_MESSAGE);
        }
        (self.page.text, self.page.unread) = (text, usize::MAX);
        self.show_unread(game);
    }

    #[cfg(feature = "handheld")]
    pub(super) fn redraw_text<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        self.page.unread = usize::MAX;
        self.show_unread(game);
    }

    #[inline(never)]
    pub(super) fn turn_page<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>) {
        if self.page.unread != 0 {
            return match self.stage {
                Stage::Leaflet => self.show_leaflet_page(),
                _ => self.show_unread(game),
            };
        } else if matches!(self.stage, Stage::Ending | Stage::Leaflet) {
            return self.show_title(game);
        }
        self.scene.machine.play(Cue::CLOSE_MESSAGE);
        if self.stage == Stage::Message {
            self.show_level(game);
        } else {
            self.entry = self.entry.wrapping_add(1);
            self.enter(game);
        }
    }

    #[inline(never)]
    fn show_unread<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        let is_ending = self.stage == Stage::Ending;
        let text = match self.page.text {
            Some(number) => game.rules().text(number),
            None => self
                .scene
                .setup
                .word(if is_ending { Word::Ending } else { Word::Fault } as u8),
        };
        let text = text
            .get(text.len().saturating_sub(self.page.unread)..)
            .unwrap_or_default();
        self.scene.machine.begin_page();
        let top = if is_ending {
            self.scene.machine.title_picture()
        } else {
            0
        };
        let foot = self
            .scene
            .machine
            .page_size()
            .y
            .saturating_sub(1 + self.gap());

        // A roomy page starts its text as low as leaves it in the middle.
        let (mut rest, mut spare) = (text, foot.saturating_sub(top));
        while !rest.is_empty() && spare != 0 {
            take_line(&mut rest, self.text_width());
            spare = spare.saturating_sub(1 + self.gap());
        }
        self.page.row = top.wrapping_add(spare / 2).wrapping_add(self.gap());
        self.page.unread = self.write_wrapped(text, foot, Ink::Plain);
        self.page.row = foot;
        self.add_word(Word::GoOn);
        self.write_line(Ink::Faint);
    }

    /// The rows between lines: one, unless the page is small.
    pub(super) fn gap(&self) -> u8 {
        u8::from(self.scene.machine.page_size().y >= 16)
    }

    fn text_width(&self) -> u8 {
        self.scene
            .machine
            .page_size()
            .x
            .saturating_sub(4 * self.gap())
    }

    /// Writes as much as fits above the row `end`, and returns the length of the rest.
    #[inline(never)]
    pub(super) fn write_wrapped(&mut self, mut text: &[u8], end: u8, ink: Ink) -> usize {
        while !text.is_empty() && self.page.row < end {
            let line = take_line(&mut text, self.text_width());
            self.scene.machine.write(self.page.row, line, ink);
            self.page.row = self.page.row.saturating_add(1 + self.gap());
        }
        text.len()
    }

    #[inline(never)]
    pub(super) fn add_word(&mut self, word: Word) {
        self.line.extend(self.scene.setup.word(word as u8));
    }

    /// Writes the line that was put together, and goes down a row.
    #[inline(never)]
    pub(super) fn write_line(&mut self, ink: Ink) {
        let size = self.scene.machine.page_size();
        let line = self.line.take(size.x);
        if self.page.row < size.y {
            self.scene.machine.write(self.page.row, line, ink);
        }
        self.page.row = self.page.row.saturating_add(1);
    }
}
