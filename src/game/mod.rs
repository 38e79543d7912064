//! A game being played, as its caller sees it.

mod history;
mod turn;

use crate::board::Board;
use crate::effects::{Effects, Listener};
use crate::rules::{Entry, Events, Input, Options, Rewrite, Rules};
use crate::storage::{Lent, Storage, TooSmall, Trust};
use crate::undo::UndoRing;
use history::Commit;

/// The entry is a message, is past the last, or is a level larger than the
/// layout allows or of another size than its checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NoSuchLevel;

impl core::fmt::Display for NoSuchLevel {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str("the game has no such level")
    }
}

impl core::error::Error for NoSuchLevel {}

/// A game being played: its rules, its board and its history.
#[derive(Debug)]
#[repr(C)] // Translated rules find the engine's registers at the start.
pub struct Game<S, R> {
    pub(crate) rules: R,
    pub(crate) board: Board<S>,
    pub(crate) effects: Effects,
    undo: UndoRing,
    entry: u16,
    options: Options,
    /// What has come of the current input so far.
    events: Events,
    may_win: bool,
    has_checkpoint: bool,
    checkpoint_byte: u8,
    spare_byte: u8,
}

impl<'a, R: Rules> Game<Lent<'a>, R> {
    /// A game in lent memory. All that [`Layout::bytes`] leaves over holds undo.
    ///
    /// [`Layout::bytes`]: crate::Layout::bytes
    pub fn new(rules: R, memory: &'a mut [u8]) -> Result<Self, TooSmall> {
        let storage = Lent::new(memory, &rules.layout())?;
        Ok(Self::with_storage(rules, storage))
    }
}

