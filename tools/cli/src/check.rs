//! `bytecell check`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use bytecell_pack::Release;
use bytecell_pipeline::Product;
use bytecell_preview::{Pace, check};
use bytecell_puzzlescript::Reading;
use clap::Args;
use serde_json::{Value, json};

use crate::format::Format;
use crate::output;
use crate::pace;
use crate::source::{GameFile, Loaded, Reported, show_diagnostics};
use crate::target::Target;

/// Report a game's errors and warnings
#[derive(Args)]
#[command(
    after_help = "Examples:\n  bytecell check game.txt\n  bytecell check game.txt --target c64 --listing"
)]
pub struct Check {
    #[command(flatten)]
    game: GameFile,
    /// Also say whether it fits this machine, how full its memory is, and how fast a C64 plays it
    #[arg(long)]
    target: Option<Target>,
    /// The kind of file for a Commodore [default: prg]
    #[arg(long, requires = "target")]
    format: Option<Format>,
    /// Art and sound for the C64, the MEGA65 and the GBA [default: GAME.skin.toml, if there is one]
    #[arg(long, requires = "target", value_name = "FILE")]
    skin: Option<PathBuf>,
    /// Print the verdict, the lines with errors and warnings, and the use of memory as JSON
    #[arg(long)]
    json: bool,
    /// Print what each rule became, with its bytes on the 6502 for --target c64 or mega65
    #[arg(long, conflicts_with = "json")]
    listing: bool,
}

impl Check {
    pub fn run(self) -> Result<()> {
        let (mut source, mut loaded) = self.game.read()?;
        let product = (self.target.zip(loaded.as_mut()))
            .and_then(|(target, loaded)| self.fit(&mut source.reading, loaded, target));
        show_diagnostics(&source);
        let release = product.as_ref().and_then(|it| it.release.as_ref());
        if self.json {
            let mut report = json!({
                "verdict": source.reading.verdict().to_string(),
                "error_lines": source.reading.error_lines(),
                "warning_lines": source.reading.warning_lines(),
            });
            if let Some(release) = release {
                report["memory"] = memory(release);
                report["interpreted_groups"] = json!(release.interpreted_groups);
            }
            output::print(&format!("{report}\n"))?;
        } else if let Some(loaded) = &loaded {
            if self.listing {
                let code = product.as_ref().and_then(Product::machine_code);
                output::print(&loaded.listing(code.as_ref()))?;
            }
            output::print(product.as_ref().map_or("", |it| &it.usage))?;
            // The emulated C64 has no drive.
            let is_timed = self.target == Some(Target::C64) && self.format != Some(Format::D64);
            if let Some(release) = release.filter(|_| is_timed) {
                output::print(&match Pace::measure(loaded, release) {
                    Ok(pace) => pace::describe(&pace, loaded),
                    Err(error) => format!("\nA press could not be timed: {error}.\n"),
                })?;
            }
        }
        ensure!(
            loaded.is_some() && product.is_some() == self.target.is_some(),
            Reported
        );
        Ok(())
    }

    /// Builds the game, and adds what that has to say to the diagnostics.
    fn fit(&self, reading: &mut Reading, loaded: &mut Loaded, target: Target) -> Option<Product> {
        check::warn_of_searches(reading, loaded, target.in_pipeline());
        let dressed = target.dress(loaded, self.skin.as_deref());
        let format = dressed.and_then(|()| target.format(self.format, None));
        let built = format.and_then(|format| target.build(loaded, format));
        check::report_build(reading, built.map_err(|error| format!("{error:#}")))
    }
}

fn memory(release: &Release) -> Value {
    let parts = release.parts.iter();
    let parts = parts
        .map(|(name, range)| json!({ "name": name, "start": range.start, "bytes": range.len() }));
    json!({
        "parts": parts.collect::<Vec<_>>(),
        "free": release.spare,
        "program": release.program.len(),
        "program_limit": release.program_limit,
    })
}
