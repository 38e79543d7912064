//! Embeds a text or Tiled map in a program, for [`bytecell::map`]. In `build.rs`:
//!
//! ```no_run
//! bytecell_map::embed("cave.txt");
//! ```
//!
//! The program then has `WIDTH`, `HEIGHT`, `RUNS` and `BLOCKERS` from
//! `include!(concat!(env!("OUT_DIR"), "/cave.rs"))`. Tiled maps need the feature `tiled`.
//!
//! The rest of this crate is hidden. It converts and edits maps for the `bytecell`
//! command, and is no promise.

mod convert;
#[cfg(feature = "disk")]
#[doc(hidden)]
pub mod disk;
mod done;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
mod error;
mod files;
mod formats;
mod map;

#[doc(hidden)]
pub use {
    convert::{Decode, Encode},
    done::Done,
    error::Error,
    map::Map,
};

#[cfg(feature = "tiled")]
#[doc(hidden)]
pub use formats::tiled::read as read_tiled;

use std::path::Path;

/// For build scripts: writes a text or Tiled map as Rust, to the file in `OUT_DIR` that has its
/// name and the extension `rs`. A fault in the map fails the build, with its place.
pub fn embed(map: impl AsRef<Path>) {
    let map = map.as_ref();
    let one_line = |text: String| text.replace(char::is_control, " ");
    let mut sources = vec![map.to_owned()];
    match generate(map) {
        // Cargo would run the script every time for a picture that is missing.
        Ok(done) => sources.extend(done.other_sources.into_iter().filter(|it| it.exists())),
        Err(error) => println!("cargo::error={}", one_line(error.to_string())),
    }
    for source in sources {
        println!(
            "cargo::rerun-if-changed={}",
            one_line(source.display().to_string())
        );
    }
}

fn generate(map: &Path) -> Result<Done, Error> {
    let folder = std::env::var_os("OUT_DIR");
    let folder = folder.ok_or_else(|| Error::new("only a build script can embed a map"))?;
    let name = map.with_extension("rs");
    let runs = &Path::new(&folder).join(name.file_name().unwrap_or_default());
    let blockers = None;
    let done = Encode {
        map,
        runs,
        blockers,
    }
    .run()?;
    for (path, code) in &done.outputs {
        std::fs::write(path, code)
            .map_err(|error| Error::new(format!("cannot write it: {error}")).of(path))?;
    }
    Ok(done)
}
