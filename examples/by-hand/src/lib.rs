//! Wet Paint: rules written by hand, which get undo, animation, sound and the shell for nothing.
#![no_std]

#[cfg(any(feature = "c64", feature = "mega65"))]
mod commodore;
pub mod looks;
pub mod rules;
