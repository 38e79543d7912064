//! Which stones are joined: by touching, or in ways that the other side cannot cut.

use crate::grid::{Axis, Content, Map, Place, Ring};

/// The two neighbours between the ends of a bridge, in each of its six directions.
const BRIDGES: [[u8; 2]; 6] = [[0, 2], [2, 1], [1, 5], [5, 3], [3, 4], [4, 0]];

/// The empty cells that join a stone to the first row whoever moves, each as how far along and how
/// far towards it; and the row that the stone is in. After the bridge come the two ziggurats.
const TEMPLATES: [(u8, &[[i8; 2]]); 3] = [
    (1, &[[0, 1], [1, 1]]),
    (
        2,
        &[
            [1, 0],
            [0, 1],
            [1, 1],
            [2, 1],
            [0, 2],
            [1, 2],
            [2, 2],
            [3, 2],
        ],
    ),
    (
        2,
        &[
            [-1, 0],
            [-1, 1],
            [0, 1],
            [1, 1],
            [-1, 2],
            [0, 2],
            [1, 2],
            [2, 2],
        ],
    ),
];

/// A flood over one side's stones.
#[derive(Clone, Debug)]
pub struct Chain<const N: u8> {
    /// The board, with frame for each stone that was reached and each cell that a link needs.
    unused: Map<Content, N>,
    reached: Ring<N>,
    count: u8,
}

impl<const N: u8> Chain<N> {
    /// With nothing reached.
    #[allow(clippy::new_without_default, reason = "it is for statics")]
    pub const fn new() -> Self {
        Self {
            unused: Map::new(Content::Frame),
            reached: Ring::new(),
            count: 0,
        }
    }

    /// Reaches the group of the stone at `start`.
    pub fn group(&mut self, cells: &Map<Content, N>, start: Place<N>) {
        self.begin(cells);
        if matches!(cells[start], Content::White | Content::Black) {
            self.flood(start, cells[start]);
        }
    }

    /// Whether the last flood reached a stone.
    pub fn holds(&self, stone: Place<N>) -> bool {
        self.unused[stone] == Content::Frame
    }

    /// Whether the stones that are `own` join the edges of an axis.
    #[inline(never)]
    pub fn spans(&mut self, cells: &Map<Content, N>, own: Content, axis: Axis) -> bool {
        self.begin(cells);
        Place::edge(axis, false).for_each(|place| self.flood(place, own));
        Place::edge(axis, true).any(|place| cells[place] == own && self.holds(place))
    }

    /// Whether they do if bridges count as joins, and the two simplest templates at an edge. No two
    /// such links share a cell, so the other side cannot cut the chain even by moving first. Some
    /// chains that cannot be cut are missed.
    #[inline(never)]
    pub fn spans_by_bridges(&mut self, cells: &Map<Content, N>, own: Content, axis: Axis) -> bool {
        if self.spans(cells, own, axis) {
            return true;
        }
        let mut bridged = 0;
        self.cross_bridges(&mut bridged, own);
        for &(row, template) in &TEMPLATES {
            for place in Place::line(axis, row) {
                if self.unused[place] == own && self.claim(place, axis, template, false) {
                    self.flood(place, own);
                    self.cross_bridges(&mut bridged, own);
                }
            }
        }
        for &(row, template) in [&(0, &[][..])].into_iter().chain(&TEMPLATES) {
            for place in Place::line(axis, (N - 1).saturating_sub(row)) {
                if cells[place] == own
                    && self.holds(place)
                    && self.claim(place, axis, template, true)
                {
                    return true;
                }
            }
        }
        false
    }

    fn begin(&mut self, cells: &Map<Content, N>) {
        self.unused.copy_from(cells);
        self.count = 0;
    }

    #[inline(never)]
    fn flood(&mut self, start: Place<N>, own: Content) {
        if self.unused[start] != own {
            return;
        }
        let (mut next, mut end) = (self.count, self.count);
        self.unused[start] = Content::Frame;
        self.reached.push(&mut end, start);
        while let Some(stone) = self.reached.next(&mut next, end) {
            stone.for_each_neighbour(
                #[inline(always)]
                |place| {
                    if self.unused[place] == own {
                        self.unused[place] = Content::Frame;
                        self.reached.push(&mut end, place);
                    }
                },
            );
        }
        self.count = end;
    }

    /// Floods across every free bridge from the reached stones, from the one at `next` on.
    #[inline(never)]
    fn cross_bridges(&mut self, next: &mut u8, own: Content) {
        while let Some(stone) = self.reached.next(next, self.count) {
            for &[first, second] in &BRIDGES {
                let (left, right) = (stone.neighbour(first), stone.neighbour(second));
                let far = left.neighbour(second);
                if self.unused[far] == own
                    && self.unused[left] == Content::Empty
                    && self.unused[right] == Content::Empty
                {
                    (self.unused[left], self.unused[right]) = (Content::Frame, Content::Frame);
                    self.flood(far, own);
                }
            }
        }
    }

    /// Takes a template's cells for a stone, if all are free.
    #[inline(never)]
    fn claim(&mut self, stone: Place<N>, axis: Axis, template: &[[i8; 2]], is_last: bool) -> bool {
        // At the last edge it is turned half round.
        let place = |&[along, towards]: &[i8; 2]| match is_last {
            false => turned(stone, axis, along, towards.wrapping_neg()),
            true => turned(stone, axis, along.wrapping_neg(), towards),
        };
        let is_free = template
            .iter()
            .all(|cell| self.unused[place(cell)] == Content::Empty);
        if is_free {
            template
                .iter()
                .for_each(|cell| self.unused[place(cell)] = Content::Frame);
        }
        is_free
    }
}

/// The place so far along the edges of an axis, and so far in its direction.
#[inline(never)]
fn turned<const N: u8>(place: Place<N>, axis: Axis, along: i8, onwards: i8) -> Place<N> {
    match axis {
        Axis::Down => place.offset(along, onwards),
        Axis::Across => place.offset(onwards, along),
    }
}
