//! The framed grid: cells, directions and the fields packed into a cell.

/// A place on a board. Cells order column by column, each from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Cell(u16);

impl Cell {
    /// The cell with this number, which only its [`Storage`] can interpret.
    ///
    /// [`Storage`]: crate::Storage
    #[inline(always)]
    pub const fn from_raw(number: u16) -> Self {
        Self(number)
    }

    /// The cell's number.
    #[inline(always)]
    pub const fn to_raw(self) -> u16 {
        self.0
    }

    #[inline(always)]
    pub(crate) const fn plus(self, offset: u16) -> Self {
        Self(self.0.wrapping_add(offset))
    }

    #[inline(always)]
    pub(crate) const fn from_bytes(low: u8, high: u8) -> Self {
        Self(u16::from_le_bytes([low, high]))
    }

    #[inline(always)]
    pub(crate) const fn to_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }
}

/// A way from a cell to its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way back.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// Some bits of one plane of a cell. Values are not shifted: those of a field
/// with the mask `0b1100` are 0, 4, 8 and 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Field {
    /// Which byte of the cell, from 0.
    pub plane: u8,
    /// Which bits of it.
    pub mask: u8,
}

/// The geometry of the level on a board.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grid {
    pub width: u8,
    pub height: u8,
    /// Its width times its height.
    pub area: u16,
    pub down: u8,
    pub right: u16,
    /// From the frame below one column to the top cell of the next.
    column_gap: u16,
    /// The frame cell above the top left corner.
    pub before_first: Cell,
    /// The frame cell below the bottom right corner.
    pub after_last: Cell,
}

/// A column of a level, and its top cell.
pub(crate) struct Column {
    x: u8,
    top: Cell,
}

impl Grid {
    /// Takes the measure of the frame's first column, from its top to that of the next.
    #[inline(always)]
    pub fn begin_at(&mut self, origin: Cell, before_first: Cell) {
        self.before_first = before_first;
        self.right = before_first.0.wrapping_sub(origin.0);
        let column = u16::from(self.height).wrapping_mul(self.down.into());
        self.column_gap = self.right.wrapping_sub(column);
        self.area = u16::from(self.width) * u16::from(self.height);
    }

    /// Takes the top of the frame's last column.
    #[inline(always)]
    pub fn end_at(&mut self, top: Cell) {
        self.after_last = top.plus(u16::from(self.down).wrapping_sub(self.column_gap));
    }

    /// The distance from the level's first cell to its last, or a little more.
    #[inline(always)]
    pub fn span(&self) -> u16 {
        self.after_last.0.wrapping_sub(self.before_first.0)
    }

    #[inline(always)]
    pub fn offset(&self, direction: Direction) -> u16 {
        match direction {
            Direction::Up => u16::from(self.down).wrapping_neg(),
            Direction::Down => self.down.into(),
            Direction::Left => self.right.wrapping_neg(),
            Direction::Right => self.right,
        }
    }

    #[inline(never)]
    pub fn cell(&self, x: u8, y: u8) -> Cell {
        let across = self.right.wrapping_mul(x.into());
        let below = (u16::from(y) + 1).wrapping_mul(self.down.into());
        self.before_first.plus(across).plus(below)
    }

    #[inline(never)]
    pub fn position(&self, cell: Cell) -> (u8, u8) {
        let number = cell.0.wrapping_sub(self.before_first.0);
        let x = number.checked_div(self.right).unwrap_or(0);
        let within = number.checked_rem(self.right).unwrap_or(0);
        let y = within.checked_div(self.down.into()).unwrap_or(0);
        (x as u8, (y as u8).wrapping_sub(1))
    }

    #[inline(always)]
    pub fn first_column(&self) -> Column {
        let top = self.before_first.plus(self.down.into());
        Column { x: 0, top }
    }

    /// As `position`, without dividing. The cell is in `column` or a later one, to which that moves on.
    #[inline(always)]
    pub fn position_after(&self, column: &mut Column, cell: Cell) -> (u8, u8) {
        let (mut within, mut y) = (cell.0.wrapping_sub(column.top.0), 0u8);
        while let Some(rest) = within.checked_sub(self.right) {
            (within, column.x) = (rest, column.x.wrapping_add(1));
        }
        column.top = cell.plus(within.wrapping_neg());
        while let Some(rest) = within.checked_sub(self.down.into()) {
            (within, y) = (rest, y.wrapping_add(1));
        }
        (column.x, y)
    }

    /// The top of the column after the one that ends at the frame cell `below`.
    #[inline(always)]
    pub fn next_column(&self, below: Cell) -> Option<Cell> {
        (below < self.after_last).then(|| below.plus(self.column_gap))
    }

    #[inline(always)]
    pub fn ends_before(&self, cell: Cell) -> bool {
        cell >= self.after_last
    }
}
