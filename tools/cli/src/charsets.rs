//! `bytecell charsets`

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use bytecell_charsets::{Error, Plan, Planner, Source};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use crate::output::{self, count};

/// An error names no more rooms than this.
const MAX_NAMES: usize = 20;

/// Plan character sets that rooms share
#[derive(Args)]
#[command(after_help = "Examples:\n  bytecell charsets rooms.json --json\n  \
                        bytecell charsets rooms -o rooms.charsets --screens . --picture plan.png")]
pub struct Charsets {
    /// A JSON file of `chars` and `rooms`, or a folder with a PNG file for each room
    rooms: PathBuf,
    /// Print the plan, instead of the bytes saved
    #[arg(long)]
    json: bool,
    /// Write the packed plan, for bytecell::charset
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write a PNG picture of the plan
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
    /// Write the slot of each cell of each PNG room to NAME.screen in this folder
    #[arg(long, value_name = "FOLDER")]
    screens: Option<PathBuf>,
}

impl Charsets {
    pub fn run(self) -> Result<()> {
        let source = Source::read(&self.rooms)?;
        ensure!(
            self.screens.is_none() || !source.pictures.is_empty(),
            "--screens needs a folder of PNG rooms"
        );
        let inputs = [std::slice::from_ref(&self.rooms), &source.pictures].concat();
        // Before the long search too.
        for path in self.output.iter().chain(&self.picture) {
            output::ensure_distinct(path, &inputs)?;
        }
        let style = ProgressStyle::with_template("planning [{bar:20}] {percent}%")?;
        let bar = ProgressBar::new(100).with_style(style.progress_chars("=> "));
        let plan = Planner::new().plan(&source.rooms, |percent| bar.set_position(percent.into()));
        bar.finish_and_clear();
        let plan = plan.map_err(|error| explain(error, &source));
        let plan = plan.with_context(|| self.rooms.display().to_string())?;

        let mut files = Vec::new();
        if let Some(path) = self.output {
            files.push((path, plan.pack(&source.glyphs)?));
        }
        if let Some(path) = self.picture {
            files.push((path, plan.picture(&source.glyphs)));
        }
        if let Some(folder) = &self.screens {
            let segments = plan.segments.iter();
            let slots: HashMap<_, _> = segments
                .flat_map(|it| it.chars.iter().zip(it.at..))
                .collect();
            for (path, cells) in source.pictures.iter().zip(&source.rooms) {
                let path = folder.join(path.file_name().unwrap_or_default());
                let screen: Vec<u8> = cells.iter().map(|id| slots[id] as u8).collect();
                files.push((path.with_extension("screen"), screen));
            }
        }
        for (path, _) in &files {
            output::ensure_distinct(path, &inputs)?;
        }
        output::write_files(&files)?;
        if self.json {
            output::print_json(&serde_json::to_string(&plan)?)
        } else {
            output::print(&report(&plan, &source))
        }
    }
}

/// Names rooms by their files, if they have them.
fn explain(error: Error, source: &Source) -> anyhow::Error {
    let name = |room: &usize| match source.pictures.get(*room).and_then(|it| it.file_name()) {
        Some(name) => name.display().to_string(),
        None => format!("room {room}"),
    };
    match error {
        Error::Conflict(rooms) => {
            let mut names: Vec<_> = rooms.iter().take(MAX_NAMES).map(name).collect();
            names.extend(
                (rooms.len() > MAX_NAMES).then(|| format!("and {} more", rooms.len() - MAX_NAMES)),
            );
            anyhow!(
                "no plan was found; {} are in conflict, so use fewer characters in them",
                names.join(", ")
            )
        }
        error => error.into(),
    }
}

fn report(plan: &Plan, source: &Source) -> String {
    let distinct = |room: &Vec<usize>| room.iter().collect::<BTreeSet<_>>().len();
    let own = 8 * source.rooms.iter().map(distinct).sum::<usize>();
    let shared = 8 * plan.characters() + plan.overhead();
    format!(
        "{} in {}, for {}\n\
         a set for each room {own:>7} bytes\n\
         this plan           {shared:>7} bytes, of which {} are overhead\n\
         saved               {:>7} bytes\n",
        count(plan.characters(), "character"),
        count(plan.segments.len(), "segment"),
        count(plan.rooms.len(), "room"),
        plan.overhead(),
        own as i64 - shared as i64,
    )
}
