//! Reads files of a bounded size, and replaces files whole.

use crate::Error;
use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{Read, Write};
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
pub fn read_text(path: &Path) -> Result<String, Error> {
    Ok(encoding_rs::UTF_8
        .decode(&read(path)?)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// Replaces no file until all have been written.
pub fn write_all(files: &[(&Path, Vec<u8>)]) -> Result<(), Error> {
    let fault = |path: &Path, error| Error::new(format!("cannot write it: {error}")).of(path);
    let mut written = Vec::new();
    for (path, bytes) in files {
        let write = || {
            if path.is_dir() {
                return Err(std::io::ErrorKind::IsADirectory.into());
            }
            let mut file = AtomicWriteFile::open(identity(path))?;
            file.write_all(bytes).map(|()| file)
        };
        written.push((path, write().map_err(|error| fault(path, error))?));
    }
    written
        .into_iter()
        .try_for_each(|(path, file)| file.commit().map_err(|error| fault(path, error)))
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

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}
