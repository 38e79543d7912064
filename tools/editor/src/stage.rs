//! One map being edited.

use crate::history::{History, Step};
use crate::pieces::fill;
use crate::room::Room;
use crate::square::Square;
use crate::tally::{self, Block};
use bytecell::map::{self, Mask, Runs, Size};
use core::ops::Range;

/// The memory of a [`Stage`].
pub struct Buffers<R: Room> {
    /// The map, row by row.
    pub squares: R::Of<Square>,
    /// One for every [`Block::CELLS`] squares, rounded up.
    pub blocks: R::Of<Block>,
    /// One for each change that can be undone; at least one.
    pub steps: R::Of<Step>,
    /// What those changes replaced: at least as many as the squares. Twice as many always
    /// hold the last two changes.
    pub kept: R::Of<Square>,
}

/// Runs, a mask or a buffer for them that is not of the stage's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misfit;

/// A map, with its cursor, its history and its figures.
pub struct Stage<R: Room> {
    size: Size,
    /// The column and the row.
    cursor: (u16, u16),
    run_bytes: usize,
    /// The cells that have changed since those were counted.
    stale: Range<usize>,
    blocked: usize,
    squares: R::Of<Square>,
    blocks: R::Of<Block>,
    history: History<R>,
}

impl<R: Room> Stage<R> {
    /// The map that the buffers hold, which counts as saved.
    ///
    /// # Panics
    ///
    /// If the map has no cells, or a buffer is not as [`Buffers`] asks.
    pub fn new(size: Size, buffers: Buffers<R>) -> Self {
        let cells = buffers.squares.len();
        assert!(cells != 0 && u32::try_from(cells) == Ok(size.cells()));
        assert!(buffers.blocks.len() == cells.div_ceil(Block::CELLS));
        assert!(buffers.kept.len() >= cells && !buffers.steps.is_empty());
        let mut stage = Self {
            size,
            cursor: (0, 0),
            run_bytes: 0,
            stale: 0..0,
            blocked: 0,
            squares: buffers.squares,
            blocks: buffers.blocks,
            history: History::new(buffers.steps, buffers.kept),
        };
        stage.begin();
        stage
    }

    /// The width and the height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The map, row by row.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The cursor's column and row.
    pub fn cursor(&self) -> (u16, u16) {
        self.cursor
    }

    /// How many cells are blocked.
    pub fn blocked(&self) -> usize {
        self.blocked
    }

    /// Whether it has been changed since it was loaded or saved.
    pub fn is_unsaved(&self) -> bool {
        !self.history.is_at_saved()
    }

    /// Encodes the terrain. The buffer needs [`Stage::run_bytes`].
    pub fn runs<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a [u8], Misfit> {
        map::encode(self.squares.iter().map(|it| it.terrain()), buffer).or(Err(Misfit))
    }

