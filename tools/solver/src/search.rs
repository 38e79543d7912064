//! The breadth-first search.
//!
//! The queue is taken in batches. Threads share out a batch in chunks and only
//! read the boards reached so far. What they find is then added in the order of
//! the chunks, which is the order that one thread would have found it in.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Instant;

use bytecell::{Events, Input, Options, Region, Rules};

use crate::boards::{Boards, Change, Link, List};
use crate::explorer::Explorer;
use crate::games::Games;
use crate::{Error, Limit, Outcome, Progress, Report, Search};

const CHUNK_BOARDS: usize = 128;
const BATCH_CHUNKS: usize = 512;
/// A batch ends early once its finds take this much memory.
const BATCH_BYTES: usize = 16 << 20;
/// Luck may be better a move later, so for this many moves a game of chance
/// counts a board as new at each depth.
const PATIENT_MOVES: usize = 64;

/// How a thread gets to a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Travel {
    /// By writing its cells.
    Direct,
    /// By playing its route, which is slow but brings hidden state along.
    Replay,
}

/// What came of trying every input on some boards.
struct Chunk {
    boards: Range<usize>,
    found: List,
    /// Whether the rules restarted the level.
    restarts: bool,
    /// What ends the search, if anything.
    end: Option<Result<Outcome, Error>>,
}

pub struct Job<'a, G> {
    search: &'a Search<'a>,
    games: &'a G,
    entry: u16,
    inputs: Vec<Input>,
    deadline: Option<Instant>,
    has_chance: bool,
    has_checkpoints: bool,
}

impl<'a, G: Games> Job<'a, G> {
    pub fn new(
        search: &'a Search<'a>,
        games: &'a G,
        entry: u16,
        deadline: Option<Instant>,
    ) -> Self {
        let mut memory = Vec::new();
        let game = games.make(&mut memory);
        let (layout, options) = (game.rules().layout(), game.rules().options());
        let is_tried = |input: &Input| match input {
            Input::Undo | Input::Restart => false,
            Input::Action => !options.contains(Options::NO_ACTION),
            _ => true,
        };
        Self {
            search,
            games,
            entry,
            inputs: search.inputs.iter().copied().filter(is_tried).collect(),
            deadline,
            has_chance: layout.region_bytes(Region::Random) != 0,
            has_checkpoints: layout.checkpoint_bytes() != 0,
        }
    }

    pub fn run(&self) -> Result<Report, Error> {
        let mut memory = Vec::new();
        let mut explorer = self.explorer(&mut memory)?;
        if explorer.events.contains(Events::WON) {
            return Ok(Report {
                outcome: Outcome::Solved(Vec::new()),
                progress: Progress::default(),
            });
        }
        // Most games with hidden state use it only for show, so try the quick way first.
        let report = self.explore(Travel::Direct)?;
        let is_believed = match &report.outcome {
            Outcome::Solved(route) => explorer.replay(route)?,
            outcome => *outcome != Outcome::GaveUp(Limit::HiddenState),
        };
        if is_believed {
            return Ok(report);
        }
        let mut report = self.explore(Travel::Replay)?;
        if report.outcome == Outcome::NoSolution {
            report.outcome = Outcome::GaveUp(Limit::HiddenState);
        }
        Ok(report)
    }

