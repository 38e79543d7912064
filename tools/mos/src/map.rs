//! Reads a memory map and the scripts that it includes.

use crate::Error;
use crate::source::Source;
use regex::Regex;
use std::path::{Path, PathBuf};

/// The map first, then its includes, each found beside the map or in `shared`.
pub(crate) fn read(map: &str, shared: &Path) -> Result<Vec<Source>, Error> {
    let existing = |name: &str, candidates: [PathBuf; 2]| {
        let path = candidates.into_iter().find(|path| path.is_file());
        path.ok_or_else(|| Error::NoMap(name.to_owned()))
    };
    let path = existing(map, [map.into(), shared.join(format!("{map}.ld"))])?;
    let include = Regex::new(r#"(?m)^\s*INCLUDE\s+"?([\w.-]+)"#).expect("a valid pattern");
    let mut scripts = vec![Source::read(&path)?];
    let mut next = 0;
    while let Some(script) = scripts.get(next).map(|script| script.text.clone()) {
        for (_, [name]) in include.captures_iter(&script).map(|found| found.extract()) {
            if scripts.iter().all(|script| script.name != name) {
                let path = existing(name, [path.with_file_name(name), shared.join(name)])?;
                scripts.push(Source::read(&path)?);
            }
        }
        next += 1;
    }
    Ok(scripts)
}

/// The size of the region `zp`, which the code generator must know before the linker does.
pub(crate) fn zero_page_bytes(scripts: &[Source]) -> Result<u64, Error> {
    let region = Regex::new(
        r"(?m)^\s*zp\b[^:\n]*:[^,]*,\s*LENGTH\s*=\s*(0x)?([[:xdigit:]]+)\s*(?:$|/\*|\})",
    )
    .expect("a valid pattern");
    scripts
        .iter()
        .find_map(|script| region.captures(&script.text))
        .and_then(|found| u64::from_str_radix(&found[2], found.get(1).map_or(10, |_| 16)).ok())
        .ok_or_else(|| Error::NoZeroPage(scripts[0].name.clone()))
}
