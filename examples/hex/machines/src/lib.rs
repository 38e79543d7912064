//! Hex on each machine: its painter, and its main loop.
#![no_std]

/// A file that the build script made.
#[macro_export]
macro_rules! made {
    ($name:literal) => {
        include_bytes!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

#[cfg(feature = "bare")]
mod bare;
#[cfg(feature = "c64")]
mod c64;
pub mod layers;
#[cfg(feature = "mega65")]
mod mega65;
#[cfg(any(feature = "c64", feature = "mega65"))]
mod statics;
