//! The machines that a game can be built for.

use std::fmt::Write;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::source::Loaded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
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
        false
    }

    /// `output` picks the kind of file by its extension; without it, the usual kind.
    pub fn build(self, loaded: &Loaded, _output: Option<&Path>) -> Result<Image> {
        match self {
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
