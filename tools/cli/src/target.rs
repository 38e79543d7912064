//! The machines that a game can be built for.

use std::fmt::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use bytecell_pack::Commodore;
use clap::ValueEnum;

use crate::commodore;
use crate::source::Loaded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// Commodore 64: a .prg, or a .d64 that starts by itself
    C64,
    /// MEGA65: a .prg
    Mega65,
    /// Pimoroni's PicoSystem: a .uf2
    Picosystem,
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
            Self::C64 => commodore::build(Commodore::C64, loaded, output),
            Self::Mega65 => commodore::build(Commodore::Mega65, loaded, output),
            Self::Picosystem => picosystem(loaded, output),
            Self::Cartridge => cartridge(loaded),
        }
    }
}

fn picosystem(loaded: &Loaded, output: Option<&Path>) -> Result<Image> {
    let is_uf2 = |path: &Path| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("uf2"))
    };
    ensure!(
        output.is_none_or(is_uf2),
        "the PicoSystem loads only files whose names end in .uf2"
    );
    let (bytes, usage) = bytecell_pack::picosystem_uf2(&loaded.game, &loaded.compiled)?;
    Ok(Image {
        bytes,
        usage: usage.map(|part| format!("{part}\n")).concat(),
        warnings: Vec::new(),
    })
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
