//! Makes a finished program or firmware of a compiled game.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! [`build`] puts the rules and the converted art into the C64's or the MEGA65's prebuilt
//! player, and [`build_on`] puts that on a disk or a cartridge.
//! [`picosystem_uf2`] and [`GbaRom`] do the same for the handhelds.
//!
//! ```
//! use bytecell_convert::{Skin};
//! use bytecell_pack::{Commodore};
//!
//! let collection = bytecell_puzzlescript::sokoban::read(b"6#|#@-$.#|6#");
//! let game = collection.reading.game.unwrap();
//! let compiled = bytecell_compiler::compile(&game)?;
//! let build = bytecell_pack::build(Commodore::C64, &game, &compiled, &Skin::default(), "Hall")?;
//! assert_eq!(build.program[..2], 0x0801u16.to_le_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod carry;
pub mod disk;
mod error;
mod gba;
mod link;
mod music;
mod picosystem;
mod player;
mod program;

pub use error::Error;
pub use gba::GbaRom;
pub use link::Linked;
pub use picosystem::{Usage, picosystem_uf2};
pub use player::{Commodore, Medium, Release, art_sheet, build, build_on};