    /// Encodes the blockers. The buffer needs [`Size::mask_bytes`].
    pub fn mask<'a>(&self, buffer: &'a mut [u8]) -> Result<&'a [u8], Misfit> {
        let bytes = buffer.get_mut(..self.size.mask_bytes() as usize);
        let bytes = bytes.ok_or(Misfit)?;
        bytes.fill(0);
        let mut mask = Mask::open(&mut *bytes, self.size).or(Err(Misfit))?;
        for (y, row) in (0..).zip(self.squares.chunks(self.size.width.into())) {
            for (x, _) in (0..self.size.width).zip(row).filter(|it| it.1.is_blocked()) {
                mask.set(x, y, true);
            }
        }
        Ok(bytes)
    }

    /// Begins again with another map of the same size. After an error nothing has changed.
    pub fn load(&mut self, runs: &[u8], mask: &[u8]) -> Result<(), Misfit> {
        let mut terrains = Runs::open(runs, self.size).or(Err(Misfit))?.cells();
        let mask = Mask::open(mask, self.size).or(Err(Misfit))?;
        for (y, row) in (0..).zip(self.squares.chunks_mut(self.size.width.into())) {
            for ((x, square), terrain) in (0..self.size.width).zip(row).zip(&mut terrains) {
                *square = Square::new(terrain, mask.is_blocked(x, y));
            }
        }
        self.begin();
        Ok(())
    }

    fn begin(&mut self) {
        self.history.clear();
        self.cursor = (0, 0);
        self.blocked = self.squares.iter().filter(|it| it.is_blocked()).count();
        self.outdate(self.all());
    }

    pub(crate) fn note_saved(&mut self) {
        self.history.note_saved();
    }

    pub(crate) fn move_to(&mut self, x: u16, y: u16) {
        self.cursor = (x, y);
    }

    /// Every cell.
    pub fn all(&self) -> Range<usize> {
        0..self.squares.len()
    }

    /// The cell under the cursor, and the rest of its row.
    #[inline(never)]
    pub(crate) fn rest_of_row(&self) -> Range<usize> {
        let width = usize::from(self.size.width);
        let row = usize::from(self.cursor.1) * width;
        row + usize::from(self.cursor.0)..row + width
    }

    pub(crate) fn under_cursor(&self) -> Range<usize> {
        let cell = self.rest_of_row().start;
        cell..cell + 1
    }

    /// One step of the history, if it makes a difference. Gives the cells that may have changed.
    #[inline(never)]
    pub(crate) fn paint(&mut self, cells: Range<usize>, terrain: u8) -> Option<Range<usize>> {
        let squares = &mut self.squares[cells.clone()];
        squares.iter().find(|it| it.terrain() != terrain)?;
        self.history.keep(cells.start, squares);
        fill(squares, terrain);
        self.outdate(cells.clone());
        Some(cells)
    }

    /// Blocks or clears the cell under the cursor, and gives it.
    pub(crate) fn toggle(&mut self) -> Range<usize> {
        let cells = self.under_cursor();
        let old = self.squares[cells.start];
        self.history.keep(cells.start, &[old]);
        self.squares[cells.start] = Square::new(old.terrain(), !old.is_blocked());
        self.blocked = self.blocked + 1 - 2 * usize::from(old.is_blocked());
        cells
    }

    pub(crate) fn undo(&mut self) -> Option<Range<usize>> {
        let (cells, old) = self.history.undo(&mut self.squares)?;
        Some(self.revisit(cells, old))
    }

    pub(crate) fn redo(&mut self) -> Option<Range<usize>> {
        let (cells, old) = self.history.redo(&mut self.squares)?;
        Some(self.revisit(cells, old))
    }

    /// Catches up with the history, which has replaced some cells. The first of them was `old`.
    #[inline(never)]
    fn revisit(&mut self, cells: Range<usize>, old: Square) -> Range<usize> {
        // Only a step of one cell changes a blocker.
        self.blocked += usize::from(self.squares[cells.start].is_blocked());
        self.blocked -= usize::from(old.is_blocked());
        if cells != self.all() {
            let width = usize::from(self.size.width);
            self.cursor = ((cells.start % width) as u16, (cells.start / width) as u16);
        }
        self.outdate(cells.clone());
        cells
    }

    /// Notes that the terrain of some cells has changed.
    #[inline(never)]
    fn outdate(&mut self, cells: Range<usize>) {
        self.stale = match self.stale.is_empty() {
            true => cells,
            false => self.all(),
        };
    }

    /// How many bytes the runs take. They are counted only now, so a slow machine can draw first.
    #[inline(never)]
    pub fn run_bytes(&mut self) -> usize {
        let stale = core::mem::take(&mut self.stale);
        if !stale.is_empty() {
            let first = stale.start / Block::CELLS;
            let mut at = first * Block::CELLS;
            for block in &mut self.blocks[first..] {
                block.survey(&self.squares[at..]);
                at += Block::CELLS;
                if at >= stale.end {
                    break;
                }
            }
            self.run_bytes = tally::runs(&self.blocks);
        }
        self.run_bytes
    }
}
