//! From the bytes of a game and its skin to the bytes of a program.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! It opens no file, starts no thread and reads no clock, so it serves a command, a build script
//! and a web page alike. A [`Source`] is a file with its diagnostics, and gives a [`Project`]
//! unless there is an error. A project may take a skin, and is then built for a target.
//!
//! ```
//! use bytecell_pipeline::{Errors, Source};
//!
//! let mut source = Source::read("hall.xsb", b"6#|#@-$.#|6#", Errors::Refuse)?;
//! let project = source.take_project().expect("there is no error");
//! assert_eq!(project.levels().count(), 1);
//! # #[cfg(feature = "programs")] {
//! use bytecell_pipeline::{Format, Target};
//!
//! let product = Target::C64.build(&project, Format::Prg)?;
//! assert_eq!(product.bytes[..2], 0x0801u16.to_le_bytes());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "programs")]
mod bulk;
#[cfg(feature = "programs")]
mod format;
mod listing;
mod project;
mod source;
#[cfg(feature = "programs")]
mod target;

pub use listing::MachineCode;
pub use project::Project;
pub use source::{Errors, NotAGame, Source};
#[cfg(feature = "programs")]
pub use {
    format::Format,
    target::{BuildError, Product, Target},
};
