//! The machines that a game can be built for.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use bytecell_pack::Machine;
use clap::ValueEnum;

use crate::commodore;
use crate::source::Loaded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// Commodore 64: a .prg, or a .d64 that starts by itself
    C64,
    /// MEGA65: a .prg
    Mega65,
    /// The game alone, for programs that link the engine
    Cartridge,
}

/// A game built for a machine.
pub struct Image {
    pub bytes: Vec<u8>,
    /// How full each part of memory is, as lines of text.
    pub usage: String,
    pub warnings: Vec<String>,
}

impl Target {
    /// Whether a search of the whole level is slow enough there to warn of.
    pub fn is_slow(self) -> bool {
        self == Self::C64
    }

    /// `output` picks the kind of file by its extension; without it, the usual kind.
    pub fn build(self, loaded: &Loaded, output: Option<&Path>) -> Result<Image> {
        match self {
            Self::C64 => commodore::build(Machine::C64, loaded, output),
            Self::Mega65 => commodore::build(Machine::Mega65, loaded, output),
            Self::Cartridge => cartridge(loaded),
        }
    }
}

fn cartridge(loaded: &Loaded) -> Result<Image> {
    let bytes = loaded.compiled.cartridge();
    let mut usage = format!("cartridge {:>8} bytes\n", bytes.len());
    writeln!(
        usage,
        "RAM       {:>8} bytes, besides undo",
        loaded.compiled.layout().bytes()
    )?;
    Ok(Image {
        bytes,
        usage,
        warnings: Vec::new(),
    })
}
