//! Draws cells: as sprites where there is room, and otherwise as the legend's characters.

use anstream::{AutoStream, ColorChoice};
use bytecell_puzzlescript::model::{Game, ObjectId, Rgb};
use bytecell_puzzlescript::terminal_safe;
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Color, Style};

const SPRITE: u16 = 5;
const MAX_SCALE: u16 = 3;

/// The objects in a cell, from the bottom up.
type Stack = Vec<ObjectId>;

/// What the terminal can show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Colors {
    None,
    Indexed,
    True,
}

impl Colors {
    pub fn of_terminal() -> Self {
        if AutoStream::choice(&std::io::stdout()) == ColorChoice::Never {
            Self::None
        } else if anstyle_query::truecolor() {
            Self::True
        } else {
            Self::Indexed
        }
    }

    fn nearest(self, [red, green, blue]: Rgb) -> Color {
        match self {
            Self::None => Color::Reset,
            Self::Indexed => {
                Color::Indexed(anstyle_lossy::rgb_to_xterm((red, green, blue).into()).0)
            }
            Self::True => Color::Rgb(red, green, blue),
        }
    }
}

pub struct Brush<'a> {
    game: &'a Game,
    colors: Colors,
}

impl<'a> Brush<'a> {
    pub fn new(game: &'a Game, colors: Colors) -> Self {
        Self { game, colors }
    }

    /// Draws rows of cells in the middle of an area that has two characters for each.
    pub fn paint(&self, stacks: &[Vec<Stack>], area: Rect, buffer: &mut Buffer) {
        let (columns, rows) = (
            stacks.first().map_or(0, Vec::len) as u16,
            stacks.len() as u16,
        );
        if columns == 0 {
            return;
        }
        // A character is two pixels, one above the other.
        let scale =
            (area.width / (columns * SPRITE)).min(area.height.saturating_mul(2) / (rows * SPRITE));
        let side = scale.min(MAX_SCALE) * SPRITE;
        let middle =
            |width, height| area.centered(Constraint::Length(width), Constraint::Length(height));
        buffer.set_style(
            area,
            Style::new().bg(self.colors.nearest(self.background())),
        );
        if side == 0 || self.colors == Colors::None {
            self.paint_glyphs(stacks, middle(2 * columns, rows), buffer);
        } else {
            let area = middle(columns * side, (rows * side).div_ceil(2));
            self.paint_sprites(stacks, side.into(), area, buffer);
        }
    }

    fn paint_sprites(&self, stacks: &[Vec<Stack>], side: usize, area: Rect, buffer: &mut Buffer) {
        let color = |x: usize, y: usize| {
            let within = |at: usize| at % side * usize::from(SPRITE) / side;
            let stack = stacks.get(y / side).map_or(&[][..], |row| &row[x / side]);
            self.colors.nearest(self.pixel(stack, within(x), within(y)))
        };
        for at in area.positions() {
            let (x, y) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
            buffer[at]
                .set_char('▀')
                .set_fg(color(x, y))
                .set_bg(color(x, y + 1));
        }
    }

    fn paint_glyphs(&self, stacks: &[Vec<Stack>], area: Rect, buffer: &mut Buffer) {
        for (y, row) in (area.y..).zip(stacks) {
            for (x, stack) in (area.x..).step_by(2).zip(row) {
                let paper = self.mean_color(stack);
                let is_light = paper.map(u32::from).iter().sum::<u32>() > 3 * 128;
                let ink = self.colors.nearest([if is_light { 0 } else { 255 }; 3]);
                let style = Style::new().fg(ink).bg(self.colors.nearest(paper));
                buffer.set_stringn(
                    x,
                    y,
                    terminal_safe(&format!("{} ", self.glyph(stack))),
                    2,
                    style,
                );
            }
        }
    }

    fn background(&self) -> Rgb {
        self.game.prelude.background_color.unwrap_or_default()
    }

    fn pixel(&self, stack: &[ObjectId], x: usize, y: usize) -> Rgb {
        let mut pixels = stack
            .iter()
            .filter_map(|&id| self.game.objects[id].sprite[y][x]);
        pixels.next_back().unwrap_or(self.background())
    }

    fn mean_color(&self, stack: &[ObjectId]) -> Rgb {
        let side = usize::from(SPRITE);
        let pixels = || (0..side * side).map(|at| self.pixel(stack, at % side, at / side));
        [0, 1, 2].map(|part| {
            (pixels().map(|it| usize::from(it[part])).sum::<usize>() / (side * side)) as u8
        })
    }

    /// The character of the legend that says the most about the top of a stack.
    fn glyph(&self, stack: &[ObjectId]) -> char {
        let is_visible = |&&id: &&ObjectId| {
            self.game.objects[id]
                .sprite
                .as_flattened()
                .iter()
                .any(Option::is_some)
        };
        let Some(top) = stack.iter().rfind(is_visible).or(stack.first()) else {
            return ' ';
        };
        let strangers = |objects: &Stack| objects.iter().filter(|id| !stack.contains(id)).count();
        let with_top = self
            .game
            .glyphs
            .iter()
            .filter(|(_, objects)| objects.contains(top));
        let best =
            with_top.min_by_key(|(_, objects)| (strangers(objects), usize::MAX - objects.len()));
        let initial = || self.game.objects[*top].name.chars().next();
        best.map(|&(glyph, _)| glyph)
            .or_else(initial)
            .unwrap_or('?')
            .to_ascii_uppercase()
    }
}
