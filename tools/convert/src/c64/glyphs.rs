//! Shares out the few characters of a set among the glyphs that want one.
//!
//! Each *room* has a set of its own. Most games are one room.

use crate::text::Glyph;
use std::collections::BTreeSet;

/// Hands out glyph numbers until a room is full, and then the nearest lookalike.
pub struct Glyphs {
    /// The first is blank.
    pub taken: Vec<Glyph>,
    /// The indices into `taken` that each room uses.
    pub rooms: Vec<BTreeSet<usize>>,
    capacity: usize,
    /// Glyphs that differ in no more pixels than this share a character.
    tolerance: u32,
}

fn difference(one: &Glyph, other: &Glyph) -> u32 {
    (u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other)).count_ones()
}

impl Glyphs {
    /// As exact as leaves room for all of `essential`, each in the rooms listed with it.
    pub fn fitting(rooms: usize, capacity: usize, essential: &[(Glyph, &[usize])]) -> Self {
        let empty = |tolerance| Self {
            taken: vec![[0; 8]],
            rooms: vec![BTreeSet::from([0]); rooms],
            capacity,
            tolerance,
        };
        let fits = |&tolerance: &u32| {
            let mut glyphs = empty(tolerance);
            essential.iter().all(|(glyph, rooms)| {
                let index = glyphs.claim(glyph, rooms);
                difference(&glyphs.taken[index], glyph) <= tolerance
            })
        };
        empty((0..64).find(fits).unwrap_or(64))
    }

    /// The index of the glyph that would stand for this one, unless it gets its own.
    fn lookalike(&self, glyph: &Glyph, rooms: &[usize]) -> Option<usize> {
        let sets = rooms.iter().map(|&room| &self.rooms[room]);
        let full: Vec<_> = sets.filter(|set| set.len() >= self.capacity).collect();
        let allowed =
            (0..self.taken.len()).filter(|index| full.iter().all(|set| set.contains(index)));
        let (difference, index) = allowed
            .map(|index| (difference(&self.taken[index], glyph), index))
            .min()?;
        (difference <= self.tolerance || !full.is_empty()).then_some(index)
    }

    /// How `glyph` would look if it were claimed now.
    pub fn preview(&self, glyph: &Glyph, rooms: &[usize]) -> Glyph {
        self.lookalike(glyph, rooms)
            .map_or(*glyph, |index| self.taken[index])
    }

    /// The index of the glyph that shows this one in some rooms.
    pub fn claim(&mut self, glyph: &Glyph, rooms: &[usize]) -> usize {
        let index = self.lookalike(glyph, rooms).unwrap_or_else(|| {
            self.taken.push(*glyph);
            self.taken.len() - 1
        });
        for &room in rooms {
            self.rooms[room].insert(index);
        }
        index
    }
}
