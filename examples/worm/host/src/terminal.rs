//! A terminal as a machine for the shell. Each character is two pixels.

use crate::{LargeWorm, Level, memory, pack};
use bytecell::Game;
use bytecell::iso::{Isometric, Screen, Tile};
use bytecell::shell::{Audio, Controls, Display, Ink, Key, Pair, Saves, Setup, Shell, Stroke};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use std::collections::VecDeque;
use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};
use worm::Looks;

const FRAME: Duration = Duration::from_millis(20);
/// The least that the shell's pages need.
const SMALLEST: Size = Size::new(20, 6);
const HELP: &str = "Arrows or WASD move   Enter chooses\nZ undoes   R restarts   Q quits";

/// What the terminal should show, and the keys typed on it.
#[derive(Debug)]
pub struct Terminal {
    /// The characters.
    pub buffer: Buffer,
    strokes: VecDeque<Stroke>,
}

impl Terminal {
    /// A blank one of this size, with the worm's cubes.
    pub fn isometric(size: Size) -> Isometric<Self, HalfBlocks, Looks> {
        let (width, height) = (
            size.width.max(SMALLEST.width),
            size.height.max(SMALLEST.height),
        );
        let terminal = Self {
            buffer: Buffer::empty(Rect::new(0, 0, width.min(255), height.min(255))),
            strokes: VecDeque::new(),
        };
        Isometric::new(terminal, HalfBlocks::default(), Looks)
    }

    /// A terminal does not say when a key comes up, and repeats it by itself.
    pub fn type_key(&mut self, code: KeyCode) {
        let key = match code {
            KeyCode::Up => Key::UP,
            KeyCode::Down => Key::DOWN,
            KeyCode::Left => Key::LEFT,
            KeyCode::Right => Key::RIGHT,
            KeyCode::Enter | KeyCode::Char(' ') => Key::ACTION,
            KeyCode::Backspace => Key::UNDO,
            KeyCode::Esc => Key::MENU,
            KeyCode::Char(letter) if letter.is_ascii_alphabetic() => {
                Key(letter.to_ascii_uppercase() as u8)
            }
            _ => return,
        };
        self.strokes
            .extend([true, false].map(|is_down| Stroke { key, is_down }));
    }
}

impl Display for Terminal {
    fn page_size(&self) -> Pair {
        Pair {
            x: self.buffer.area.width as u8,
            y: self.buffer.area.height as u8,
        }
    }

    fn begin_page(&mut self) {
        self.buffer.reset();
        self.buffer
            .set_style(self.buffer.area, Style::new().bg(Color::Rgb(0, 0, 0)));
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let (text, width) = (String::from_utf8_lossy(text), self.buffer.area.width.into());
        let grey = [0xc0, 0xff, 0x80][ink as usize];
        let style = Style::new().fg(Color::Rgb(grey, grey, grey));
        self.buffer
            .set_string(0, row.into(), format!("{text:^width$}"), style);
    }

    /// A level shows only through [`HalfBlocks`].
    fn begin_level(&mut self, wanted: Pair) -> Pair {
        wanted
    }

    fn draw(&mut self, _: Pair, _: &[u8]) {}

    fn caption(&mut self, name: &[u8], _: &[u8]) {
        self.write(self.page_size().y - 1, name, Ink::Plain);
    }
}

impl Controls for Terminal {
    fn poll(&mut self) -> Option<Stroke> {
        self.strokes.pop_front()
    }
}

impl Audio for Terminal {}
impl Saves for Terminal {}

/// Shows tiles in a [`Terminal`], as large as fits.
#[derive(Debug, Default)]
pub struct HalfBlocks {
    palette: &'static [u32],
    /// In pixels: the height of a strip, and the top left corner.
    strip: u8,
    corner: (u16, u16),
}

impl Screen<Terminal> for HalfBlocks {
    fn begin(&mut self, terminal: &mut Terminal, wanted: Pair, palette: &'static [u32]) -> Pair {
        terminal.begin_page();
        let area = terminal.buffer.area;
        let (width, height) = (area.width, 2 * (area.height - 1));
        let (across, down) = (u16::from(wanted.x), u16::from(wanted.y));
        let strip = (width / (2 * across)).min(height / down).max(1);
        let (across, down) = (across.min(width / (2 * strip)), down.min(height / strip));
        *self = Self {
            palette,
            strip: strip as u8,
            corner: (width / 2 - across * strip, (height - down * strip) / 2),
        };
        Pair {
            x: across as u8,
            y: down as u8,
        }
    }

    fn draw(&mut self, terminal: &mut Terminal, tile: Tile) {
        let left = self.corner.0 + u16::from(tile.at.x) * u16::from(2 * self.strip);
        let top = self.corner.1 + u16::from(tile.at.y) * u16::from(self.strip);
        for (column, row) in (0..2 * self.strip).flat_map(|x| (0..self.strip).map(move |y| (x, y)))
        {
            let colour =
                Color::from_u32(self.palette[usize::from(tile.pixel(self.strip, column, row))]);
            let (x, y) = (left + u16::from(column), top + u16::from(row));
            let character = &mut terminal.buffer[(x, y / 2)];
            if character.symbol() == " " {
                character.set_char('▀').fg = character.bg;
            }
            *[&mut character.fg, &mut character.bg][usize::from(y % 2)] = colour;
        }
    }
}

/// Takes over the terminal until the player quits.
pub fn play(levels: &[Level]) -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other("the game needs a terminal"));
    }
    let outcome = ratatui::try_init().and_then(|screen| run(screen, &pack(levels)));
    ratatui::restore();
    outcome
}

fn run(mut screen: ratatui::DefaultTerminal, levels: &[u8]) -> io::Result<()> {
    let (mut memory, words) = (memory(), format!("{}\n{HELP}", Setup::WORDS));
    let mut game = Game::new(LargeWorm::new(levels), &mut memory).map_err(io::Error::other)?;
    let mut shell = Shell::new(Terminal::isometric(screen.size()?), Setup::new());
    shell.setup().words = words.as_bytes();
    let mut last = Instant::now();
    loop {
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        if shell
            .step(
                &mut game,
                elapsed.as_millis().try_into().unwrap_or(u16::MAX),
            )
            .is_break()
        {
            return Ok(());
        }
        let terminal = &mut shell.machine().machine;
        screen.draw(|frame| {
            for place in frame.area().intersection(terminal.buffer.area).positions() {
                frame.buffer_mut()[place] = terminal.buffer[place].clone();
            }
        })?;
        let event = event::poll(FRAME)?.then(event::read).transpose()?;
        match event.as_ref().and_then(Event::as_key_press_event) {
            Some(KeyEvent {
                code: KeyCode::Char('c'),
                modifiers: KeyModifiers::CONTROL,
                ..
            }) => return Ok(()),
            Some(key) => terminal.type_key(key.code),
            None => {}
        }
    }
}
