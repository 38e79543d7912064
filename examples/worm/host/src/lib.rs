//! The worm's levels on a computer: as text, as three bytes a cube, and solved.
//!
//! ```
//! let levels = worm_host::text::read("10BBo.W")?;
//! assert_eq!(worm_host::solve(&levels[0]), Err(worm_host::Unsolved::Impossible));
//! let levels = worm_host::text::read("10Bo.W")?;
//! assert_eq!(worm_host::solve(&levels[0]).unwrap(), "RRRR");
//! # Ok::<(), worm_host::Error>(())
//! ```

pub mod cubes;
mod level;
#[cfg(feature = "command")]
mod solve;
#[cfg(feature = "command")]
pub mod terminal;
pub mod text;

pub use level::{Error, Level, pack};
#[cfg(feature = "command")]
pub use solve::{Unsolved, solve};

use bytecell::iso::Scene;

/// The game's own levels, as text.
pub const LEVELS: &str = include_str!("../../levels.txt");

/// The most cells each way, here where memory is plentiful.
pub const MAX_SIDE: u8 = Scene::MAX_SIDE;

/// The rules, for levels of that size.
pub type LargeWorm<'a> = worm::Worm<'a, MAX_SIDE, MAX_SIDE>;

/// Memory for a game of those, with 64 KB of undo.
pub fn memory() -> Vec<u8> {
    vec![0; LargeWorm::LAYOUT.bytes() as usize + (64 << 10)]
}
