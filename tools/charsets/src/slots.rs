//! Which slots are taken in each room.

use crate::group::Shape;

type Mask = [u64; 4];

pub struct Slots {
    taken: Vec<Mask>,
    limit: usize,
}

impl Slots {
    pub fn new(rooms: usize, limit: usize) -> Self {
        Self {
            taken: vec![[0; 4]; rooms],
            limit,
        }
    }

    /// Takes the lowest run of slots that is free in all of a segment's rooms.
    pub fn first_fit<const W: usize>(&mut self, shape: Shape<W>) -> Option<usize> {
        let mut taken = [0; 4];
        shape
            .rooms
            .each(|room| include(&mut taken, self.taken[room]));
        let free = taken.map(|word| !word);
        let mut at = next(free, 0);
        while at + shape.len <= self.limit {
            let end = next(taken, at);
            if end - at >= shape.len {
                let below = |word: usize, slot: usize| {
                    !u64::MAX.unbounded_shl(slot.saturating_sub(64 * word) as u32)
                };
                let run = std::array::from_fn(|word| below(word, at + shape.len) ^ below(word, at));
                shape.rooms.each(|room| include(&mut self.taken[room], run));
                return Some(at);
            }
            at = next(free, end);
        }
        None
    }
}

fn include(mask: &mut Mask, more: Mask) {
    *mask = std::array::from_fn(|word| mask[word] | more[word]);
}

/// The first slot of the mask from `slot` on, or 256.
fn next(mask: Mask, mut slot: usize) -> usize {
    while slot < 256 {
        match mask[slot / 64] >> (slot % 64) {
            0 => slot = (slot | 63) + 1,
            bits => return slot + bits.trailing_zeros() as usize,
        }
    }
    256
}
