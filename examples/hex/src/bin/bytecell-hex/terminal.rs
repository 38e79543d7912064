//! A terminal as one more machine.

use bytecell::Lent;
use bytecell::shell::{Audio, Controls, Display, Ink, Key, Pair, Saves, Stroke};
use bytecell_hex::{Colour, Face, LAYOUT, Painter, SIDE, Table, Thinker, UNDO_BYTES};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::style::Stylize;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant, SystemTime};

const SIZE: Pair = Pair { x: 60, y: 24 };
const FRAME: Duration = Duration::from_millis(10);
const WORDS: &str = bytecell_hex::words!(
    "White goes across, and Black down\n\
     Arrows move   Space plays   Z takes back\n\
     L level   R restart   Esc leaves"
);

#[derive(Default)]
struct Terminal {
    /// What is yet to be sent.
    output: String,
    strokes: VecDeque<Stroke>,
}

pub fn play() -> io::Result<()> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(io::Error::other(
            "playing needs a terminal; programs can use `gtp`",
        ));
    }
    let (columns, rows) = terminal::size()?;
    if columns < u16::from(SIZE.x) || rows < u16::from(SIZE.y) {
        let Pair { x, y } = SIZE;
        return Err(io::Error::other(format!(
            "the terminal is {columns} by {rows}, and must be at least {x} by {y}"
        )));
    }
    terminal::enable_raw_mode()?;
    let outcome = execute!(io::stdout(), EnterAlternateScreen, cursor::Hide).and_then(|()| run());
    let restored = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
    outcome.and(restored).and(terminal::disable_raw_mode())
}

fn run() -> io::Result<()> {
    let (mut memory, mut thinker) = ([0; LAYOUT.bytes() as usize + UNDO_BYTES], Thinker::new());
    let storage = Lent::new(&mut memory, &LAYOUT).map_err(io::Error::other)?;
    let mut table = Table::new(Terminal::default(), Letters, WORDS, storage);
    // The first step may take any time, which makes each game's chance different.
    let mut elapsed = SystemTime::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as u16;
    let mut last = Instant::now();
    while table.step(&mut thinker, elapsed).is_continue() {
        let (terminal, _) = table.parts();
        io::stdout().write_all(std::mem::take(&mut terminal.output).as_bytes())?;
        io::stdout().flush()?;
        if event::poll(FRAME)?
            && let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            if key.modifiers == KeyModifiers::CONTROL && key.code == KeyCode::Char('c') {
                break;
            }
            // The terminal repeats a held key by itself, so each is a tap.
            let strokes =
                meaning(key).map(|key| [true, false].map(|is_down| Stroke { key, is_down }));
            terminal.strokes.extend(strokes.into_iter().flatten());
        }
        elapsed = std::mem::replace(&mut last, Instant::now())
            .elapsed()
            .as_millis() as u16;
    }
    Ok(())
}

fn meaning(key: KeyEvent) -> Option<Key> {
    Some(match key.code {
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
        _ => return None,
    })
}

impl Terminal {
    fn put(&mut self, x: u8, y: u8, text: impl std::fmt::Display) {
        self.output += &format!("{}{text}", cursor::MoveTo(x.into(), y.into()));
    }
}

impl Display for Terminal {
    fn page_size(&self) -> Pair {
        SIZE
    }

    fn begin_page(&mut self) {
        self.put(0, 0, Clear(ClearType::All));
    }

    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let line = format!("{:^1$}", String::from_utf8_lossy(text), SIZE.x.into());
        self.put(
            0,
            row,
            match ink {
                Ink::Plain => line.stylize(),
                Ink::Strong => line.bold(),
                Ink::Faint => line.dim(),
            },
        );
    }

    // The painter has the board.
    fn begin_level(&mut self, wanted: Pair) -> Pair {
        wanted
    }

    fn draw(&mut self, _at: Pair, _cell: &[u8]) {}
}

impl Controls for Terminal {
    fn poll(&mut self) -> Option<Stroke> {
        self.strokes.pop_front()
    }
}

impl Audio for Terminal {}

impl Saves for Terminal {}

/// Stones are letters, so that they read alike on a light terminal and a dark one.
struct Letters;

fn corner(x: u8, y: u8) -> (u8, u8) {
    (4 + 4 * x + 2 * y, 3 + 2 * y)
}

impl Painter<Terminal> for Letters {
    const BAR: u8 = 12;

    fn edges(&mut self, terminal: &mut Terminal) {
        for along in 0..SIDE {
            let ((x, top), (left, y)) = (corner(along, 0), corner(0, along));
            terminal.put(x, top - 1, "b".blue());
            terminal.put(x + 2 * SIDE, top + 2 * SIDE - 1, "b".blue());
            terminal.put(left - 2, y, "w".yellow());
            terminal.put(left + 4 * SIDE, y, "w".yellow());
        }
    }

    fn cell(&mut self, terminal: &mut Terminal, at: Pair, face: Face) {
        let mut stone = match face.stone {
            Some(Colour::White) => "W".yellow().bold(),
            Some(Colour::Black) => "B".blue().bold(),
            None => ".".dim(),
        };
        if face.is_marked {
            stone = stone.reverse();
        }
        let ((x, y), [open, close]) = (
            corner(at.x, at.y),
            if face.has_cursor {
                ['[', ']']
            } else {
                [' '; 2]
            },
        );
        terminal.put(x, y, format_args!("{open}{stone}{close}"));
    }

    fn bar(&mut self, terminal: &mut Terminal, _shown: u8, length: u8) {
        terminal.put(
            1,
            20,
            format_args!("{:1$}", "=".repeat(length.into()), Self::BAR.into()),
        );
    }
}
