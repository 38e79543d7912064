//! Terrain as runs of like cells, row by row, with no header and no end mark.

use super::Size;
use core::fmt;

/// Up to 32 cells of one of eight terrain types: `terrain << 5 | (length - 1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Run(pub u8);

impl Run {
    /// How many terrain types there are.
    pub const TYPES: u8 = 8;
    /// The most cells in a run.
    pub const LONGEST: u8 = 32;

    /// The run, if a byte can hold it.
    pub const fn new(terrain: u8, length: u8) -> Option<Self> {
        if terrain < Self::TYPES && length != 0 && length <= Self::LONGEST {
            Some(Self(terrain << 5 | (length - 1)))
        } else {
            None
        }
    }

    /// From 0 to 7.
    pub const fn terrain(self) -> u8 {
        self.0 >> 5
    }

    /// From 1 to 32.
    pub const fn length(self) -> u8 {
        (self.0 & 31) + 1
    }
}

/// Runs that do not fill their map exactly. All numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum FillError {
    /// A run goes past the last cell.
    Over {
        /// Which byte it is.
        run: usize,
    },
    /// The runs end before this cell.
    Under {
        /// Its column.
        x: u16,
        /// Its row.
        y: u16,
    },
}

impl fmt::Display for FillError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Over { run } => write!(f, "the run at offset {run} overfills the map"),
            Self::Under { x, y } => write!(
                f,
                "the runs underfill the map: they end before x {x}, y {y}"
            ),
        }
    }
}

impl core::error::Error for FillError {}

/// A map's terrain, read in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runs<'a> {
    bytes: &'a [u8],
    size: Size,
}

impl<'a> Runs<'a> {
    /// Checks that the runs fill a map of this size. In a constant, that costs
    /// the program nothing.
    pub const fn open(bytes: &'a [u8], size: Size) -> Result<Self, FillError> {
        let (mut run, mut left) = (0, size.cells());
        while run < bytes.len() {
            match left.checked_sub(Run(bytes[run]).length() as u32) {
                Some(rest) => (run, left) = (run + 1, rest),
                None => return Err(FillError::Over { run }),
            }
        }
        if left != 0 && size.width != 0 {
            let (filled, width) = (size.cells() - left, size.width as u32);
            return Err(FillError::Under {
                x: (filled % width) as u16,
                y: (filled / width) as u16,
            });
        }
        Ok(Self { bytes, size })
    }

    /// One byte for each run.
    pub const fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The map's width and height.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The terrain of every cell, row by row.
    pub fn cells(&self) -> Cells<'a> {
        Cells {
            runs: self.bytes,
            terrain: 0,
            left: 0,
        }
    }

    /// The terrain of a cell. This adds up the runs before it.
    pub fn get(&self, x: u16, y: u16) -> Option<u8> {
        self.row(y).nth(x.into())
    }

    /// The terrain of a row; nothing if the map has no such row.
    pub fn row(&self, y: u16) -> core::iter::Take<Cells<'a>> {
        self.cells_from(0, y).take(self.size.width.into())
    }

    /// The rows of the part of a window that lies on the map. All of them
    /// together take one pass over the runs.
    pub fn window(
        &self,
        x: u16,
        y: u16,
        size: Size,
    ) -> impl Iterator<Item = core::iter::Take<Cells<'a>>> + use<'a> {
        let stride = self.size.width;
        let width = size.width.min(stride.saturating_sub(x));
        let height = size.height.min(self.size.height.saturating_sub(y));
        let mut cells = self.cells_from(x, y);
        (0..height).map(move |_| {
            let row = cells.clone().take(width.into());
            cells.pass(stride.into());
            row
        })
    }

    fn cells_from(&self, x: u16, y: u16) -> Cells<'a> {
        let mut cells = self.cells();
        // Row by row, since a map may have more cells than a `usize` counts.
        for _ in 0..y.min(self.size.height) {
            cells.pass(self.size.width.into());
        }
        cells.pass(x.into());
        cells
    }
}

/// Decodes runs as a stream of terrain types.
#[derive(Clone, Debug)]
pub struct Cells<'a> {
    runs: &'a [u8],
    terrain: u8,
    /// What remains of the run being read.
    left: u8,
}

impl Cells<'_> {
    fn next_run(&mut self) -> Option<()> {
        let run = Run(*self.runs.split_off_first()?);
        (self.terrain, self.left) = (run.terrain(), run.length());
        Some(())
    }

    /// Passes over cells a run at a time.
    fn pass(&mut self, mut cells: usize) {
        while cells > usize::from(self.left) {
            cells -= usize::from(core::mem::take(&mut self.left));
            if self.next_run().is_none() {
                return;
            }
        }
        self.left -= cells as u8;
    }
}

impl Iterator for Cells<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        if self.left == 0 {
            self.next_run()?;
        }
        self.left -= 1;
        Some(self.terrain)
    }

    fn nth(&mut self, cells: usize) -> Option<u8> {
        self.pass(cells);
        self.next()
    }
}

/// Why cells could not be encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EncodeError {
    /// A terrain type is over 7.
    NoSuchTerrain {
        /// Which cell has it, from 0.
        cell: u32,
    },
    /// The buffer is full. One byte for each cell is always enough.
    Full,
}

impl fmt::Display for EncodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoSuchTerrain { cell } => {
                write!(f, "cell {cell} is not one of the eight terrain types")
            }
            Self::Full => f.write_str("the runs do not fit the buffer"),
        }
    }
}

impl core::error::Error for EncodeError {}

/// Encodes terrain types, row by row, and returns the part of the buffer that
/// they took. Each run is as long as it can be, which gives the fewest.
pub fn encode(
    cells: impl IntoIterator<Item = u8>,
    buffer: &mut [u8],
) -> Result<&[u8], EncodeError> {
    let mut used = 0usize;
    for (cell, terrain) in (0..=u32::MAX).zip(cells) {
        let single = Run::new(terrain, 1).ok_or(EncodeError::NoSuchTerrain { cell })?;
        match buffer.get_mut(used.wrapping_sub(1)) {
            Some(last) if Run(*last).terrain() == terrain && Run(*last).length() < Run::LONGEST => {
                *last += 1
            }
            _ => {
                *buffer.get_mut(used).ok_or(EncodeError::Full)? = single.0;
                used += 1;
            }
        }
    }
    buffer.get(..used).ok_or(EncodeError::Full)
}
