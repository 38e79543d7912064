//! The rules of a cartridge, played from its [program](crate::program).

mod context;
mod interpreter;
mod lists;
mod matches;
mod phases;
mod processor;
mod random;
mod steps;

use crate::board::Board;
use crate::cartridge::Cartridge;
use crate::effects::Effects;
use crate::layout::Layout;
use crate::region::Region;
use crate::rules::{Commands, Entry, Input, Options, Rewrite, Rules};
use crate::storage::Storage;
pub use context::Context;
pub use processor::Processor;

/// Plays a [`Cartridge`] exactly as PuzzleScript plays its source.
#[derive(Debug)]
#[repr(C)] // Small offsets make small code.
pub struct Engine<'a> {
    processor: Processor<'a>,
    cartridge: Cartridge<'a>,
    extra_matches: u16,
}

impl<'c> Engine<'c> {
    /// An engine for a cartridge. Give it to [`Game::new`](crate::Game::new).
    pub fn new(cartridge: Cartridge<'c>) -> Self {
        Self {
            processor: Processor::new(cartridge.program()),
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
        self.processor.step_limit = rounds;
        self
    }

    /// The cartridge being played.
    pub fn cartridge(&self) -> Cartridge<'c> {
        self.cartridge
    }
}

impl Rules for Engine<'_> {
    const EXPECTS_TRADES: bool = true;
    const IS_DATA: bool = true;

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
        let (features, lists) = (
            self.cartridge.features(entry),
            self.cartridge.shape().lists(),
        );
        self.processor.begin(features, lists, board);
        self.reseed(seed, board);
    }

    fn reseed<S: Storage>(&mut self, seed: &[u8], board: &mut Board<S>) {
        if board.storage.len(Region::Random) != 0 {
            self.processor.seed_chance(seed, board);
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
        self.processor.play(input, board, effects)
    }

    #[inline]
    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.processor.is_won(board, effects)
    }

    #[inline]
    fn rewritten<S: Storage>(&mut self, why: Rewrite, board: &mut Board<S>, effects: &mut Effects) {
        self.processor.rewritten(why, board, effects);
    }
}
