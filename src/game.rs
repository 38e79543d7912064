//! The course of a turn: cancel, restart, undo, winning and `again`.

use crate::board::Board;
use crate::effects::{Effects, Listener};
use crate::grid::Cell;
use crate::journal::{Journal, Walk};
use crate::layout::FIRST_PLANE;
use crate::rules::{Commands, Entry, Events, Input, Options, Rewrite, Rules};
use crate::storage::{Lent, Storage, TooSmall};
use crate::undo::UndoRing;

/// The entry is a message, is past the last, or is a level larger than the
/// layout allows.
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

/// How closing the journal treats the undo ring and the listener.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Commit {
    keeping: Keeping,
    is_heard: bool,
}

/// Where the old planes of the changed cells go.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keeping {
    InLastRecord,
    InNewRecord,
    Nowhere,
}

impl Commit {
    const ADD: Self = Self::heard(Keeping::InLastRecord);

    const fn heard(keeping: Keeping) -> Self {
        Self {
            keeping,
            is_heard: true,
        }
    }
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
            undo: UndoRing::new(&storage),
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

    /// Starts a level from bytes that [`Game::checkpoint`] gave.
    pub fn resume(
        &mut self,
        entry: u16,
        seed: &[u8],
        mut checkpoint: impl Iterator<Item = u8>,
        listener: &mut impl Listener,
    ) -> Result<Events, NoSuchLevel> {
        self.load(entry, seed)?;
        self.edit(|board| {
            let mut next = board.first();
            while let Some(cell) = next {
                for (plane, value) in (0..board.planes()).zip(&mut checkpoint) {
                    board.set(cell, plane, value);
                }
                next = board.after(cell);
            }
        });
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
        self.undo = UndoRing::new(&self.board.storage);
        self.may_win = self.board.width() != 0;
    }

    /// Takes one input. Before a level is started, nothing happens.
    pub fn press(&mut self, input: Input, listener: &mut impl Listener) -> Events {
        let was_running = self.events.contains(Events::AGAIN);
        self.events = Events::empty();
        match input {
            _ if self.board.width() == 0 => {}
            Input::Undo if !self.options.contains(Options::NO_UNDO) => self.undo(listener),
            Input::Restart if !self.options.contains(Options::NO_RESTART) => {
                // A restart cuts `again` short, so the board it would keep for
                // undo is one that the player never got to act on.
                if was_running && !self.options.contains(Options::NO_UNDO) {
                    self.undo(listener);
                }
                self.keep_board_for_undo();
                self.load_restart_point();
                self.commit(Commit::ADD, listener);
                self.run_restart_turn(listener);
            }
            Input::Undo | Input::Restart => self.events.set(Events::AGAIN, was_running),
            _ => self.turn(input, listener),
        }
        #[cfg(feature = "defmt")]
        defmt::debug!("entry {=u16}: {} gives {}", self.entry, input, self.events);
        self.events
    }

    fn load(&mut self, entry: u16, seed: &[u8]) -> Result<(), NoSuchLevel> {
        let layout = self.rules.layout();
        let Some(Entry::Level { width, height }) = self.rules.entry(entry) else {
            return Err(NoSuchLevel);
        };
        let fits = (1..=layout.columns).contains(&width) && (1..=layout.rows).contains(&height);
        if !S::TRUSTS_PROGRAM && (!fits || !layout.is_sound()) {
            return Err(NoSuchLevel);
        }
        self.entry = entry;
        (self.checkpoint_byte, self.spare_byte) = (layout.checkpoint, layout.spare);
        (self.may_win, self.has_checkpoint) = (false, false);
        self.undo = UndoRing::new(&self.board.storage);
        self.board.reset(&layout, width, height);
        self.rules.begin(entry, seed, &mut self.board);
        self.load_restart_point();
        self.board.accept();
        self.events = Events::CHANGED;
        Ok(())
    }

    #[inline(never)]
    fn turn(&mut self, input: Input, listener: &mut impl Listener) {
        let commands = self.play(input);
        let commit = Commit::heard(match input {
            Input::Tick => Keeping::InLastRecord,
            _ => Keeping::InNewRecord,
        });
        if commands.intersects(TAKEN_BACK) {
            self.cancel(commands, listener);
        } else if commands.contains(Commands::RESTART) {
            self.restart_by_rule(commit, listener);
        } else {
            self.conclude(commands, commit, listener);
        }
    }

