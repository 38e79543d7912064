//! Moves as letters, and whether they win.

use bytecell::Input;
use bytecell_puzzlescript::sokoban;
use bytecell_replay::{Cpu, Script};

use crate::on::Ready;
use crate::source::Loaded;

/// The most moves that letters with counts may stand for.
const MAX_MOVES: usize = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(pub Vec<Input>);

/// What came of replaying some moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Won,
    /// After this many, with more to come.
    WonEarly(usize),
    NotWon,
}

impl std::str::FromStr for Moves {
    type Err = String;

    /// Reads letters in either case, with counts as in `3R2(UL)`.
    fn from_str(text: &str) -> Result<Self, String> {
        let input = |letter: char| {
            let input = u8::try_from(letter).ok().and_then(Input::from_letter);
            input.ok_or_else(|| format!("{letter:?} is not one of U D L R A Z X T"))
        };
        let text: String = text.split_whitespace().collect();
        let letters = sokoban::expand_runs(&text, MAX_MOVES).map_err(|error| error.to_string())?;
        letters
            .chars()
            .map(input)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl Moves {
    /// In capitals, or for a Sokoban collection as LURD.
    pub fn letters(&self, loaded: &Loaded, entry: u16) -> String {
        let letters: String = self.0.iter().map(|it| char::from(it.letter())).collect();
        let lurd = || sokoban::lurd(&loaded.game, entry.into(), &letters);
        loaded.is_collection.then(lurd).flatten().unwrap_or(letters)
    }

    /// Without the moves that were undone, or that came before a restart. With
    /// checkpoints, chance or blocked moves, this may not end on the same board.
    pub fn straightened(&self) -> Self {
        let mut kept = Vec::new();
        for &input in &self.0 {
            match input {
                Input::Undo => while kept.pop() == Some(Input::Tick) {},
                Input::Restart => kept.clear(),
                _ => kept.push(input),
            }
        }
        Self(kept)
    }

    pub fn ending(
        &self,
        loaded: &Loaded,
        entry: u16,
        seed: u32,
        ready: &Ready,
    ) -> Result<Ending, bytecell_replay::Error> {
        let script = Script {
            entry,
            seed: &seed.to_string(),
            inputs: &self.0,
        };
        let trace = ready.replay(loaded, &script)?;
        let mut steps = [&trace.start].into_iter().chain(&trace.steps);
        Ok(match steps.position(|step| step.won.is_some()) {
            Some(moves) if moves == self.0.len() => Ending::Won,
            Some(moves) => Ending::WonEarly(moves),
            None => Ending::NotWon,
        })
    }

    pub fn win(&self, loaded: &Loaded, entry: u16, seed: u32) -> bool {
        matches!(
            self.ending(loaded, entry, seed, &Ready::Engine(Cpu::Host)),
            Ok(Ending::Won)
        )
    }
}
