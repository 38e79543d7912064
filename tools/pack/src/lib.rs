//! Makes a finished program or firmware of a compiled game.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! [`build`] does it all for the C64 and the MEGA65:
//!
//! 1. `dress` joins the game to its [`Skin`], which gives a [`cast`] and its [`sound`].
//! 2. [`c64`] or [`mega65`] converts the cast's art.
//! 3. `player` puts it all into a prebuilt player, and [`program`] compresses that.
//!
//! A [`handheld`] draws the game's own sprites, and needs much less.
//!
//! ```
//! use bytecell_pack::{Machine, Skin};
//!
//! let collection = bytecell_puzzlescript::sokoban::read(b"6#|#@-$.#|6#");
//! let game = collection.reading.game.unwrap();
//! let compiled = bytecell_compiler::compile(&game)?;
//! let build = bytecell_pack::build(Machine::C64, &game, &compiled, &Skin::default(), "Hall")?;
//! assert_eq!(build.program[..2], 0x0801u16.to_le_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blob;
pub mod c64;
pub mod cast;
mod codes;
mod color;
mod dress;
pub mod handheld;
pub mod mega65;
mod picture;
mod player;
pub mod program;
mod roles;
mod shot;
mod skin;
pub mod sound;
pub mod text;
mod title;

pub use picture::Picture;
pub use player::{Build, Machine, build};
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
