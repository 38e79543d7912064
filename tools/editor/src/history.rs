//! Undo and redo, in two rings that forget their oldest steps.
//!
//! The library's undo ring is a game's: it has no redo, serves boards of up to 255 cells a side, and
//! keeps cells one by one. Here a step is one range of cells, kept by a single copy.

use crate::pieces::exchange;
use crate::room::Room;
use crate::square::Square;
use core::ops::Range;

/// A change to consecutive cells.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    start: usize,
    length: usize,
}

impl Step {
    /// To fill a buffer with.
    pub const EMPTY: Self = Self {
        start: 0,
        length: 0,
    };
}

pub(crate) struct History<R: Room> {
    steps: R::Of<Step>,
    /// Each step's other contents, in order: the old if it is done, the new if it is undone.
    kept: R::Of<Square>,
    /// Where those of the steps that are done end, and how many they are.
    top: usize,
    used: usize,
    oldest: usize,
    done: usize,
    undone: usize,
    /// The steps done since the map was saved, if undo or redo could still lead back there.
    since_saved: Option<isize>,
}

impl<R: Room> History<R> {
    pub fn new(steps: R::Of<Step>, kept: R::Of<Square>) -> Self {
        Self {
            steps,
            kept,
            top: 0,
            used: 0,
            oldest: 0,
            done: 0,
            undone: 0,
            since_saved: Some(0),
        }
    }

    pub fn clear(&mut self) {
        (self.used, self.done, self.undone) = (0, 0, 0);
        self.note_saved();
    }

    pub fn note_saved(&mut self) {
        self.since_saved = Some(0);
    }

    pub fn is_at_saved(&self) -> bool {
        self.since_saved == Some(0)
    }

    /// Keeps what the cells from `start` on hold, before they are changed.
    #[inline(never)]
    pub fn keep(&mut self, start: usize, squares: &[Square]) {
        let length = squares.len();
        while self.done == self.steps.len() || self.used + length > self.kept.len() {
            self.used -= self.steps[self.oldest].length;
            (self.oldest, self.done) = (self.slot(1), self.done - 1);
        }
        let (first, rest) = squares.split_at(length.min(self.kept.len() - self.top));
        self.kept[self.top..][..first.len()].copy_from_slice(first);
        self.kept[..rest.len()].copy_from_slice(rest);
        let slot = self.slot(self.done);
        self.steps[slot] = Step { start, length };
        self.undone = 0;
        self.since_saved = self.since_saved.filter(|&steps| steps >= 0);
        self.advance(length);
    }

    /// Gives the cells that changed, and what the first of them held.
    pub fn undo(&mut self, squares: &mut [Square]) -> Option<(Range<usize>, Square)> {
        (self.done, self.undone) = (self.done.checked_sub(1)?, self.undone + 1);
        let length = self.steps[self.slot(self.done)].length;
        self.top = wrapped(self.top + self.kept.len() - length, self.kept.len());
        self.used -= length;
        self.count(-1);
        Some(self.swap(squares))
    }

    /// Likewise.
    pub fn redo(&mut self, squares: &mut [Square]) -> Option<(Range<usize>, Square)> {
        self.undone = self.undone.checked_sub(1)?;
        let (cells, old) = self.swap(squares);
        self.advance(cells.len());
        Some((cells, old))
    }

    /// One more step is done.
    #[inline(never)]
    fn advance(&mut self, length: usize) {
        self.top = wrapped(self.top + length, self.kept.len());
        (self.used, self.done) = (self.used + length, self.done + 1);
        self.count(1);
    }

    fn count(&mut self, steps: isize) {
        self.since_saved = self.since_saved.and_then(|since| since.checked_add(steps));
    }

    /// Exchanges the map's cells with those of the first step that is not done.
    #[inline(never)]
    fn swap(&mut self, squares: &mut [Square]) -> (Range<usize>, Square) {
        let Step { start, length } = self.steps[self.slot(self.done)];
        let squares = &mut squares[start..][..length];
        let (first, rest) = squares.split_at_mut(length.min(self.kept.len() - self.top));
        exchange(first, &mut self.kept[self.top..]);
        exchange(rest, &mut self.kept);
        (start..start + length, self.kept[self.top])
    }

    /// The place of a step that is counted from the oldest.
    fn slot(&self, step: usize) -> usize {
        wrapped(self.oldest + step, self.steps.len())
    }
}

/// For an index that is less than twice the length.
fn wrapped(index: usize, length: usize) -> usize {
    index.checked_sub(length).unwrap_or(index)
}
