//! Steps that find a bracket's matches.

use bytecell::program::Op;

use super::Emitter;
use super::probes::CellTest;
use crate::analysis::index::Anchor;
use crate::analysis::pattern::{Bracket, Pattern};
use crate::code::Label;

/// A bracket to look for.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub bracket: &'a Bracket,
    pub anchor: Anchor,
    /// The distance from each of its cells to the next.
    pub step: i32,
    pub late: bool,
}

impl<'a> Search<'a> {
    /// The cells of a run, each with its distance from that run's anchor.
    pub fn cells(&self, run: usize) -> impl Iterator<Item = (i32, &'a Pattern)> + use<'a> {
        let (first, step) = (
            if run == 0 {
                -(self.anchor.cell as i32)
            } else {
                0
            },
            self.step,
        );
        (first..)
            .zip(&self.bracket.runs[run])
            .map(move |(place, cell)| (place * step, cell))
    }
}

impl Emitter<'_> {
    pub(super) fn search_for<'b>(&self, bracket: &'b Bracket, step: i32, late: bool) -> Search<'b> {
        Search {
            bracket,
            anchor: self.plan.index.anchor(bracket),
            step,
            late,
        }
    }

    /// Visits a list's cells, or all. The body gets the label of the next visit,
    /// and must leave the anchor as it found it.
    pub(super) fn each_cell(&mut self, list: Option<u8>, body: impl FnOnce(&mut Self, Label)) {
        match list {
            Some(list) => self.op(Op::OpenList, &[list]),
            None => self.op(Op::OpenCells, &[]),
        }
        self.repeat_with(
            if list.is_some() {
                Op::NextListed
            } else {
                Op::NextCell
            },
            body,
        );
    }

    pub(super) fn each_touched(&mut self, body: impl FnOnce(&mut Self, Label)) {
        self.op(Op::OpenTouched, &[]);
        self.repeat_with(Op::NextTouched, body);
    }

    pub(super) fn repeat_with(&mut self, advance: Op, body: impl FnOnce(&mut Self, Label)) {
        let next = self.label();
        self.jump(next);
        let top = self.here();
        body(self, next);
        self.place(next);
        self.branch(advance, &[], top);
    }

    /// Visits a bracket's matches in column order. With an ellipsis, `found` has
    /// each run's anchor in the register of that number, and may move the anchor.
    pub(super) fn each_match(
        &mut self,
        search: Search<'_>,
        found: &mut dyn FnMut(&mut Self, Label),
    ) {
        self.each_cell(search.anchor.list, |this, next| {
            this.require_first_run(search, next);
            if search.bracket.runs.len() == 1 {
                found(this, next);
            } else {
                this.each_gap(search, 1, found);
            }
        });
    }

    /// Tests outwards from the anchor, so that no test reaches past the frame.
    fn require_first_run(&mut self, search: Search<'_>, fail: Label) {
        let Anchor {
            cell: middle,
            answered,
            ..
        } = search.anchor;
        let cells: Vec<_> = search.cells(0).collect();
        for place in (middle..cells.len()).chain((0..middle).rev()) {
            let (cursor, pattern) = cells[place];
            let test = CellTest {
                cursor,
                pattern,
                late: search.late,
                may_be_frame: place != middle,
            };
            self.require_pattern(test, answered.filter(|_| place == middle), fail);
        }
        // This fails only while the list is evicted, so it comes last.
        if let Some(slot) = answered.and_then(|layer| cells[middle].1.slot(layer)) {
            self.require_slot_object(0, slot, fail);
        }
    }

    /// Tries every place for a run after the run before it, nearest first.
    fn each_gap(
        &mut self,
        search: Search<'_>,
        run: usize,
        found: &mut dyn FnMut(&mut Self, Label),
    ) {
        let register = run as u8;
        self.op(Op::Save, &[register - 1]);
        self.move_anchor(search.cells(run - 1).last().map_or(0, |(cursor, _)| cursor));
        self.block(|this, edge| {
            let further = this.here();
            this.move_anchor(search.step);
            this.require_level(0, edge);
            for (cursor, pattern) in search.cells(run) {
                let test = CellTest {
                    cursor,
                    pattern,
                    late: search.late,
                    may_be_frame: cursor != 0,
                };
                this.require_pattern(test, None, further);
            }
            if run + 1 < search.bracket.runs.len() {
                this.each_gap(search, run + 1, found);
            } else {
                this.op(Op::Save, &[register]);
                this.block(|this, next| found(this, next));
                this.op(Op::Load, &[register]);
            }
            this.jump(further);
        });
        self.op(Op::Load, &[register - 1]);
    }

    /// Goes to `fail` unless a bracket has a match.
    pub(super) fn require_match(&mut self, search: Search<'_>, fail: Label) {
        self.block(|this, found| {
            this.each_match(search, &mut |this, _| this.jump(found));
            this.jump(fail);
        });
    }

    /// Keeps a bracket's matches, or goes to `fail` if it has none.
    pub(super) fn collect(&mut self, search: Search<'_>, by_rows: bool, fail: Label) {
        let runs = search.bracket.runs.len() as u8;
        self.each_match(search, &mut |this, _| {
            for run in 0..runs {
                if runs > 1 {
                    this.op(Op::Load, &[run]);
                }
                this.op(Op::Push, &[]);
            }
        });
        self.branch(Op::Seal, &[2 * runs, by_rows.into()], fail);
    }

    /// The bytes that a bracket's matches are likely ever to need.
    pub(super) fn match_bytes(&self, bracket: &Bracket) -> usize {
        let census = &self.plan.census;
        let most = |run: &Vec<Pattern>| {
            let slots = run.iter().flat_map(|cell| &cell.slots);
            slots
                .map(|slot| census.most(slot.layer, slot.test.objects))
                .fold(census.most_cells, usize::min)
        };
        let along_a_line = census.most_cells.isqrt();
        let (first, later) = (most(&bracket.runs[0]), bracket.runs[1..].iter().map(most));
        let matches = later.fold(first, |matches, run| matches * run.min(along_a_line));
        2 * bracket.runs.len() * matches.min(census.most_cells)
    }
}
