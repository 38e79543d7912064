//! The kinds of file that a Commodore's game can be.

use bytecell_pipeline as pipeline;
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One program
    Prg,
    /// A disk for the C64, which saves
    D64,
    /// A disk for the MEGA65, which saves
    D81,
    /// An EasyFlash cartridge for the C64, which saves
    Crt,
    /// A plain 16 KB cartridge for the C64
    Crt16,
}

impl Format {
    pub fn in_pipeline(self) -> pipeline::Format {
        match self {
            Self::Prg => pipeline::Format::Prg,
            Self::D64 => pipeline::Format::D64,
            Self::D81 => pipeline::Format::D81,
            Self::Crt => pipeline::Format::Crt,
            Self::Crt16 => pipeline::Format::PlainCrt,
        }
    }
}
