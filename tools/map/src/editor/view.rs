//! What the editor shows. A map of 39 by 21 just fits a terminal of 80 by 24.

use super::Editor;
use crate::map::{Square, TERRAINS};
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};

const KEYS: [&str; 9] = [
    "arrows     move",
    "letter     paint",
    "space      block or clear",
    "E / Q      fill the row / the map",
    "Ctrl-Z/Y   undo / redo",
    "+ / -      next / previous stage",
    "X          save",
    "L          load again",
    "Esc        quit",
];
const HELP_WIDTH: u16 = 36;

impl Editor {
    /// Draws everything.
    pub fn draw(&self, frame: &mut Frame) {
        let [title, body, sizes, status] =
            Layout::vertical([Length(1), Fill(1), Length(1), Length(1)]).areas(frame.area());
        let [map, help] = Layout::horizontal([Fill(1), Length(HELP_WIDTH.min(body.width / 2))])
            .spacing(2)
            .areas(body);
        let stage = &self.stages[self.current];
        let (size, (x, y)) = (stage.map.size(), stage.place());
        let state = if stage.is_unsaved() { " (unsaved)" } else { "" };
        let heading = format!(
            "Stage {} of {}{state}: {}",
            self.current + 1,
            self.stages.len(),
            stage.path.display()
        );
        frame.render_widget(printable(&heading).bold(), title);
        self.draw_map(frame, map);
        frame.render_widget(self.help(), help);
        let figures = format!(
            "runs {} bytes, mask {} bytes, {} blocked | {} by {} | x {x}, y {y}",
            stage.run_bytes,
            size.mask_bytes(),
            stage.map.blockers().count(),
            size.width,
            size.height,
        );
        frame.render_widget(Line::from(figures), sizes);
        frame.render_widget(printable(&self.status).bold(), status);
    }

    fn draw_map(&self, frame: &mut Frame, area: Rect) {
        let stage = &self.stages[self.current];
        let (size, (x, y)) = (stage.map.size(), stage.place());
        let first = |cursor: usize, shown: u16, all: u16| {
            cursor
                .saturating_sub((shown / 2).into())
                .min(all.saturating_sub(shown).into())
        };
        let (left, top) = (
            first(x, area.width, size.width),
            first(y, area.height, size.height),
        );
        let rows = stage.map.rows().skip(top).take(area.height.into());
        let line = |row: &[Square]| {
            row[left..]
                .iter()
                .take(area.width.into())
                .copied()
                .map(span)
                .collect::<Line>()
        };
        frame.render_widget(rows.map(line).collect::<Text>(), area);
        if !area.is_empty() {
            frame.set_cursor_position((area.x + (x - left) as u16, area.y + (y - top) as u16));
        }
    }

    fn help(&self) -> Text<'static> {
        let terrains = (0..).zip(TERRAINS).map(|(terrain, (_, name, _))| {
            let mark = if terrain == self.brush {
                "  < brush"
            } else {
                ""
            };
            Line::from(vec![
                span(Square {
                    terrain,
                    is_blocked: false,
                }),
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
    let [red, green, blue] = square.colour();
    let style = Style::new().fg(Color::Rgb(red, green, blue));
    Span::styled(
        square.letter().to_string(),
        if square.is_blocked {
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
