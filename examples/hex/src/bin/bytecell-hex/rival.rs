//! The classic two-distance player: every move against every reply.

use bytecell_hex::distance::{Chain, TwoDistance};
use bytecell_hex::grid::Content;
use bytecell_hex::{Colour, Map, Place, Position, SIDE};

/// More than any difference in mobility, which only breaks ties.
const STEP_OF_POTENTIAL: i32 = 256;
const LOSS: i32 = -1_000_000;

pub struct Rival {
    field: TwoDistance<SIDE>,
    chain: Chain<SIDE>,
    potentials: [Map<u8>; 2],
}

impl Rival {
    pub fn new() -> Self {
        Self {
            field: TwoDistance::new(),
            chain: Chain::new(),
            potentials: [Map::new(0), Map::new(0)],
        }
    }

    /// Among moves of equal worth, it takes the one with the lowest sum of potentials.
    pub fn choose(&mut self, position: &Position, colour: Colour) -> Place {
        let mut cells = position.cells().clone();
        self.worth(&cells, colour);
        let mut moves: Vec<_> = position.empty_cells().collect();
        moves.sort_by_key(|&place| self.potentials[0][place] + self.potentials[1][place]);
        let mut replies = moves.clone();
        let (mut best, mut most) = (Place::NOWHERE, i32::MIN);
        for place in moves {
            cells[place] = colour.stone();
            if self.has_won(&cells, colour) {
                return place;
            }
            let least = self.after_best_reply(&mut cells, colour, &mut replies, most);
            cells[place] = Content::Empty;
            if least > most {
                (best, most) = (place, least);
            }
        }
        best
    }

    /// Stops at a reply that brings the worth down to `enough`, and tries that first next time.
    fn after_best_reply(
        &mut self,
        cells: &mut Map<Content>,
        colour: Colour,
        replies: &mut [Place],
        enough: i32,
    ) -> i32 {
        let mut least = i32::MAX;
        for index in 0..replies.len() {
            let reply = replies[index];
            if cells[reply] == Content::Empty {
                cells[reply] = colour.other().stone();
                let has_lost = self.has_won(cells, colour.other());
                least = least.min(if has_lost {
                    LOSS
                } else {
                    self.worth(cells, colour)
                });
                cells[reply] = Content::Empty;
                if least <= enough {
                    replies[..=index].rotate_right(1);
                    break;
                }
            }
        }
        least
    }

    fn has_won(&mut self, cells: &Map<Content>, colour: Colour) -> bool {
        self.chain.spans(cells, colour.stone(), colour.axis())
    }

    fn worth(&mut self, cells: &Map<Content>, colour: Colour) -> i32 {
        let [own, other] = [colour, colour.other()].map(|side| {
            let potentials = &mut self.potentials[side as usize];
            let potential = self
                .field
                .measure(cells, side.stone(), side.axis(), potentials);
            i32::from(potential.mobility) - i32::from(potential.lowest) * STEP_OF_POTENTIAL
        });
        own - other
    }
}
