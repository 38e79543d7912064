//! `bytecell map`

use std::path::PathBuf;

use anyhow::Result;
use bytecell_map::editor::Editor;
use bytecell_map::{Decode, Encode};
use clap::{Subcommand, value_parser};

/// Convert and edit run-length maps with blocker masks
#[derive(Subcommand)]
#[command(after_help = "Examples:\n  bytecell map edit stage1.txt\n  \
                  bytecell map encode stage1.txt -o runs.bin --blockers mask.bin")]
pub enum Map {
    /// Turn a text or Tiled map into runs and a mask, source code or a picture
    Encode {
        /// A letter for each cell, in upper case where it is blocked; or a .tmx file
        map: PathBuf,
        /// The runs, as bytes or as decimal (.txt); or the whole map, as .rs, .c, .h or .png
        #[arg(long, short, value_name = "RUNS")]
        output: PathBuf,
        /// Also write the mask, as bytes or as decimal (.txt)
        #[arg(long, value_name = "MASK")]
        blockers: Option<PathBuf>,
    },
    /// Turn runs and a mask into a text map, source code or a picture
    Decode {
        /// Bytes, or decimal (.txt)
        runs: PathBuf,
        /// The map's columns
        #[arg(long, value_parser = value_parser!(u16).range(1..))]
        width: u16,
        /// The rows that the runs must fill [default: as many as they do]
        #[arg(long, value_parser = value_parser!(u16).range(1..))]
        height: Option<u16>,
        /// The mask, as bytes or as decimal (.txt)
        #[arg(long, value_name = "MASK")]
        blockers: Option<PathBuf>,
        /// A text map; or .rs, .c, .h or .png
        #[arg(long, short, value_name = "MAP")]
        output: PathBuf,
    },
    /// Draw text maps in the terminal
    Edit {
        /// A file for each stage, new or not; or a folder, for its stage1.txt to stage8.txt
        #[arg(required = true)]
        maps: Vec<PathBuf>,
        /// The columns of a new map
        #[arg(long, default_value_t = bytecell_map::Map::CLASSIC.width, value_parser = value_parser!(u16).range(1..))]
        width: u16,
        /// The rows of a new map
        #[arg(long, default_value_t = bytecell_map::Map::CLASSIC.height, value_parser = value_parser!(u16).range(1..))]
        height: u16,
    },
}

impl Map {
    pub fn run(&self) -> Result<()> {
        match self {
            Self::Encode {
                map,
                output,
                blockers,
            } => {
                let blockers = blockers.as_deref();
                for note in (Encode {
                    map,
                    runs: output,
                    blockers,
                })
                .run()?
                .notes
                {
                    crate::output::note(&format!("note: {note}"));
                }
            }
            Self::Decode {
                runs,
                width,
                height,
                blockers,
                output,
            } => {
                let (width, height, blockers) = (*width, *height, blockers.as_deref());
                Decode {
                    runs,
                    width,
                    height,
                    blockers,
                    map: output,
                }
                .run()?;
            }
            Self::Edit {
                maps,
                width,
                height,
            } => {
                let blank = bytecell_map::Map::new((*width).into(), (*height).into())?;
                Editor::open(maps, &blank)?.run()?;
            }
        }
        Ok(())
    }
}
