//! A level's cells, with every write passing through the journal.

// Forced inlining buys speed on the 6502, but on Cortex-M flash is dearer than time.

use crate::IS_EIGHT_BIT;
use crate::grid::{Cell, Direction, Field, Grid};
use crate::journal::Journal;
use crate::layout::{FIRST_PLANE, FLAGS, FRAME, Layout, TOUCHED};
use crate::storage::{Storage, Trust};

/// A grid of packed cells inside a frame.
///
/// A step from any cell of the level lands on the level or on the frame, so
/// rules need no edge tests: they ask [`Board::is_frame`], or rely on the
/// frame's planes being zero.
#[derive(Debug)]
#[repr(C)] // Translated rules find the journal at the start.
pub struct Board<S> {
    pub(crate) journal: Journal,
    planes: u8,
    pub(crate) grid: Grid,
    pub(crate) walk: Walk,
    /// Last, since it may be large, and small offsets make small code.
    pub(crate) storage: S,
}

/// A place among the cells that a turn has written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Walk {
    /// The place in the journal's list of the cell that comes next.
    pub index: u8,
    pub cell: Cell,
}

impl<S: Storage> Board<S> {
    pub(crate) fn new(storage: S) -> Self {
        Self {
            storage,
            grid: Grid::default(),
            journal: Journal::default(),
            planes: 0,
            walk: Walk::default(),
        }
    }

    /// Makes an empty level. The size must be within the layout's, and not zero.
    // On Cortex-M its locals would stay on the stack while the rules run.
    #[cfg_attr(target_arch = "arm", inline(never))]
    pub(crate) fn reset(&mut self, layout: &Layout, width: u8, height: u8) {
        let mut cell = self.storage.origin();
        // A board that an installer has fitted into 64 KB is numbered by its bytes.
        let down = if S::TRUSTS_PROGRAM {
            layout.cell_size
        } else if S::COUNTS_CELLS {
            1
        } else {
            layout.down()
        };
        (self.grid.width, self.grid.height, self.grid.down) = (width, height, down);
        self.journal = Journal::default();
        self.planes = layout.planes;
        let first = self.blank_column(cell, layout, 0);
        self.grid.begin_at(cell, first);
        cell = first;
        for _ in 0..width {
            cell = self.blank_column(cell, layout, height);
        }
        self.grid.end_at(cell);
        cell = self.blank_column(cell, layout, 0);
        self.blank(cell, layout.cell_size, FRAME);
    }

    /// Makes a column with this many cells of the level, and gives the next one's top.
    #[inline(never)]
    fn blank_column(&mut self, top: Cell, layout: &Layout, height: u8) -> Cell {
        let mut cell = self.blank(top, layout.cell_size, FRAME);
        for y in 0..layout.rows {
            cell = self.blank(cell, layout.cell_size, if y < height { 0 } else { FRAME });
        }
        cell
    }

    /// Gives the cell below.
    #[inline(never)]
    fn blank(&mut self, cell: Cell, size: u8, flags: u8) -> Cell {
        let mut value = flags;
        for byte in 0..size {
            self.storage.set_cell(cell, byte, value);
            value = 0;
        }
        cell.plus(self.grid.down.into())
    }

    /// The level's width in cells.
    pub fn width(&self) -> u8 {
        self.grid.width
    }

    /// The level's height in cells.
    pub fn height(&self) -> u8 {
        self.grid.height
    }

    /// How many bytes each cell has.
    pub fn planes(&self) -> u8 {
        self.planes
    }

    /// The cell in column `x` and row `y`, if the level has one there.
    pub fn cell(&self, x: u8, y: u8) -> Option<Cell> {
        (x < self.width() && y < self.height()).then(|| self.grid.cell(x, y))
    }

    /// The column and row of a cell of the level. This divides, so keep it off
    /// hot paths on the 6502.
    pub fn position(&self, cell: Cell) -> (u8, u8) {
        self.grid.position(cell)
    }

    /// The neighbour of a cell of the level.
    #[inline]
    pub fn step(&self, cell: Cell, direction: Direction) -> Cell {
        cell.plus(self.grid.offset(direction))
    }

    /// Whether a cell is part of the frame.
    #[inline]
    pub fn is_frame(&self, cell: Cell) -> bool {
        self.storage.cell(cell, FLAGS) & FRAME != 0
    }

