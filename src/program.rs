//! The rule program: the contract between the compiler and the [`Engine`].
//!
//! The compiler works out everything about a game's rules that does not depend
//! on the board, and writes what is left as a table of small steps. A step is
//! an [`Op`], its operands and, if it branches, a target:
//!
//! | First byte of the target | It leads |
//! |---|---|
//! | below [`BACKWARD`] | that many bytes past the end of the step |
//! | [`BACKWARD`] | as many bytes back from the end of the step as the next byte says |
//! | [`FAR`] | to the offset in the next three bytes, low first |
//!
//! A program begins with a far jump to each [`Routine`], and then a dictionary
//! of its commonest steps. A byte from [`FIRST_SHORTHAND`] on stands for the op
//! and operands of one of those.
//!
//! Inside a 6502 image, and never in a cartridge file, rules of one shape also
//! share a *template*: see [`Op::Expand`].
//!
//! Steps act on the *cursor*, which is a fixed distance from the *anchor*, the
//! cell that the current search has reached.
//!
//! [`Engine`]: crate::Engine
#![allow(missing_docs)]

use crate::grid::Cell;
pub use crate::layout::{BRACKET_BYTES, FIRST_PLANE, FLAGS, FRAME, TOUCHED};

pub const BACKWARD: u8 = 0xFE;
pub const FAR: u8 = 0xFF;

/// Operands are read before the step is known, so programs end in this many
/// spare bytes.
pub const MAX_OPERANDS: usize = 4;

pub const FAR_JUMP_BYTES: usize = 5;
pub const DICTIONARY_AT: usize = Routine::ALL.len() * FAR_JUMP_BYTES;
pub const DICTIONARY_ENTRY_BYTES: usize = 1 + MAX_OPERANDS;
pub const FIRST_SHORTHAND: u8 = 96;
/// From here, a byte of a template stands for the op and operands that lie so
/// much further into its arguments.
pub const FIRST_HOLE: u8 = 50;

/// The parts of a program that the engine calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routine {
    /// Gives the input to the player, then runs the rules that attach movements.
    Rules,
    /// Moves objects column by column until none can, then clears all movements.
    Move,
    /// Runs the late rules.
    Late,
    /// Sets [`variable::RESULT`] to whether the win conditions hold.
    Won,
    /// Brings the position lists up to date with the touched cells.
    Reindex,
    /// Clears all movements after a turn that was cut short.
    Stop,
}

impl Routine {
    pub const ALL: [Self; 6] = [
        Self::Rules,
        Self::Move,
        Self::Late,
        Self::Won,
        Self::Reindex,
        Self::Stop,
    ];
}

/// The bytes that the engine and the program share. The rest are the program's.
pub mod variable {
    pub const COUNT: usize = 32;
    /// One bit for each of up, down, left, right and action, from the lowest.
    pub const INPUT: u8 = 0;
    /// The turn's [`Commands`](crate::Commands).
    pub const COMMANDS: u8 = 1;
    /// What a routine or [`Op::Roll`](super::Op::Roll) gives. After moving,
    /// anything but zero has the turn tried again.
    pub const RESULT: u8 = 2;
    /// Cleared at the start of a turn, but not when it is tried again.
    pub const FIRST_ATTEMPT_DONE: u8 = 3;
    /// Cleared whenever the board is written from outside the rules.
    pub const UNDISTURBED: u8 = 4;
    /// One bit for each group of rules that can sleep. A rollback restores
    /// them; any other write from outside sets them all.
    pub const AWAKE: u8 = 5;
    pub const AWAKE_BYTES: usize = 4;
    /// Copied from each level: which groups of rules can ever match in it.
    pub const FEATURES: u8 = AWAKE + AWAKE_BYTES as u8;
    pub const FEATURE_BYTES: usize = 4;
    pub const FIRST_FREE: u8 = FEATURES + FEATURE_BYTES as u8;
}

/// Values of a link between the nodes of the position lists.
pub mod link {
    pub const END: u8 = 0;
    /// In a search: it goes on through every cell after the anchor.
    pub const SCANNING: u8 = 1;
    /// At the head of a list: it overflowed, so searches visit every cell.
    pub const EVICTED: u8 = 2;
    /// The head of the first list, which is also that list's number.
    pub const FIRST_LIST: u8 = 3;
}

