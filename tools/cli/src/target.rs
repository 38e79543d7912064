//! The machines that a game can be built for.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytecell_pipeline::{self as pipeline, Product};
use clap::ValueEnum;

use crate::format::Format;
use crate::output;
use crate::source::Loaded;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Target {
    /// Commodore 64: a .prg, a .d64 that starts by itself, or a .crt
    C64,
    /// MEGA65: a .prg, or a .d81 that starts by itself
    Mega65,
    /// Pimoroni's PicoSystem: a .uf2
    Picosystem,
    /// Game Boy Advance: a .gba
    Gba,
    /// The game alone, for programs that link the engine
    Cartridge,
    /// The same with level codes, gliding, beeps and ASCII texts, for firmware that loads games
    Handheld,
}

impl Target {
    pub fn in_pipeline(self) -> pipeline::Target {
        match self {
            Self::C64 => pipeline::Target::C64,
            Self::Mega65 => pipeline::Target::Mega65,
            Self::Picosystem => pipeline::Target::Picosystem,
            Self::Gba => pipeline::Target::Gba,
            Self::Handheld => pipeline::Target::Handheld,
            Self::Cartridge => pipeline::Target::Cartridge,
        }
    }

    /// Reads the game's skin, if this machine takes one.
    pub fn dress(self, loaded: &mut Loaded, skin: Option<&Path>) -> Result<()> {
        let dressed = loaded.dress(skin);
        if self.in_pipeline().commodore().is_some() || self == Self::Gba {
            return dressed;
        }
        // Its faults do not matter here, but the files that it names must not be overwritten.
        if skin.is_some() {
            output::note(
                "warning: --skin is not used, as skins are for the C64, the MEGA65 and the GBA",
            );
        }
        Ok(())
    }

    /// The kind of file that is `asked` for, or that `output` has by its extension, or the usual.
    pub fn format(self, asked: Option<Format>, output: Option<&Path>) -> Result<pipeline::Format> {
        let target = self.in_pipeline();
        let named = output.map(|path| path.extension().unwrap_or_default().to_string_lossy());
        let named = named.map(|it| target.format(&it)).transpose()?;
        let Some(asked) = asked.map(Format::in_pipeline) else {
            return Ok(named.unwrap_or(target.formats()[0]));
        };
        let extension = asked.extension();
        ensure!(
            target.formats().contains(&asked),
            "--format is of another machine than --target"
        );
        ensure!(
            named.is_none_or(|named| named.extension() == extension),
            "that --format is a .{extension} file; name the output so"
        );
        Ok(asked)
    }

    pub fn build(self, loaded: &Loaded, format: pipeline::Format) -> Result<Product> {
        Ok(self.in_pipeline().build(loaded, format)?)
    }

    /// Builds a game, and shows the warnings.
    pub fn build_with_warnings(self, loaded: &Loaded, format: pipeline::Format) -> Result<Product> {
        let product = self.build(loaded, format);
        let product = product.with_context(|| loaded.path.display().to_string())?;
        for warning in &product.warnings {
            output::note(&format!("warning: {warning}"));
        }
        Ok(product)
    }
}
