//! Pages and levels on a draw target, with no frame buffer.

use super::art::{SIDE, Tile, is_monochrome};
use super::glide::Glides;
use crate::shell::{Ink, Pair};
use crate::{Direction, View};
use embedded_graphics::mono_font::ascii::{FONT_5X8, FONT_9X15};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use heapless::Deque;

/// From this many pixels each way, a display gets the large font.
const LARGE: u32 = 200;
/// The most that a sprite is magnified.
const MAX_SCALE: usize = 12;
/// As many cells as the shell animates at once.
const MAX_WAITING: usize = 24;

pub struct Panel<D: DrawTarget> {
    pub display: D,
    error: Option<D::Error>,
    paper: D::Color,
    /// In the order of [`Ink`].
    inks: [D::Color; 3],
    /// Of the level: its top left pixel, and the pixels to one of a sprite.
    pub corner: Point,
    scale: u8,
    /// The cells of this frame. They stay while figures glide over them.
    waiting: Deque<(Pair, Tile<D::Color>), MAX_WAITING>,
    glides: Glides<D::Color>,
    is_gliding: bool,
}

impl<D: DrawTarget<Color: From<Rgb888>>> Panel<D> {
    pub fn new(display: D, view: &View) -> Self {
        let colour = |[red, green, blue]: [u8; 3]| D::Color::from(Rgb888::new(red, green, blue));
        let (paper, ink) = (view.background, view.foreground);
        let faint =
            core::array::from_fn(|part| ink[part].midpoint(ink[part].midpoint(paper[part])));
        let (paper, inks) = match is_monochrome::<D::Color>() {
            true => ([0; 3], [[0xff; 3]; 3]),
            false => (paper, [ink, ink, faint]),
        };
        Self {
            display,
            error: None,
            paper: colour(paper),
            inks: inks.map(colour),
            corner: Point::zero(),
            scale: 1,
            waiting: Deque::new(),
            glides: Glides::new(),
            is_gliding: false,
        }
    }

    pub fn has_error(&self) -> bool {
        self.error.is_some()
    }

    pub fn take_error(&mut self) -> Result<(), D::Error> {
        self.error.take().map_or(Ok(()), Err)
    }

    pub fn note(&mut self, outcome: Result<(), D::Error>) {
        self.error = self.error.take().or(outcome.err());
    }

    fn font(&self) -> &'static MonoFont<'static> {
        let Size { width, height } = self.display.bounding_box().size;
        if width.min(height) >= LARGE {
            &FONT_9X15
        } else {
            &FONT_5X8
        }
    }

    pub fn page_size(&self) -> Pair {
        fitting(self.display.bounding_box().size, self.font().character_size)
    }

    pub fn clear(&mut self) {
        self.end_glides();
        let outcome = self.display.clear(self.paper);
        self.note(outcome);
    }

    pub fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let (screen, font) = (self.display.bounding_box(), self.font());
        let glyph = font.character_size;
        let top_left = screen.top_left + Point::new(0, i32::from(row) * glyph.height as i32);
        let line = Rectangle::new(top_left, Size::new(screen.size.width, glyph.height));
        let outcome = self.display.fill_solid(&line, self.paper);
        self.note(outcome);

