//! Two-distance: the length of a join when the other side always takes the best next cell.
//!
//! Empty cells are neighbours if they touch, or both touch one group of the side's stones. One that
//! touches an edge, or a group at that edge, is at distance 1. Any other is one further than the
//! second nearest of its neighbours.

use crate::grid::{Axis, Content, Map, Place, Ring};

/// The distance of a cell that cannot be reached, and the most that any has.
const FAR: u8 = 30;

// What a flood knows of a place or a group. Any other value is the one cell that has reached it.
const CLOSED: u8 = 0;
const OPEN: u8 = 1;
const STONE: u8 = 2;

/// How near a side is to joining its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Potential {
    /// The lowest potential of any empty cell. At 2, one more stone joins them.
    pub lowest: u8,
    /// How many cells have it.
    pub mobility: u8,
}

/// Works out potentials: the sum of each empty cell's distances from two edges.
#[derive(Clone, Debug)]
pub struct TwoDistance<const N: u8> {
    /// Each group goes by its first stone.
    group: Map<Place<N>, N>,
    /// The empty cells that each group touches: a run of `liberties`.
    first_liberty: Map<u8, N>,
    end_of_liberties: Map<u8, N>,
    liberties: Ring<N>,
    /// The state of each place before a flood, and during it.
    fresh: Map<u8, N>,
    state: Map<u8, N>,
    group_state: Map<u8, N>,
    waiting: Ring<N>,
}

impl<const N: u8> TwoDistance<N> {
    /// With nothing measured.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self {
            group: Map::new(Place::NOWHERE),
            first_liberty: Map::new(0),
            end_of_liberties: Map::new(0),
            liberties: Ring::new(),
            fresh: Map::new(CLOSED),
            state: Map::new(CLOSED),
            group_state: Map::new(CLOSED),
            waiting: Ring::new(),
        }
    }

    /// Gives each empty cell its potential, for the side whose stones are `own`. No distance counts
    /// as more than 30.
    #[inline(never)]
    pub fn measure(
        &mut self,
        cells: &Map<Content, N>,
        own: Content,
        axis: Axis,
        potentials: &mut Map<u8, N>,
    ) -> Potential {
        self.find_groups(cells, own);
        potentials.fill(2 * FAR);
        self.flood(axis, false, potentials);
        self.flood(axis, true, potentials);
        let (mut lowest, mut mobility) = (2 * FAR, 0u8);
        for place in Place::all_and_some_frame() {
            if potentials[place] <= lowest && self.fresh[place] == OPEN {
                if potentials[place] < lowest {
                    (lowest, mobility) = (potentials[place], 0);
                }
                mobility = mobility.wrapping_add(1);
            }
        }
        Potential { lowest, mobility }
    }

    #[inline(never)]
    fn find_groups(&mut self, cells: &Map<Content, N>, own: Content) {
        // For now the state is `STONE` for one not yet in a group, and for an empty cell the last
        // group that listed it.
        for place in Place::all_and_some_frame() {
            let state = match cells[place] {
                Content::Empty => OPEN,
                content if content == own => STONE,
                _ => CLOSED,
            };
            (self.fresh[place], self.state[place]) = (state, state);
        }
        // An empty cell touches at most three groups, and a stone six cells, so these fit the ring.
        let mut listed = 0;
        for first in Place::all_and_some_frame() {
            if self.state[first] == STONE {
                listed = self.list_liberties(first, listed);
            }
        }
    }

    #[inline(never)]
    fn list_liberties(&mut self, first: Place<N>, mut listed: u8) -> u8 {
        (self.state[first], self.first_liberty[first]) = (CLOSED, listed);
        let (mut stone, mut next, mut end) = (first, 0, 0);
        loop {
            self.group[stone] = first;
            stone.for_each_neighbour(
                #[inline(always)]
                |place| match self.state[place] {
                    CLOSED => {}
                    STONE => {
                        self.state[place] = CLOSED;
                        self.waiting.push(&mut end, place);
                    }
                    group if group == first.0 => {}
                    _ => {
                        self.state[place] = first.0;
                        self.liberties.push(&mut listed, place);
                    }
                },
            );
            let Some(place) = self.waiting.next(&mut next, end) else {
                break;
            };
            stone = place;
        }
        self.end_of_liberties[first] = listed;
        listed
    }

    /// A wave at a time, each cell tells its neighbours. One that has heard from two is in the next wave.
    #[inline(never)]
    fn flood(&mut self, axis: Axis, is_last: bool, potentials: &mut Map<u8, N>) {
        let (mut next, mut end) = (0, self.seed(axis, is_last));
        let mut nearness = FAR - 1;
        while next != end && nearness != 0 {
            let end_of_wave = end;
            while let Some(from) = self.waiting.next(&mut next, end_of_wave) {
                potentials[from] = potentials[from].wrapping_sub(nearness);
                from.for_each_neighbour(
                    #[inline(always)]
                    |place| match self.state[place] {
                        CLOSED => {}
                        STONE => end = self.tell_group(self.group[place], from, end),
                        _ => self.tell(place, from, &mut end),
                    },
                );
            }
            nearness -= 1;
        }
    }

    /// Queues the first wave, and gives its end.
    #[inline(never)]
    fn seed(&mut self, axis: Axis, is_last: bool) -> u8 {
        self.state.copy_from(&self.fresh);
        self.group_state.fill(OPEN);
        let mut end = 0;
        for place in Place::edge(axis, is_last) {
            let group = self.group[place];
            if self.state[place] == STONE && self.group_state[group] == OPEN {
                self.group_state[group] = CLOSED;
                let mut next = self.first_liberty[group];
                while let Some(liberty) =
                    self.liberties.next(&mut next, self.end_of_liberties[group])
                {
                    self.queue_if_open(liberty, &mut end);
                }
            }
            self.queue_if_open(place, &mut end);
        }
        end
    }

    #[inline(always)]
    fn queue_if_open(&mut self, place: Place<N>, end: &mut u8) {
        if self.state[place] == OPEN {
            self.state[place] = CLOSED;
            self.waiting.push(end, place);
        }
    }

    #[inline(always)]
    fn tell(&mut self, place: Place<N>, from: Place<N>, end: &mut u8) {
        match self.state[place] {
            CLOSED => {}
            OPEN => self.state[place] = from.0,
            earlier if earlier == from.0 => {}
            _ => {
                self.state[place] = CLOSED;
                self.waiting.push(end, place);
            }
        }
    }

    /// A group passes on the first two cells that reach it; no later one could matter.
    #[inline(always)]
    fn tell_group(&mut self, group: Place<N>, from: Place<N>, end: u8) -> u8 {
        self.group_state[group] = match self.group_state[group] {
            CLOSED => return end,
            OPEN => from.0,
            earlier if earlier == from.0 => return end,
            _ => CLOSED,
        };
        self.tell_liberties(group, from, end)
    }

    #[inline(never)]
    fn tell_liberties(&mut self, group: Place<N>, from: Place<N>, mut end: u8) -> u8 {
        let (mut next, last) = (self.first_liberty[group], self.end_of_liberties[group]);
        while let Some(liberty) = self.liberties.next(&mut next, last) {
            self.tell(liberty, from, &mut end);
        }
        end
    }
}
