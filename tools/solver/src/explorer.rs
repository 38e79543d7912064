//! One thread's game, which can be put on any board that the search has reached.

use bytecell::trace::MAX_AGAIN;
use bytecell::{Board, Cell, Events, Game, Input, Listener, Rules, Storage};

use crate::Error;
use crate::boards::Change;

/// Follows the board, as its differences from the first.
#[derive(Default)]
struct Tracker {
    /// Every plane of the first board, by the number of its cell.
    first: Vec<u8>,
    planes: usize,
    board: Vec<Change>,
    /// What each byte held before it changed, since the board was last put somewhere.
    overwritten: Vec<Change>,
}

impl Tracker {
    fn index(&self, cell: Cell, plane: u8) -> usize {
        usize::from(cell.to_raw()) * self.planes + usize::from(plane)
    }

    fn first(&self, change: Change) -> u8 {
        self.first[self.index(change.cell(), change.plane())]
    }
}

impl Listener for Tracker {
    fn changed<S: Storage>(&mut self, board: &Board<S>, cell: Cell) {
        for plane in 0..board.planes() {
            let change = Change::new(cell, plane, board.get(cell, plane));
            self.overwritten
                .push(Change::new(cell, plane, board.previous(cell, plane)));
            let differs = change.value() != self.first(change);
            let place = self
                .board
                .binary_search_by_key(&change.place(), |it| it.place());
            match (place, differs) {
                (Ok(index), true) => self.board[index] = change,
                (Ok(index), false) => _ = self.board.remove(index),
                (Err(index), true) => self.board.insert(index, change),
                (Err(_), false) => {}
            }
        }
    }
}

pub struct Explorer<'a, S, R> {
    game: Game<S, R>,
    entry: u16,
    seed: &'a [u8],
    tracker: Tracker,
    /// The events of every input so far.
    pub events: Events,
}

impl<'a, S: Storage, R: Rules> Explorer<'a, S, R> {
    /// Starts a level.
    pub fn new(game: Game<S, R>, entry: u16, seed: &'a [u8]) -> Result<Self, Error> {
        let mut explorer = Self {
            game,
            entry,
            seed,
            tracker: Tracker::default(),
            events: Events::empty(),
        };
        explorer.events = explorer.start()? & Events::WON;
        let (board, tracker) = (explorer.game.board(), &mut explorer.tracker);
        tracker.planes = board.planes().into();
        for cell in board.cells() {
            tracker.first.resize(tracker.index(cell, 0), 0);
            let planes = (0..board.planes()).map(|plane| board.get(cell, plane));
            tracker.first.extend(planes);
        }
        Ok(explorer)
    }

    pub fn board(&self) -> &[Change] {
        &self.tracker.board
    }

    /// Goes back to the first board, with all that the game keeps besides.
    pub fn start(&mut self) -> Result<Events, Error> {
        let events = self.game.start(self.entry, self.seed, &mut ());
        self.tracker.board.clear();
        self.tracker.overwritten.clear();
        settle(&mut self.game, events.or(Err(Error::NoSuchLevel))?, &mut ())
    }

    /// Plays an input and all that follows by itself, and says whether that won.
    pub fn press(&mut self, input: Input) -> Result<bool, Error> {
        let events = self.game.press(input, &mut self.tracker);
        let events = settle(&mut self.game, events, &mut self.tracker)?;
        self.events |= events;
        Ok(events.contains(Events::WON))
    }

    /// Plays inputs from the start of the level, and says whether the last one won.
    pub fn replay(&mut self, inputs: &[Input]) -> Result<bool, Error> {
        self.start()?;
        inputs.iter().try_fold(false, |_, &input| self.press(input))
    }

    /// Writes the bytes in which `target` differs from the board.
    pub fn go_to(&mut self, target: &[Change]) {
        let tracker = &mut self.tracker;
        tracker.overwritten.clear();
        if tracker.board == target {
            return;
        }
        self.game.edit(|board| {
            let mut wanted = target.iter().peekable();
            let mut set = |it: Change, value| board.set(it.cell(), it.plane(), value);
            for &old in &tracker.board {
                while let Some(&new) = wanted.next_if(|new| new.place() < old.place()) {
                    set(new, new.value());
                }
                match wanted.next_if(|new| new.place() == old.place()) {
                    Some(&new) if new == old => {}
                    Some(&new) => set(new, new.value()),
                    None => set(old, tracker.first(old)),
                }
            }
            wanted.for_each(|&new| set(new, new.value()));
        });
        tracker.board.clear();
        tracker.board.extend_from_slice(target);
    }

    /// Does that more quickly, for the target that it had last.
    pub fn go_back(&mut self, target: &[Change]) {
        let tracker = &mut self.tracker;
        if tracker.overwritten.is_empty() {
            return;
        }
        self.game.edit(|board| {
            while let Some(old) = tracker.overwritten.pop() {
                board.set(old.cell(), old.plane(), old.value());
            }
        });
        tracker.board.clear();
        tracker.board.extend_from_slice(target);
    }
}

/// Lets `again` play out, and gives the events of all the turns.
fn settle(
    game: &mut Game<impl Storage, impl Rules>,
    mut events: Events,
    listener: &mut impl Listener,
) -> Result<Events, Error> {
    let (mut all, mut turns) = (events, 0);
    while events.contains(Events::AGAIN) {
        if turns == MAX_AGAIN {
            return Err(Error::Endless);
        }
        turns += 1;
        events = game.press(Input::Tick, listener);
        all |= events;
    }
    if all.contains(Events::FAULT) {
        return Err(Error::Fault);
    }
    Ok(all)
}
