//! What went wrong, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// A fault, shown as `FILE:LINE:COLUMN: message` with as much of the place as is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<PathBuf>,
    /// The line and then the column, each from 1.
    place: Vec<usize>,
    message: String,
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self::at(&[], message)
    }

    pub(crate) fn at(place: &[usize], message: impl fmt::Display) -> Self {
        Self {
            file: None,
            place: place.to_vec(),
            message: message.to_string(),
        }
    }

    pub(crate) fn of(self, file: &Path) -> Self {
        Self {
            file: Some(file.to_owned()),
            ..self
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.iter().map(|file| file.display().to_string());
        let place: Vec<_> = file
            .chain(self.place.iter().map(usize::to_string))
            .collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(":"))?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
