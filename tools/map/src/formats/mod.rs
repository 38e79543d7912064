//! The forms in which a map is kept.

pub mod decimal;
#[cfg(feature = "png")]
pub mod picture;
pub mod source;
mod text;
#[cfg(feature = "tiled")]
pub mod tiled;
