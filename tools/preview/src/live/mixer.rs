//! Plays a score: effects borrow voices from the tune.

use bytecell::Cue;
use bytecell_convert::sound::{Score, Tone};

pub struct Mixer<'a> {
    score: &'a Score,
    /// The cue that each voice last played, and what is left of it.
    effects: [(Option<Cue>, &'a [Tone]); 3],
    /// The frames of music so far.
    beat: usize,
}

impl<'a> Mixer<'a> {
    pub fn new(score: &'a Score) -> Self {
        Self {
            score,
            effects: [(None, &[]); 3],
            beat: 0,
        }
    }

    /// Starts an effect on the last voice that is free or has it already, or else on the very last.
    pub fn play(&mut self, cue: Cue) {
        let effect = self.score.effects.get(usize::from(cue.0));
        if let Some(effect) = effect.filter(|it| !it.is_empty()) {
            let mut voices = (0..3).rev().take(self.score.effect_voices);
            let suits = |&voice: &usize| {
                let (last, left) = self.effects[voice];
                left.is_empty() || last == Some(cue)
            };
            self.effects[voices.find(suits).unwrap_or(2)] = (Some(cue), effect);
        }
    }

    pub fn next(&mut self, has_music: bool) -> [Tone; 3] {
        let beat = self.beat;
        self.beat = if has_music { beat + 1 } else { 0 };
        std::array::from_fn(|voice| {
            let tune = &self.score.tune[voice];
            let note = beat.checked_rem(tune.len()).filter(|_| has_music);
            let effect = self.effects[voice].1.split_off_first().copied();
            effect.or(note.map(|at| tune[at])).unwrap_or_default()
        })
    }
}
