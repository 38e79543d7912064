//! Maps, from the library's runs and masks up to the files and the editor.

mod editor;
mod faults;
mod files;
mod round_trips;
mod tiled;

use bytecell_map::{Decode, Done, Encode, Error};
use std::path::PathBuf;

/// A folder in which to convert files.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        for (name, bytes) in files {
            std::fs::write(desk.path(name), bytes).unwrap();
        }
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    fn count(&self) -> usize {
        self.0.path().read_dir().unwrap().count()
    }

    fn encode(&self, map: &str, runs: &str, blockers: Option<&str>) -> Result<Done, String> {
        let (map, runs, blockers) = (
            &self.path(map),
            &self.path(runs),
            blockers.map(|name| self.path(name)),
        );
        Encode {
            map,
            runs,
            blockers: blockers.as_deref(),
        }
        .run()
        .inspect(write)
        .map_err(|error| self.shorten(&error))
    }

    fn decode(
        &self,
        runs: &str,
        (width, height): (u16, Option<u16>),
        blockers: Option<&str>,
        map: &str,
    ) -> Result<(), String> {
        let (map, runs, blockers) = (
            &self.path(map),
            &self.path(runs),
            blockers.map(|name| self.path(name)),
        );
        Decode {
            runs,
            width,
            height,
            blockers: blockers.as_deref(),
            map,
        }
        .run()
        .map(|done| write(&done))
        .map_err(|error| self.shorten(&error))
    }

    fn shorten(&self, error: &Error) -> String {
        error
            .to_string()
            .replace(&self.path("").display().to_string(), "")
    }
}

fn write(done: &Done) {
    for (path, bytes) in &done.outputs {
        std::fs::write(path, bytes).unwrap();
    }
}
