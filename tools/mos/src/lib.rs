//! Builds a Rust crate for the 6502 with stock rustc and llvm-mos.
//!
//! Its interface is the `bytecell-mos` command. This library is for Bytecell's own
//! chores and tests, and any release may change it.
//!
//! rustc has no 6502 target, but AVR has the same data model. So a build has two halves:
//!
//! 1. [`Build::compile`] has rustc write one file of LLVM IR for AVR, relabels it for MOS, refuses
//!    recursion, and gathers assembly and the memory map. It needs `rust-src`, but no llvm-mos.
//! 2. [`Inputs::link`] hands those to a [`Toolchain`], which gives an ELF file.
//!
//! [`Image`] then reads the bytes to load and the symbols from that file.

mod cargo;
mod error;
mod image;
mod ir;
mod link;
mod map;
mod recursion;
mod source;
mod toolchain;

pub use cargo::{Build, cross_cargo};
pub use error::Error;
pub use image::{Image, Symbol};
pub use link::Inputs;
pub use toolchain::Toolchain;
