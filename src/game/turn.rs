//! The course of a turn: cancel, restart, winning and `again`.

use super::Game;
use super::history::{Commit, Keeping};
use crate::IS_EIGHT_BIT;
use crate::effects::Listener;
use crate::rules::{Commands, Events, Input, Options, Rules};
use crate::storage::Storage;

const TAKEN_BACK: Commands = Commands::CANCEL
    .union(Commands::REFUSE)
    .union(Commands::FAULT);

impl<S: Storage, R: Rules> Game<S, R> {
    #[inline(never)]
    pub(super) fn turn(&mut self, input: Input, listener: &mut impl Listener) {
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
        debug_assert!(
            R::IS_DATA || self.checkpoint_byte != 0 || !commands.contains(Commands::CHECKPOINT),
            "CHECKPOINT needs a layout `with_checkpoints`"
        );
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
        let changed = self.commit_turn(commit, listener);
        if !self.effects.is_empty() {
            self.effects.announce(true, true, listener);
        }
        let asks_more =
            !IS_EIGHT_BIT || commands.intersects(Commands::CHECKPOINT | Commands::AGAIN);
        if !self.wins(commands) && asks_more {
            self.follow_up(commands, changed);
        }
    }

    #[cfg_attr(target_pointer_width = "16", inline(never))]
    fn follow_up(&mut self, commands: Commands, changed: bool) {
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
    pub(super) fn run_restart_turn(&mut self, listener: &mut impl Listener) {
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
}
