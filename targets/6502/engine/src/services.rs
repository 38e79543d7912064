//! The steps that translated rules hand back to the engine.

use bytecell::Context;
use bytecell::program::{Op, Steps};

use crate::{Fixed, FixedGame};

#[inline(always)]
fn context() -> Context<'static, 'static, Fixed> {
    let game: *mut FixedGame = core::ptr::with_exposed_provenance_mut(crate::game().addr());
    // SAFETY: Only translated code calls a service, and the engine has exposed
    // its borrow of the game to that code and waits for it to return.
    let (rules, board, effects) = unsafe { (*game).parts() };
    Context::new(&mut rules.0, board, effects)
}

/// Each is a function of its own, so that a game links only those that it calls.
macro_rules! services {
    ($($name:ident($($operand:ident),*) $(-> $branches:ty)? = $op:ident;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($operand: u8),*) $(-> $branches)? {
            let [a, b, ..] = [$($operand,)* 0, 0];
            let _branches = context().perform(Op::$op, 0, [a, b, 0, 0]);
            $(<$branches>::from(_branches))?
        }
    )*};
}

services! {
    bytecell_open_cells() = OpenCells;
    bytecell_open_touched() = OpenTouched;
    bytecell_next_touched() -> u8 = NextTouched;
    bytecell_repeat(variable) -> u8 = Repeat;
    bytecell_sound(cue) = Sound;
    bytecell_message(low, high) = Message;
    bytecell_silence() = Silence;
    bytecell_roll(count) = Roll;
    bytecell_begin_choice() = BeginChoice;
    bytecell_candidate() -> u8 = Candidate;
    bytecell_draw() -> u8 = Draw;
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_evict_for(list: u8) {
    context().evict_for(list);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_sort_by_rows(start: usize, end: usize, size: u8) {
    let base = crate::installed::matches();
    context().sort_by_rows(start.wrapping_sub(base)..end.wrapping_sub(base), size);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_next_column() -> bool {
    context().next_column()
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_interpret(start: usize) {
    context().interpret(start);
}
