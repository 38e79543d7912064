//! The rules of a cartridge, played from its [program](crate::program).

mod context;
mod interpreter;
mod lists;
mod matches;
mod random;
mod steps;

use core::mem::offset_of;

use crate::board::Board;
use crate::cartridge::Cartridge;
use crate::effects::{Cue, Effects};
use crate::grid::Cell;
use crate::journal::Walk;
use crate::layout::Layout;
use crate::program::{FAR_JUMP_BYTES, Routine, register, variable};
use crate::rules::{Commands, Entry, Input, Options, Rewrite, Rules};
use crate::storage::Storage;
pub use context::Context;
use lists::Lists;
use matches::Matches;
use random::{Choice, Random};

/// Each new attempt at a turn bans one more rigid group, and a game has at
/// most 30, so only a damaged program gets this far.
const MAX_ATTEMPTS: u8 = 50;
const STEP_LIMIT: u32 = 1 << 27;

/// Plays a [`Cartridge`] exactly as PuzzleScript plays its source.
#[derive(Debug)]
#[repr(C)] // Translated rules find the registers at the start.
pub struct Engine<'a> {
    machine: Machine<'a>,
    cartridge: Cartridge<'a>,
    extra_matches: u16,
}

/// The state of a running program.
#[derive(Debug, Default)]
#[repr(C)]
struct Machine<'a> {
    anchor: Cell,
    saved: [Cell; register::SAVED_COUNT],
    variables: [u8; variable::COUNT],
    lists: Lists,
    matches: Matches,
    walk: Walk,
    random: Random,
    choice: Choice,
    awake_before_turn: [u8; variable::AWAKE_BYTES],
    program: &'a [u8],
    step_limit: u32,
}

const _: () = {
    assert!(offset_of!(Machine, anchor) == register::ANCHOR);
    assert!(offset_of!(Machine, saved) == register::SAVED);
    assert!(offset_of!(Machine, variables) == register::VARIABLES);
    assert!(offset_of!(Machine, lists) + offset_of!(Lists, ahead) == register::AHEAD);
};

impl Machine<'_> {
    #[inline(always)]
    fn variable(&mut self, number: u8) -> &mut u8 {
        &mut self.variables[usize::from(number) % variable::COUNT]
    }

    #[inline(always)]
    fn awake(&mut self) -> &mut [u8] {
        &mut self.variables[variable::AWAKE.into()..][..variable::AWAKE_BYTES]
    }

    fn fault(&mut self) {
        *self.variable(variable::COMMANDS) |= Commands::FAULT.bits();
    }
}

impl<'c> Engine<'c> {
    /// An engine for a cartridge. Give it to [`Game::new`](crate::Game::new).
    pub fn new(cartridge: Cartridge<'c>) -> Self {
        Self {
            machine: Machine {
                program: cartridge.program(),
                step_limit: STEP_LIMIT,
                ..Machine::default()
            },
            cartridge,
            extra_matches: 0,
        }
    }

    /// Asks for `kilobytes` more memory for the matches of one rule than the
    /// cartridge does. It uses at most 64 KB in all, and a rule with more than fit
    /// gives [`Events::FAULT`].
    ///
    /// [`Events::FAULT`]: crate::Events::FAULT
    pub fn with_extra_matches(mut self, kilobytes: u16) -> Self {
        self.extra_matches = kilobytes;
        self
    }

    /// Sets how many rounds of its loops one phase of a turn may take before it
    /// gives [`Events::FAULT`]. Unless set, that is 2<sup>27</sup>.
    ///
    /// [`Events::FAULT`]: crate::Events::FAULT
    pub fn with_step_limit(mut self, rounds: u32) -> Self {
        self.machine.step_limit = rounds;
        self
    }