    #[inline(never)]
    fn play(&mut self, input: Input) -> Commands {
        self.effects.clear();
        let commands = self.rules.play(input, &mut self.board, &mut self.effects);
        let passed_on = commands & (Commands::LOOP_LIMIT | Commands::FAULT);
        self.events |= Events::from_bits_retain(passed_on.bits());
        commands
    }

    #[inline(never)]
    fn cancel(&mut self, commands: Commands, listener: &mut impl Listener) {
        if !commands.intersects(Commands::REFUSE | Commands::FAULT) {
            self.effects.announce(false, true, listener);
            self.events |= Events::CANCELLED;
        }
        self.roll_back();
    }

    /// Ends a turn that stands.
    #[inline(never)]
    fn conclude(&mut self, commands: Commands, commit: Commit, listener: &mut impl Listener) {
        let changed = self.commit(commit, listener);
        if !self.effects.is_empty() {
            self.effects.announce(true, true, listener);
        }
        if self.wins(commands) {
            return;
        }
        if commands.contains(Commands::CHECKPOINT) {
            self.set_checkpoint();
        }
        if changed && commands.contains(Commands::AGAIN) && self.rehearse() {
            self.events |= Events::AGAIN;
        }
    }

    #[inline(never)]
    fn wins(&mut self, commands: Commands) -> bool {
        let wins = self.may_win
            && (commands.contains(Commands::WIN)
                || self.rules.is_won(&mut self.board, &mut self.effects));
        if wins {
            self.may_win = false;
            self.events = self.events.difference(Events::AGAIN) | Events::WON;
        }
        wins
    }

    /// Tries a turn without input, and says whether it is worth playing.
    #[inline(never)]
    fn rehearse(&mut self) -> bool {
        let commands = self.play(Input::Tick);
        if commands.intersects(TAKEN_BACK) {
            self.roll_back();
            let others = Commands::WIN | Commands::AGAIN | Commands::RESTART | Commands::CHECKPOINT;
            let does_more = commands.intersects(others) || self.effects.has_commands();
            return does_more && !commands.intersects(Commands::REFUSE | Commands::FAULT);
        }
        if commands.contains(Commands::RESTART) {
            self.keep_board_for_undo();
        }
        if self.board.is_changed() {
            self.roll_back();
            return true;
        }
        self.board.accept();
        let ends_level = commands.intersects(Commands::WIN | Commands::RESTART);
        if !ends_level && commands.contains(Commands::CHECKPOINT) {
            self.set_checkpoint();
        }
        ends_level
    }

    #[inline(never)]
    fn restart_by_rule(&mut self, commit: Commit, listener: &mut impl Listener) {
        self.effects.announce(false, true, listener);
        self.roll_back();
        self.keep_board_for_undo();
        let nests = self.options.contains(Options::RUN_ON_START);
        // An input keeps the board that it found once more if the turn changes
        // it, and the nested turn closes the journal before that is known.
        let remembers = nests && commit.keeping == Keeping::InNewRecord && self.spare_byte != 0;
        if remembers {
            self.save_board(self.spare_byte);
        }
        self.load_restart_point();
        self.commit(if nests { Commit::ADD } else { commit }, listener);
        self.run_restart_turn(listener);
        if remembers && self.swap_with_spare(Keeping::InLastRecord, listener) {
            self.swap_with_spare(Keeping::InNewRecord, listener);
        }
        self.effects.announce(true, false, listener);
        self.wins(Commands::empty());
    }

    /// The turn that follows a restart. It neither wins nor restarts.
    #[inline(never)]
    fn run_restart_turn(&mut self, listener: &mut impl Listener) {
        let may_win = core::mem::take(&mut self.may_win);
        if self.options.contains(Options::RUN_ON_START) {
            let commands = self.play(Input::Tick);
            if commands.intersects(TAKEN_BACK) {
                self.cancel(commands, listener);
            } else {
                if commands.contains(Commands::RESTART) {
                    self.effects.announce(false, true, listener);
                    self.keep_board_for_undo();
                }
                self.conclude(commands, Commit::ADD, listener);
            }
        }
        self.may_win = may_win;
    }

