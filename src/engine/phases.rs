//! The order in which a turn runs the routines of a program.
#![allow(missing_docs)]

use super::context::Context;
use super::processor::Processor;
use crate::board::Board;
use crate::effects::{Cue, Effects};
use crate::program::{FAR_JUMP_BYTES, Routine, variable};
use crate::rules::{Commands, Input, Rewrite};
use crate::storage::{Storage, Trust};

/// Each new attempt at a turn bans one more rigid group, and a game has at
/// most 30, so only a damaged program gets this far.
const MAX_ATTEMPTS: u8 = 50;

impl Processor<'_> {
    /// Readies the variables and `lists` empty lists for a level.
    #[inline(always)]
    pub fn begin<S: Storage>(
        &mut self,
        features: &[u8; variable::FEATURE_BYTES],
        lists: u8,
        board: &mut Board<S>,
    ) {
        self.variables = [0; variable::COUNT];
        self.variables[variable::FEATURES.into()..][..variable::FEATURE_BYTES]
            .copy_from_slice(features);
        self.lists.reset(&mut board.storage, lists);
        board.storage.clear_lists();
    }

    #[cfg_attr(target_pointer_width = "16", inline(never))]
    pub fn seed_chance<S: Storage>(&mut self, seed: &[u8], board: &mut Board<S>) {
        self.random.seed(&mut board.storage, seed);
    }

    #[inline(always)]
    pub fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        const MOVEMENTS: [u8; 8] = [1, 2, 4, 8, 16, 0, 0, 0];
        *self.variable(variable::INPUT) = MOVEMENTS[input as usize];
        *self.variable(variable::COMMANDS) = 0;
        *self.variable(variable::FIRST_ATTEMPT_DONE) = 0;
        let mut awake = [0; variable::AWAKE_BYTES];
        awake.copy_from_slice(self.awake());
        self.awake_before_turn = awake;
        if self.attempt(board, effects) {
            self.run(Routine::Late, board, effects);
        } else {
            self.try_again(board, effects);
        }
        Commands::from_bits_retain(*self.variable(variable::COMMANDS))
    }

    #[inline(always)]
    pub fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.run(Routine::Won, board, effects);
        *self.variable(variable::RESULT) != 0
    }

    #[inline(never)]
    pub fn rewritten<S: Storage>(
        &mut self,
        why: Rewrite,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) {
        self.run(Routine::Reindex, board, effects);
        let awake = match why {
            Rewrite::Rollback => self.awake_before_turn,
            Rewrite::Replace => [u8::MAX; variable::AWAKE_BYTES],
        };
        self.awake().copy_from_slice(&awake);
        *self.variable(variable::UNDISTURBED) = 0;
    }

    #[inline(always)]
    fn run<S: Storage>(&mut self, routine: Routine, board: &mut Board<S>, effects: &mut Effects) {
        if !S::run_translated(routine, Context::new(self, board, effects)) {
            let start = routine as usize * FAR_JUMP_BYTES;
            Context::new(self, board, effects).interpret(start);
        }
    }

    /// The two phases of a turn: rules attach movements, then objects move. Says
    /// whether the result stands.
    #[inline(always)]
    fn attempt<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.run(Routine::Rules, board, effects);
        self.run(Routine::Move, board, effects);
        *self.variable(variable::RESULT) == 0 && !self.has_fault()
    }

    #[cold]
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(never))]
    fn try_again<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) {
        for _ in 1..MAX_ATTEMPTS {
            if self.has_fault() {
                // Only the interpreter's watch can cut the movements short.
                if !S::TRUSTS_PROGRAM {
                    self.run(Routine::Stop, board, effects);
                }
                return;
            }
            self.retry(board, effects);
            if self.attempt(board, effects) {
                return self.run(Routine::Late, board, effects);
            }
        }
    }

    /// Takes an attempt back after a rigid group was blocked.
    fn retry<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) {
        let undisturbed = *self.variable(variable::UNDISTURBED);
        board.turn_back();
        self.rewritten(Rewrite::Rollback, board, effects);
        board.accept();
        effects.keep_only(Cue::FIRST_BLOCKED, Cue(Cue::FIRST_MOVED.0 - 1));
        *self.variable(variable::UNDISTURBED) = undisturbed;
        *self.variable(variable::COMMANDS) &= Commands::LOOP_LIMIT.bits();
        *self.variable(variable::FIRST_ATTEMPT_DONE) = 1;
    }

    fn has_fault(&mut self) -> bool {
        *self.variable(variable::COMMANDS) & Commands::FAULT.bits() != 0
    }
}
