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

pub use crate::engine::Context;
pub use crate::layout::{FIRST_PLANE, FLAGS, FRAME, TOUCHED};
pub use crate::undo::PAGE as UNDO_PAGE;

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
}

/// How often a group may pass over its rules, and a loop jump back.
pub const MAX_ROUNDS: u8 = 200;

/// The size of a bracket's record in [`Region::Brackets`](crate::Region::Brackets).
pub const BRACKET_BYTES: u8 = 8;

macro_rules! ops {
    ($($(#[$doc:meta])* $name:ident($($operand:ident),*),)*) => {
        /// A step of a rule program. Those from [`Op::Call`] on have a target.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Op {
            $($(#[$doc])* $name,)*
        }

        impl Op {
            #[inline(always)]
            pub const fn from_byte(byte: u8) -> Option<Self> {
                $(if byte == Self::$name as u8 {
                    return Some(Self::$name);
                })*
                None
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
                const COUNTS: &[u8] = &[$(<[&str]>::len(&[$(stringify!($operand)),*]) as u8,)*];
                COUNTS[self as usize]
            }
        }
    };
}

ops! {
    /// Ends a subroutine or the routine.
    Return(),
    /// Sets the distance from the anchor to the cursor.
    At(low, high),
    /// Moves the anchor.
    Step(low, high),
    /// Keeps the anchor in a register.
    Save(register),
    /// Takes the anchor from a register.
    Load(register),
    /// Keeps some bits of a variable and sets others.
    Assign(variable, keep, set),
    /// Does that to a plane of the cursor's cell, through the journal.
    Put(byte, keep, set),
    /// Does that to a byte that is no part of the board, such as a movement.
    Mark(byte, keep, set),
    /// Sets the bits of a variable in such a byte.
    MarkWith(byte, variable),
    /// Sets the bits of one variable in another.
    Include(variable, source),
    /// Moves a field from the first register's cell to the anchor's, where it is zero.
    Carry(byte, mask),
    /// Has a list hold the anchor's cell in place of the first register's.
    Relist(list),
    /// Adds the cursor's cell to a list, unless it is there.
    Enlist(list),
    /// Takes it out, if it is there.
    Delist(list),
    EmptyList(list),
    /// Begins a search that [`Op::NextListed`] carries on.
    OpenList(list),
    /// Begins a search that [`Op::NextCell`] carries on.
    OpenCells(),
    /// Begins a search that [`Op::NextTouched`] carries on.
    OpenTouched(),
    /// Forgets all matches.
    BeginMatches(),
    /// Adds the anchor to the matches of the bracket being collected.
    Push(),
    /// Takes the anchor from a bracket's match in the current combination.
    Fetch(record, offset),
    /// Begins counting the candidates of a random group.
    BeginChoice(),
    /// Draws a number below `count` into [`variable::RESULT`].
    Roll(count),
    Sound(cue),
    Message(low, high),
    /// Drops the turn's `sfx` sounds and its message.
    Silence(),
    /// Ends a template, and goes on after its arguments.
    Resume(argument_bytes),

    /// Calls a subroutine, which may not call another.
    Call(),
    /// Runs a template, whose arguments follow this step.
    Expand(),
    Jump(),
    IfEqual(byte, mask, value),
    IfUnequal(byte, mask, value),
    /// Branches if the masked byte is from `low` to `low + span`.
    IfInside(byte, mask, low, span),
    IfOutside(byte, mask, low, span),
    /// Branches if two bytes of the cell agree in the masked bits.
    IfSame(byte, other, mask),
    IfAny(variable, mask),
    IfNone(variable, mask),
    IfIsNot(variable, value),
    /// Adds one to a variable, and branches unless that reaches `limit`.
    Count(variable, limit),
    /// Counts a pass of a group in a variable, and branches unless it was the
    /// last one allowed. Starting that one sets the loop limit.
    Repeat(variable),
    IfEmpty(list),
    /// Moves the anchor to the search's next cell and branches, if there is one.
    NextListed(),
    NextCell(),
    NextTouched(),
    /// Branches if the search of a list is at its end, with no cell pushed.
    IfSole(),
    /// Moves the anchor to the next cell pushed and branches, if there is one.
    NextPushed(),
    /// Ends a bracket's matches, each `size` bytes, and puts them in row order
    /// if asked. Branches if there are none.
    Seal(size, by_rows),
    /// Moves to the next combination of matches and branches, if there is one.
    NextCombination(),
    /// Counts a candidate, and branches unless it is the one drawn.
    Candidate(),
    /// Draws among the candidates counted, and branches to count them again;
    /// unless there were none.
    Draw(),
}

const _: () = assert!(Op::from_byte(FIRST_HOLE).is_none());

impl Op {
    #[inline(always)]
    pub const fn has_target(self) -> bool {
        self as u8 >= Self::Call as u8
    }
}