        let style = MonoTextStyle::new(font, self.inks[ink as usize]);
        let margin = screen
            .size
            .width
            .saturating_sub(glyph.width.saturating_mul(text.len() as u32))
            / 2;
        let strikes = if ink == Ink::Strong && font.character_size.width > 5 {
            2
        } else {
            1
        };
        for strike in 0..strikes {
            let mut at = top_left + Point::new(margin as i32 + strike, 0);
            for &byte in text {
                let mut character = [0; 4];
                let character = char::from(byte).encode_utf8(&mut character);
                let outcome = Text::with_baseline(character, at, style, Baseline::Top)
                    .draw(&mut self.display);
                self.note(outcome.map(drop));
                at.x += glyph.width as i32;
            }
        }
    }

    pub fn begin_level(&mut self, wanted: Pair) -> Pair {
        self.clear();
        let screen = self.display.bounding_box();
        let unscaled = Size::new(wanted.x.into(), wanted.y.into()) * SIDE as u32;
        let most = fitting(screen.size, unscaled);
        self.scale = most.x.min(most.y).clamp(1, MAX_SCALE as u8);
        let room = fitting(screen.size, self.cell_size());
        let shown = Pair {
            x: wanted.x.min(room.x).max(1),
            y: wanted.y.min(room.y).max(1),
        };
        let used = self
            .cell_size()
            .component_mul(Size::new(shown.x.into(), shown.y.into()));
        self.corner = screen.top_left + screen.size.saturating_sub(used) / 2;
        shown
    }

    pub fn caption(&mut self, name: &[u8], code: &[u8]) {
        let above = self.corner.y - self.display.bounding_box().top_left.y;
        if above >= self.font().character_size.height as i32 {
            let gap: &[u8] = if code.is_empty() { b"" } else { b"  " };
            let mut line = heapless::Vec::<u8, 32>::new();
            for part in [name, gap, code] {
                let _ = line.extend_from_slice(part);
            }
            self.write(0, &line, Ink::Faint);
        }
    }

    fn cell_size(&self) -> Size {
        Size::new_equal(SIDE as u32 * u32::from(self.scale))
    }

    pub fn draw(&mut self, at: Pair, tile: Tile<D::Color>) {
        if self.is_gliding {
            self.end_glides();
        }
        if self.waiting.is_full() {
            self.paint_next();
        }
        let _ = self.waiting.push_back((at, tile));
    }

    pub fn draw_arriving(&mut self, at: Pair, tile: Tile<D::Color>, towards: Direction) {
        self.glides.add(at, tile, towards);
    }

    pub fn pass(&mut self, milliseconds: u16) {
        self.glides.pass(milliseconds);
    }

    pub fn present(&mut self) {
        self.is_gliding = !self.glides.is_empty();
        for _ in 0..self.waiting.len() {
            if let Some(cell) = self.paint_next().filter(|_| self.is_gliding) {
                let _ = self.waiting.push_back(cell);
            }
        }
    }

    fn end_glides(&mut self) {
        self.glides.clear();
        self.waiting.clear();
        self.is_gliding = false;
    }

    fn paint_next(&mut self) -> Option<(Pair, Tile<D::Color>)> {
        let (at, tile) = self.waiting.pop_front()?;
        let (size, scale, paper) = (self.cell_size(), self.scale, self.paper);
        let side = size.width as usize;
        let figures = self.glides.over(at, scale);
        let rows = (0..side as i32).flat_map(|y| {
            let mut row = [paper; SIDE * MAX_SCALE];
            stamp(&mut row, y, Point::zero(), &tile, scale);
            for &(corner, figure) in &figures {
                stamp(&mut row, y, corner, figure, scale);
            }
            row.into_iter().take(side)
        });
        let top_left = self.corner + Point::new(at.x.into(), at.y.into()) * side as i32;
        let outcome = self
            .display
            .fill_contiguous(&Rectangle::new(top_left, size), rows);
        drop(figures);
        self.note(outcome);
        Some((at, tile))
    }
}

/// Paints into `row` what lies at the height `y` of a magnified tile at `corner`.
fn stamp<C: Copy>(row: &mut [C], y: i32, corner: Point, tile: &Tile<C>, scale: u8) {
    let line = usize::try_from(y - corner.y)
        .ok()
        .and_then(|y| tile.get(y.checked_div(scale.into())?));
    let mut x = corner.x;
    for pixel in line.into_iter().flatten() {
        for _ in 0..scale {
            if let (Some(colour), Some(place)) = (pixel, row.get_mut(x as usize)) {
                *place = *colour;
            }
            x += 1;
        }
    }
}

/// How many of a thing fit across and down a space.
pub fn fitting(space: Size, thing: Size) -> Pair {
    let count = |space: u32, thing| space.checked_div(thing).unwrap_or(0).min(255) as u8;
    Pair {
        x: count(space.width, thing.width),
        y: count(space.height, thing.height),
    }
}
