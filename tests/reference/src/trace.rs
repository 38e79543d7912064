//! Plays a row of inputs and records each step.

use std::collections::BTreeSet;
use std::fmt;

use bytecell_puzzlescript::model::{Entry, Game, Motion};
use serde_json::{Value, json};

use crate::random::Random;
use crate::turn::{Engine, Turn};

/// The most `again` turns in one step.
const AGAIN_LIMIT: usize = 1_000;

/// Why there is no trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    /// The entry is a message, or there is no such entry.
    NotAMap,
    /// An input is none of `UDLRAZXT`.
    UnknownInput(char),
    /// One input led to more than 1,000 `again` turns.
    EndlessAgain,
    /// The budget given to [`play`] ran out.
    OverBudget,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAMap => write!(f, "that entry is not a map"),
            Self::UnknownInput(letter) => write!(f, "unknown input {letter:?}"),
            Self::EndlessAgain => write!(f, "`again` does not settle"),
            Self::OverBudget => write!(f, "the rules take too much work"),
        }
    }
}

impl std::error::Error for Error {}

/// Everything known about a replay.
pub struct Run {
    /// What [`replay`] gives.
    pub trace: Value,
    /// The board's text after the start and after each input.
    pub boards: Vec<String>,
    /// The lines of the rules that changed something or queued a command.
    pub effective_lines: BTreeSet<usize>,
    /// Names for what else took place, such as `rigid retry`.
    pub happened: BTreeSet<&'static str>,
}

/// Loads an entry of LEVELS and plays `inputs`, one letter each. The trace has
/// `start` and `steps`, as `bytecell replay --json` prints them.
pub fn replay(game: &Game, entry: usize, seed: &str, inputs: &str) -> Result<Value, Error> {
    play(game, entry, seed, inputs, usize::MAX).map(|run| run.trace)
}

/// Like [`replay`], but tells more, and gives up once it has tried `budget`
/// rules and combinations of matches.
pub fn play(
    game: &Game,
    entry: usize,
    seed: &str,
    inputs: &str,
    budget: usize,
) -> Result<Run, Error> {
    let Some(Entry::Map(map)) = game.entries.get(entry) else {
        return Err(Error::NotAMap);
    };
    let mut session = Session {
        engine: Engine::new(game, seed, budget),
        entry,
        seed,
        boards: Vec::new(),
    };
    session.engine.load(map);
    let start = session.settle()?;
    let steps: Vec<_> = inputs
        .chars()
        .map(|letter| session.press(letter))
        .collect::<Result<_, _>>()?;
    Ok(Run {
        trace: json!({ "start": start, "steps": steps }),
        boards: session.boards,
        effective_lines: session.engine.effective_lines,
        happened: session.engine.happened,
    })
}

struct Session<'a> {
    engine: Engine<'a>,
    entry: usize,
    seed: &'a str,
    boards: Vec<String>,
}

impl Session<'_> {
    fn press(&mut self, letter: char) -> Result<Value, Error> {
        let engine = &mut self.engine;
        match letter {
            'U' => _ = engine.turn(Turn::Input(Motion::Up)),
            'D' => _ = engine.turn(Turn::Input(Motion::Down)),
            'L' => _ = engine.turn(Turn::Input(Motion::Left)),
            'R' => _ = engine.turn(Turn::Input(Motion::Right)),
            'A' => _ = engine.turn(Turn::Input(Motion::Action)),
            'T' => _ = engine.turn(Turn::Idle),
            'Z' => engine.undo_key(),
            'X' => engine.restart_key(),
            _ => return Err(Error::UnknownInput(letter)),
        }
        self.settle()
    }

    /// Lets `again` and any win play out, and describes the step.
    fn settle(&mut self) -> Result<Value, Error> {
        let (game, mut again, mut won) = (self.engine.game, 0, None);
        loop {
            if std::mem::take(&mut self.engine.won) {
                won.get_or_insert_with(|| hash(&self.engine.board.text(game)));
                self.next_entry();
            } else if !self.engine.again {
                break;
            } else if again == AGAIN_LIMIT {
                return Err(Error::EndlessAgain);
            } else {
                again += 1;
                self.engine.turn(Turn::Idle);
            }
        }
        self.engine.budget.ok_or(Error::OverBudget)?;
        let (board, step) = (
            self.engine.board.text(game),
            std::mem::take(&mut self.engine.step),
        );
        let mut record = json!({ "hash": hash(&board), "level": self.entry });
        let optional = [
            ("won", json!(won)),
            ("again", json!(again)),
            ("messages", json!(step.messages)),
            ("sfx", json!(step.sfx)),
            ("sounds", json!(step.sounds)),
            ("draws", json!(step.draws)),
            ("loop_limit", json!(step.loop_limit)),
        ];
        for (key, value) in optional {
            if ![json!(null), json!(0), json!([]), json!(false)].contains(&value) {
                record[key] = value;
                self.engine.happened.insert(key);
            }
        }
        self.boards.push(board);
        Ok(record)
    }

    fn next_entry(&mut self) {
        self.entry += 1;
        let entry = self.engine.game.entries.get(self.entry);
        if entry.is_some() {
            self.engine.random = Random::new(self.seed);
        }
        match entry {
            Some(Entry::Map(map)) => {
                self.engine.happened.insert("next map");
                self.engine.load(map);
            }
            _ => self.engine.can_win = false,
        }
    }
}

/// 32-bit FNV-1a, in hex.
fn hash(text: &str) -> String {
    let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    });
    format!("{hash:08x}")
}

/// Describes the first step in which two traces differ, if there is one.
pub fn first_difference(expected: &Value, actual: &Value) -> Option<String> {
    let steps = |trace: &Value| {
        let later = trace["steps"].as_array().into_iter().flatten();
        std::iter::once(&trace["start"])
            .chain(later)
            .cloned()
            .collect::<Vec<_>>()
    };
    let (expected, actual) = (steps(expected), steps(actual));
    let index =
        (0..expected.len().max(actual.len())).find(|&i| expected.get(i) != actual.get(i))?;
    let [expected, actual] = [expected, actual].map(|steps| json!(steps.get(index)));
    Some(format!(
        "after {index} inputs, expected {expected} but got {actual}"
    ))
}

/// A trace without its counts of random draws, which the real engine does not keep.
pub fn without_draws(mut trace: Value) -> Value {
    let forget = |step: &mut Value| _ = step.as_object_mut().map(|step| step.remove("draws"));
    forget(&mut trace["start"]);
    trace["steps"]
        .as_array_mut()
        .into_iter()
        .flatten()
        .for_each(forget);
    trace
}
