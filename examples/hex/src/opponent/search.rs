//! Expert's thinking: alpha-beta over the few cells that matter most to both players.
//!
//! A board is valued by two-distance, and a chain of bridges from edge to edge counts as a win. The
//! search deepens two plies at a time until its budget is spent. Its stack is explicit, since the
//! 6502 cannot recurse and the caller must get control back after each board.

use super::paths::Paths;
use crate::distance::{Chain, TwoDistance};
use crate::grid::{Axis, Content};
use crate::{Colour, Map, Place, Position, SIDE};

/// How many boards a move may look at.
pub const STEPS: u16 = 500;

/// How many moves are tried at each ply: fewer than 16.
const WIDTHS: [u8; PLIES] = [10, 6, 4, 4, 3, 3, 2, 2];
const PLIES: usize = 8;

/// What a step of potential is worth, in cells of mobility.
const STEP_OF_POTENTIAL: i16 = 32;
/// The value of a win at the root. A later one is worth a little less.
const WIN: i16 = 10_000;
const INFINITY: i16 = WIN + 1;

/// How far each cell is from the centre, in steps.
static OFF_CENTRE: Map<u8> = {
    let (mut steps, mut number) = (Map::new(0), 0);
    while let Some(place) = Place::new(number / SIDE, number % SIDE) {
        let (x, y) = ((number / SIDE) as i8 - 4, (number % SIDE) as i8 - 4);
        steps.set(
            place,
            (x.unsigned_abs() + y.unsigned_abs() + (x + y).unsigned_abs()) / 2,
        );
        number += 1;
    }
    steps
};

/// A board whose moves are being tried. Values are those of the player to move.
#[derive(Clone, Copy, Debug)]
struct Node {
    moves: [Place; 16],
    count: u8,
    tried: u8,
    /// The move that was best here last time. It often is again.
    killer: Place,
    alpha: i16,
    beta: i16,
}

impl Node {
    fn current(&self) -> Place {
        self.moves[usize::from(self.tried % 16)]
    }

    #[inline(never)]
    fn try_first(&mut self, place: Place) {
        let Some(mut index) =
            (0..self.count).find(|&index| self.moves[usize::from(index % 16)] == place)
        else {
            return;
        };
        while index != 0 {
            self.moves[usize::from(index % 16)] = self.moves[usize::from((index - 1) % 16)];
            index -= 1;
        }
        self.moves[0] = place;
    }
}

#[derive(Clone, Debug)]
pub struct Search {
    nodes: [Node; PLIES],
    /// How many stones have been added to the board, and how many this round goes to.
    ply: u8,
    depth: u8,
    /// Off once White has a chain of bridges: the only hope is then that White does not know it.
    trusts_bridges: bool,
    field: TwoDistance<SIDE>,
    /// For the player to move, and for the other.
    own: Map<u8>,
    other: Map<u8>,
}

impl Search {
    pub const fn new() -> Self {
        let nowhere = Place::NOWHERE;
        Self {
            nodes: [Node {
                moves: [nowhere; _],
                count: 0,
                tried: 0,
                killer: nowhere,
                alpha: 0,
                beta: 0,
            }; _],
            ply: 0,
            depth: 0,
            trusts_bridges: false,
            field: TwoDistance::new(),
            own: Map::new(0),
            other: Map::new(0),
        }
    }

    /// Gives a move at once if one makes, mends or shortens a chain of bridges.
    #[inline(never)]
    pub fn begin(
        &mut self,
        cells: &mut Map<Content>,
        chain: &mut Chain<SIDE>,
        paths: &Paths,
    ) -> Option<Place> {
        let (mut winning, mut fewest) = (None, u8::MAX);
        for place in Place::all_and_some_frame() {
            if cells[place] == Content::Empty && paths.for_black(place) < fewest {
                cells[place] = Content::Black;
                if chain.spans_by_bridges(cells, Content::Black, Axis::Down) {
                    (winning, fewest) = (Some(place), paths.for_black(place));
                }
                cells[place] = Content::Empty;
            }
        }
        self.trusts_bridges = !chain.spans_by_bridges(cells, Content::White, Axis::Across);
        self.nodes
            .iter_mut()
            .for_each(|node| node.killer = Place::NOWHERE);
        (self.ply, self.depth) = (0, 2);
        self.value(cells);
        self.open(cells, -INFINITY, INFINITY);
        winning
    }

