//! Reads the records that `bytecell-pack` wrote.

use bytecell_formats::Word;
use bytecell_formats::c64::{self as format, Answer, Hero, Question, Tile};

/// Zeros, which read as a header whose every offset leads to a blank tile.
static BLANK: [u8; size_of::<format::Art>()] = [0; _];

#[derive(Debug)]
pub struct Art {
    base: *const u8,
}

impl Art {
    pub const fn new() -> Self {
        Self {
            base: BLANK.as_ptr(),
        }
    }

    /// # Safety
    /// `records` must be a whole converted art that stays, and may be written.
    pub unsafe fn start(&mut self, records: *mut u8) {
        self.base = records;
    }

    pub fn address(&self, offset: Word) -> *const u8 {
        self.base.wrapping_add(offset.get().into())
    }

    pub fn header(&self) -> &'static format::Art {
        // SAFETY: the records begin with the header.
        unsafe { &*self.base.cast() }
    }

    pub fn ground(&self, tile: &Tile) -> &'static Tile {
        // SAFETY: every tile names another as its ground.
        unsafe { &*self.address(tile.ground).cast() }
    }

    pub fn hero(&self, tile: &Tile) -> Option<&'static Hero> {
        // SAFETY: an offset other than zero names a hero.
        (tile.hero.get() != 0).then(|| unsafe { &*self.address(tile.hero).cast() })
    }

    /// The tile of a cell.
    #[inline(never)]
    pub fn tile(&self, cell: &[u8]) -> &'static Tile {
        let mut next = self.header().root;
        // SAFETY: the root, and all that a question leads to, is a tile or a
        // question followed by its answers.
        unsafe {
            loop {
                let question = self.address(next).cast::<Question>();
                if (*question).mask == 0 {
                    return &*question.cast();
                }
                let plane = cell.get((*question).plane as usize).copied().unwrap_or(0);
                next = answer(question, plane & (*question).mask);
            }
        }
    }
}

/// # Safety
/// The question's answers must follow it.
#[inline(always)]
unsafe fn answer(question: *const Question, value: u8) -> Word {
    // SAFETY: the loop stops at the last answer.
    unsafe {
        let (mut answer, mut left) = (question.add(1).cast::<Answer>(), (*question).answers);
        while left != 0 {
            if (*answer).value == value {
                return (*answer).next;
            }
            (answer, left) = (answer.add(1), left - 1);
        }
        (*question).otherwise
    }
}
