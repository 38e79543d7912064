//! `bytecell build`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use crate::format::Format;
use crate::output;
use crate::source::{GameFile, read_at_most};
use crate::target::Target;

/// More than any disk or cartridge has.
const MAX_PLAYED_BYTES: usize = 2 << 20;

/// Build a game for a machine
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell build game.txt --target c64 -o game.d64\n  \
                  bytecell build game.txt --target mega65 -o game.prg"
)]
pub struct BuildCommand {
    #[command(flatten)]
    game: GameFile,
    /// The machine
    #[arg(long)]
    target: Target,
    /// Art and sound for the C64, the MEGA65 and the GBA [default: GAME.skin.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// The kind of file for a Commodore [default: by the output's extension]
    #[arg(long)]
    format: Option<Format>,
    /// Carry the save of a disk or a cartridge that has been played into this build
    #[arg(long, value_name = "FILE")]
    saves_from: Option<PathBuf>,
    /// The file to write; its extension picks the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl BuildCommand {
    pub fn run(self) -> Result<()> {
        let mut loaded = self.game.open_with_warnings()?;
        self.target.dress(&mut loaded, self.skin.as_deref())?;
        output::ensure_distinct(&self.output, &loaded.files())?;
        let format = self.target.format(self.format, Some(&self.output))?;
        let product = self.target.build_with_warnings(&loaded, format)?;
        let bytes = match &self.saves_from {
            None => product.bytes,
            Some(path) => {
                output::ensure_distinct(&self.output, std::slice::from_ref(path))?;
                let played = read_at_most(path, MAX_PLAYED_BYTES)?;
                let release = product.release.context("--saves-from is for a Commodore")?;
                let carried = release.with_saves_from(&played);
                carried.with_context(|| format!("cannot take saves from {}", path.display()))?
            }
        };
        output::write_file(&self.output, &bytes)
    }
}