    /// Exchanges the board with the spare planes behind the backs of the rules
    /// and the listener, so it must be done twice if it changes anything.
    #[inline(never)]
    fn swap_with_spare(&mut self, keeping: Keeping, listener: &mut impl Listener) -> bool {
        let mut next = self.board.first();
        while let Some(cell) = next {
            if self.board.differs(cell, self.spare_byte) {
                self.board.touch(cell);
                self.board.swap_planes(cell, self.spare_byte);
            }
            next = self.board.after(cell);
        }
        let commit = Commit {
            keeping,
            is_heard: false,
        };
        self.commit(commit, listener)
    }

    #[inline(never)]
    fn undo(&mut self, listener: &mut impl Listener) {
        // Records that change nothing are passed over.
        while self.undo.pop::<S, R>(&mut self.board).is_some() {
            if self.board.is_changed() {
                self.tell_rules(Rewrite::Replace);
                self.commit(Commit::heard(Keeping::Nowhere), listener);
                return;
            }
        }
        self.board.turn_back();
        self.board.accept();
    }

    /// Closes the journal, and says whether the board changed.
    #[inline(never)]
    fn commit(&mut self, commit: Commit, listener: &mut impl Listener) -> bool {
        let mut changed = false;
        let mut walk = Walk::default();
        while let Some(cell) = self.board.next_touched(&mut walk) {
            Journal::release(&mut self.board.storage, cell);
            if self.board.has_changed(cell) {
                if commit.is_heard {
                    listener.changed(&self.board, cell);
                }
                self.commit_cell(cell, walk.index, commit.keeping, !changed);
                changed = true;
            }
        }
        self.board.journal = Journal::default();
        if changed {
            self.events |= Events::CHANGED;
        }
        changed
    }

    #[cfg_attr(not(target_arch = "arm"), inline(never))]
    fn commit_cell(&mut self, cell: Cell, next: u8, keeping: Keeping, is_first: bool) {
        if keeping == Keeping::InNewRecord {
            if R::EXPECTS_TRADES && self.board.planes() == 1 {
                return self
                    .undo
                    .push_trading(&mut self.board, cell, next, is_first);
            }
            self.undo.push_own(&mut self.board, cell, is_first);
        } else if keeping == Keeping::InLastRecord && !self.undo.is_empty() {
            self.undo.add(&mut self.board, cell);
        }
        self.board.settle(cell);
    }

    /// Begins a record that leads back to the board as the turn found it.
    #[inline(never)]
    fn keep_board_for_undo(&mut self) {
        if let Some(cell) = self.board.first() {
            self.undo.push_own(&mut self.board, cell, true);
        }
    }

    #[inline(never)]
    fn roll_back(&mut self) {
        self.board.turn_back();
        self.tell_rules(Rewrite::Rollback);
        self.board.accept();
    }

    #[inline(never)]
    fn tell_rules(&mut self, why: Rewrite) {
        self.rules
            .rewritten(why, &mut self.board, &mut self.effects);
    }

    #[inline(never)]
    fn load_restart_point(&mut self) {
        if self.has_checkpoint {
            let mut next = self.board.first();
            while let Some(cell) = next {
                for plane in 0..self.board.planes() {
                    let byte = self.checkpoint_byte.wrapping_add(plane);
                    let value = self.board.storage.cell(cell, byte);
                    self.board.set(cell, plane, value);
                }
                next = self.board.after(cell);
            }
        } else {
            self.rules.lay_out(self.entry, &mut self.board);
        }
        self.tell_rules(Rewrite::Replace);
        self.events |= Events::RESTARTED;
    }

    #[inline(never)]
    fn set_checkpoint(&mut self) {
        if self.checkpoint_byte != 0 {
            self.save_board(self.checkpoint_byte);
            self.has_checkpoint = true;
            self.events |= Events::CHECKPOINT;
        }
    }

    #[inline(never)]
    fn save_board(&mut self, copy: u8) {
        let mut next = self.board.first();
        while let Some(cell) = next {
            self.board.copy_planes(cell, FIRST_PLANE, copy);
            next = self.board.after(cell);
        }
    }
}

const TAKEN_BACK: Commands = Commands::CANCEL
    .union(Commands::REFUSE)
    .union(Commands::FAULT);