    /// The cartridge being played.
    pub fn cartridge(&self) -> Cartridge<'c> {
        self.cartridge
    }

    #[inline(always)]
    fn context<'a, S>(
        &'a mut self,
        board: &'a mut Board<S>,
        effects: &'a mut Effects,
    ) -> Context<'a, 'c, S> {
        Context {
            machine: &mut self.machine,
            board,
            effects,
        }
    }

    #[inline(always)]
    fn run<S: Storage>(&mut self, routine: Routine, board: &mut Board<S>, effects: &mut Effects) {
        if !S::run_translated(routine, self.context(board, effects)) {
            let start = routine as usize * FAR_JUMP_BYTES;
            self.context(board, effects).interpret(start);
        }
    }

    /// The two phases of a turn: rules attach movements, then objects move. Says
    /// whether the result stands.
    #[inline(always)]
    fn attempt<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.run(Routine::Rules, board, effects);
        self.run(Routine::Move, board, effects);
        *self.machine.variable(variable::RESULT) == 0 && !self.has_fault()
    }

    #[cold]
    #[inline(never)]
    fn try_again<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) {
        for _ in 1..MAX_ATTEMPTS {
            if self.has_fault() {
                return self.run(Routine::Stop, board, effects);
            }
            self.retry(board, effects);
            if self.attempt(board, effects) {
                return self.run(Routine::Late, board, effects);
            }
        }
    }

    /// Takes an attempt back after a rigid group was blocked.
    fn retry<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) {
        let undisturbed = *self.machine.variable(variable::UNDISTURBED);
        board.turn_back();
        self.rewritten(Rewrite::Rollback, board, effects);
        board.accept();
        effects.keep_only(Cue::FIRST_BLOCKED, Cue(Cue::FIRST_MOVED.0 - 1));
        *self.machine.variable(variable::UNDISTURBED) = undisturbed;
        *self.machine.variable(variable::COMMANDS) &= Commands::LOOP_LIMIT.bits();
        *self.machine.variable(variable::FIRST_ATTEMPT_DONE) = 1;
    }

    fn has_fault(&mut self) -> bool {
        *self.machine.variable(variable::COMMANDS) & Commands::FAULT.bits() != 0
    }
}

impl Rules for Engine<'_> {
    const EXPECTS_TRADES: bool = true;

    fn layout(&self) -> Layout {
        let mut layout = self.cartridge.layout();
        let extra = u32::from(self.extra_matches) * 1024;
        layout.matches = layout.matches.saturating_add(extra);
        layout
    }

    fn options(&self) -> Options {
        self.cartridge.options()
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        self.cartridge.entry(index)
    }

    fn text(&self, number: u16) -> &[u8] {
        self.cartridge.text(number)
    }

    fn begin<S: Storage>(&mut self, entry: u16, seed: &[u8], board: &mut Board<S>) {
        let machine = &mut self.machine;
        machine.variables = [0; variable::COUNT];
        let features = &mut machine.variables[variable::FEATURES.into()..];
        features[..variable::FEATURE_BYTES].copy_from_slice(&self.cartridge.features(entry));
        machine
            .lists
            .reset(&mut board.storage, self.cartridge.lists());
        board.storage.clear_lists();
        self.reseed(seed, board);
    }

    #[inline(never)]
    fn reseed<S: Storage>(&mut self, seed: &[u8], board: &mut Board<S>) {
        if self.cartridge.layout().random {
            self.machine.random.seed(&mut board.storage, seed);
        }
    }

    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>) {
        self.cartridge.lay_out(entry, board);
    }

    #[inline]
    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        const MOVEMENTS: [u8; 8] = [1, 2, 4, 8, 16, 0, 0, 0];
        let machine = &mut self.machine;
        *machine.variable(variable::INPUT) = MOVEMENTS[input as usize];
        *machine.variable(variable::COMMANDS) = 0;
        *machine.variable(variable::FIRST_ATTEMPT_DONE) = 0;
        let mut awake = [0; variable::AWAKE_BYTES];
        awake.copy_from_slice(machine.awake());
        machine.awake_before_turn = awake;
        if self.attempt(board, effects) {
            self.run(Routine::Late, board, effects);
        } else {
            self.try_again(board, effects);
        }
        Commands::from_bits_retain(*self.machine.variable(variable::COMMANDS))
    }

    #[inline]
    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.run(Routine::Won, board, effects);
        *self.machine.variable(variable::RESULT) != 0
    }

    #[inline(never)]
    fn rewritten<S: Storage>(&mut self, why: Rewrite, board: &mut Board<S>, effects: &mut Effects) {
        self.run(Routine::Reindex, board, effects);
        let awake = match why {
            Rewrite::Rollback => self.machine.awake_before_turn,
            Rewrite::Replace => [u8::MAX; variable::AWAKE_BYTES],
        };
        self.machine.awake().copy_from_slice(&awake);
        *self.machine.variable(variable::UNDISTURBED) = 0;
    }
}
