//! Converts a game's art, sound and text to what each machine can show and play.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! [`dress`] joins a game to its [`Skin`], which gives a [`cast`] and its [`sound`].
//! [`c64`], [`mega65`] or [`gba`] then converts the cast's art, and [`shot`] pictures the result.
//! A [`handheld`] draws the game's own sprites, and needs much less.

mod blob;
pub mod c64;
pub mod cast;
#[doc(hidden)]
pub mod codes;
mod color;
pub mod credit;
#[doc(hidden)]
pub mod dress;
pub mod gba;
pub mod handheld;
pub mod mega65;
mod pages;
mod picture;
mod roles;
#[doc(hidden)]
pub mod sheet;
#[doc(hidden)]
pub mod shot;
mod skin;
pub mod sound;
mod splash;
pub mod text;
mod title;

pub use pages::Page;
pub use picture::Picture;
pub use shot::key_for;
pub use skin::{Fetch, Outfit, Skin, SkinError};
pub use splash::Splash;
