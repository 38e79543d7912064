//! The screen: a heading, the level or a page of text, any errors, and the keys.

use std::ops::Range;

use bytecell::{Input, Screen};
use bytecell_puzzlescript::terminal_safe;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Borders, Paragraph, Wrap};

use super::paint::{Brush, Colors};
use super::session::Session;
use crate::moves::Moves;
use crate::output::count;

const KEYS: &str = "arrows move  X act  Z undo  R restart  N next  P previous  Q quit";
const PAGE_COLUMNS: u16 = 40;

pub struct View {
    colors: Colors,
    /// What just happened.
    pub note: String,
    /// Why the saved file is not the one being played.
    errors: Vec<String>,
    /// The cell that the window follows. It stays when the player is gone.
    focus: (u8, u8),
}

impl View {
    pub fn new(colors: Colors) -> Self {
        Self {
            colors,
            note: String::new(),
            errors: Vec::new(),
            focus: (0, 0),
        }
    }

    pub fn show_errors(&mut self, text: String) {
        self.errors = text.lines().map(terminal_safe).collect();
        self.note.clear();
    }

    pub fn draw(&mut self, frame: &mut Frame, session: &Session) {
        let error_rows = match self.errors.len() {
            0 => 0,
            lines => (lines + 1).min(usize::from(frame.area().height / 2)) as u16,
        };
        let [heading, middle, errors, foot] = frame.area().layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(error_rows),
            Constraint::Length(1),
        ]));
        frame.render_widget(Line::from(title(session)).centered().reversed(), heading);
        match session.page() {
            Some(text) => draw_page(frame, middle, &text),
            None => self.draw_level(frame, middle, session),
        }
        let frame_of_errors = Block::new()
            .borders(Borders::TOP)
            .title("The saved file has errors; this is the last good version");
        let lines: Vec<_> = self.errors.iter().map(Line::raw).collect();
        frame.render_widget(Paragraph::new(lines).block(frame_of_errors), errors);
        let last = if self.note.is_empty() {
            KEYS
        } else {
            &self.note
        };
        frame.render_widget(Line::from(terminal_safe(last)).centered(), foot);
    }

    fn draw_level(&mut self, frame: &mut Frame, area: Rect, session: &Session) {
        let (board, cartridge) = (session.game.board(), session.game.rules().cartridge());
        let is_player = |&cell: &_| cartridge.player_objects().any(|it| it.is_in(board, cell));
        if let Some(cell) = board.cells().find(is_player) {
            self.focus = board.position(cell);
        }
        let (x, y) = self.focus;
        let (columns, rows) = (0..board.width(), 0..board.height());
        let (columns, rows) = match cartridge.view().screen {
            Screen::Whole => (columns, rows),
            Screen::Flick { width, height } => (page(columns, x, width), page(rows, y, height)),
            Screen::Zoom { width, height } => (around(columns, x, width), around(rows, y, height)),
        };
        let most = |length: u16| u8::try_from(length).unwrap_or(u8::MAX);
        let columns = around(columns, x, most(area.width / 2));
        let rows = around(rows, y, most(area.height));
        let objects = session.loaded.compiled.objects();
        let stack = |x, y| {
            let is_there = |&id: &usize| {
                board
                    .cell(x, y)
                    .is_some_and(|it| objects[id].is_in(board, it))
            };
            (0..objects.len()).filter(is_there).collect()
        };
        let stacks: Vec<Vec<_>> = rows
            .map(|y| columns.clone().map(|x| stack(x, y)).collect())
            .collect();
        Brush::new(&session.loaded.game, self.colors).paint(&stacks, area, frame.buffer_mut());
    }
}

fn title(session: &Session) -> String {
    let loaded = session.loaded;
    let name = loaded
        .path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    let title = terminal_safe(loaded.game.prelude.title.as_deref().unwrap_or(&name));
    let Some(level) = session.place.level(loaded) else {
        return title;
    };
    let moves = Moves(session.place.moves.clone()).straightened().0;
    let moves = count(
        moves.iter().filter(|&&it| it != Input::Tick).count(),
        "move",
    );
    format!(
        "{title} - level {level} of {} - {moves}",
        loaded.levels().count()
    )
}

fn draw_page(frame: &mut Frame, area: Rect, text: &str) {
    let lines = [&terminal_safe(text), "", "(X to go on)"].map(|line| Line::raw(line.to_owned()));
    let [_, area] = area.layout(&Layout::vertical([
        Constraint::Fill(1),
        Constraint::Fill(2),
    ]));
    let page = Paragraph::new(lines.to_vec())
        .centered()
        .wrap(Wrap { trim: true });
    frame.render_widget(
        page,
        area.centered_horizontally(Constraint::Max(PAGE_COLUMNS)),
    );
}

/// The page of `all` that has `focus` on it.
fn page(all: Range<u8>, focus: u8, length: u8) -> Range<u8> {
    let start = focus.min(all.end.saturating_sub(1)) / length.max(1) * length;
    start..all.end.min(start.saturating_add(length))
}

/// At most `length` of `all`, with `focus` as near the middle as can be.
fn around(all: Range<u8>, focus: u8, length: u8) -> Range<u8> {
    let length = length.min(all.end - all.start);
    let start = focus
        .saturating_sub(length / 2)
        .clamp(all.start, all.end - length);
    start..start + length
}
