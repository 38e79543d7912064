//! Checks that the promised crates keep the API of the last release.
//!
//! `released/` has a line for each thing that a crate promised, and every line must still hold.
//! With the path of a release's checkout as its argument, this writes those files instead.

mod promises;
mod rustdoc;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};

fn main() -> Result<ExitCode> {
    if let Some(status) = rustdoc::stand_in()? {
        return Ok(status);
    }
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let release = std::env::args_os().nth(1).map(PathBuf::from);
    let checkout = here
        .ancestors()
        .nth(2)
        .context("this crate lies in chores/")?;
    let target =
        std::env::var_os("CARGO_TARGET_DIR").map_or(checkout.join("target"), PathBuf::from);
    let mut broken = 0;
    for (name, json) in rustdoc::describe(release.as_deref().unwrap_or(checkout), &target)? {
        let (file, now) = (
            here.join(format!("released/{name}.txt")),
            promises::of(&json)?,
        );
        if release.is_some() {
            fs::write(
                file,
                now.iter().flat_map(|line| [line, "\n"]).collect::<String>(),
            )?;
            continue;
        }
        let released = fs::read_to_string(&file).with_context(|| file.display().to_string())?;
        let defaults = promises::defaults(&json)?;
        let holds = |line: &str| now.contains(line) || defaults.iter().any(|it| line.contains(it));
        for line in released.lines().filter(|line| !holds(line)) {
            println!("{name} no longer has: {line}");
            broken += 1;
        }
    }
    ensure!(broken == 0, "{broken} promises are broken");
    Ok(ExitCode::SUCCESS)
}
