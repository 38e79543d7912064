//! A whole map in memory.

use crate::Error;
use bytecell::map::{self, FillError, Mask, Run, Runs, Size};
use bytecell_editor::Square;

/// The name and the colour of each terrain type.
#[cfg(any(feature = "editor", feature = "png"))]
pub(crate) const TERRAINS: [(&str, [u8; 3]); Run::TYPES as usize] = [
    ("water", [0x3c, 0x78, 0xd8]),
    ("beach", [0xe8, 0xd0, 0x88]),
    ("grass", [0x58, 0xb0, 0x48]),
    ("rock", [0x98, 0x98, 0xa0]),
    ("land", [0xb0, 0x80, 0x50]),
    ("special", [0xd8, 0x68, 0xc8]),
    ("type 6", [0xe0, 0x58, 0x48]),
    ("type 7", [0x60, 0xd0, 0xd0]),
];

pub(crate) fn terrain_of(letter: char) -> Option<u8> {
    bytecell_editor::terrain_of(letter.try_into().ok()?)
}

/// Terrain and blockers, decoded. It parses from and displays as a text map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    size: Size,
    /// Row by row.
    pub(crate) squares: Vec<Square>,
}

impl Map {
    /// The most cells in a map.
    pub const MAX_CELLS: usize = 1 << 24;
    /// The size of the original editor's maps.
    pub const CLASSIC: Size = bytecell_editor::CLASSIC;

    /// All water, with nothing blocked.
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let size = Self::checked_size(width, height)?;
        Ok(Self {
            size,
            squares: vec![Square::default(); width * height],
        })
    }

    pub(crate) fn checked_size(width: usize, height: usize) -> Result<Size, Error> {
        match (u16::try_from(width), u16::try_from(height)) {
            (Ok(0), _) | (_, Ok(0)) => Err(Error::new("the map has no cells")),
            (Ok(x), Ok(y)) if width * height <= Self::MAX_CELLS => Ok(Size {
                width: x,
                height: y,
            }),
            _ => Err(Error::new(format!(
                "the map is {width} by {height}, but the limit is {} each way and {} cells",
                u16::MAX,
                Self::MAX_CELLS
            ))),
        }
    }

    /// Decodes runs. Without a height, the map has as many rows as they begin.
    pub fn from_runs(bytes: &[u8], width: u16, height: Option<u16>) -> Result<Self, Error> {
        let cells: usize = bytes
            .iter()
            .map(|&run| usize::from(Run(run).length()))
            .sum();
        let rows = height.map_or(cells.div_ceil(width.max(1).into()), usize::from);
        let mut map = Self::new(width.into(), rows)?;
        let runs = Runs::open(bytes, map.size).map_err(|error| {
            let counts = format!(
                "they hold {cells} cells, but {width} by {rows} is {}",
                map.squares.len()
            );
            Error::new(match error {
                FillError::Over { run } => {
                    format!(
                        "the runs overfill the map from run {} (offset {run}): {counts}",
                        run + 1
                    )
                }
                FillError::Under { x, y } => {
                    format!(
                        "the runs underfill the map, ending before row {}, column {}: {counts}",
                        y + 1,
                        x + 1
                    )
                }
            })
        })?;
        for (square, terrain) in map.squares.iter_mut().zip(runs.cells()) {
            *square = Square::new(terrain, false);
        }
        Ok(map)
    }

    /// Replaces the blockers with those of a mask.
    pub fn set_mask(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let (Size { width, height }, stride) = (self.size, usize::from(self.size.mask_row_bytes()));
        let mask = Mask::open(bytes, self.size).map_err(|error| {
            let place = match error.found < error.needed as usize {
                true => format!("row {} is cut short", error.found / stride + 1),
                false => format!("it goes on at offset {}", error.needed),
            };
            Error::new(format!("{error} ({height} rows of {stride}): {place}"))
        })?;
        for (y, row) in bytes.chunks(stride).enumerate() {
            if let Some(x) = (width.into()..8 * stride).find(|x| row[x / 8] >> (x % 8) & 1 != 0) {
                let (row, column) = (y + 1, x + 1);
                return Err(Error::new(format!(
                    "the mask blocks row {row}, column {column}, but the map is {width} wide"
                )));
            }
        }
        for ((x, y), square) in places(self.size).zip(&mut self.squares) {
            *square = Square::new(square.terrain(), mask.is_blocked(x, y));
        }
        Ok(())
    }

    /// The width and the height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The terrain, encoded.
    pub fn runs(&self) -> Vec<u8> {
        let mut buffer = vec![0; self.squares.len()];
        let cells = self.squares.iter().map(|square| square.terrain());
        map::encode(cells, &mut buffer)
            .expect("there is a byte for each cell")
            .to_vec()
    }

    /// The blockers, encoded.
    pub fn mask(&self) -> Vec<u8> {
        let bytes = vec![0; self.size.mask_bytes() as usize];
        let mut mask = Mask::open(bytes, self.size).expect("the size gave the length");
        for (x, y) in self.blockers() {
            mask.set(x, y, true);
        }
        mask.bytes().to_vec()
    }

    /// The column and row of each blocked cell, from 0.
    pub fn blockers(&self) -> impl Iterator<Item = (u16, u16)> {
        places(self.size)
            .zip(&self.squares)
            .filter_map(|(place, square)| square.is_blocked().then_some(place))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Square]> {
        self.squares.chunks(self.size.width.into())
    }
}

pub(crate) fn places(size: Size) -> impl Iterator<Item = (u16, u16)> {
    (0..size.height).flat_map(move |y| (0..size.width).map(move |x| (x, y)))
}
