//! Plays a game as a machine shows and sounds it, a fiftieth of a second at a time.
//!
//! The C64 is emulated, and runs the program that ships. For the others the library's shell runs
//! here (`hosted`), on a painter (`painted`) or on the library's own handheld (`handheld`).
//! Whatever the machine, [`Live`] follows its turns, and goes to a place by pressing its keys.

mod c64;
mod handheld;
mod hosted;
mod machine;
mod mixer;
mod painted;
mod rig;
mod witness;

use std::collections::VecDeque;

use bytecell::shell::{Code, Key, Stroke};
use bytecell::trace::MAX_AGAIN;
use bytecell::{Engine, Events, Game, Input};
use bytecell_convert::sound::Tone;
use bytecell_convert::{Picture, key_for};
use bytecell_host::Planes;
use bytecell_pipeline::Project;
use bytecell_replay::{Error, Happening};

use crate::place::{Bookmark, Place, replay};
use machine::{Machine, SEED};
pub use rig::Rig;

const UNDO_BYTES: usize = 1 << 20;
/// The most strokes that wait for their frame.
const KEPT_STROKES: usize = 256;
/// The most steps of the shell in going to a place. The player is left wherever they end.
const MAX_STEPS: usize = 30_000;
/// How often a move is tried that the shell does not take.
const TRIES: usize = 12;
/// The most frames for which a machine shows nothing as it starts.
const DARK_FRAMES: usize = 500;
const NO_KEY: Key = Key(0);

/// What is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    /// A title picture, the menu, or a page that the menu leads to.
    Title,
    /// A message or the ending.
    Text,
    /// The board.
    Level,
}

/// A machine that is running a game.
pub struct Live<'a> {
    project: &'a Project,
    machine: Box<dyn Machine + 'a>,
    codes: &'a [Code],
    /// It plays each of the machine's turns, to know what came of it.
    shadow: Game<Planes<'a>, Engine<'a>>,
    events: Events,
    place: Place,
    showing: Showing,
    strokes: VecDeque<Stroke>,
    steps_left: usize,
    picture: Option<Picture>,
    has_news: bool,
}

impl<'a> Live<'a> {
    /// Switches on a rig that was made of `project`. It shows nothing until [`Self::go_to`].
    pub fn new(project: &'a Project, rig: &'a mut Rig) -> Option<Self> {
        let (machine, codes, host) = rig.switch_on(project)?;
        Some(Self {
            project,
            machine,
            codes,
            shadow: host.game(UNDO_BYTES),
            events: Events::empty(),
            place: Place::default(),
            showing: Showing::Title,
            strokes: VecDeque::new(),
            steps_left: 0,
            picture: None,
            has_news: false,
        })
    }

    /// Starts afresh, at a bookmark or else at the title.
    pub fn go_to(&mut self, bookmark: Option<&Bookmark>) -> Result<(), Error> {
        self.machine.reset();
        self.strokes.clear();
        (self.place, self.showing) = (Place::default(), Showing::Title);
        (self.events, self.steps_left) = (Events::empty(), MAX_STEPS);
        if let Some(place) = bookmark.map(|it| it.place_in(self.project)) {
            self.retrace(place)?;
        }
        (self.picture, self.has_news) = (None, true);
        for _ in 0..DARK_FRAMES {
            self.frame()?;
            self.picture = self.machine.take_picture();
            if self.picture.is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Takes a key going down or coming up.
    pub fn strike(&mut self, stroke: Stroke) {
        // A key must still come up.
        if self.strokes.len() < KEPT_STROKES || !stroke.is_down {
            self.strokes.push_back(stroke);
        }
    }

    /// Lets a fiftieth of a second pass, and gives what each voice sounded.
    pub fn frame(&mut self) -> Result<[Tone; 3], Error> {
        let tones = self.machine.frame(self.strokes.pop_front())?;
        self.follow();
        Ok(tones)
    }

    /// The screen, if it may have changed since the last call.
    pub fn take_picture(&mut self) -> Option<Picture> {
        self.machine.take_picture().or(self.picture.take())
    }

    /// Whether what shows, or the place, has changed since the last call.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// What is on the screen.
    pub fn showing(&self) -> Showing {
        self.showing
    }

    /// Where the player is, unless at the title.
    pub fn bookmark(&self) -> Option<Bookmark> {
        (self.showing != Showing::Title).then(|| self.place.bookmark(self.project))
    }

    /// Whether the game plays on without input.
    pub fn has_clock(&self) -> bool {
        self.shadow.rules().cartridge().view().realtime_interval != 0
    }

    fn follow(&mut self) {
        for happening in self.machine.take_happenings() {
            self.has_news = true;
            match happening {
                Happening::Title => self.showing = Showing::Title,
                Happening::Text => self.showing = Showing::Text,
                Happening::Level => self.showing = Showing::Level,
                Happening::Start(entry) => {
                    self.place = Place::at(entry);
                    self.events = self.shadow.start(entry, SEED, &mut ()).unwrap_or_default();
                }
                Happening::Turn(input) => {
                    if input != Input::Tick || !self.events.contains(Events::AGAIN) {
                        self.place.moves.push(input);
                    }
                    self.events = self.shadow.press(input, &mut ());
                    if self.events.contains(Events::WON) {
                        self.place = Place::at(self.place.entry.saturating_add(1));
                    }
                }
            }
        }
    }

    /// Enters the level's code, and makes the moves.
    fn retrace(&mut self, Place { entry, mut moves }: Place) -> Result<(), Error> {
        let level = Place::at(entry).level(self.project);
        let Some(&code) = level.and_then(|it| self.codes.get(usize::from(it - 1))) else {
            return Ok(());
        };
        moves.retain(|&input| input != Input::Tick || self.has_clock());
        let events = self.shadow.start(entry, SEED, &mut ()).unwrap_or_default();
        if replay(&mut self.shadow, events, &moves).is_none() {
            moves.clear();
        }
        let to_code = [NO_KEY, Key::DOWN, Key::DOWN, Key::ACTION];
        for key in to_code.into_iter().chain(code.map(Key)) {
            self.hurry(key)?;
        }
        while self.showing == Showing::Text && self.hurry(Key::ACTION)? {}
        for &input in &moves {
            self.make(input)?;
        }
        match moves.is_empty() {
            true => Ok(()),
            false => self.settle(),
        }
    }

    fn make(&mut self, input: Input) -> Result<(), Error> {
        let made = self.place.moves.len();
        let tries = match input {
            Input::Tick => MAX_STEPS,
            _ => TRIES,
        };
        for _ in 0..tries {
            self.settle()?;
            let has_hurried = self.hurry(key_for(input))?;
            let since = self.place.moves.get(made..);
            if !has_hurried || since.is_none_or(|since| since.contains(&input)) {
                break;
            }
        }
        Ok(())
    }

    /// Closes messages, and lets `again` play out unless it never ends.
    fn settle(&mut self) -> Result<(), Error> {
        // A turn of `again` may take two steps.
        for _ in 0..2 * MAX_AGAIN {
            let key = match self.showing {
                Showing::Text => Key::ACTION,
                _ if self.events.contains(Events::AGAIN) => NO_KEY,
                _ => break,
            };
            self.hurry(key)?;
        }
        Ok(())
    }

    /// Has the shell take a key at once, and says whether it still had steps for that.
    fn hurry(&mut self, key: Key) -> Result<bool, Error> {
        let Some(left) = self.steps_left.checked_sub(1) else {
            return Ok(false);
        };
        self.steps_left = left;
        self.machine.hurry(key)?;
        self.follow();
        Ok(true)
    }
}
