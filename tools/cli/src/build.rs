//! `bytecell build`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytecell_puzzlescript::terminal_safe;
use clap::Args;

use crate::output;
use crate::source::Source;
use crate::target::Target;

/// Build a game for a machine
#[derive(Args)]
#[command(after_help = "Example:\n  bytecell build game.txt --target c64 -o game.prg")]
pub struct Build {
    /// PuzzleScript source, or the HTML file that its editor exports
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
        let source = Source::open(&self.game)?;
        let overwrites_game = self
            .output
            .canonicalize()
            .is_ok_and(|output| Some(output) == self.game.canonicalize().ok());
        ensure!(
            !overwrites_game,
            "the output {} is the game itself",
            self.output.display()
        );
        if source.reading.game.is_some() {
            source.show_diagnostics();
        }
        let mut loaded = source.into_game()?;
        loaded.skin = self.skin;
        let image = self.target.build(&loaded, Some(&self.output));
        let image = image.with_context(|| loaded.path.display().to_string())?;
        for warning in &image.warnings {
            eprintln!("warning: {}", terminal_safe(warning));
        }
        output::write_file(&self.output, &image.bytes)
    }
}
