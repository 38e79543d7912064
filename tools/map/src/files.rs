//! Reads files of a bounded size, and tells files apart.

use crate::Error;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const MAX_FILE_BYTES: u64 = 64 << 20;

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(format!("cannot read it: {error}")).of(path))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::new(format!(
            "it is over the limit of {} MB",
            MAX_FILE_BYTES >> 20
        ))
        .of(path));
    }
    Ok(bytes)
}

/// The text, without a byte order mark and with plain line ends.
pub fn text(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub fn read_text(path: &Path) -> Result<String, Error> {
    read(path).map(|bytes| text(&bytes))
}

/// One name for a file, whether or not it exists, with links followed.
fn identity(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize()
        .ok()
        .or_else(in_folder)
        .unwrap_or_else(|| path.to_owned())
}

/// Refuses a file that is named twice, since one use would destroy the other.
pub fn ensure_distinct<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Result<(), Error> {
    let mut seen = std::collections::HashSet::new();
    match paths.into_iter().find(|path| !seen.insert(identity(path))) {
        Some(path) => Err(Error::new("it is named twice, and would be overwritten").of(path)),
        None => Ok(()),
    }
}

/// The file of a stage in a folder. Stages count from 1.
#[cfg(any(feature = "disk", feature = "editor"))]
pub fn stage_in(folder: &Path, number: u8) -> PathBuf {
    folder.join(format!("stage{number}.txt"))
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
