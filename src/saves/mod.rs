//! [`Saves`](crate::shell::Saves) in the NOR flash of `embedded-storage`, for any machine.

mod flash;
mod keeper;

pub use flash::{FlashSaves, SaveError};
pub use keeper::Keeper;
