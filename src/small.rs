//! Undo by playing a level again, for firmware that counts its bytes.

use crate::board::Board;
use crate::effects::Effects;
use crate::game::NoSuchLevel;
use crate::journal::Journal;
use crate::region::Region;
use crate::rules::{Commands, Entry, Events, Input, Rewrite, Rules};
use crate::storage::Storage;

/// In the order of their numbers.
const INPUTS: [Input; 8] = {
    use Input::*;
    [Up, Down, Left, Right, Action, Tick, Undo, Restart]
};

/// Plays [`Rules`] as [`Game`](crate::Game) does, with undo and restart, in far less code.
///
/// It keeps the inputs, a byte each, and undoes one by playing all the others
/// again. So an undo takes as long as the level has, and once [`Region::Undo`] is
/// full, there is none until the next restart. It has no listener and no seed, and
/// ignores [`Rules::options`], [`Commands::AGAIN`] and [`Commands::CHECKPOINT`].
///
/// ```
/// use bytecell::{Cartridge, Engine, Events, Input, Lent, SmallGame};
///
/// # let cartridge = Cartridge::open(include_bytes!("../tests/fixtures/cartridge-1.bcel"))?;
/// let mut memory = [0; 1024];
/// let storage = Lent::new(&mut memory, &cartridge.layout())?;
/// let mut game = SmallGame::with_storage(Engine::new(cartridge), storage);
/// game.start(2)?;
/// assert_eq!(game.press(Input::Up), Events::CHANGED);
/// assert_eq!(game.press(Input::Undo), Events::CHANGED);
/// assert_eq!(game.press(Input::Undo), Events::empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[repr(C)] // The board may be large, and small offsets make small code.
pub struct SmallGame<S, R> {
    entry: u16,
    may_win: bool,
    /// How many inputs have changed the board, even if they did not all fit.
    played: usize,
    rules: R,
    board: Board<S>,
}

impl<S: Storage, R: Rules> SmallGame<S, R> {
    /// A game in storage that is large enough for [`Rules::layout`].
    pub fn with_storage(rules: R, storage: S) -> Self {
        Self {
            entry: 0,
            may_win: false,
            played: 0,
            rules,
            board: Board::new(storage),
        }
    }

    /// The board. It has no cells until a level is started.
    pub fn board(&self) -> &Board<S> {
        &self.board
    }

    /// Starts a level, with no history.
    pub fn start(&mut self, entry: u16) -> Result<(), NoSuchLevel> {
        let layout = self.rules.layout();
        let Some(Entry::Level { width, height }) = self.rules.entry(entry) else {
            return Err(NoSuchLevel);
        };
        if !(1..=layout.columns).contains(&width)
            || !(1..=layout.rows).contains(&height)
            || !layout.is_sound()
        {
            return Err(NoSuchLevel);
        }
        (self.entry, self.may_win, self.played) = (entry, true, 0);
        self.board.reset(&layout, width, height);
        self.rules.begin(entry, &[], &mut self.board);
        self.rerun();
        Ok(())
    }

    /// Takes one input. Its events are [`Events::CHANGED`] and [`Events::WON`].
    pub fn press(&mut self, input: Input) -> Events {
        let capacity = self.board.storage.len(Region::Undo);
        if self.board.width() == 0 {
            return Events::empty();
        } else if input == Input::Undo {
            if self.played.wrapping_sub(1) >= capacity {
                return Events::empty();
            }
            self.played -= 1;
            self.rerun();
            return Events::CHANGED;
        }
        let (commands, is_changed) = self.turn(input);
        let mut events = Events::empty();
        if is_changed {
            if self.played < capacity {
                self.board
                    .storage
                    .set(Region::Undo, self.played, input as u8);
            }
            self.played = self.played.saturating_add(1);
            events = Events::CHANGED;
        }
        if input == Input::Restart && self.played > capacity {
            self.played = 0;
        }
        if self.may_win
            && (commands.contains(Commands::WIN)
                || self.rules.is_won(&mut self.board, &mut Effects::default()))
        {
            self.may_win = false;
            events |= Events::WON;
        }
        events
    }

    fn rerun(&mut self) {
        self.turn(Input::Restart);
        for index in 0..self.played {
            let number = self.board.storage.get(Region::Undo, index);
            self.turn(INPUTS[usize::from(number % 8)]);
        }
    }

    /// Gives the commands of a turn that stands, and whether the board changed.
    fn turn(&mut self, input: Input) -> (Commands, bool) {
        let (rules, board, effects) = (&mut self.rules, &mut self.board, &mut Effects::default());
        let commands = match input {
            Input::Restart => Commands::RESTART,
            _ => rules.play(input, board, effects),
        };
        if commands.intersects(Commands::CANCEL | Commands::REFUSE | Commands::FAULT) {
            board.turn_back();
            rules.rewritten(Rewrite::Rollback, board, effects);
            close_journal(board);
            return (Commands::empty(), false);
        } else if commands.contains(Commands::RESTART) {
            rules.lay_out(self.entry, board);
            rules.rewritten(Rewrite::Replace, board, effects);
        }
        (commands, close_journal(board))
    }
}

/// Says whether the board changed. A search of the level is less code than a walk of the journal.
fn close_journal<S: Storage>(board: &mut Board<S>) -> bool {
    let (mut cell, mut is_changed) = (board.grid.before_first, false);
    while let Some(next) = board.after(cell) {
        cell = next;
        for plane in 0..board.planes() {
            let value = board.get(cell, plane);
            is_changed |= value != board.previous(cell, plane);
            board
                .storage
                .set_cell(cell, board.previous_byte().wrapping_add(plane), value);
        }
        Journal::release(&mut board.storage, cell);
    }
    board.journal = Journal::default();
    is_changed
}
