//! `bytecell build`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::output;
use crate::source::{GAME_HELP, Loaded};
use crate::target::Target;

/// Build a game for a machine
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell build game.txt --target c64 -o game.d64\n  \
                  bytecell build game.txt --target mega65 -o game.prg"
)]
pub struct Build {
    #[arg(help = GAME_HELP)]
    game: PathBuf,
    /// The machine
    #[arg(long)]
    target: Target,
    /// Art and sound for the C64 and the MEGA65 [default: GAME.skin.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    skin: Option<PathBuf>,
    /// The file to write; its extension picks the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl Build {
    pub fn run(self) -> Result<()> {
        let loaded = Loaded::open_to_build(&self.game, self.skin)?;
        output::ensure_distinct(&self.output, &loaded.files())?;
        let bytes = image(self.target, &loaded, Some(&self.output))?;
        output::write_file(&self.output, &bytes)
    }
}

/// Builds a game, and shows the warnings.
pub fn image(target: Target, loaded: &Loaded, output: Option<&Path>) -> Result<Vec<u8>> {
    if loaded.skin.is_some() && !matches!(target, Target::C64 | Target::Mega65) {
        output::note("warning: --skin is not used, as skins are for the C64 and the MEGA65");
    }
    let image = target.build(loaded, output);
    let image = image.with_context(|| loaded.path.display().to_string())?;
    for warning in &image.warnings {
        output::note(&format!("warning: {warning}"));
    }
    Ok(image.bytes)
}
