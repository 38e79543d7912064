//! A game's memory, with each byte of the cells in an array of its own.

use bytecell::program::{Context, Routine};
use bytecell::{Cell, Layout, Region, Storage};

use crate::instruction::Code;
use crate::list::List;

/// The [`Storage`] of a [`Host`](crate::Host)'s games.
#[derive(Debug)]
pub struct Planes<'a> {
    pub(crate) code: &'a Code,
    pub(crate) bytes: Box<[u8]>,
    pub(crate) lists: Box<[List]>,
    shape: Shape,
    regions: [Box<[u8]>; Region::ALL.len()],
}

/// Where the bytes of the cells lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// The bytes before the first plane and after the last, for tests that reach past the frame.
    pub margin: usize,
    pub stride: usize,
}

impl Shape {
    #[inline(always)]
    pub fn start(self, byte: u8) -> usize {
        self.margin + usize::from(byte) * self.stride
    }
}

impl<'a> Planes<'a> {
    pub(crate) fn new(code: &'a Code, layout: &Layout, undo_bytes: usize) -> Self {
        let shape = code.shape;
        let length = |region| match region {
            Region::Undo => undo_bytes,
            // As long as a journal can be.
            Region::TouchedLow | Region::TouchedHigh => usize::from(u8::MAX) - 1,
            _ => layout.region_bytes(region) as usize,
        };
        Self {
            code,
            bytes: vec![0; shape.start(layout.cell_size()) + shape.margin].into(),
            lists: vec![List::EMPTY; code.lists].into(),
            shape,
            regions: Region::ALL.map(|region| vec![0; length(region)].into()),
        }
    }
}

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
    fn run_translated(routine: Routine, mut context: Context<'_, '_, Self>) -> bool {
        match routine {
            Routine::Reindex => context.storage().code.index.update(context),
            _ => crate::run::run(routine, context),
        }
        true
    }
}
