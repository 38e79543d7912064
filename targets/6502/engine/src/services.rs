//! The steps that translated rules hand back to the engine.

use bytecell::program::{Context, Op};

use crate::{Fixed, FixedGame};

#[inline(always)]
fn context() -> Context<'static, 'static, Fixed> {
    let game: *mut FixedGame = core::ptr::with_exposed_provenance_mut(crate::game().addr());
    // SAFETY: Only translated code calls a service, and the engine has exposed
    // its borrow of the game to that code and waits for it to return.
    unsafe { (*game).context() }
}

macro_rules! services {
    ($($name:ident($($operand:ident),*) = $op:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($operand: u8),*) -> bool {
            let [a, b, ..] = [$($operand,)* 0, 0];
            context().perform(Op::$op, 0, [a, b, 0, 0])
        }
    )*};
}

services! {
    bytecell_open_cells() = OpenCells;
    bytecell_next_touched() = NextTouched;
    bytecell_repeat(variable) = Repeat;
    bytecell_sound(cue) = Sound;
    bytecell_candidate() = Candidate;
}

/// The first cell of a search through an evicted list.
#[unsafe(no_mangle)]
extern "C" fn bytecell_begin_scan() {
    context().perform(Op::NextListed, 0, [0; 4]);
}

/// Adds a cell to a list when there is no free node.
#[unsafe(no_mangle)]
extern "C" fn bytecell_enlist_slowly(distance: u16, list: u8) {
    context().perform(Op::Enlist, distance, [list, 0, 0, 0]);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_sort_by_rows(start: usize, end: usize, size: u8) {
    let base = crate::fixed::matches_start();
    context().sort_by_rows(start.wrapping_sub(base)..end.wrapping_sub(base), size);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_next_column() -> bool {
    context().next_column()
}

/// The rare steps, which are not worth a function each.
#[unsafe(no_mangle)]
extern "C" fn bytecell_perform(op: u8, a: u8, b: u8) -> bool {
    let operands = [a, b, 0, 0];
    match Op::from_byte(op) {
        Some(Op::OpenTouched) => context().perform(Op::OpenTouched, 0, operands),
        Some(Op::BeginChoice) => context().perform(Op::BeginChoice, 0, operands),
        Some(Op::Roll) => context().perform(Op::Roll, 0, operands),
        Some(Op::Message) => context().perform(Op::Message, 0, operands),
        Some(Op::Silence) => context().perform(Op::Silence, 0, operands),
        Some(Op::Draw) => context().perform(Op::Draw, 0, operands),
        _ => false,
    }
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_interpret(start: usize) {
    context().interpret(start);
}
