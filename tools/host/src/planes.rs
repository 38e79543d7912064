//! A game's memory, with each byte of the cells in an array of its own.

use bytecell::{Layout, Region};

use crate::instruction::Code;
use crate::list::List;
use crate::places::Shape;

/// The [`Storage`](bytecell::Storage) of a [`Host`](crate::Host)'s games.
#[derive(Debug)]
pub struct Planes<'a> {
    pub(crate) code: &'a Code,
    pub(crate) bytes: Box<[u8]>,
    pub(crate) lists: Box<[List]>,
    pub(crate) shape: Shape,
    pub(crate) regions: [Box<[u8]>; Region::ALL.len()],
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
