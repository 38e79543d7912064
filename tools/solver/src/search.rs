//! The breadth-first search: what each thread does.

use std::sync::{Condvar, Mutex};
use std::time::Instant;

use bytecell::{Events, Input, Options, Region, Rules};

use crate::boards::{Change, Link, Tried};
use crate::explorer::Explorer;
use crate::games::Games;
use crate::queue::{Chunk, Finds, Queue, Stop};
use crate::{Error, Limit, Outcome, Progress, Report, Search};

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

/// Ends the search for all threads when one leaves, even by a panic.
struct Leaving<'a, 'b>(&'a Mutex<Queue<'b>>, &'a Condvar);

impl Drop for Leaving<'_, '_> {
    fn drop(&mut self) {
        if let Ok(mut queue) = self.0.lock() {
            queue.end.get_or_insert(Err(Error::Fault));
        }
        self.1.notify_all();
    }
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
        let (queue, has_news) = (Mutex::new(Queue::new(self.search)), Condvar::new());
        let work = || {
            let _leaving = Leaving(&queue, &has_news);
            let mut memory = Vec::new();
            let mut explorer = self.explorer(&mut memory).ok()?;
            let mut locked = queue.lock().ok()?;
            loop {
                let must_wait = |queue: &mut Queue<'_>| queue.end.is_none() && !queue.has_chunk();
                locked = has_news.wait_while(locked, must_wait).ok()?;
                let chunk = locked.end.is_none().then(|| locked.take())?;
                let numbers = chunk.start..chunk.start + chunk.boards.len();
                let routes = (travel == Travel::Replay).then(|| {
                    numbers
                        .map(|it| locked.boards.route(it))
                        .collect::<Vec<_>>()
                });
                if locked.has_chunk() {
                    has_news.notify_one();
                }
                drop(locked);
                let mut tried = Tried::default();
                let stop = self.expand(&mut explorer, &chunk, routes.as_deref(), &mut tried);
                let restarts = explorer.events.contains(Events::RESTARTED);
                locked = queue.lock().ok()?;
                locked.give(Finds {
                    chunk,
                    tried,
                    has_hidden_state: self.has_chance || self.has_checkpoints && restarts,
                    stop: stop.unwrap_or_else(|error| Some(Stop::Failed(error))),
                });
            }
        };
        std::thread::scope(|scope| -> Option<()> {
            (1..self.search.threads()).for_each(|_| drop(scope.spawn(work)));
            work()
        });
        let end = queue.into_inner().ok().and_then(|queue| queue.end);
        end.expect("no thread panicked, and each leaves an end")
    }

    /// Tries every input on each board of a chunk, until one wins. With routes,
    /// it gets to the boards by playing those.
    fn expand(
        &self,
        explorer: &mut Explorer<'_, G::Storage<'_>, G::Rules>,
        chunk: &Chunk,
        routes: Option<&[Vec<Input>]>,
        tried: &mut Tried,
    ) -> Result<Option<Stop>, Error> {
        if self.has_chance || self.has_checkpoints {
            // Or the result would depend on the chunks that this thread had before.
            explorer.start()?;
        }
        for index in 0..chunk.boards.len() {
            if self.deadline.is_some_and(|it| Instant::now() >= it) {
                return Ok(Some(Stop::OutOfTime));
            }
            let (board, parent) = (chunk.boards.board(index), (chunk.start + index) as u32);
            let route = routes.map(|routes| &routes[index]);
            for (number, &input) in self.inputs.iter().enumerate() {
                match route {
                    None if number == 0 => explorer.go_to(board),
                    None => explorer.go_back(board),
                    Some(route) => _ = explorer.replay(route)?,
                }
                if explorer.press(input)? {
                    return Ok(Some(Stop::Won(parent as usize, input)));
                }
                let timed;
                let mut reached = explorer.board();
                if let Some(route) = route.filter(|_| self.has_chance) {
                    let depth = route.len().min(PATIENT_MOVES);
                    timed = [reached, &[Change::moment(depth as u8)]].concat();
                    reached = &timed;
                }
                if reached != board {
                    tried.push(reached, Link { parent, input });
                }
            }
        }
        Ok(None)
    }
}
