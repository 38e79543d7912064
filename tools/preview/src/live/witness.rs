//! Rules that note what the shell asks of them.

use bytecell::{Board, Commands, Effects, Engine, Entry, Input, Layout, Options};
use bytecell::{Rewrite, Rules, Storage};
use bytecell_replay::Happening;

use super::machine::SEED;

pub struct Witness<'a> {
    engine: Engine<'a>,
    /// The first that happened in a step. All that follows is a part of it.
    pub seen: Option<Happening>,
}

impl<'a> Witness<'a> {
    pub fn new(engine: Engine<'a>) -> Self {
        Self { engine, seen: None }
    }
}

impl Rules for Witness<'_> {
    const IS_DATA: bool = Engine::IS_DATA;

    fn begin<S: Storage>(&mut self, entry: u16, _seed: &[u8], board: &mut Board<S>) {
        self.seen.get_or_insert(Happening::Start(entry));
        self.engine.begin(entry, SEED, board);
    }

    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        self.seen.get_or_insert(Happening::Turn(input));
        self.engine.play(input, board, effects)
    }

    /// To the rules a restart looks like undo.
    fn rewritten<S: Storage>(&mut self, why: Rewrite, board: &mut Board<S>, effects: &mut Effects) {
        self.seen.get_or_insert(Happening::Turn(Input::Undo));
        self.engine.rewritten(why, board, effects);
    }

    fn layout(&self) -> Layout {
        self.engine.layout()
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        self.engine.entry(index)
    }

    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>) {
        self.engine.lay_out(entry, board);
    }

    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool {
        self.engine.is_won(board, effects)
    }

    fn options(&self) -> Options {
        self.engine.options()
    }

    fn text(&self, number: u16) -> &[u8] {
        self.engine.text(number)
    }
}
