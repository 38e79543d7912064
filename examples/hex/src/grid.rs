//! A rhombus of cells with six neighbours each. It knows nothing of Hex's rules.
//!
//! A frame surrounds it, so a step is one addition and needs no test for an edge.
//!
//! ```
//! use bytecell_hex::grid::{Map, Place};
//!
//! let mut is_land = Map::<bool, 5>::new(false);
//! Place::all().for_each(|place| is_land[place] = true);
//! let corner = Place::new(0, 0).unwrap();
//! assert_eq!(corner.neighbours().filter(|&next| is_land[next]).count(), 2);
//! ```

use core::ops::{Index, IndexMut};

/// A cell of a rhombus with `N` cells a side, at most 11, or of its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place<const N: u8>(pub(crate) u8);

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// From the first column to the last.
    Across,
    /// From the first row to the last.
    Down,
}

/// What lies at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Content {
    Frame,
    Empty,
    White,
    Black,
}

impl<const N: u8> Place<N> {
    /// One row is the frame both below a column and above the next.
    const RIGHT: u8 = {
        assert!(N >= 2 && N <= 11);
        N + 1
    };
    const FIRST: u8 = Self::RIGHT + 1;
    /// Past the last cell.
    const END: u8 = Self::RIGHT * Self::RIGHT;

    /// The steps (0, 1), (1, -1), (1, 0), (-1, 0), (-1, 1) and (0, -1).
    const STEPS: [u8; 6] = [
        1,
        N,
        N + 1,
        (N + 1).wrapping_neg(),
        N.wrapping_neg(),
        u8::MAX,
    ];

    /// A place in the frame, to stand for none.
    pub const NOWHERE: Self = Self(0);

    /// The cell in column `x` and row `y`, if there is one.
    pub const fn new(x: u8, y: u8) -> Option<Self> {
        if x < N && y < N {
            Some(Self(Self::FIRST + x * Self::RIGHT + y))
        } else {
            None
        }
    }

    /// The column and row of a cell.
    pub const fn position(self) -> (u8, u8) {
        let number = self.0.wrapping_sub(Self::FIRST);
        (number / Self::RIGHT, number % Self::RIGHT)
    }

    /// Every cell and some of the frame. It is faster than [`Place::all`].
    #[inline(always)]
    pub fn all_and_some_frame() -> impl Iterator<Item = Self> {
        (Self::FIRST..Self::END).map(Self)
    }

    /// Every cell, column by column.
    pub fn all() -> impl Iterator<Item = Self> {
        let mut frame = Self::FIRST + N;
        Self::all_and_some_frame().filter(move |place| {
            let is_frame = place.0 == frame;
            if is_frame {
                frame = frame.wrapping_add(Self::RIGHT);
            }
            !is_frame
        })
    }

    /// The cells along the first edge of an axis, or along its last.
    pub fn edge(axis: Axis, is_last: bool) -> impl Iterator<Item = Self> {
        Self::line(axis, if is_last { N - 1 } else { 0 })
    }

    /// The cells that lie so far from the first edge of an axis.
    pub fn line(axis: Axis, distance: u8) -> impl Iterator<Item = Self> {
        let (along, offset) = match axis {
            Axis::Across => (1, distance.wrapping_mul(Self::RIGHT)),
            Axis::Down => (Self::RIGHT, distance),
        };
        let mut place = Self::FIRST.wrapping_add(offset);
        (0..N).map(move |_| {
            let here = Self(place);
            place = place.wrapping_add(along);
            here
        })
    }

    /// The place so many columns and rows away, which must be no further out than the frame
    /// to mean anything.
    #[inline(always)]
    pub const fn offset(self, x: i8, y: i8) -> Self {
        Self(
            self.0
                .wrapping_add((x as u8).wrapping_mul(Self::RIGHT))
                .wrapping_add(y as u8),
        )
    }

    /// The neighbour in a direction from 0 to 5, in the order of [`Place::neighbours`].
    pub fn neighbour(self, direction: u8) -> Self {
        let step = Self::STEPS.get(usize::from(direction));
        Self(self.0.wrapping_add(step.copied().unwrap_or(0)))
    }

    /// The places at (0, 1), (1, -1), (1, 0), (-1, 0), (-1, 1) and (0, -1) from a cell.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        (0..6).map(move |direction| self.neighbour(direction))
    }

    /// The same with no loop, for the paths that the 6502 spends its time on.
    #[inline(always)]
    pub fn for_each_neighbour(self, mut visit: impl FnMut(Self)) {
        visit(self.offset(0, 1));
        visit(self.offset(1, -1));
        visit(self.offset(1, 0));
        visit(self.offset(-1, 0));
        visit(self.offset(-1, 1));
        visit(self.offset(0, -1));
    }
}

/// A value for each cell and for the frame. Any byte indexes it, so no access needs a check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map<T, const N: u8>([T; 256]);

impl<T: Copy, const N: u8> Map<T, N> {
    /// With one value everywhere.
    pub const fn new(value: T) -> Self {
        Self([value; _])
    }

    /// Writes one value, where indexing cannot: in a constant.
    pub const fn set(&mut self, place: Place<N>, value: T) {
        self.0[place.0 as usize] = value;
    }

    /// Sets every cell, and some of the frame, to a value.
    #[inline(always)]
    pub fn fill(&mut self, value: T) {
        self.0[..usize::from(Place::<N>::END)].fill(value);
    }

    /// Copies every cell, and some of the frame.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let end = usize::from(Place::<N>::END);
        self.0[..end].copy_from_slice(&other.0[..end]);
    }
}

impl<T, const N: u8> Index<Place<N>> for Map<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, place: Place<N>) -> &T {
        &self.0[usize::from(place.0)]
    }
}

impl<T, const N: u8> IndexMut<Place<N>> for Map<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, place: Place<N>) -> &mut T {
        &mut self.0[usize::from(place.0)]
    }
}

impl<const N: u8> Map<Content, N> {
    /// With every cell empty.
    pub fn empty() -> Self {
        let mut cells = Self::new(Content::Frame);
        Place::all().for_each(|place| cells[place] = Content::Empty);
        cells
    }
}

/// A ring of places, with room for every cell.
#[derive(Clone, Debug)]
pub(crate) struct Ring<const N: u8>([Place<N>; 256]);

impl<const N: u8> Ring<N> {
    pub const fn new() -> Self {
        Self([Place::NOWHERE; _])
    }

    /// Writes at `end`, and moves that on. The caller holds the ends, so that they stay in registers.
    #[inline(always)]
    pub fn push(&mut self, end: &mut u8, place: Place<N>) {
        self.0[usize::from(*end)] = place;
        *end = end.wrapping_add(1);
    }

    #[inline(always)]
    pub fn push_front(&mut self, start: &mut u8, place: Place<N>) {
        *start = start.wrapping_sub(1);
        self.0[usize::from(*start)] = place;
    }

    /// Reads at `start` and moves that on, unless it has reached `end`.
    #[inline(always)]
    pub fn next(&self, start: &mut u8, end: u8) -> Option<Place<N>> {
        (*start != end).then(|| {
            let place = self.0[usize::from(*start)];
            *start = start.wrapping_add(1);
            place
        })
    }
}
