//! The four opponents. Each is written for Black; for White, the board is transposed.

mod paths;
mod random;
mod reflex;
mod sampler;
mod search;

pub use random::Random;

use crate::distance::Chain;
use crate::grid::Content;
use crate::{Colour, Place, Position, SIDE};
use paths::Paths;
use sampler::Sampler;
use search::Search;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Three reflexes, and otherwise any cell.
    Easy,
    /// The reflexes, and otherwise random fills.
    Normal,
    /// The cell on the shortest ways of both players.
    Hard,
    /// Looks up to eight stones ahead, and knows about bridges.
    Expert,
}

impl Level {
    /// From the weakest.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Expert];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

/// Chooses moves a little work at a time, so that a game can take keys meanwhile. The work is
/// counted in steps, never in time, so it plays the same on every CPU.
#[derive(Clone, Debug)]
pub struct Thinker {
    /// As Black sees it. Thinking puts stones on it.
    position: Position,
    colour: Colour,
    level: Level,
    steps: u16,
    answer: Place,
    random: Random,
    chain: Chain<SIDE>,
    paths: Paths,
    sampler: Sampler,
    search: Search,
}

impl Thinker {
    /// It is all zeros, so a static one takes no room in a program's file.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self {
            position: Position::BLANK,
            colour: Colour::White,
            level: Level::Easy,
            steps: 0,
            answer: Place::NOWHERE,
            random: Random::new(0),
            chain: Chain::new(),
            paths: Paths::new(),
            sampler: Sampler::new(),
            search: Search::new(),
        }
    }

    /// Starts its chance afresh.
    pub fn seed(&mut self, seed: u16) {
        self.random = Random::new(seed);
    }

    /// Thinks a move through. It is [`Place::NOWHERE`] if the game is over.
    pub fn choose(&mut self, position: &Position, colour: Colour, level: Level) -> Place {
        self.begin(position, colour, level);
        loop {
            if let Some(place) = self.step() {
                return place;
            }
        }
    }

    /// Sets it a move to find, whatever it was thinking of.
    #[inline(never)]
    pub fn begin(&mut self, position: &Position, colour: Colour, level: Level) {
        (self.colour, self.level, self.steps) = (colour, level, 0);
        for place in Place::all() {
            self.position.cells[as_seen(place, colour)] = match position.cells[place] {
                Content::Empty => Content::Empty,
                stone if stone == colour.stone() => Content::Black,
                _ => Content::White,
            };
        }
        self.position.last = [
            as_seen(position.last(colour.other()), colour),
            as_seen(position.last(colour), colour),
        ];
    }

    /// Does one step of work, and gives the move once it has one.
    #[inline(never)]
    pub fn step(&mut self) -> Option<Place> {
        if self.steps != u16::MAX {
            self.steps += 1;
            self.answer = match self.level {
                _ if self.steps == 1 => self.first_thought()?,
                Level::Expert => {
                    let goes_on = self.search.step(&mut self.position, &mut self.chain);
                    (!goes_on || self.steps == search::STEPS).then(|| self.search.best())?
                }
                _ => self
                    .sampler
                    .step(&mut self.position, &mut self.chain, &mut self.random)?,
            };
            self.steps = u16::MAX;
        }
        Some(as_seen(self.answer, self.colour))
    }

    /// How much of its budget is spent, from 0 to `whole`, which is at most 64.
    pub fn progress(&self, whole: u8) -> u8 {
        let budget = if self.level == Level::Expert {
            search::STEPS
        } else {
            sampler::STEPS
        };
        (self.steps.min(budget).saturating_mul(whole.into()) / budget) as u8
    }

    /// Gives the move, or prepares for the steps that will find it.
    #[inline(never)]
    fn first_thought(&mut self) -> Option<Place> {
        let Self {
            position,
            chain,
            random,
            paths,
            ..
        } = self;
        let mut has_won =
            |colour: Colour| chain.spans(&position.cells, colour.stone(), colour.axis());
        if has_won(Colour::White)
            || has_won(Colour::Black)
            || position.empty_cells().next().is_none()
        {
            return Some(Place::NOWHERE);
        }
        match self.level {
            Level::Expert => {
                paths.measure(position);
                if paths.is_urgent(position) {
                    return Some(paths.choose(position, random));
                }
                self.search.begin(&mut position.cells, chain, paths)
            }
            _ if position.last(Colour::Black) == Place::NOWHERE => {
                Some(random.empty_cell(position))
            }
            Level::Easy => {
                reflex::reflex(position, chain).or_else(|| Some(random.empty_cell(position)))
            }
            Level::Normal => reflex::reflex(position, chain)
                .or_else(|| reflex::extend(position, random))
                .or_else(|| {
                    self.sampler.begin(position, random);
                    None
                }),
            Level::Hard => {
                paths.measure(position);
                Some(paths.choose(position, random))
            }
        }
    }
}

/// Turns a player's place into Black's, or back.
#[inline(never)]
fn as_seen(place: Place, colour: Colour) -> Place {
    if colour == Colour::Black {
        return place;
    }
    let (x, y) = place.position();
    Place::new(y, x).unwrap_or(Place::NOWHERE)
}
