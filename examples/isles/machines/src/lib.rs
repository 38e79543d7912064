//! The game on the C64.
#![no_std]

#[cfg(feature = "c64")]
mod c64;
