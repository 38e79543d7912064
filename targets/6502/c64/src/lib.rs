//! The Commodore 64 as a machine for Bytecell's shell.
//!
//! A game with rules of its own calls `bytecell_build::commodore_art` in its build
//! script, and is built by `bytecell-mos --map c64`:
//!
//! ```ignore
//! include!(concat!(env!("OUT_DIR"), "/commodore_art.rs"));
//!
//! let mut shell = Shell::new(C64::new(), Setup::new());
//! // SAFETY: the machine is started once.
//! unsafe { start_c64!(shell.machine()) };
//! loop {
//!     let elapsed = shell.machine().wait_for_frame();
//!     let _ = shell.step(&mut game, elapsed);
//! }
//! ```
//!
//! Hidden items are for that macro and for Bytecell's own player, and are no promise.
#![no_std]

mod areas;
mod art;
mod caption;
mod cells;
mod cubes;
mod display;
mod glide;
mod level;
mod machine;
mod video;

use bytecell_mos_rt as _;
pub use cubes::Bitmap;
pub use machine::C64;