/// Where translated code finds the engine's registers, from the start of a
/// [`Game`](crate::Game).
pub mod register {
    pub const ANCHOR: usize = 0;
    pub const SAVED: usize = 2;
    pub const SAVED_COUNT: usize = 4;
    pub const VARIABLES: usize = SAVED + 2 * SAVED_COUNT;
    /// The link that the current search follows next.
    pub const AHEAD: usize = VARIABLES + super::variable::COUNT;
    /// Where the record of the bracket being collected goes.
    pub const RECORD: usize = AHEAD + 7;
    /// On the 6502, the distance from one column of the board to the next.
    pub const COLUMN: usize = 72;
}

/// How often a group may pass over its rules, and a loop jump back.
pub const MAX_ROUNDS: u8 = 200;

macro_rules! ops {
    ($($(#[$doc:meta])* $number:literal $name:ident($($operand:ident),*) $(-> $target:ident)?,)*) => {
        /// A step of a rule program. Stored cartridges hold these numbers, so none
        /// may change. A new op takes the next, and raises [`FIRST_HOLE`], which is never stored.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Op {
            $($(#[$doc])* $name = $number,)*
        }

        /// An [`Op`] with its operands by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Operands {
            $($name { $($operand: u8),* },)*
        }

        const _: () = assert!($($number < FIRST_HOLE)&&*);

        impl Op {
            #[inline(always)]
            pub const fn from_byte(byte: u8) -> Option<Self> {
                match byte {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// Calls a function with this op as a constant, which it can fold.
            #[inline(always)]
            pub fn specialise<T>(self, with: impl FnOnce(Self) -> T) -> T {
                match self {
                    $(Self::$name => with(Self::$name),)*
                }
            }

            /// How many bytes follow the op, before any target.
            #[inline(always)]
            pub const fn operands(self) -> u8 {
                const COUNTS: [u8; FIRST_HOLE as usize] = {
                    let mut counts = [0; _];
                    $(counts[$number] = <[&str]>::len(&[$(stringify!($operand)),*]) as u8;)*
                    counts
                };
                COUNTS[self as usize]
            }

            #[inline(always)]
            pub const fn has_target(self) -> bool {
                match self {
                    $(Self::$name => !stringify!($($target)?).is_empty(),)*
                }
            }

            pub const fn with(self, operands: [u8; MAX_OPERANDS]) -> Operands {
                match self {
                    $(Self::$name => {
                        let [$($operand,)* ..] = operands;
                        Operands::$name { $($operand),* }
                    })*
                }
            }
        }
    };
}

ops! {
    /// Ends a subroutine or the routine.
    0 Return(),
    /// Sets the distance from the anchor to the cursor.
    1 At(low, high),
    /// Moves the anchor.
    2 Step(low, high),
    /// Keeps the anchor in a register.
    3 Save(register),
    /// Takes the anchor from a register.
    4 Load(register),
    /// Keeps some bits of a variable and sets others.
    5 Assign(variable, keep, set),
    /// Does that to a plane of the cursor's cell, through the journal.
    6 Put(byte, keep, set),
    /// Does that to a byte that is no part of the board, such as a movement.
    7 Mark(byte, keep, set),
    /// Sets the bits of a variable in such a byte.
    8 MarkWith(byte, variable),
    /// Sets the bits of one variable in another.
    9 Include(variable, source),
    /// Moves a field from the first register's cell to the anchor's, where it is zero.
    10 Carry(byte, mask),
    /// Has a list hold the anchor's cell in place of the first register's.
    11 Relist(list),
    /// Adds the cursor's cell to a list, unless it is there.
    12 Enlist(list),
    /// Takes it out, if it is there.
    13 Delist(list),
    14 EmptyList(list),
    /// Begins a search that [`Op::NextListed`] carries on.
    15 OpenList(list),
    /// Begins a search that [`Op::NextCell`] carries on.
    16 OpenCells(),
    /// Begins a search that [`Op::NextTouched`] carries on.
    17 OpenTouched(),
    /// Forgets all matches.
    18 BeginMatches(),
    /// Adds the anchor to the matches of the bracket being collected.
    19 Push(),
    /// Takes the anchor from a bracket's match in the current combination.
    20 Fetch(record, offset),
    /// Begins counting the candidates of a random group.
    21 BeginChoice(),
    /// Draws a number below `count` into [`variable::RESULT`].
    22 Roll(count),
    23 Sound(cue),
    24 Message(low, high),
    /// Drops the turn's `sfx` sounds and its message.
    25 Silence(),
    /// Ends a template, and goes on after its arguments.
    26 Resume(argument_bytes),

    /// Calls a subroutine, which may not call another.
    27 Call() -> target,
    /// Runs a template, whose arguments follow this step.
    28 Expand() -> target,
    29 Jump() -> target,
    30 IfEqual(byte, mask, value) -> target,
    31 IfUnequal(byte, mask, value) -> target,
    /// Branches if the masked byte is from `low` to `low + span`.
    32 IfInside(byte, mask, low, span) -> target,
    33 IfOutside(byte, mask, low, span) -> target,
    /// Branches if two bytes of the cell agree in the masked bits.
    34 IfSame(byte, other, mask) -> target,
    35 IfAny(variable, mask) -> target,
    36 IfNone(variable, mask) -> target,
    37 IfIsNot(variable, value) -> target,
    /// Adds one to a variable, and branches unless that reaches `limit`.
    38 Count(variable, limit) -> target,
    /// Counts a pass of a group in a variable, and branches unless it was the
    /// last one allowed. Starting that one sets the loop limit.
    39 Repeat(variable) -> target,
    40 IfEmpty(list) -> target,
    /// Moves the anchor to the search's next cell and branches, if there is one.
    41 NextListed() -> target,
    42 NextCell() -> target,
    43 NextTouched() -> target,
    /// Branches if the search of a list is at its end, with no cell pushed.
    44 IfSole() -> target,
    /// Moves the anchor to the next cell pushed and branches, if there is one.
    45 NextPushed() -> target,
    /// Ends a bracket's matches, each `size` bytes, and puts them in row order
    /// if asked. Branches if there are none.
    46 Seal(size, by_rows) -> target,
    /// Moves to the next combination of matches and branches, if there is one.
    47 NextCombination() -> target,
    /// Counts a candidate, and branches unless it is the one drawn.
    48 Candidate() -> target,
    /// Draws among the candidates counted, and branches to count them again;
    /// unless there were none.
    49 Draw() -> target,
}

/// A running program, as a translation of it for some machine sees it.
pub trait Steps<S> {
    /// Does one step, and says whether it branches. With a constant `op`, this
    /// folds to that step alone.
    fn perform(&mut self, op: Op, cursor_offset: u16, operands: [u8; MAX_OPERANDS]) -> bool;

    /// The addresses of all that a step can touch, for a call to machine code.
    fn pointers(&mut self) -> [*mut (); 3];

    fn anchor(&mut self) -> &mut Cell;
    fn saved(&mut self, register: u8) -> &mut Cell;
    fn variable(&mut self, number: u8) -> &mut u8;
    fn storage(&mut self) -> &mut S;

    /// The frame cell below the level's bottom right corner.
    fn after_last(&self) -> Cell;

    fn step_limit(&self) -> u32;
    fn fault(&mut self);
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn the_ops_of_format_1_keep_their_numbers() {
        // From 0 on: each name, how many operands it has, and `>` if it has a target.
        const FORMAT_1: &str = "Return0 At2 Step2 Save1 Load1 Assign3 Put3 Mark3 MarkWith2 Include2 Carry2 Relist1 \
            Enlist1 Delist1 EmptyList1 OpenList1 OpenCells0 OpenTouched0 BeginMatches0 Push0 \
            Fetch2 BeginChoice0 Roll1 Sound1 Message2 Silence0 Resume1 Call0> Expand0> Jump0> \
            IfEqual3> IfUnequal3> IfInside4> IfOutside4> IfSame3> IfAny2> IfNone2> IfIsNot2> \
            Count2> Repeat1> IfEmpty1> NextListed0> NextCell0> NextTouched0> IfSole0> \
            NextPushed0> Seal2> NextCombination0> Candidate0> Draw0>";
        for (number, expected) in (0..).zip(FORMAT_1.split(' ')) {
            let op = Op::from_byte(number).unwrap();
            let target = if op.has_target() { ">" } else { "" };
            assert_eq!(std::format!("{op:?}{}{target}", op.operands()), expected);
            assert_eq!(op as u8, number);
        }
    }
}
