//! Which rules of a repeating group need another go.
//!
//! Neighbouring rules form *batches*, each with a bit. A write sets the bits of the
//! batches that it can feed, and a batch whose bit is clear is passed over.

use std::ops::Range;

use super::index::Index;
use super::interplay::{feeds, triggers};
use super::pattern::Rule;

/// The bit that every change sets. The others are the batches'.
const ANY_CHANGE: u8 = 1;
const MAX_BATCHES: usize = 7;
const MAX_RULES: usize = 32;
/// A cheaper batch runs about as fast as it would be passed over.
const MIN_VISITS: f32 = 3.0;

pub struct Rounds {
    /// Each batch's rules, and its bit or zero if it always runs.
    pub batches: Vec<(Range<usize>, u8)>,
    /// For each rule, the bits that its changes set.
    pub marks: Vec<u8>,
}

impl Rounds {
    /// Every rule runs in every pass.
    pub fn plain(rules: &[Rule]) -> Self {
        Self {
            batches: vec![(0..rules.len(), 0)],
            marks: vec![ANY_CHANGE; rules.len()],
        }
    }

    pub fn new(rules: &[Rule], index: &Index) -> Self {
        let mut rounds = Self::plain(rules);
        if rules.len() > MAX_RULES || rules.iter().any(Rule::draws) {
            return rounds;
        }
        let set_of = |has: &dyn Fn(&Rule) -> bool| {
            (rules.iter().rev()).fold(0u32, |set, rule| set << 1 | u32::from(has(rule)))
        };
        let feeders_of = |rule| {
            let triggers = triggers(rule);
            set_of(&|other| {
                other
                    .writers()
                    .any(|write| triggers.iter().any(|trigger| feeds(write, trigger)))
            })
        };
        let feeders: Vec<u32> = rules.iter().map(feeders_of).collect();
        let writers = set_of(&|rule| rule.writers().next().is_some());
        let alike: Vec<usize> = feeders.chunk_by(u32::eq).map(<[_]>::len).collect();
        rounds.batches.clear();
        let (mut start, mut bit) = (0, ANY_CHANGE);
        for lengths in alike.chunks(alike.len().div_ceil(MAX_BATCHES)) {
            let batch = start..start + lengths.iter().sum::<usize>();
            start = batch.end;
            let fed_by = feeders[batch.clone()].iter().fold(0, |all, set| all | set);
            let brackets = rules[batch.clone()].iter().flat_map(|rule| &rule.brackets);
            let visits: f32 = brackets.map(|bracket| index.anchor(bracket).visits).sum();
            if fed_by == writers || visits < MIN_VISITS {
                rounds.batches.push((batch, 0));
                continue;
            }
            bit <<= 1;
            rounds.batches.push((batch, bit));
            for (rule, marks) in rounds.marks.iter_mut().enumerate() {
                *marks |= (fed_by >> rule & 1) as u8 * bit;
            }
        }
        rounds
    }

    /// The bits of all the batches.
    pub fn bits(&self) -> u8 {
        self.batches.iter().fold(0, |all, (_, bit)| all | bit)
    }
}
