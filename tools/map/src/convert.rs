//! From files to the contents of others. A file's extension gives its format.

use crate::done::Done;
use crate::files::{self, extension};
use crate::formats::{self, decimal, source};
use crate::{Error, Map};
use std::path::Path;

/// Turns a text or Tiled map into runs and a mask.
#[derive(Clone, Copy, Debug)]
pub struct Encode<'a> {
    /// A text map, or Tiled's `.tmx`, `.tmj` or `.json`.
    pub map: &'a Path,
    /// Where the runs go: bytes, or decimal if `.txt`. A `.rs`, `.c`, `.h` or `.png` file gets
    /// the blockers too.
    pub runs: &'a Path,
    /// Where the mask goes: bytes, or decimal if `.txt`.
    pub blockers: Option<&'a Path>,
}

impl Encode<'_> {
    /// Reads the map, and writes nothing.
    pub fn run(self) -> Result<Done, Error> {
        let mut done = Done::default();
        let map = read(self.map, &mut done).map_err(|error| error.of(self.map))?;
        self.of(&map, done)
    }

    /// The same, for a map that has been read from that file.
    pub(crate) fn of(self, map: &Map, mut done: Done) -> Result<Done, Error> {
        files::ensure_distinct([self.map, self.runs].into_iter().chain(self.blockers))?;
        let whole = export(map, self.runs);
        if whole.is_none() && self.blockers.is_none() && map.blockers().next().is_some() {
            done.notes
                .push("the map has blockers, but no file was named for them".into());
        }
        let runs = whole.unwrap_or_else(|| match is_text(self.runs) {
            true => decimal::write_runs(map).map(String::into_bytes),
            false => Ok(map.runs()),
        });
        done.add(self.runs, runs)?;
        if let Some(path) = self.blockers {
            let mask = match is_text(path) {
                true => decimal::write_blockers(map).map(String::into_bytes),
                false if export(map, path).is_some() => Err(Error::new(
                    "this format holds the whole map: name it as the output instead",
                )),
                false => Ok(map.mask()),
            };
            done.add(path, mask)?;
        }
        Ok(done)
    }
}

/// Turns runs and a mask into a map.
#[derive(Clone, Copy, Debug)]
pub struct Decode<'a> {
    /// The runs: bytes, or decimal if `.txt`.
    pub runs: &'a Path,
    /// The map's columns.
    pub width: u16,
    /// Its rows. Without this, the runs say.
    pub height: Option<u16>,
    /// The mask: bytes, or decimal if `.txt`.
    pub blockers: Option<&'a Path>,
    /// Where the map goes: as text, unless this is a `.rs`, `.c`, `.h` or `.png` file.
    pub map: &'a Path,
}

impl Decode<'_> {
    /// Reads the runs and the mask, and writes nothing.
    pub fn run(self) -> Result<Done, Error> {
        files::ensure_distinct([self.runs, self.map].into_iter().chain(self.blockers))?;
        let runs = match is_text(self.runs) {
            true => decimal::read_runs(&files::read_text(self.runs)?),
            false => files::read(self.runs),
        };
        let map = runs.and_then(|runs| Map::from_runs(&runs, self.width, self.height));
        let mut map = map.map_err(|error| error.of(self.runs))?;
        if let Some(path) = self.blockers {
            let outcome = match is_text(path) {
                true => decimal::read_blockers(&files::read_text(path)?, &mut map),
                false => map.set_mask(&files::read(path)?),
            };
            outcome.map_err(|error| error.of(path))?;
        }
        let bytes = export(&map, self.map).unwrap_or_else(|| Ok(map.to_string().into()));
        let mut done = Done::default();
        done.add(self.map, bytes).map(|()| done)
    }
}

fn is_text(path: &Path) -> bool {
    extension(path) == "txt"
}

pub(crate) fn read(path: &Path, #[allow(unused_variables)] done: &mut Done) -> Result<Map, Error> {
    match extension(path).as_str() {
        #[cfg(feature = "tiled")]
        "tmx" | "tmj" | "json" => formats::tiled::read(path, &files::read, done),
        #[cfg(not(feature = "tiled"))]
        "tmx" | "tmj" | "json" => Err(Error::new(
            "a Tiled map needs the `tiled` feature of bytecell-map",
        )),
        "d64" => Err(Error::new(
            "this is a disk: `bytecell map extract` copies its stages to text maps",
        )),
        _ => files::read_text(path)?.parse(),
    }
}

/// The file's bytes, if its format is one that holds both terrain and blockers.
fn export(map: &Map, path: &Path) -> Option<Result<Vec<u8>, Error>> {
    Some(match extension(path).as_str() {
        "rs" => Ok(formats::source::rust(map).into()),
        "c" => Ok(source::c(map, path, false).into()),
        "h" => Ok(source::c(map, path, true).into()),
        #[cfg(feature = "png")]
        "png" => formats::picture::write(map),
        #[cfg(not(feature = "png"))]
        "png" => Err(Error::new(
            "a picture needs the `png` feature of bytecell-map",
        )),
        "tmx" | "tmj" => Err(Error::new("Tiled maps can be read, but not written")),
        "d64" => Err(Error::new("`bytecell map editor` writes maps to a disk")),
        _ => return None,
    })
}
