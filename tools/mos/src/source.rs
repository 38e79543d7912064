//! A text file on its way to the linker.

use crate::Error;
use crate::error::at;
use std::fs;
use std::path::Path;

/// A file of assembly, or a linker script.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) text: String,
}

impl Source {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let text = fs::read_to_string(path).map_err(at(path))?;
        Ok(Self {
            name: path
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n"),
        })
    }
}
