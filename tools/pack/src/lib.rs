//! Makes a finished C64 or MEGA65 program of a compiled game.
//!
//! [`build`] does it all: it converts the art and the sound, improved by a
//! [`Skin`] if there is one, joins them to a prebuilt player and compresses the
//! result. The modules are its parts, for games with rules of their own.

mod blob;
pub mod c64;
pub mod cast;
mod census;
pub mod codes;
mod color;
mod dress;
mod image;
pub mod mega65;
mod picture;
mod player;
pub mod program;
pub mod roles;
mod scenery;
mod shot;
mod skin;
pub mod sound;
mod stacks;
pub mod text;
pub mod title;

pub use picture::Picture;
pub use player::{Build, Machine, build};
#[doc(hidden)]
pub use shot::key_for;
pub use skin::{Skin, SkinError};

/// Why a game cannot be packed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is larger than the machine allows.
    #[error(
        "the game needs {needed} bytes for {what}, and the limit is {limit}; \
         use fewer levels, layers or objects, shorter messages or a smaller skin"
    )]
    TooLarge {
        /// What the bytes are for.
        what: &'static str,
        /// How many it needs.
        needed: usize,
        /// How many it can have.
        limit: usize,
    },
    /// The rules, the levels and the board do not fit beside the rest.
    #[error(transparent)]
    Install(#[from] bytecell_compiler::mos::Error),
}

impl Error {
    fn unless_within(what: &'static str, needed: usize, limit: usize) -> Result<(), Self> {
        if needed > limit {
            Err(Self::TooLarge {
                what,
                needed,
                limit,
            })
        } else {
            Ok(())
        }
    }
}
