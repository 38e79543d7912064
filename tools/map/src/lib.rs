//! Reads, converts, embeds and edits the maps of [`bytecell::map`].
//!
//! A build script embeds a map with one call:
//!
//! ```no_run
//! bytecell_map::embed("cave.txt");
//! ```
//!
//! The program then has `WIDTH`, `HEIGHT`, `RUNS` and `BLOCKERS` from
//! `include!(concat!(env!("OUT_DIR"), "/cave.rs"))`.

mod convert;
#[cfg(feature = "editor")]
pub mod editor;
mod error;
mod files;
mod formats;
mod map;

pub use convert::{Decode, Done, Encode};
pub use error::Error;
pub use map::Map;

use std::path::Path;

/// For build scripts: writes a text or Tiled map as Rust, to the file in `OUT_DIR` that has its
/// name and the extension `rs`. A fault in the map fails the build, with its place.
pub fn embed(map: impl AsRef<Path>) {
    let map = map.as_ref();
    let one_line = |text: String| text.replace(char::is_control, " ");
    let embed = || {
        let folder = std::env::var_os("OUT_DIR");
        let folder = folder.ok_or_else(|| Error::new("only a build script can embed a map"))?;
        let name = map.with_extension("rs");
        let output = Path::new(&folder).join(name.file_name().unwrap_or_default());
        Encode {
            map,
            runs: &output,
            blockers: None,
        }
        .run()
    };
    let mut sources = vec![map.to_owned()];
    match embed() {
        Ok(done) => sources.extend(done.other_sources),
        Err(error) => println!("cargo::error={}", one_line(error.to_string())),
    }
    for source in sources {
        println!(
            "cargo::rerun-if-changed={}",
            one_line(source.display().to_string())
        );
    }
}
