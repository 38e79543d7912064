//! The worm on each machine. These files only join parts: all its logic is in the crate `worm`.
#![no_std]

#[cfg(any(feature = "c64", feature = "mega65"))]
mod commodore;
#[cfg(feature = "replay-6502")]
mod replay_6502;

/// All the levels, packed.
pub const LEVELS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/levels.bin"));

/// Enough for a thousand moves.
pub type Memory = worm::Memory<8192>;
