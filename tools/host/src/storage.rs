//! The planes as the engine's storage.

use bytecell::program::{Op, Routine, Steps};
use bytecell::{Cell, Region, Storage};

use crate::list::List;
use crate::planes::Planes;
use crate::run::run;

impl Storage for Planes<'_> {
    const COUNTS_CELLS: bool = true;

    #[inline(always)]
    fn len(&self, region: Region) -> usize {
        self.regions[region as usize].len()
    }

    #[inline(always)]
    fn get(&self, region: Region, index: usize) -> u8 {
        self.regions[region as usize].get(index).map_or(0, |&it| it)
    }

    #[inline(always)]
    fn set(&mut self, region: Region, index: usize, value: u8) {
        if let Some(byte) = self.regions[region as usize].get_mut(index) {
            *byte = value;
        }
    }

    #[inline(always)]
    fn origin(&self) -> Cell {
        Cell::from_raw(0)
    }

    #[inline(always)]
    fn cell(&self, cell: Cell, byte: u8) -> u8 {
        let index = self.shape.start(byte) + usize::from(cell.to_raw());
        self.bytes.get(index).map_or(0, |&it| it)
    }

    #[inline(always)]
    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8) {
        let index = self.shape.start(byte) + usize::from(cell.to_raw());
        if let Some(byte) = self.bytes.get_mut(index) {
            *byte = value;
        }
    }

    fn clear_lists(&mut self) {
        self.lists.iter_mut().for_each(List::clear);
    }

    #[inline(always)]
    fn run_translated(routine: Routine, context: impl Steps<Self>) -> bool {
        match routine {
            Routine::Reindex => reindex(context),
            _ => run(routine, context),
        }
        true
    }
}

fn reindex<'p>(mut context: impl Steps<Planes<'p>>) {
    context.perform(Op::OpenTouched, 0, [0; _]);
    while context.perform(Op::NextTouched, 0, [0; _]) {
        let cell = context.anchor().to_raw();
        let planes = context.storage();
        planes
            .code
            .index
            .update(&planes.bytes, &mut planes.lists, cell);
    }
}