impl<S: Storage, R: Rules> Game<S, R> {
    /// A game in storage that is large enough for [`Rules::layout`].
    pub fn with_storage(rules: R, storage: S) -> Self {
        Self {
            options: rules.options(),
            rules,
            undo: UndoRing::default(),
            board: Board::new(storage),
            effects: Effects::default(),
            entry: 0,
            events: Events::empty(),
            may_win: false,
            has_checkpoint: false,
            checkpoint_byte: 0,
            spare_byte: 0,
        }
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The board. It has no cells until a level is started.
    pub fn board(&self) -> &Board<S> {
        &self.board
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    /// What `trace::FROM_GAMES_END` must be.
    #[doc(hidden)]
    pub const FROM_END: [usize; 2] = [
        size_of::<Self>() - core::mem::offset_of!(Self, entry),
        size_of::<Self>() - core::mem::offset_of!(Self, events),
    ];

    /// For translated rules, which hand their larger steps back to the engine.
    #[doc(hidden)]
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut R, &mut Board<S>, &mut Effects) {
        (&mut self.rules, &mut self.board, &mut self.effects)
    }

    /// Where translated rules find the length of the journal.
    #[doc(hidden)]
    pub const JOURNAL_AT: usize = core::mem::offset_of!(Self, board.journal);

    /// Where they find the distance from one column to the next.
    #[doc(hidden)]
    pub const COLUMN_AT: usize = core::mem::offset_of!(Self, board.grid.right);

    /// The entry last started.
    pub fn entry(&self) -> u16 {
        self.entry
    }

    /// Starts a level, with no history. The listener hears only what the rules
    /// then do by themselves, so draw the whole board afterwards.
    pub fn start(
        &mut self,
        entry: u16,
        seed: &[u8],
        listener: &mut impl Listener,
    ) -> Result<Events, NoSuchLevel> {
        self.load(entry, seed)?;
        if self.options.contains(Options::RUN_ON_START) {
            self.turn(Input::Tick, listener);
        }
        self.may_win = true;
        Ok(self.events)
    }

    /// Starts a level from bytes that [`Game::checkpoint`] gave. If they are too few or too many
    /// for that level, it is an error, and the game is left with no level.
    pub fn resume(
        &mut self,
        entry: u16,
        seed: &[u8],
        mut checkpoint: impl Iterator<Item = u8>,
        listener: &mut impl Listener,
    ) -> Result<Events, NoSuchLevel> {
        self.load(entry, seed)?;
        let mut missing = u32::from(self.board.grid.area) * u32::from(self.board.planes());
        self.edit(|board| {
            let mut next = board.first();
            while let Some(cell) = next {
                for (plane, value) in (0..board.planes()).zip(&mut checkpoint) {
                    board.set(cell, plane, value);
                    missing = missing.wrapping_sub((!S::TRUSTS_PROGRAM).into());
                }
                next = board.after(cell);
            }
        });
        // An installed game's own saves have checked the length.
        if !S::TRUSTS_PROGRAM && (missing != 0 || checkpoint.next().is_some()) {
            (self.board.grid, self.may_win) = (Default::default(), false);
            return Err(NoSuchLevel);
        }
        self.set_checkpoint();
        self.run_restart_turn(listener);
        self.may_win = true;
        Ok(self.events)
    }

    /// The restart point, if the rules have set one: each cell's planes in order.
    pub fn checkpoint(&self) -> Option<impl Iterator<Item = u8>> {
        let board = &self.board;
        let bytes = self.checkpoint_byte..self.checkpoint_byte.wrapping_add(board.planes());
        let planes = move |cell| {
            bytes
                .clone()
                .map(move |byte| board.storage.cell(cell, byte))
        };
        self.has_checkpoint.then(|| board.cells().flat_map(planes))
    }

    /// Writes the board outside any turn, as a solver or an editor does. The
    /// history is forgotten, and the level can be won again.
    pub fn edit(&mut self, write: impl FnOnce(&mut Board<S>)) {
        write(&mut self.board);
        self.tell_rules(Rewrite::Replace);
        self.board.accept();
        self.undo.close(&mut self.board);
        self.undo.clear(&self.board);
        self.may_win = self.board.width() != 0;
    }

    /// Takes one input. Before a level is started, nothing happens.
    pub fn press(&mut self, input: Input, listener: &mut impl Listener) -> Events {
        let before = core::mem::take(&mut self.events);
        match input {
            _ if self.board.width() == 0 => {}
            Input::Undo | Input::Restart => self.go_back(input, before & Events::AGAIN, listener),
            _ => self.turn(input, listener),
        }
        #[cfg(feature = "defmt")]
        defmt::debug!("entry {=u16}: {} gives {}", self.entry, input, self.events);
        self.events
    }

    /// `again` is that event, if the last turn gave it.
    #[cfg_attr(target_pointer_width = "16", inline(never))]
    fn go_back(&mut self, input: Input, again: Events, listener: &mut impl Listener) {
        let forbidding = match input {
            Input::Undo => Options::NO_UNDO,
            _ => Options::NO_RESTART,
        };
        if self.options.intersects(forbidding) {
            self.events = again;
            return;
        }
        // A restart cuts `again` short, so the board it would keep for
        // undo is one that the player never got to act on.
        if (input == Input::Undo || !again.is_empty()) && !self.options.contains(Options::NO_UNDO) {
            self.undo_move(listener);
        }
        if input == Input::Restart {
            self.keep_board_for_undo();
            self.load_restart_point();
            self.commit(Commit::ADD, listener);
            self.run_restart_turn(listener);
        }
    }

    fn load(&mut self, entry: u16, seed: &[u8]) -> Result<(), NoSuchLevel> {
        let mut layout = self.rules.layout();
        let Some(Entry::Level { width, height }) = self.rules.entry(entry) else {
            return Err(NoSuchLevel);
        };
        // An installer gives no rows if each level's columns are to be as tall as itself.
        if S::TRUSTS_PROGRAM && layout.rows == 0 {
            layout.rows = height;
        }
        let fits = (1..=layout.columns).contains(&width) && (1..=layout.rows).contains(&height);
        if !S::TRUSTS_PROGRAM && (!fits || !layout.is_sound()) {
            return Err(NoSuchLevel);
        }
        self.entry = entry;
        (self.checkpoint_byte, self.spare_byte) = (layout.checkpoint, layout.spare);
        (self.may_win, self.has_checkpoint) = (false, false);
        self.board.reset(&layout, width, height);
        self.undo.clear(&self.board);
        self.rules.begin(entry, seed, &mut self.board);
        self.load_restart_point();
        self.board.accept();
        self.events = Events::CHANGED;
        Ok(())
    }
}
