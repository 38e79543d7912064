//! Hard's choice: the cell on the shortest ways of both players.

use super::Random;
use crate::distance::Shortest;
use crate::grid::{Axis, Content};
use crate::{Place, Position, SIDE};

/// What a cell counts as when no way of that player's runs through it.
const NO_WAY_FOR_BLACK: u8 = 250;
const NO_WAY_FOR_WHITE: u8 = 125;

#[derive(Clone, Debug)]
pub struct Paths {
    black: Shortest<SIDE>,
    white: Shortest<SIDE>,
}

impl Paths {
    pub const fn new() -> Self {
        Self {
            black: Shortest::new(),
            white: Shortest::new(),
        }
    }

    pub fn measure(&mut self, position: &Position) {
        self.black
            .measure(&position.cells, Content::Black, Axis::Down);
        self.white
            .measure(&position.cells, Content::White, Axis::Across);
    }

    /// How many stones Black needs if one is here.
    #[inline(never)]
    pub fn for_black(&self, place: Place) -> u8 {
        self.black.through(place).unwrap_or(NO_WAY_FOR_BLACK)
    }

    #[inline(never)]
    fn for_white(&self, place: Place) -> u8 {
        self.white.through(place).unwrap_or(NO_WAY_FOR_WHITE)
    }

    /// Whether one stone would win the game for either player.
    pub fn is_urgent(&self, position: &Position) -> bool {
        position
            .empty_cells()
            .any(|place| self.for_black(place) == 1 || self.for_white(place) == 1)
    }

    #[inline(never)]
    pub fn choose(&self, position: &Position, random: &mut Random) -> Place {
        let (mut best, mut lowest, mut ties) = (Place::NOWHERE, u32::MAX, 0u8);
        for place in position.empty_cells() {
            if self.for_black(place) == 1 {
                return place;
            }
            let rank = self.rank(place);
            if rank < lowest {
                (lowest, ties) = (rank, 0);
            }
            if rank == lowest {
                // Each of the ties so far is then equally likely to be the one kept.
                ties = ties.wrapping_add(1);
                if random.below(ties) == 0 {
                    best = place;
                }
            }
        }
        best
    }

    /// A cell that blocks a win is first; then go the lowest sum, Black's own need, and the centre.
    fn rank(&self, place: Place) -> u32 {
        const DOES_NOT_BLOCK: u16 = 0x8000;
        let (black, white, (x, y)) = (
            self.for_black(place),
            self.for_white(place),
            place.position(),
        );
        let sum = u16::from(black) + u16::from(white) + if white == 1 { 0 } else { DOES_NOT_BLOCK };
        let [high, low] = sum.to_be_bytes();
        u32::from_be_bytes([
            high,
            low,
            black,
            x.abs_diff(SIDE / 2) + y.abs_diff(SIDE / 2),
        ])
    }
}