    fn explorer<'m>(
        &'m self,
        memory: &'m mut Vec<u8>,
    ) -> Result<Explorer<'m, G::Storage<'m>, G::Rules>, Error> {
        Explorer::new(self.games.make(memory), self.entry, self.search.seed)
    }

    fn explore(&self, travel: Travel) -> Result<Report, Error> {
        let (mut boards, mut next) = (Boards::new(), 0);
        let mut has_hidden_state = self.has_chance;
        loop {
            let mut end = None;
            for chunk in self.batch(&boards, next, travel)? {
                boards.extend(&chunk.found);
                has_hidden_state |= self.has_checkpoints && chunk.restarts;
                (next, end) = (chunk.boards.end, chunk.end.transpose()?);
                if end.is_some() {
                    break;
                }
            }
            let progress = Progress {
                boards: boards.list.len(),
                depth: boards.route(boards.list.len() - 1).len(),
                bytes: boards.bytes(),
            };
            (self.search.progress)(progress);
            let is_full = progress.bytes > self.search.memory || progress.boards > Boards::MAX;
            let outcome = match end {
                Some(outcome) => outcome,
                None if next < progress.boards && is_full => Outcome::GaveUp(Limit::Memory),
                None if next < progress.boards => continue,
                None if has_hidden_state => Outcome::GaveUp(Limit::HiddenState),
                None => Outcome::NoSolution,
            };
            return Ok(Report { outcome, progress });
        }
    }

    /// The chunks from the board `first` on, in order and without gaps.
    fn batch(&self, boards: &Boards, first: usize, travel: Travel) -> Result<Vec<Chunk>, Error> {
        let end = boards.list.len().min(first + BATCH_CHUNKS * CHUNK_BOARDS);
        let (next, bytes) = (AtomicUsize::new(first), AtomicUsize::new(0));
        let is_over = AtomicBool::new(false);
        let work = || {
            let (mut memory, mut chunks) = (Vec::new(), Vec::new());
            let mut explorer = self.explorer(&mut memory)?;
            while !is_over.load(Relaxed) {
                let start = next.fetch_add(CHUNK_BOARDS, Relaxed);
                if start >= end {
                    break;
                }
                let range = start..end.min(start + CHUNK_BOARDS);
                let mut found = List::default();
                let end = self.expand(&mut explorer, boards, range.clone(), travel, &mut found);
                let found = boards.new_among(&found);
                let is_full = bytes.fetch_add(found.bytes(), Relaxed) > BATCH_BYTES;
                is_over.fetch_or(is_full || end != Ok(None), Relaxed);
                chunks.push(Chunk {
                    boards: range,
                    found,
                    restarts: explorer.events.contains(Events::RESTARTED),
                    end: end.transpose(),
                });
            }
            Ok(chunks)
        };
        let threads = (end - first).div_ceil(CHUNK_BOARDS);
        let threads = threads.min(self.search.threads.get());
        std::thread::scope(|scope| {
            let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
            let mut chunks = work()?;
            for other in others {
                let result = other.join();
                chunks.extend(result.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            chunks.sort_unstable_by_key(|chunk| chunk.boards.start);
            Ok(chunks)
        })
    }

    /// Tries every input on each board of a range, until one wins.
    fn expand(
        &self,
        explorer: &mut Explorer<'_, G::Storage<'_>, G::Rules>,
        boards: &Boards,
        range: Range<usize>,
        travel: Travel,
        found: &mut List,
    ) -> Result<Option<Outcome>, Error> {
        if self.has_chance || self.has_checkpoints {
            // Or the result would depend on the chunks that this thread had before.
            explorer.start()?;
        }
        for index in range {
            if self.deadline.is_some_and(|it| Instant::now() >= it) {
                return Ok(Some(Outcome::GaveUp(Limit::Time)));
            }
            let (board, parent) = (boards.list.board(index), index as u32);
            for &input in &self.inputs {
                match travel {
                    Travel::Direct => explorer.go_to(board),
                    Travel::Replay => _ = explorer.replay(&boards.route(index))?,
                }
                if explorer.press(input)? {
                    let route = [boards.route(index), vec![input]].concat();
                    return Ok(Some(Outcome::Solved(route)));
                }
                let timed;
                let mut reached = explorer.board();
                if travel == Travel::Replay && self.has_chance {
                    let depth = boards.route(index).len().min(PATIENT_MOVES);
                    timed = [reached, &[Change::moment(depth as u8)]].concat();
                    reached = &timed;
                }
                if reached != board {
                    found.push(reached, Link { parent, input });
                }
            }
        }
        Ok(None)
    }
}
