//! Puts a compiled game into a prebuilt 6502 player.
//!
//! The rule program becomes machine code: as fast as there is room for, and sharing its
//! instructions where there is less. Failing that, the player's interpreter runs the
//! groups that are least busy. A target with [`Banks`] has it all as machine code in those.
//!
//! [`needs`] says what a game uses of a player, [`Room`] hands out memory, and [`install`]
//! fills what is left of it.

mod asm;
mod banks;
mod choose;
mod columns;
mod fit;
mod installation;
mod link;
mod needs;
mod outline;
mod profile;
mod reorder;
mod room;
mod split;
mod symbols;
mod target;
mod thrift;
mod tidy;
mod translate;

pub use choose::install;
pub use installation::Installation;
pub use needs::{Needs, needs};
pub use room::Room;
pub(crate) use split::{Drafts, program_of};
pub use target::{Banks, Error, Target};

/// A cell's number is this much below its address.
const BIAS: i32 = 0x80;
