//! `bytecell map`

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use bytecell_map::editor::Editor;
use bytecell_map::{Decode, Encode, disk};
use clap::{Subcommand, ValueEnum, value_parser};
use ratatui::crossterm::event;

use crate::output;
use crate::terminal::Terminal;

/// Convert and edit run-length maps with blocker masks
#[derive(Subcommand)]
#[command(after_help = "Examples:\n  bytecell map edit stage1.txt\n  \
                  bytecell map editor --target c64 -o edit.d64 stage1.txt\n  \
                  bytecell map encode stage1.txt -o runs.bin --blockers mask.bin")]
pub enum Map {
    /// Turn a text or Tiled map into runs and a mask, source code or a picture
    Encode {
        /// A letter for each cell, in upper case where it is blocked; Tiled's .tmx or .tmj; or the
        /// C64 editor's .d64
        map: PathBuf,
        /// Which stage of a .d64 [default: its only one]
        #[arg(long, value_parser = value_parser!(u8).range(1..=8))]
        stage: Option<u8>,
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
    /// Write a disk with the editor that runs on the machine itself
    Editor {
        /// Stages of 39 by 21: up to eight text or Tiled maps, a folder with stage1.txt to
        /// stage8.txt, or a .d64
        maps: Vec<PathBuf>,
        /// The machine
        #[arg(long, short, value_enum)]
        target: Machine,
        /// A .d64 that starts by itself
        #[arg(long, short, value_name = "DISK")]
        output: PathBuf,
    },
    /// Copy the stages on the C64 editor's disk to text maps
    Extract {
        /// The .d64
        disk: PathBuf,
        /// Gets stage1.txt to stage8.txt, as far as the disk has them
        #[arg(long, short, value_name = "FOLDER")]
        output: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Machine {
    /// Commodore 64
    C64,
}

impl Map {
    pub fn run(&self) -> Result<()> {
        let done = match *self {
            Self::Encode {
                ref map,
                stage,
                ref output,
                ref blockers,
            } => {
                let (runs, blockers) = (output, blockers.as_deref());
                let encode = Encode {
                    map,
                    runs,
                    blockers,
                };
                if disk::is_disk(map) {
                    disk::encode(encode, stage)?
                } else {
                    ensure!(stage.is_none(), "--stage chooses from a .d64");
                    encode.run()?
                }
            }
            Self::Decode {
                ref runs,
                width,
                height,
                ref blockers,
                ref output,
            } => {
                let (map, blockers) = (output, blockers.as_deref());
                Decode {
                    runs,
                    width,
                    height,
                    blockers,
                    map,
                }
                .run()?
            }
            Self::Edit {
                ref maps,
                width,
                height,
            } => return edit(maps, width, height),
            Self::Editor {
                ref maps,
                target: Machine::C64,
                ref output,
            } => disk::with_editor(maps, output)?,
            Self::Extract {
                ref disk,
                ref output,
            } => {
                let done = disk::extract(disk, output)?;
                std::fs::create_dir_all(output)
                    .with_context(|| format!("cannot make the folder {}", output.display()))?;
                done
            }
        };
        for (path, _) in &done.outputs {
            output::ensure_distinct(path, &done.other_sources)?;
        }
        output::write_files(&done.outputs)?;
        for note in done.notes {
            output::note(&format!("note: {note}"));
        }
        Ok(())
    }
}

fn edit(maps: &[PathBuf], width: u16, height: u16) -> Result<()> {
    let blank = bytecell_map::Map::new(width.into(), height.into())?;
    let mut editor = Editor::open(maps, &blank, |path, bytes| {
        output::write_file(path, bytes).map_err(|error| format!("{error:#}"))
    })?;
    ensure!(Terminal::is_there(), "the editor needs a terminal");
    let mut terminal = Terminal::open()?;
    loop {
        terminal.draw(|frame| editor.draw(frame))?;
        let key = event::read()?.as_key_press_event();
        if key.is_some_and(|key| editor.press(key).is_break()) {
            return Ok(());
        }
    }
}
