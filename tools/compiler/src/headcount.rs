//! Counts objects and movers during a rehearsal.

use std::collections::HashMap;

use crate::analysis::census::Observed;
use crate::analysis::set::{EMPTY, MOVING, Value};
use crate::packing::Packing;
use crate::rehearsal::Watcher;

/// How many levels are counted in.
pub const LEVELS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Counter {
    now: usize,
    /// The most at any moment of this turn.
    peak: usize,
    sum_of_peaks: usize,
}

/// Some bits of a cell's byte, and the counter for each value of them.
struct Watch {
    mask: u8,
    counters: Vec<Option<usize>>,
}

pub struct Headcount {
    by_byte: HashMap<u8, Vec<Watch>>,
    /// The first counts movers, and the rest these objects.
    counters: Vec<Counter>,
    objects: Vec<(usize, Value)>,
    turns: usize,
}

impl Headcount {
    pub fn new(packing: &Packing) -> Self {
        let (mut by_byte, mut objects) = (HashMap::<u8, Vec<Watch>>::new(), Vec::new());
        for (layer, packed) in packing
            .layers
            .iter()
            .enumerate()
            .filter(|(_, packed)| packed.mask != 0)
        {
            let mut counters = vec![None; 256];
            for value in packed.objects.iter().filter(|&value| value != EMPTY) {
                objects.push((layer, value));
                counters[usize::from(packed.code(value))] = Some(objects.len());
            }
            let mask = packed.mask;
            by_byte
                .entry(packed.byte())
                .or_default()
                .push(Watch { mask, counters });
            if let Some(byte) = packed.motion {
                let counters = (0..=MOVING)
                    .map(|motion| (motion != 0).then_some(0))
                    .collect();
                by_byte.entry(byte).or_default().push(Watch {
                    mask: MOVING,
                    counters,
                });
            }
        }
        Self {
            by_byte,
            counters: vec![Counter::default(); objects.len() + 1],
            objects,
            turns: 0,
        }
    }

    pub fn observed(&self) -> Observed {
        let mean = |counter: &Counter| counter.sum_of_peaks as f32 / self.turns.max(1) as f32;
        Observed {
            movers: mean(&self.counters[0]),
            objects: self
                .objects
                .iter()
                .copied()
                .zip(self.counters[1..].iter().map(mean))
                .collect(),
        }
    }
}

impl Watcher for Headcount {
    fn begin_level(&mut self) {
        self.counters.iter_mut().for_each(|counter| counter.now = 0);
    }

    fn write(&mut self, byte: u8, old: u8, new: u8) {
        for watch in self.by_byte.get(&byte).into_iter().flatten() {
            if let Some(left) = watch.counters[usize::from(old & watch.mask)] {
                self.counters[left].now -= 1;
            }
            if let Some(came) = watch.counters[usize::from(new & watch.mask)] {
                let counter = &mut self.counters[came];
                counter.now += 1;
                counter.peak = counter.peak.max(counter.now);
            }
        }
    }

    fn begin_turn(&mut self) {
        self.counters
            .iter_mut()
            .for_each(|counter| counter.peak = counter.now);
    }

    fn end_turn(&mut self) {
        self.turns += 1;
        self.counters
            .iter_mut()
            .for_each(|counter| counter.sum_of_peaks += counter.peak);
    }
}
