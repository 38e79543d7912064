//! The terminal editor's stages: on the heap, and each in a text file.

use crate::files::{self, extension};
use crate::{Error, Map};
use bytecell_editor::{Block, Buffers, Files, Room, Square, Step};
use std::path::PathBuf;

const UNDO_STEPS: usize = 1 << 16;
/// The history holds this many cells, or four whole maps if that is more.
const UNDO_CELLS: usize = 1 << 20;

/// Replaces a file, or says why it cannot.
pub type Write = fn(&std::path::Path, &[u8]) -> Result<(), String>;

pub struct Heap;

impl Room for Heap {
    type Of<T: 'static> = Vec<T>;
}

pub type Stage = bytecell_editor::Stage<Heap>;

pub fn stage(map: &Map) -> Stage {
    let cells = map.squares.len();
    let buffers = Buffers {
        squares: map.squares.clone(),
        blocks: vec![Block::EMPTY; cells.div_ceil(Block::CELLS)],
        steps: vec![Step::EMPTY; UNDO_STEPS],
        kept: vec![Square::default(); UNDO_CELLS.max(4 * cells)],
    };
    Stage::new(map.size(), buffers)
}

/// A stage's file, and the map as it was last loaded or saved.
pub struct TextFile {
    pub path: PathBuf,
    pub map: Map,
}

impl TextFile {
    /// A file that does not exist begins as `blank`, and is made when it is saved.
    pub fn open(path: PathBuf, blank: &Map) -> Result<Self, Error> {
        let others = ["tmx", "tmj", "json", "bin", "png", "rs", "c", "h", "d64"];
        if others.contains(&extension(&path).as_str()) {
            let advice =
                "the editor works on text maps, which `bytecell map decode` and `extract` make";
            return Err(Error::new(advice).of(&path));
        }
        let map = match path.try_exists() {
            Ok(false) => blank.clone(),
            _ => files::read_text(&path)?
                .parse()
                .map_err(|error: Error| error.of(&path))?,
        };
        Ok(Self { path, map })
    }
}

pub struct TextFiles {
    pub all: Vec<TextFile>,
    pub write: Write,
}

impl Files<Heap> for TextFiles {
    type Error = Error;

    fn save(&mut self, index: usize, stage: &Stage) -> Result<(), Error> {
        let file = &mut self.all[index];
        let mut map = file.map.clone();
        map.squares.copy_from_slice(stage.squares());
        (self.write)(&file.path, map.to_string().as_bytes()).map_err(Error::new)?;
        file.map = map;
        Ok(())
    }

    fn load(&mut self, index: usize, old: &mut Stage) -> Result<(), Error> {
        let file = &mut self.all[index];
        *file = TextFile::open(file.path.clone(), &file.map)?;
        *old = stage(&file.map);
        Ok(())
    }
}
