//! The fewest stones that would join two edges.

use crate::grid::{Axis, Content, Map, Place, Ring};

/// Each cell's distance from both edges. An own stone costs nothing, an empty cell costs one, and
/// the other side's stones cannot be crossed.
#[derive(Clone, Debug)]
pub struct Shortest<const N: u8> {
    /// From each edge: one more than the distance, or zero if it is out of reach.
    fields: [Map<u8, N>; 2],
    waiting: Ring<N>,
}

impl<const N: u8> Shortest<N> {
    /// With nothing measured.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self {
            fields: [Map::new(0), Map::new(0)],
            waiting: Ring::new(),
        }
    }

    /// Measures for the side whose stones are `own`.
    #[inline(never)]
    pub fn measure(&mut self, cells: &Map<Content, N>, own: Content, axis: Axis) {
        for (field, is_last) in self.fields.iter_mut().zip([false, true]) {
            field.fill(0);
            let (mut start, mut end) = (0, 0);
            // What costs nothing goes to the front, so a cell is first reached by its shortest way.
            let (mut from, mut distance) = (None::<Place<N>>, 1u8);
            loop {
                let mut edge = Place::edge(axis, is_last);
                let mut around = from.map(Place::neighbours);
                while let Some(next) = around.as_mut().map_or_else(|| edge.next(), Iterator::next) {
                    if cells[next] == own && field[next] == 0 {
                        field[next] = distance;
                        self.waiting.push_front(&mut start, next);
                    } else if cells[next] == Content::Empty && field[next] == 0 {
                        field[next] = distance.wrapping_add(1);
                        self.waiting.push(&mut end, next);
                    }
                }
                from = self.waiting.next(&mut start, end);
                let Some(place) = from else { break };
                distance = field[place];
            }
        }
    }

    /// How many stones the shortest join through an empty cell needs, that cell's included.
    pub fn through(&self, place: Place<N>) -> Option<u8> {
        let (first, last) = (self.fields[0][place], self.fields[1][place]);
        (first != 0 && last != 0).then(|| first.wrapping_add(last).wrapping_sub(3))
    }
}
