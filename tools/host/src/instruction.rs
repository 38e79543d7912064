//! The steps of a rule program, in a form that needs no decoding.

use bytecell::program::{MAX_OPERANDS, Op, Routine};

use crate::index::Index;
use crate::places::{Place, Shape, Target};
use crate::search::{Search, Test};

/// A distance from the anchor, in cells. It wraps, as cells' numbers do.
pub type Cursor = u16;

/// Each is the [`Op`] of its name, unless it says otherwise.
#[derive(Clone, Copy, Debug)]
pub enum Instruction {
    Return,
    Call(Target),
    Jump(Target),
    /// With the step that follows, since that is often a jump.
    Step(Cursor, Target),
    Save(u8),
    Load(u8),
    /// Any test of a cell.
    If(Test, Target),
    /// A row of tests of one byte. Its masked bits, shifted down, count from
    /// this place in [`Code::cases`].
    Switch(Place, Bits, u32),
    IfAny(u8, u8, Target),
    IfNone(u8, u8, Target),
    IfEmpty(u8, Target),
    /// With the list being searched.
    IfSole(u8, Target),
    Assign(u8, Change),
    Mark(Place, Change),
    MarkWith(Place, u8),
    Include(u8, u8),
    Put(Cursor, u8, Change),
    Carry(u8, u8),
    Enlist(Cursor, u8),
    Delist(Cursor, u8),
    Relist(u8),
    EmptyList(u8),
    /// Opens one of [`Code::searches`], and goes to its first match or its end.
    First(u32),
    /// Goes to its next match or its end.
    Next(u32),
    Push,
    NextPushed(Target),
    /// Any other step, which the engine does.
    Perform(Op, Cursor, [u8; MAX_OPERANDS], Target),
}

/// Some neighbouring bits of a byte.
#[derive(Clone, Copy, Debug)]
pub struct Bits {
    pub mask: u8,
    pub shift: u8,
}

/// Keeps some bits of a byte and sets others.
#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub keep: u8,
    pub set: u8,
}

impl Change {
    #[inline(always)]
    pub fn apply(self, byte: &mut u8) {
        *byte = *byte & self.keep | self.set;
    }
}

/// A translated program.
#[derive(Debug)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    pub routines: [usize; Routine::ALL.len()],
    pub searches: Vec<Search>,
    pub cases: Vec<Target>,
    pub index: Index,
    pub shape: Shape,
    /// One more than the number of the last list.
    pub lists: usize,
}
