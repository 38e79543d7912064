//! What the editor shows. A map of 39 by 21 just fits a terminal of 80 by 24.

use super::stages::Stage;
use crate::map::TERRAINS;
use bytecell_editor::Square;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use std::path::Path;

const KEYS: [&str; 10] = [
    "arrows     move",
    "letter     paint",
    "Tab        next brush",
    "space      block or clear",
    "E / Q      fill the row / the map",
    "Ctrl-Z/Y   undo / redo",
    "+ / -      next / previous stage",
    "X          save",
    "L          load again",
    "Esc        quit",
];
const HELP_WIDTH: u16 = 36;

/// All that is on the screen.
pub struct View<'a> {
    pub stage: &'a Stage,
    pub path: &'a Path,
    /// Counting from 1, and of how many.
    pub number: (usize, usize),
    pub brush: u8,
    pub run_bytes: usize,
    pub status: &'a str,
}

impl View<'_> {
    pub fn draw(&self, frame: &mut Frame) {
        let [title, body, sizes, status] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(frame.area());
        let [map, help] = Layout::horizontal([Fill(1), Length(HELP_WIDTH.min(body.width / 2))])
            .spacing(2)
            .areas(body);
        let stage = self.stage;
        let (size, (x, y)) = (stage.size(), stage.cursor());
        let state = if stage.is_unsaved() { " (unsaved)" } else { "" };
        let heading = format!(
            "Stage {} of {}{state}: {}",
            self.number.0,
            self.number.1,
            self.path.display()
        );
        frame.render_widget(printable(&heading).bold(), title);
        self.draw_map(frame, map);
        frame.render_widget(self.help(), help);
        let figures = format!(
            "runs {} bytes, mask {} bytes, {} blocked | {} by {} | x {x}, y {y}",
            self.run_bytes,
            size.mask_bytes(),
            stage.blocked(),
            size.width,
            size.height,
        );
        frame.render_widget(Line::from(figures), sizes);
        frame.render_widget(printable(self.status).bold(), status);
    }

    fn draw_map(&self, frame: &mut Frame, area: Rect) {
        let stage = self.stage;
        let (size, (x, y)) = (stage.size(), stage.cursor());
        let first = |cursor: u16, shown: u16, all: u16| {
            let centred = cursor.saturating_sub(shown / 2);
            centred.min(all.saturating_sub(shown))
        };
        let (left, top) = (
            first(x, area.width, size.width),
            first(y, area.height, size.height),
        );
        let rows = stage.squares().chunks(size.width.into());
        let rows = rows.skip(top.into()).take(area.height.into());
        let line = |row: &[Square]| {
            row[left.into()..]
                .iter()
                .take(area.width.into())
                .copied()
                .map(span)
                .collect::<Line>()
        };
        frame.render_widget(rows.map(line).collect::<Text>(), area);
        if !area.is_empty() {
            frame.set_cursor_position((area.x + (x - left), area.y + (y - top)));
        }
    }

    fn help(&self) -> Text<'static> {
        let terrains = (0..).zip(TERRAINS).map(|(terrain, (name, _))| {
            let mark = if terrain == self.brush {
                "  < brush"
            } else {
                ""
            };
            Line::from(vec![
                span(Square::new(terrain, false)),
                format!(" {name}{mark}").into(),
            ])
        });
        terrains
            .chain([Line::default()])
            .chain(KEYS.map(Line::from))
            .collect()
    }
}

fn span(square: Square) -> Span<'static> {
    let (_, [red, green, blue]) = TERRAINS[usize::from(square.terrain())];
    let style = Style::new().fg(Color::Rgb(red, green, blue));
    Span::styled(
        char::from(square.letter()).to_string(),
        if square.is_blocked() {
            style.reversed()
        } else {
            style
        },
    )
}

/// A file's name may hold anything.
fn printable(text: &str) -> Line<'static> {
    text.replace(char::is_control, "\u{fffd}").into()
}
