//! The outcome of a conversion.

use crate::Error;
use std::path::{Path, PathBuf};

/// What a conversion made and found.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Done {
    /// The files to write, each with its content.
    pub outputs: Vec<(PathBuf, Vec<u8>)>,
    /// What the user should know, though it is no fault.
    pub notes: Vec<String>,
    /// The files that the map refers to.
    pub other_sources: Vec<PathBuf>,
}

impl Done {
    pub(crate) fn add(&mut self, path: &Path, bytes: Result<Vec<u8>, Error>) -> Result<(), Error> {
        let bytes = bytes.map_err(|error| error.of(path))?;
        self.outputs.push((path.to_owned(), bytes));
        Ok(())
    }
}
