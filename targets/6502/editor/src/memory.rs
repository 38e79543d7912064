//! The buffers of the stages and the files.

use crate::drive::Buffer;
use bytecell_editor::{Block, Buffers, CLASSIC, Room, STAGES, Square, Step};

const CELLS: usize = CLASSIC.cells() as usize;
const UNDO_STEPS: usize = 100;

pub struct Statics;

impl Room for Statics {
    type Of<T: 'static> = &'static mut [T];
}

pub type Stage = bytecell_editor::Stage<Statics>;
pub type Stages = [Stage; STAGES as usize];

pub type FileBuffers = [&'static mut Buffer; 2];

unsafe extern "C" {
    static mut __file: Buffer;
}

static mut SECOND_FILE: Buffer = [0; _];

struct Arrays {
    squares: [Square; CELLS],
    blocks: [Block; CELLS.div_ceil(Block::CELLS)],
    steps: [Step; UNDO_STEPS],
    kept: [Square; 2 * CELLS],
}

static mut ARRAYS: [Arrays; STAGES as usize] = [const {
    Arrays {
        squares: [Square::new(0, false); _],
        blocks: [Block::EMPTY; _],
        steps: [Step::EMPTY; _],
        kept: [Square::new(0, false); _],
    }
}; _];

/// # Safety
/// It may be called only once.
pub unsafe fn file_buffers() -> FileBuffers {
    let buffers = [&raw mut __file, &raw mut SECOND_FILE];
    // SAFETY: the caller vouches that there is no other reference.
    buffers.map(|buffer| unsafe { &mut *buffer })
}

/// Blank stages.
///
/// # Safety
/// It may be called only once.
pub unsafe fn stages() -> Stages {
    let arrays = &raw mut ARRAYS;
    // SAFETY: the caller vouches that there is no other reference.
    unsafe { &mut *arrays }.each_mut().map(stage)
}

#[inline(never)]
fn stage(arrays: &'static mut Arrays) -> Stage {
    let buffers = Buffers::<Statics> {
        squares: &mut arrays.squares,
        blocks: &mut arrays.blocks,
        steps: &mut arrays.steps,
        kept: &mut arrays.kept,
    };
    Stage::new(CLASSIC, buffers)
}
