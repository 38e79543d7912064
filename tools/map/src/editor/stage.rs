//! One map being edited, with its history.

use super::Write;
use crate::files::{self, extension};
use crate::map::Square;
use crate::{Error, Map};
use std::ops::Range;
use std::path::PathBuf;

/// Beyond this many remembered cells, the oldest changes are forgotten.
const MAX_HISTORY_CELLS: usize = 4 * Map::MAX_CELLS;

/// What some consecutive cells held.
struct Change {
    start: usize,
    squares: Vec<Square>,
}

pub struct Stage {
    pub path: PathBuf,
    pub map: Map,
    /// The index of the cell under the cursor.
    pub cursor: usize,
    /// How many bytes the runs take.
    pub run_bytes: usize,
    /// The map as it was last loaded or saved.
    saved: Map,
    undone: Vec<Change>,
    done: Vec<Change>,
}

impl Stage {
    /// A file that does not exist begins as `blank`, and is made when it is saved.
    pub fn open(path: PathBuf, blank: &Map) -> Result<Self, Error> {
        if ["tmx", "bin", "png", "rs", "c", "h"].contains(&extension(&path).as_str()) {
            return Err(Error::new(
                "the editor works on text maps, which `bytecell map decode` makes",
            )
            .of(&path));
        }
        let map: Map = match path.try_exists() {
            Ok(false) => blank.clone(),
            _ => files::read_text(&path)?
                .parse()
                .map_err(|error: Error| error.of(&path))?,
        };
        let (saved, run_bytes) = (map.clone(), map.runs().len());
        Ok(Self {
            path,
            map,
            cursor: 0,
            run_bytes,
            saved,
            undone: Vec::new(),
            done: Vec::new(),
        })
    }

    pub fn is_unsaved(&self) -> bool {
        self.map != self.saved
    }

    pub fn save(&mut self, write: Write) -> Result<(), Error> {
        write(&self.path, self.map.to_string().as_bytes()).map_err(Error::new)?;
        self.saved = self.map.clone();
        Ok(())
    }

    pub fn reload(&mut self) -> Result<(), Error> {
        *self = Self::open(self.path.clone(), &self.saved)?;
        Ok(())
    }

    pub fn width(&self) -> usize {
        self.map.size().width.into()
    }

    /// The cursor's column and row.
    pub fn place(&self) -> (usize, usize) {
        (self.cursor % self.width(), self.cursor / self.width())
    }

    /// Moves the cursor, wrapping round.
    pub fn step(&mut self, across: isize, down: isize) {
        let wrap = |from: usize, by: isize, count: usize| {
            (from as isize + by).rem_euclid(count as isize) as usize
        };
        let ((x, y), width) = (self.place(), self.width());
        self.cursor = wrap(y, down, self.map.size().height.into()) * width + wrap(x, across, width);
    }

    /// Changes some cells, as one step of the history if that makes a difference.
    pub fn change(&mut self, cells: Range<usize>, change: impl FnMut(&mut Square)) {
        let (start, squares) = (cells.start, self.map.squares[cells.clone()].to_vec());
        self.map.squares[cells.clone()].iter_mut().for_each(change);
        if self.map.squares[cells] == squares {
            return;
        }
        self.done.push(Change { start, squares });
        self.undone.clear();
        while self
            .done
            .iter()
            .map(|change| change.squares.len())
            .sum::<usize>()
            > MAX_HISTORY_CELLS
        {
            self.done.remove(0);
        }
        self.run_bytes = self.map.runs().len();
    }

    pub fn undo(&mut self) -> Option<()> {
        let change = self.done.pop().map(|change| self.swap(change))?;
        self.undone.push(change);
        Some(())
    }

    pub fn redo(&mut self) -> Option<()> {
        let change = self.undone.pop().map(|change| self.swap(change))?;
        self.done.push(change);
        Some(())
    }

    fn swap(&mut self, mut change: Change) -> Change {
        self.map.squares[change.start..][..change.squares.len()]
            .swap_with_slice(&mut change.squares);
        if change.squares.len() != self.map.squares.len() {
            self.cursor = change.start;
        }
        self.run_bytes = self.map.runs().len();
        change
    }
}
