//! The ways in which a game's rules and its player can share memory.

use bytecell_compiler::Compiled;
use std::borrow::Cow;

/// The KERNAL's vectors end at $0319, among the high bytes of the engine's nodes.
const LAST_NODE_UNDER_VECTORS: u8 = 0x19;

/// Where the rules are, and so where the player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Machine code in RAM, after a player in one piece.
    Plain,
    /// The same, with the player in the odd corners of memory, so that what is free is one piece.
    Gathered,
    /// The same, with the interpreter for what has no room as machine code.
    Interpreted,
    /// Machine code and art in an EasyFlash's banks, with the player in the RAM that those hide.
    Banked,
    /// Machine code in the MEGA65's far memory.
    Far,
}

impl Form {
    /// A game as it must be for this form.
    pub fn suit(self, game: &Compiled) -> Cow<'_, Compiled> {
        match self {
            Self::Banked => Cow::Owned(game.with_heads_to(LAST_NODE_UNDER_VECTORS)),
            _ => Cow::Borrowed(game),
        }
    }
}
