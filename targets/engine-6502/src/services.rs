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
    bytecell_relist(list) = Relist;
    bytecell_empty_list(list) = EmptyList;
    bytecell_next_listed() = NextListed;
    bytecell_open_cells() = OpenCells;
    bytecell_next_touched() = NextTouched;
    bytecell_begin_matches() = BeginMatches;
    bytecell_push() = Push;
    bytecell_fetch(record, offset) = Fetch;
    bytecell_seal(size, by_rows) = Seal;
    bytecell_next_combination() = NextCombination;
    bytecell_repeat(variable) = Repeat;
    bytecell_sound(cue) = Sound;
    bytecell_candidate() = Candidate;
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_enlist(cursor: i8, list: u8) {
    context().perform(Op::Enlist, cursor as u16, [list, 0, 0, 0]);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_delist(cursor: i8, list: u8) {
    context().perform(Op::Delist, cursor as u16, [list, 0, 0, 0]);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_touch(cursor: i8) {
    context().touch(cursor as u16);
}

#[unsafe(no_mangle)]
extern "C" fn bytecell_touch_both() {
    context().touch_both();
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
