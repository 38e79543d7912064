//! What is wrong with a skin, and the files that it names.

use super::file::Text;
use std::ops::Range;

/// Gives the bytes of a file by the name that a skin has for it, or says why not.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// A message about a byte of the skin.
pub struct Fault(pub usize, pub String);

pub fn fault<T>(span: Range<usize>, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault(span.start, message.into()))
}

/// Reads a file that the skin names. A fault gives the name and the cause.
pub fn open<T>(
    fetch: Fetch<'_>,
    name: &Text,
    read: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<T, Fault> {
    fetch(name.get_ref())
        .and_then(|bytes| read(&bytes))
        .or_else(|cause| fault(name.span(), format!("cannot read {name}: {cause}")))
}
