//! `bytecell check`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytecell_puzzlescript::{Reading, Severity, Verdict};
use clap::Args;

use crate::output;
use crate::source::{GameFile, Loaded, Reported};
use crate::target::Target;

/// Report a game's errors and warnings
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell check game.txt\n  bytecell check game.txt --target c64"
)]
pub struct Check {
    #[command(flatten)]
    game: GameFile,
    /// Also say whether it fits this machine, and how full its memory is
    #[arg(long)]
    target: Option<Target>,
    /// Art and sound for the C64 and the MEGA65 [default: GAME.skin.toml, if there is one]
    #[arg(long, requires = "target", value_name = "FILE")]
    skin: Option<PathBuf>,
    /// Print the verdict and the lines with errors and warnings as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let (mut source, loaded) = self.game.read()?;
        let usage = (self.target.zip(loaded))
            .and_then(|(target, loaded)| self.fit(&mut source.reading, loaded, target));
        output::report(&source.diagnostics(true));
        let reading = &source.reading;
        if self.json {
            let report = serde_json::json!({
                "verdict": reading.verdict().to_string(),
                "error_lines": reading.error_lines(),
                "warning_lines": reading.warning_lines(),
            });
            output::print(&format!("{report}\n"))?;
        } else if let Some(usage) = usage {
            output::print(&usage)?;
        }
        ensure!(reading.verdict() != Verdict::Error, Reported);
        Ok(())
    }

    /// Adds what a build would say to the diagnostics, and gives the use of memory.
    fn fit(&self, reading: &mut Reading, mut loaded: Loaded, target: Target) -> Option<String> {
        for &line in loaded
            .compiled
            .scanning_lines()
            .iter()
            .filter(|_| target.is_slow() && !loaded.is_collection)
        {
            let help = "name a rare object or a movement in its first bracket, or run it only when a marker is there";
            reading.report(
                Severity::Warning,
                line,
                "this rule searches the whole level in every turn",
                Some(help),
            );
        }
        let dressed = target.dress(&mut loaded, self.skin.as_deref());
        match dressed.and_then(|()| target.build(&loaded, None)) {
            Ok(image) => {
                for warning in &image.warnings {
                    reading.report(Severity::Warning, 0, warning, None);
                }
                Some(image.usage)
            }
            Err(error) => {
                reading.report(Severity::Error, 0, &format!("{error:#}"), None);
                None
            }
        }
    }
}
