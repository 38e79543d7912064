//! `bytecell play`
//!
//! `session` plays one version of the game, `view` and `paint` draw it, `watch`
//! looks for the next, and this module joins them to the terminal.

mod paint;
mod session;
mod view;
mod watch;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytecell::Input;
use bytecell_preview::Place;
use clap::Args;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::moves::Moves;
use crate::output::{self, count};
use crate::solutions::{Solutions, USUAL_SEED};
use crate::source::{GameFile, Loaded, parse_level};
use crate::terminal::Terminal;
use paint::Colors;
use session::Session;
use view::View;
use watch::{WATCH_INTERVAL, Watch};

/// Play in the terminal, reloading the game whenever it is saved
#[derive(Args)]
#[command(
    after_help = "Keys:\n  arrows or WASD move, X or space acts, Z undoes, R restarts,\n  \
                  N and P go to the next and the previous level, Q quits\n\n\
                  Examples:\n  bytecell play game.txt\n  bytecell play game.txt --level 3 --record"
)]
pub struct Play {
    #[command(flatten)]
    game: GameFile,
    /// The level to start, counting from 1
    #[arg(long, value_name = "N", value_parser = parse_level)]
    level: Option<u16>,
    /// Keys the random numbers
    #[arg(long, value_name = "N", default_value_t = USUAL_SEED)]
    seed: u32,
    /// Record the moves of each level that you win, for `bytecell test`
    #[arg(long)]
    record: bool,
    /// The file to record them in [default: GAME.solutions]
    #[arg(long, value_name = "FILE", requires = "record")]
    solutions: Option<PathBuf>,
}

impl Play {
    pub fn run(self) -> Result<()> {
        let mut watch = Watch::new(&self.game.path);
        let mut loaded = self.game.open()?;
        let entry = self.level.map(|level| loaded.entry(level)).transpose()?;
        self.solutions().transpose()?;
        ensure!(
            Terminal::is_there(),
            "`play` needs a terminal; `replay` plays moves without one"
        );
        let mut terminal = Terminal::open()?;
        let mut view = View::new(Colors::of_terminal());
        let mut place = Place::at(entry.unwrap_or(0));
        while let Some(newer) =
            self.play(&loaded, &mut place, &mut terminal, &mut view, &mut watch)?
        {
            place = place.bookmark(&loaded).place_in(&newer);
            loaded = newer;
        }
        drop(terminal);
        let Some(level) = place.level(&loaded).filter(|_| !place.moves.is_empty()) else {
            return Ok(());
        };
        output::print(&format!(
            "level {level}: {}\n",
            Moves(place.moves).letters(&loaded, place.entry)
        ))
    }

    fn solutions(&self) -> Option<Result<Solutions>> {
        let path = Solutions::path(&self.game.path, self.solutions.as_deref());
        self.record.then(|| Solutions::open(path))
    }

    /// Plays until the player quits, or there is a newer version of the game.
    fn play(
        &self,
        loaded: &Loaded,
        place: &mut Place,
        terminal: &mut Terminal,
        view: &mut View,
        watch: &mut Watch,
    ) -> Result<Option<Loaded>> {
        let host = bytecell_host::Host::new(&loaded.compiled);
        let mut session = Session::new(loaded, &host, self.seed, place);
        let mut is_stale = true;
        loop {
            if let Some((level, moves)) = session.take_win() {
                let note = self.record(loaded, level, moves);
                view.note = note.unwrap_or_else(|error| format!("{error:#}"));
            }
            if std::mem::take(&mut is_stale) {
                terminal.draw(|frame| view.draw(frame, &session))?;
            }
            let wait = session.until_next_turn().unwrap_or(WATCH_INTERVAL);
            if event::poll(wait.min(WATCH_INTERVAL))? {
                match event::read()? {
                    Event::Key(key) if is_quit(key) => return Ok(None),
                    Event::Key(key) if key.kind != KeyEventKind::Release => {
                        press(key, &mut session, view)
                    }
                    _ => {}
                }
                is_stale = true;
            }
            is_stale |= session.advance();
            if watch.has_changed() {
                is_stale = true;
                if let Some(newer) = self.reload(view) {
                    return Ok(Some(newer));
                }
            }
        }
    }

    fn reload(&self, view: &mut View) -> Option<Loaded> {
        let (source, newer) = self
            .game
            .read()
            .map_err(|error| view.show_errors(format!("error: {error:#}")))
            .ok()?;
        let Some(newer) = newer else {
            view.show_errors(source.diagnostics(false));
            return None;
        };
        view.show_errors(String::new());
        view.note = match &source.reading.diagnostics[..] {
            [] => "Reloaded.".to_owned(),
            [first, ..] => format!(
                "Reloaded. {:?} on line {}: {}",
                first.severity, first.line, first.message
            ),
        };
        Some(newer)
    }

    /// Records a win if that was asked for, and says what happened.
    fn record(&self, loaded: &Loaded, level: u16, played: Moves) -> Result<String> {
        let entry = loaded.entry(level)?;
        let tidy = |moves: Moves| moves.letters(loaded, entry).parse().unwrap_or(moves);
        let mut candidates = [played.straightened(), played].into_iter().map(tidy);
        let Some(moves) = candidates.find(|moves| moves.win(loaded, entry, self.seed)) else {
            return Ok(format!(
                "Level {level} was won, but not by moves that can be replayed."
            ));
        };
        let won = format!("Level {level} was won in {}.", count(moves.0.len(), "move"));
        let Some(solutions) = self.solutions().transpose()? else {
            return Ok(won);
        };
        Ok(if solutions.offer(loaded, level, &moves, self.seed)? {
            won + " Recorded."
        } else {
            won + " The recorded solution is no longer, and stays."
        })
    }
}

fn is_quit(key: KeyEvent) -> bool {
    let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
    matches!(key.code, KeyCode::Esc | KeyCode::Char('q' | 'Q'))
        || is_control && matches!(key.code, KeyCode::Char('c' | 'd'))
}

fn press(key: KeyEvent, session: &mut Session, view: &mut View) {
    let code = match key.code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        code => code,
    };
    let input = match code {
        KeyCode::Up | KeyCode::Char('w') => Input::Up,
        KeyCode::Down | KeyCode::Char('s') => Input::Down,
        KeyCode::Left | KeyCode::Char('a') => Input::Left,
        KeyCode::Right | KeyCode::Char('d') => Input::Right,
        KeyCode::Enter | KeyCode::Char('x' | ' ') => Input::Action,
        KeyCode::Backspace | KeyCode::Char('z' | 'u') => Input::Undo,
        KeyCode::Char('r') => Input::Restart,
        KeyCode::PageDown | KeyCode::Char('n') => return session.skip(1),
        KeyCode::PageUp | KeyCode::Char('p') => return session.skip(-1),
        _ => return,
    };
    view.note.clear();
    session.press(input);
}
