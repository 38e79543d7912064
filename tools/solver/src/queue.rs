//! The boards waiting to be tried, shared out among threads in chunks.
//!
//! What a chunk finds is added only after all the chunks before it, and a chunk is
//! cut short only when no other could add to it. So any number of threads reach
//! the same boards in the same order.

use std::collections::BTreeMap;

use bytecell::Input;

use crate::boards::{Boards, List, Tried};
use crate::{Error, Limit, Outcome, Progress, Report, Search};

const CHUNK_BOARDS: usize = 256;
/// Finds wait in memory, so only this many boards for each thread may be out at once.
const MOST_OUT: usize = 4 * CHUNK_BOARDS;
const BOARDS_BETWEEN_REPORTS: usize = 16 * CHUNK_BOARDS;

/// Some boards to try every input on.
pub struct Chunk {
    /// The number of the first.
    pub start: usize,
    pub boards: List,
}

/// What came of a chunk.
pub struct Finds {
    pub chunk: Chunk,
    pub tried: Tried,
    /// Whether the game used more than its board.
    pub has_hidden_state: bool,
    /// What ends the search, if anything.
    pub stop: Option<Stop>,
}

pub enum Stop {
    /// By this input on the board with this number.
    Won(usize, Input),
    OutOfTime,
    Failed(Error),
}

pub struct Queue<'a> {
    search: &'a Search<'a>,
    pub boards: Boards,
    /// How many boards have been handed out, and of how many the finds are added.
    taken: usize,
    done: usize,
    waiting: BTreeMap<usize, Finds>,
    has_hidden_state: bool,
    pub end: Option<Result<Report, Error>>,
}

impl<'a> Queue<'a> {
    pub fn new(search: &'a Search<'a>) -> Self {
        Self {
            search,
            boards: Boards::new(),
            taken: 0,
            done: 0,
            waiting: BTreeMap::new(),
            has_hidden_state: false,
            end: None,
        }
    }

    pub fn has_chunk(&self) -> bool {
        let is_whole = self.taken + CHUNK_BOARDS <= self.boards.list.len();
        let out = self.taken - self.done;
        out == 0 || is_whole && out / MOST_OUT < self.search.threads()
    }

    /// The next chunk. There must be one.
    pub fn take(&mut self) -> Chunk {
        let start = self.taken;
        self.taken = self.boards.list.len().min(start + CHUNK_BOARDS);
        let boards = self.boards.list.part(start..self.taken);
        Chunk { start, boards }
    }

    pub fn give(&mut self, finds: Finds) {
        self.waiting.insert(finds.chunk.start, finds);
        while self.end.is_none()
            && let Some(finds) = self.waiting.remove(&self.done)
        {
            self.end = self.add(finds).transpose();
        }
    }

    fn add(&mut self, finds: Finds) -> Result<Option<Report>, Error> {
        self.boards.extend(&finds.tried);
        self.done += finds.chunk.boards.len();
        self.has_hidden_state |= finds.has_hidden_state;
        let (boards, bytes) = (self.boards.list.len(), self.boards.bytes());
        let is_full = bytes > self.search.memory || boards > Boards::MAX;
        let outcome = match finds.stop {
            Some(Stop::Failed(error)) => return Err(error),
            Some(Stop::Won(board, input)) => Some(Outcome::Solved(
                [self.boards.route(board), vec![input]].concat(),
            )),
            Some(Stop::OutOfTime) => Some(Outcome::GaveUp(Limit::Time)),
            None if self.done < boards => is_full.then_some(Outcome::GaveUp(Limit::Memory)),
            None if self.has_hidden_state => Some(Outcome::GaveUp(Limit::HiddenState)),
            None => Some(Outcome::NoSolution),
        };
        if outcome.is_none() && self.done % BOARDS_BETWEEN_REPORTS >= CHUNK_BOARDS {
            return Ok(None);
        }
        let depth = self.boards.route(boards - 1).len();
        let progress = Progress {
            boards,
            depth,
            bytes,
        };
        (self.search.progress)(progress);
        Ok(outcome.map(|outcome| Report { outcome, progress }))
    }
}
