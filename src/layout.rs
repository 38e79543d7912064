//! How much memory a game needs, and what each byte of a cell is for.

use crate::region::Region;

/// The byte of each cell that holds its flags.
pub const FLAGS: u8 = 0;
/// The flag of the cells around a level.
pub const FRAME: u8 = 0x80;
/// The flag of the cells that the journal has noted.
pub const TOUCHED: u8 = 0x40;
/// The flag of the cells that a long undo record has already.
pub const RECORDED: u8 = 0x20;
/// The byte of each cell that holds its first plane.
pub const FIRST_PLANE: u8 = 1;
/// The size of a bracket's record in [`Region::Brackets`].
pub const BRACKET_BYTES: u8 = 8;

/// The shape of a game's memory.
///
/// The bytes of a cell lie together: its flags, its planes, the planes as the
/// turn found them, and then whatever the `with_` methods add. Every level
/// uses the column height of the tallest, so that the way to a neighbour is a
/// constant of the game.
///
/// ```
/// const LAYOUT: bytecell::Layout = bytecell::Layout::new(12, 8, 1);
/// let memory = [0u8; LAYOUT.bytes() as usize + 1024]; // with 1 KB of undo
/// assert!(memory.len() < 1500);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Layout {
    pub(crate) columns: u8,
    pub(crate) rows: u8,
    pub(crate) planes: u8,
    pub(crate) cell_size: u8,
    /// The first byte of the restart point's planes, or zero.
    pub(crate) checkpoint: u8,
    /// The first byte of the planes that outlast a nested turn, or zero.
    pub(crate) spare: u8,
    pub(crate) journal: u8,
    pub(crate) nodes: u8,
    pub(crate) brackets: u8,
    pub(crate) random: bool,
    pub(crate) matches: u32,
}

impl Layout {
    /// The most cells that a framed grid can number.
    pub const MAX_CELLS: u32 = 0xFF00;

    /// For levels of up to `columns` by `rows` cells of `planes` bytes each.
    pub const fn new(columns: u8, rows: u8, planes: u8) -> Self {
        Self {
            columns,
            rows,
            planes,
            cell_size: planes.saturating_mul(2).saturating_add(FIRST_PLANE),
            checkpoint: 0,
            spare: 0,
            journal: 32,
            nodes: 0,
            brackets: 0,
            random: false,
            matches: 0,
        }
    }

    /// Adds the copy of the board that [`Commands::CHECKPOINT`] needs.
    ///
    /// [`Commands::CHECKPOINT`]: crate::Commands::CHECKPOINT
    pub const fn with_checkpoints(mut self) -> Self {
        self.checkpoint = self.cell_size;
        self.with_scratch(self.planes)
    }

    /// Sets how many cells a turn can write before the journal has to search
    /// the whole level for them. Each costs two bytes.
    pub const fn with_journal(mut self, cells: u8) -> Self {
        self.journal = cells;
        self
    }

    /// How many bytes of the board each cell has.
    pub const fn planes(&self) -> u8 {
        self.planes
    }

    /// The most bytes that [`Game::checkpoint`](crate::Game::checkpoint) can give.
    pub const fn checkpoint_bytes(&self) -> u32 {
        match self.checkpoint {
            0 => 0,
            _ => self.columns as u32 * self.rows as u32 * self.planes as u32,
        }
    }

    /// The memory that a game needs besides its undo ring.
    pub const fn bytes(&self) -> u32 {
        let (mut bytes, mut region) = (self.cell_bytes(), 0);
        while region < Region::ALL.len() {
            bytes = bytes.saturating_add(self.region_bytes(Region::ALL[region]));
            region += 1;
        }
        bytes
    }

    /// The bytes of the framed grid.
    pub const fn cell_bytes(&self) -> u32 {
        self.cells() * self.cell_size as u32
    }

    /// The least size of a region.
    pub const fn region_bytes(&self, region: Region) -> u32 {
        match region {
            Region::TouchedLow | Region::TouchedHigh => self.journal as u32,
            Region::NodeLow | Region::NodeHigh | Region::NodeNext => self.nodes as u32,
            Region::Brackets => self.brackets as u32 * BRACKET_BYTES as u32,
            Region::Random => 256 * self.random as u32,
            Region::Matches => self.matches,
            Region::Undo => 0,
        }
    }

    /// The cells of the framed grid. One row serves as the frame both below a
    /// column and above the next.
    pub const fn cells(&self) -> u32 {
        (self.columns as u32 + 2) * (self.rows as u32 + 1) + 1
    }

    /// Whether cells are numbered by their first byte, which on the 6502 makes
    /// a cell's number its address. Larger grids count cells instead.
    const fn numbers_bytes(&self) -> bool {
        self.cell_bytes() <= Self::MAX_CELLS
    }

    pub(crate) const fn bytes_per_unit(&self) -> u8 {
        if self.numbers_bytes() {
            1
        } else {
            self.cell_size
        }
    }
}

/// For the compiler of rule programs.
#[doc(hidden)]
impl Layout {
    pub const ENCODED_BYTES: usize = 14;

    pub const fn with_spare_planes(mut self) -> Self {
        self.spare = self.cell_size;
        self.with_scratch(self.planes)
    }

    pub const fn with_scratch(mut self, bytes: u8) -> Self {
        self.cell_size = self.cell_size.saturating_add(bytes);
        self
    }

    pub const fn with_engine(
        mut self,
        nodes: u8,
        brackets: u8,
        matches: u32,
        random: bool,
    ) -> Self {
        (self.nodes, self.brackets) = (nodes, brackets);
        (self.matches, self.random) = (matches, random);
        self
    }

    /// For unchecked storage whose rules read the height of a column as they run.
    pub const fn without_rows(mut self) -> Self {
        self.rows = 0;
        self
    }

    pub const fn cell_size(&self) -> u8 {
        self.cell_size
    }

    /// The difference between a cell's number and that of the one below it.
    pub const fn down(&self) -> u8 {
        if self.numbers_bytes() {
            self.cell_size
        } else {
            1
        }
    }

    /// The difference between a cell's number and that of the one to its right.
    pub const fn right(&self) -> u16 {
        (self.rows as u16 + 1) * self.down() as u16
    }

    pub const fn encode(&self) -> [u8; Self::ENCODED_BYTES] {
        let [m0, m1, m2, m3] = self.matches.to_le_bytes();
        [
            self.columns,
            self.rows,
            self.planes,
            self.cell_size,
            self.checkpoint,
            self.spare,
            self.journal,
            self.nodes,
            self.brackets,
            self.random as u8,
            m0,
            m1,
            m2,
            m3,
        ]
    }

    pub const fn decode(bytes: &[u8; Self::ENCODED_BYTES]) -> Self {
        Self {
            columns: bytes[0],
            rows: bytes[1],
            planes: bytes[2],
            cell_size: bytes[3],
            checkpoint: bytes[4],
            spare: bytes[5],
            journal: bytes[6],
            nodes: bytes[7],
            brackets: bytes[8],
            random: bytes[9] != 0,
            matches: u32::from_le_bytes([bytes[10], bytes[11], bytes[12], bytes[13]]),
        }
    }

    /// Whether every part lies inside the cell, and every cell has a number.
    pub const fn is_sound(&self) -> bool {
        let (planes, size) = (self.planes as u16, self.cell_size as u16);
        planes != 0
            && 2 * planes < size
            && self.checkpoint as u16 + planes <= size
            && self.spare as u16 + planes <= size
            && self.cells() <= Self::MAX_CELLS
    }
}
