//! One version of a game, being played.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use bytecell::{Engine, Events, Game, Input, Listener, Options, Rules};
use bytecell_host::{Host, Planes};
use bytecell_preview::{Place, replay};
use bytecell_puzzlescript::model::Entry;

use crate::moves::Moves;
use crate::source::Loaded;

const UNDO_BYTES: usize = 4 << 20;
/// How long a winning board stays.
const WIN_PAUSE: Duration = Duration::from_millis(500);
/// How many keys are kept while `again` runs.
const KEPT_KEYS: usize = 8;
const ENDING: &str = "The end.";
const FAULT: &str = "That turn has too many matches or does not end, and was taken back.";

/// Keeps the first message that has not been read.
#[derive(Default)]
struct Inbox(Option<u16>);

impl Listener for Inbox {
    fn message(&mut self, text: u16) {
        self.0.get_or_insert(text);
    }
}

pub struct Session<'a> {
    pub loaded: &'a Loaded,
    pub game: Game<Planes<'a>, Engine<'a>>,
    pub place: &'a mut Place,
    seed: String,
    /// What came of the last turn.
    events: Events,
    inbox: Inbox,
    waiting: VecDeque<Input>,
    last_turn: Instant,
    last_tick: Instant,
    win: Option<(u16, Moves)>,
}

impl<'a> Session<'a> {
    /// Goes to a place by playing its moves again.
    pub fn new(loaded: &'a Loaded, host: &'a Host, seed: u32, place: &'a mut Place) -> Self {
        let (entry, moves) = (place.entry, std::mem::take(&mut place.moves));
        let mut session = Self {
            loaded,
            game: host.game(UNDO_BYTES),
            place,
            seed: seed.to_string(),
            events: Events::empty(),
            inbox: Inbox::default(),
            waiting: VecDeque::new(),
            last_turn: Instant::now(),
            last_tick: Instant::now(),
            win: None,
        };
        session.enter(entry);
        match replay(&mut session.game, session.events, &moves) {
            Some(_) if moves.is_empty() => {}
            Some(events) => {
                (session.events, session.inbox) = (events, Inbox::default());
                session.place.moves = moves;
            }
            None => session.enter(entry),
        }
        session
    }

    fn enter(&mut self, entry: u16) {
        *self.place = Place::at(entry);
        self.inbox = Inbox::default();
        self.waiting.clear();
        let started = self
            .game
            .start(entry, self.seed.as_bytes(), &mut self.inbox);
        self.events = started.unwrap_or_default();
        (self.last_turn, self.last_tick) = (Instant::now(), Instant::now());
    }

    /// Goes some levels on or back.
    pub fn skip(&mut self, levels: i16) {
        let past_the_end = self.loaded.levels().count() as u16 + 1;
        let level = self.place.level(self.loaded).unwrap_or(past_the_end);
        if let Ok(entry) = self.loaded.entry(level.saturating_add_signed(levels)) {
            self.enter(entry);
        }
    }

    /// The text that shows in place of the board, if any.
    pub fn page(&self) -> Option<String> {
        Some(
            match (
                self.loaded.game.entries.get(usize::from(self.place.entry)),
                self.inbox.0,
            ) {
                (None, _) => ENDING.to_owned(),
                (Some(Entry::Message(text)), _) => text.clone(),
                (_, Some(text)) => {
                    String::from_utf8_lossy(self.game.rules().text(text)).into_owned()
                }
                _ if self.events.contains(Events::FAULT) => FAULT.to_owned(),
                _ => return None,
            },
        )
    }

    pub fn press(&mut self, input: Input) {
        if self.page().is_some() {
            if input == Input::Action {
                self.turn_page();
            }
        } else if self.events.contains(Events::WON) || !self.allows(input) {
        } else if matches!(input, Input::Undo | Input::Restart) {
            // These two cannot wait for `again`, which may never end.
            self.waiting.clear();
            self.input(input);
        } else if self.waiting.len() < KEPT_KEYS {
            self.waiting.push_back(input);
        }
    }

    fn allows(&self, input: Input) -> bool {
        !self.game.rules().options().intersects(match input {
            Input::Action => Options::NO_ACTION,
            Input::Undo => Options::NO_UNDO,
            Input::Restart => Options::NO_RESTART,
            _ => Options::empty(),
        })
    }

    fn turn_page(&mut self) {
        match self.loaded.game.entries.get(usize::from(self.place.entry)) {
            None => self.enter(0),
            Some(Entry::Message(_)) => self.enter(self.place.entry + 1),
            Some(Entry::Map(_)) => {
                self.inbox = Inbox::default();
                self.events.remove(Events::FAULT);
            }
        }
    }

    /// How long until something happens by itself.
    pub fn until_next_turn(&self) -> Option<Duration> {
        let view = self.game.rules().cartridge().view();
        let millis = |interval: u16| Duration::from_millis(interval.into());
        let (since, interval) = if self.page().is_some() {
            return None;
        } else if self.events.contains(Events::WON) {
            (self.last_turn, WIN_PAUSE)
        } else if self.events.contains(Events::AGAIN) {
            (self.last_turn, millis(view.again_interval))
        } else if !self.waiting.is_empty() {
            (self.last_turn, Duration::ZERO)
        } else if view.realtime_interval != 0 {
            (self.last_tick, millis(view.realtime_interval))
        } else {
            return None;
        };
        Some(interval.saturating_sub(since.elapsed()))
    }

    /// Does what is due, and says whether anything was.
    pub fn advance(&mut self) -> bool {
        if self.until_next_turn() != Some(Duration::ZERO) {
            return false;
        }
        if self.events.contains(Events::WON) {
            self.enter(self.place.entry + 1);
        } else if self.events.contains(Events::AGAIN) {
            self.turn(Input::Tick);
        } else if let Some(input) = self.waiting.pop_front() {
            self.input(input);
        } else {
            self.last_tick = Instant::now();
            self.input(Input::Tick);
        }
        true
    }

    fn input(&mut self, input: Input) {
        self.place.moves.push(input);
        self.turn(input);
    }

    fn turn(&mut self, input: Input) {
        self.events = self.game.press(input, &mut self.inbox);
        self.last_turn = Instant::now();
        if self.events.contains(Events::WON) {
            let level = self.place.level(self.loaded);
            self.win = level.map(|level| (level, Moves(self.place.moves.clone())));
        }
    }

    /// The level that was just won, and the moves that won it.
    pub fn take_win(&mut self) -> Option<(u16, Moves)> {
        self.win.take()
    }
}