    /// The best move so far.
    pub fn best(&self) -> Place {
        self.nodes[0].moves[0]
    }

    /// Plays the next move and looks at that board. It says whether more remain to look at.
    #[inline(never)]
    pub fn step(&mut self, position: &mut Position, chain: &mut Chain<SIDE>) -> bool {
        let (cells, mover) = (&mut position.cells, self.mover());
        let (place, alpha, beta) = (self.node().current(), self.node().alpha, self.node().beta);
        cells[place] = mover.stone();
        self.ply += 1;
        let has_won = match self.trusts_bridges {
            true => chain.spans_by_bridges(cells, mover.stone(), mover.axis()),
            false => chain.spans(cells, mover.stone(), mover.axis()),
        };
        let value = if has_won {
            i16::from(self.ply) - WIN
        } else {
            self.value(cells)
        };
        if self.ply < self.depth && !is_decided(value) {
            self.open(cells, -beta, -alpha);
            return true;
        }
        self.back_up(cells, value)
    }

    fn mover(&self) -> Colour {
        if self.ply.is_multiple_of(2) {
            Colour::Black
        } else {
            Colour::White
        }
    }

    fn node(&mut self) -> &mut Node {
        &mut self.nodes[usize::from(self.ply) % PLIES]
    }

    #[inline(never)]
    fn value(&mut self, cells: &Map<Content>) -> i16 {
        let (mover, waiter) = (self.mover(), self.mover().other());
        let own = self
            .field
            .measure(cells, mover.stone(), mover.axis(), &mut self.own);
        if own.lowest == 2 {
            return WIN - 1 - i16::from(self.ply);
        }
        let other = self
            .field
            .measure(cells, waiter.stone(), waiter.axis(), &mut self.other);
        (i16::from(other.lowest) - i16::from(own.lowest)) * STEP_OF_POTENTIAL
            + i16::from(own.mobility)
            - i16::from(other.mobility)
    }

    /// Lists the moves of the board just valued: those with the lowest sum of potentials.
    #[inline(never)]
    fn open(&mut self, cells: &Map<Content>, alpha: i16, beta: i16) {
        let width = WIDTHS[usize::from(self.ply) % PLIES];
        let node = &mut self.nodes[usize::from(self.ply) % PLIES];
        let (mut ranks, mut count) = ([0; 16], 0u8);
        // Most cells cannot get on the list, and one comparison shows it.
        let mut highest = u8::MAX;
        for place in Place::all_and_some_frame() {
            let sum = self.own[place].wrapping_add(self.other[place]);
            if sum > highest || cells[place] != Content::Empty {
                continue;
            }
            let rank = u16::from_be_bytes([sum, OFF_CENTRE[place]]);
            let mut index = count;
            while index != 0 && ranks[usize::from((index - 1) % 16)] > rank {
                let (to, from) = (usize::from(index % 16), usize::from((index - 1) % 16));
                (ranks[to], node.moves[to]) = (ranks[from], node.moves[from]);
                index -= 1;
            }
            (
                ranks[usize::from(index % 16)],
                node.moves[usize::from(index % 16)],
            ) = (rank, place);
            if count < width {
                count += 1;
            } else {
                [highest, _] = ranks[usize::from(count % 16)].to_be_bytes();
            }
        }
        (node.count, node.tried, node.alpha, node.beta) = (count, 0, alpha, beta);
        node.try_first(node.killer);
    }

    /// Takes moves back, with their values, up to a board that has another to try.
    #[inline(never)]
    fn back_up(&mut self, cells: &mut Map<Content>, mut value: i16) -> bool {
        loop {
            self.ply -= 1;
            let (is_root, node) = (self.ply == 0, self.node());
            let place = node.current();
            cells[place] = Content::Empty;
            if -value > node.alpha {
                (node.alpha, node.killer) = (-value, place);
                if is_root {
                    node.try_first(place);
                }
            }
            node.tried += 1;
            if node.tried < node.count && node.alpha < node.beta {
                return true;
            }
            value = node.alpha;
            if is_root {
                (node.tried, node.alpha) = (0, -INFINITY);
                self.depth += 2;
                return !is_decided(value) && usize::from(self.depth) <= PLIES;
            }
        }
    }
}

fn is_decided(value: i16) -> bool {
    value.abs() > WIN / 2
}
