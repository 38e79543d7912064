//! How much of a rehearsal's work falls to each step.

use crate::Compiled;
use crate::bytecode::{Aim, encode};
use crate::code::{Item, Label, Program};
use crate::rehearsal::{Watcher, rehearse};

/// What the shares add up to.
pub const WHOLE: u64 = 1_000_000;
/// A rule that is busy only in a level left out would be the first to lose its machine code.
const LEVELS: usize = 32;

/// Each level counts the same, so that one busy level does not take the room of all the others.
struct Shares {
    /// How often the current level has come to each offset of the program.
    visits: Vec<u32>,
    is_in_turn: bool,
    sums: Vec<u64>,
    levels: u64,
    match_bytes: usize,
}

impl Shares {
    fn end_level(&mut self) {
        let total: u64 = self.visits.iter().map(|&visits| u64::from(visits)).sum();
        self.levels += u64::from(total != 0);
        for (sum, visits) in self.sums.iter_mut().zip(&mut self.visits) {
            *sum += u64::from(std::mem::take(visits)) * WHOLE / total.max(1);
        }
    }
}

impl Watcher for Shares {
    fn begin_level(&mut self) {
        self.end_level();
    }

    fn step(&mut self, at: usize) {
        self.visits[at] += u32::from(self.is_in_turn);
    }

    fn keep_match(&mut self, at: usize) {
        self.match_bytes = self.match_bytes.max(at + 1);
    }

    fn begin_turn(&mut self) {
        self.is_in_turn = true;
    }

    fn end_turn(&mut self) {
        self.is_in_turn = false;
    }
}

/// The game's program, with the share of each step, and the most bytes that one rule's matches took.
pub fn profiled(compiled: &Compiled) -> (Program, usize) {
    // A label takes no bytes, so one before each step shows where that lies in the cartridge.
    let (mut labelled, mut labels) = (compiled.program.clone(), compiled.program.labels);
    for items in labelled.stretches_mut() {
        for item in std::mem::take(items) {
            if item.step().is_some() {
                items.push(Item::Label(Label(labels)));
                labels += 1;
            }
            items.push(item);
        }
    }
    labelled.labels = labels;
    let encoded = encode(&labelled, Aim::Speed);
    let mut shares = Shares {
        visits: vec![0; encoded.bytes.len()],
        is_in_turn: false,
        sums: vec![0; encoded.bytes.len()],
        levels: 0,
        match_bytes: 0,
    };
    rehearse(
        &compiled.cartridge(),
        compiled.entry_lengths.len(),
        LEVELS,
        &mut shares,
    );
    shares.end_level();
    let mut program = compiled.program.clone();
    let mut offsets = encoded.labels[program.labels..].iter();
    for item in program.stretches_mut().flatten() {
        if let Item::Step(step) = item {
            let sum = offsets.next().map_or(0, |&at| shares.sums[at]);
            step.share = (sum / shares.levels.max(1)) as u32;
        }
    }
    (program, shares.match_bytes)
}