    /// The level's cells in order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let mut cell = self.grid.before_first;
        core::iter::from_fn(move || {
            cell = self.after(cell)?;
            Some(cell)
        })
    }

    /// The level's first cell. With [`Board::after`], this walks the level
    /// without borrowing the board.
    pub fn first(&self) -> Option<Cell> {
        self.after(self.grid.before_first)
    }

    /// The next cell of the level in order.
    #[inline(never)]
    pub fn after(&self, cell: Cell) -> Option<Cell> {
        let below = cell.plus(self.grid.down.into());
        if S::TRUSTS_PROGRAM {
            // Only the frame can end the level, and no sum wraps.
            match self.is_frame(below) {
                true => self.grid.next_column(below),
                false => Some(below),
            }
        } else if self.grid.ends_before(below) {
            None
        } else if self.is_frame(below) {
            self.grid.next_column(below).filter(|&top| top > cell)
        } else {
            (below > cell).then_some(below)
        }
    }

    /// One plane of a cell.
    #[inline]
    pub fn get(&self, cell: Cell, plane: u8) -> u8 {
        self.storage.cell(cell, FIRST_PLANE.wrapping_add(plane))
    }

    /// One plane of a cell as it was when the turn began.
    #[inline]
    pub fn previous(&self, cell: Cell, plane: u8) -> u8 {
        self.get(cell, plane.wrapping_add(self.planes))
    }

    /// Writes one plane of a cell of the level. A debug build asserts that the layout has that plane.
    pub fn set(&mut self, cell: Cell, plane: u8, value: u8) {
        debug_assert!(plane < self.planes, "the layout has no such plane");
        if plane < self.planes && self.get(cell, plane) != value && !self.is_frame(cell) {
            self.touch(cell);
            self.storage.set_cell(cell, FIRST_PLANE + plane, value);
        }
    }

    /// A field of a cell.
    #[inline]
    pub fn field(&self, cell: Cell, field: Field) -> u8 {
        self.get(cell, field.plane) & field.mask
    }

    /// Writes a field of a cell of the level. A debug build asserts that the value fits it.
    #[inline]
    pub fn set_field(&mut self, cell: Cell, field: Field, value: u8) {
        debug_assert!(
            value & !field.mask == 0,
            "the value does not fit its field; values are not shifted"
        );
        let others = self.get(cell, field.plane) & !field.mask;
        self.set(cell, field.plane, others | value & field.mask);
    }

    /// The cells written since the turn began, each once. In
    /// [`Rules::rewritten`](crate::Rules::rewritten), all that changed are among them.
    pub fn written(&self) -> impl Iterator<Item = Cell> {
        let mut walk = Walk::default();
        core::iter::from_fn(move || {
            walk = self.walk_from(walk)?;
            Some(walk.cell)
        })
    }

    /// Notes in the journal that a cell is about to be written.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub(crate) fn touch(&mut self, cell: Cell) {
        self.journal.note(&mut self.storage, cell);
    }

    /// The next of the cells written since the journal was last closed.
    #[inline(always)]
    fn walk_from(&self, Walk { index, cell }: Walk) -> Option<Walk> {
        if self.journal.has_overflowed() {
            let from = if index == 0 {
                self.grid.before_first
            } else {
                cell
            };
            let cell = self.next_flagged(from)?;
            return Some(Walk { index: 1, cell });
        }
        let cell = self.journal.listed(&self.storage, index)?;
        Some(Walk {
            index: index + 1,
            cell,
        })
    }

    #[cold]
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(never))]
    fn next_flagged(&self, mut cell: Cell) -> Option<Cell> {
        loop {
            cell = self.after(cell)?;
            if self.storage.cell(cell, FLAGS) & TOUCHED != 0 {
                return Some(cell);
            }
        }
    }

    /// Begins the board's own walk over the written cells.
    #[inline(always)]
    pub(crate) fn rewind(&mut self) {
        self.walk.index = 0;
    }

    /// The next cell of that walk.
    #[inline(always)]
    pub(crate) fn walk_on(&mut self) -> Option<Cell> {
        self.advance().then_some(self.walk.cell)
    }

    // On the 6502 the walk lies in the zero page, so its callers share this cheaply.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn advance(&mut self) -> bool {
        let next = self.walk_from(self.walk);
        next.map(|walk| self.walk = walk).is_some()
    }

    /// Walks on to the next cell that has really changed, and takes the journal's flag off
    /// each on the way. After the last, the journal is closed.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(crate) fn walk_to_change(&mut self) -> bool {
        loop {
            let index = self.walk.index;
            let cell = if IS_EIGHT_BIT && let Some(cell) = self.journal.listed(&self.storage, index)
            {
                self.walk = Walk {
                    index: index + 1,
                    cell,
                };
                cell
            } else if self.advance() {
                self.walk.cell
            } else {
                self.journal = Journal::default();
                return false;
            };
            Journal::release(&mut self.storage, cell);
            if self.has_changed(cell) {
                return true;
            }
        }
    }

    /// Where the copy of a cell's planes is that starts at `copy`, as a cell and the byte before.
    /// Where a cell's number is its address, all copies then share one index.
    #[inline(always)]
    fn copy_at(cell: Cell, copy: u8) -> (Cell, u8) {
        let before = copy.wrapping_sub(1);
        match S::TRUSTS_PROGRAM {
            true => (cell.plus(before.into()), 0),
            false => (cell, before),
        }
    }

    /// Whether a cell's planes differ from its copy that starts at `copy`.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub(crate) fn differs(&self, cell: Cell, copy: u8) -> bool {
        let (other, before) = Self::copy_at(cell, copy);
        let mut byte = self.planes;
        // Only a board without a level has no planes.
        while self.storage.cell(cell, byte) == self.storage.cell(other, before.wrapping_add(byte)) {
            byte = byte.wrapping_sub(1);
            if byte == 0 {
                return false;
            }
        }
        true
    }

    /// Whether a cell differs from how the turn found it.
    #[inline(always)]
    pub(crate) fn has_changed(&self, cell: Cell) -> bool {
        self.differs(cell, self.previous_byte())
    }

    /// Makes a cell's planes the ones that the next turn begins with.
    #[cfg_attr(target_pointer_width = "16", inline(never))]
    #[cfg_attr(not(target_pointer_width = "16"), inline(always))]
    pub(crate) fn settle(&mut self, cell: Cell) {
        self.save_planes(cell, self.previous_byte());
    }

    /// Does that, and hands over each plane as it was.
    #[inline(always)]
    pub(crate) fn settle_with(&mut self, cell: Cell, mut keep: impl FnMut(&mut S, u8, u8)) {
        let (other, before) = Self::copy_at(cell, self.previous_byte());
        let mut byte = self.planes;
        while byte != 0 {
            let (value, at) = (self.storage.cell(cell, byte), before.wrapping_add(byte));
            let old = self.storage.cell(other, at);
            self.storage.set_cell(other, at, value);
            byte -= 1;
            keep(&mut self.storage, byte, old);
        }
    }

    /// The byte at which each cell's planes from the start of the turn begin.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub(crate) fn previous_byte(&self) -> u8 {
        FIRST_PLANE.wrapping_add(self.planes)
    }

    /// Whether the board differs from the one that the turn began with.
    pub(crate) fn is_changed(&mut self) -> bool {
        self.rewind();
        while let Some(cell) = self.walk_on() {
            if self.has_changed(cell) {
                return true;
            }
        }
        false
    }

    /// Writes a cell's planes over its copy that starts at `copy`.
    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    pub(crate) fn save_planes(&mut self, cell: Cell, copy: u8) {
        let (other, before) = Self::copy_at(cell, copy);
        let mut byte = self.planes;
        while byte != 0 {
            let value = self.storage.cell(cell, byte);
            self.storage
                .set_cell(other, before.wrapping_add(byte), value);
            byte -= 1;
        }
    }

    #[inline(never)]
    pub(crate) fn swap_planes(&mut self, cell: Cell, copy: u8) {
        let (other, before) = Self::copy_at(cell, copy);
        let mut byte = self.planes;
        while byte != 0 {
            let value = self.storage.cell(cell, byte);
            let saved = self.storage.cell(other, before.wrapping_add(byte));
            self.storage.set_cell(cell, byte, saved);
            self.storage
                .set_cell(other, before.wrapping_add(byte), value);
            byte -= 1;
        }
    }

    /// Brings back the board that the turn began with, and leaves the abandoned
    /// one as the previous: rolling back then looks like any other change.
    pub(crate) fn turn_back(&mut self) {
        self.rewind();
        while let Some(cell) = self.walk_on() {
            self.swap_planes(cell, self.previous_byte());
        }
    }

    /// Closes the journal with no record: the board as it stands is the one
    /// that the next turn begins with.
    pub(crate) fn accept(&mut self) {
        self.rewind();
        while self.walk_to_change() {
            self.settle(self.walk.cell);
        }
    }
}
