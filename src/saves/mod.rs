//! [`Saves`](crate::shell::Saves) in the NOR flash of `embedded-storage`, for any machine.

mod bookmark;
mod cartridge;
mod chip;
mod error;
mod flash;
mod keeper;
mod log;
mod ration;
mod record;

#[doc(hidden)]
pub use bookmark::Bookmark;
pub use cartridge::CartridgeSaves;
pub use error::SaveError;
pub use flash::FlashSaves;
pub use keeper::Keeper;
