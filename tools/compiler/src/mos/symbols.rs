//! The names by which translated code knows a player.

use bytecell::program::{Routine, register};

macro_rules! symbols {
    ($($name:ident = $text:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Symbol {
            $($name,)*
        }

        impl Symbol {
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$name => $text,)*
                }
            }
        }
    };
}

symbols! {
    Registers = "__rc0",
    Game = "BYTECELL_GAME",
    Tables = "BYTECELL_TABLES",
    Routines = "bytecell_routines",
    Touch = "bytecell_touch",
    TouchAnchor = "bytecell_touch_anchor",
    TouchBoth = "bytecell_touch_both",
    Enlist = "bytecell_enlist",
    EnlistAnchor = "bytecell_enlist_anchor",
    EnlistAgain = "bytecell_enlist_again",
    Delist = "bytecell_delist",
    DelistAnchor = "bytecell_delist_anchor",
    DelistAgain = "bytecell_delist_again",
    Relist = "bytecell_relist",
    FollowLink = "bytecell_follow_link",
    EmptyList = "bytecell_empty_list",
    OpenCells = "bytecell_open_cells",
    NextColumn = "bytecell_next_column",
    OpenTouched = "bytecell_open_touched",
    NextTouched = "bytecell_next_touched",
    Push = "bytecell_push",
    NextPushed = "bytecell_next_pushed",
    Seal = "bytecell_seal",
    SealByRows = "bytecell_seal_by_rows",
    Fetch = "bytecell_fetch",
    NextCombination = "bytecell_next_combination",
    Repeat = "bytecell_repeat",
    Sound = "bytecell_sound",
    Message = "bytecell_message",
    Silence = "bytecell_silence",
    Roll = "bytecell_roll",
    BeginChoice = "bytecell_begin_choice",
    Candidate = "bytecell_candidate",
    Draw = "bytecell_draw",
    Interpret = "bytecell_interpret",
}

/// A routine's ways in: for any cell, for the anchor, and for the scratch pointer's cell.
pub type Ways = [Symbol; 3];
pub const ENLIST: Ways = [Symbol::Enlist, Symbol::EnlistAnchor, Symbol::EnlistAgain];
pub const DELIST: Ways = [Symbol::Delist, Symbol::DelistAnchor, Symbol::DelistAgain];

/// So many bytes past a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address(pub Symbol, pub u16);

impl Address {
    pub const fn plus(self, bytes: u8) -> Self {
        Self(self.0, self.1 + bytes as u16)
    }
}

pub const ANCHOR: Address = Address(Symbol::Game, register::ANCHOR as u16);
pub const AHEAD: Address = Address(Symbol::Game, register::AHEAD as u16);
/// Zero until a rule's first match is pushed.
pub const RECORD: Address = Address(Symbol::Game, register::RECORD as u16);
/// The distance to the cell on the right, in the level that is being played.
pub const COLUMN: Address = Address(Symbol::Game, register::COLUMN as u16);
/// A pointer that the routines of the lists leave at their cell, and other calls spoil.
pub const SCRATCH: Address = Address(Symbol::Registers, 2);
pub const NODE_LOW: Address = Address(Symbol::Tables, 0);
pub const NODE_HIGH: Address = Address(Symbol::Tables, 0x100);
pub const NODE_NEXT: Address = Address(Symbol::Tables, 0x200);

/// The routines that a player calls, in the order of its jumps.
pub const ROUTINES: [Routine; 5] = [
    Routine::Rules,
    Routine::Move,
    Routine::Late,
    Routine::Won,
    Routine::Reindex,
];

pub fn saved(number: u8) -> Address {
    Address(Symbol::Game, register::SAVED as u16).plus(2 * number)
}

pub fn variable(number: u8) -> Address {
    Address(Symbol::Game, register::VARIABLES as u16).plus(number)
}
