//! The stones of a game of Hex.

use crate::distance::Chain;
use crate::grid::{self, Axis, Content};

/// The cells along a side of the board.
pub const SIDE: u8 = 9;

/// A cell of the board.
pub type Place = grid::Place<SIDE>;
/// A value for each cell of the board.
pub type Map<T> = grid::Map<T, SIDE>;

/// A player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Joins the first column to the last.
    White,
    /// Joins the first row to the last.
    Black,
}

impl Colour {
    /// The opponent.
    pub const fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// What its cells hold.
    pub const fn stone(self) -> Content {
        match self {
            Self::White => Content::White,
            Self::Black => Content::Black,
        }
    }

    /// The edges that it must join.
    pub const fn axis(self) -> Axis {
        match self {
            Self::White => Axis::Across,
            Self::Black => Axis::Down,
        }
    }
}

/// A board, and where each player last played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub(crate) cells: Map<Content>,
    pub(crate) last: [Place; 2],
}

impl Position {
    /// All zeros, which is not yet a board.
    pub(crate) const BLANK: Self = Self {
        cells: Map::new(Content::Frame),
        last: [Place::NOWHERE; 2],
    };

    /// The empty board.
    pub fn new() -> Self {
        Self {
            cells: Map::empty(),
            ..Self::BLANK
        }
    }

    /// What each cell holds.
    pub fn cells(&self) -> &Map<Content> {
        &self.cells
    }

    /// The empty cells, column by column.
    pub fn empty_cells(&self) -> impl Iterator<Item = Place> {
        Place::all_and_some_frame().filter(|&place| self.cells[place] == Content::Empty)
    }

    /// A player's last stone, or [`Place::NOWHERE`].
    pub fn last(&self, colour: Colour) -> Place {
        self.last[colour as usize]
    }

    /// Puts a stone on a cell if that is empty, and says whether it was.
    #[must_use]
    pub fn play(&mut self, colour: Colour, place: Place) -> bool {
        let is_empty = self.cells[place] == Content::Empty;
        if is_empty {
            (self.cells[place], self.last[colour as usize]) = (colour.stone(), place);
        }
        is_empty
    }

    /// Who has joined their edges.
    pub fn winner(&self) -> Option<Colour> {
        let mut chain = Chain::new();
        [Colour::White, Colour::Black]
            .into_iter()
            .find(|colour| chain.spans(&self.cells, colour.stone(), colour.axis()))
    }
}

impl Default for Position {
    fn default() -> Self {
        Self::new()
    }
}
