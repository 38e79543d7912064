//! Normal's thinking: which of some cells most often wins when the others are filled at random.

use super::Random;
use crate::distance::Chain;
use crate::grid::{Axis, Content};
use crate::{Place, Position, SIDE};

const SAMPLES: u8 = 30;
const FILLS: u8 = 20;
/// The most steps that it takes.
pub const STEPS: u16 = SAMPLES as u16 * FILLS as u16;

#[derive(Clone, Debug)]
pub struct Sampler {
    /// The empty cells, with the sample first.
    sample: [Place; 256],
    count: u8,
    on_trial: u8,
    fills: u8,
    wins: u8,
    best: Place,
    most_wins: u8,
}

impl Sampler {
    pub const fn new() -> Self {
        Self {
            sample: [Place::NOWHERE; _],
            count: 0,
            on_trial: 0,
            fills: 0,
            wins: 0,
            best: Place::NOWHERE,
            most_wins: 0,
        }
    }

    #[inline(never)]
    pub fn begin(&mut self, position: &Position, random: &mut Random) {
        let mut count = 0u8;
        for place in position.empty_cells() {
            self.sample[usize::from(count)] = place;
            count = count.wrapping_add(1);
        }
        shuffle(&mut self.sample, count, random);
        (self.count, self.best) = (count.min(SAMPLES), self.sample[0]);
        (self.on_trial, self.fills, self.wins, self.most_wins) = (0, 0, 0, 0);
    }

    /// Makes one fill. Each covers the whole sample, so none has to be taken back.
    #[inline(never)]
    pub fn step(
        &mut self,
        position: &mut Position,
        chain: &mut Chain<SIDE>,
        random: &mut Random,
    ) -> Option<Place> {
        let place = self.sample[usize::from(self.on_trial)];
        // Half of the others are black, rounding up, and every such half is as likely as any other.
        let mut left = self.count.saturating_sub(1);
        let mut black = left.div_ceil(2);
        for index in 0..self.count {
            let mut stone = Content::Black;
            if index != self.on_trial {
                if draw(left, random) < black {
                    black -= 1;
                } else {
                    stone = Content::White;
                }
                left -= 1;
            }
            position.cells[self.sample[usize::from(index)]] = stone;
        }
        self.wins += u8::from(chain.spans(&position.cells, Content::Black, Axis::Down));
        self.fills += 1;
        // A cell that can no longer be the best needs no more fills.
        if self.fills == FILLS || self.wins + (FILLS - self.fills) <= self.most_wins {
            if self.wins > self.most_wins {
                (self.best, self.most_wins) = (place, self.wins);
            }
            (self.on_trial, self.fills, self.wins) = (self.on_trial + 1, 0, 0);
        }
        (self.on_trial >= self.count).then_some(self.best)
    }
}

#[inline(never)]
fn shuffle(places: &mut [Place; 256], mut count: u8, random: &mut Random) {
    while count > 1 {
        let chosen = random.below(count);
        count -= 1;
        places.swap(chosen.into(), count.into());
    }
}

/// One of `0..count`, for 1 to 32. Drawing again is much quicker on the 6502 than dividing.
#[inline(always)]
fn draw(count: u8, random: &mut Random) -> u8 {
    static MASKS: [u8; 32] = {
        let (mut masks, mut highest) = ([0; 32], 1);
        while highest < 32 {
            masks[highest] = u8::MAX >> (highest as u8).leading_zeros();
            highest += 1;
        }
        masks
    };
    let highest = count.wrapping_sub(1) % 32;
    loop {
        let number = random.byte() & MASKS[usize::from(highest)];
        if number <= highest {
            return number;
        }
    }
}
