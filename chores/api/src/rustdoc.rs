//! Has rustdoc describe the promised crates as JSON.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};

const ON_HOST: [&str; 4] = [
    "bytecell",
    "bytecell-build",
    "bytecell-map",
    "bytecell-solver",
];
const ON_MACHINES: [&str; 3] = ["bytecell-c64", "bytecell-mega65", "bytecell-mos-rt"];
const MARK: &str = "BYTECELL_API_IS_RUSTDOC";

/// Runs rustdoc, if that is what this process was started for.
///
/// Its JSON is unstable, and allowing that in Cargo's own environment would rebuild every
/// dependency. So would choosing only the promised crates, as their features would differ.
pub fn stand_in() -> Result<Option<ExitCode>> {
    if env::var_os(MARK).is_none() {
        return Ok(None);
    }
    let is_promised = |name: String| ON_HOST.iter().chain(&ON_MACHINES).any(|it| *it == name);
    let mut rustdoc = Command::new("rustdoc");
    rustdoc
        .args(env::args_os().skip(1))
        .env("RUSTC_BOOTSTRAP", "1");
    let is_fine =
        !env::var("CARGO_PKG_NAME").map_or(true, is_promised) || rustdoc.status()?.success();
    Ok(Some(if is_fine {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }))
}

/// Each promised crate's name, and the file that describes it.
pub fn describe(checkout: &Path, target: &Path) -> Result<Vec<(&'static str, PathBuf)>> {
    let file = |name: &str| target.join(format!("doc/{}.json", name.replace('-', "_")));
    let files: Vec<_> = ON_HOST
        .into_iter()
        .chain(ON_MACHINES)
        .map(|name| (name, file(name)))
        .collect();
    // An earlier run's must not pass for this one's.
    files
        .iter()
        .for_each(|(_, file)| _ = std::fs::remove_file(file));
    let machines = ON_MACHINES.map(|name| format!("--package={name}"));
    for (folder, packages) in [
        ("", &["--workspace".to_owned()][..]),
        ("targets", &machines),
    ] {
        let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
            .current_dir(checkout.join(folder))
            .args(["doc", "--quiet", "--lib", "--no-deps", "--all-features"])
            .args(packages)
            .env("CARGO_TARGET_DIR", target)
            .env("RUSTDOC", env::current_exe()?)
            // The run's own number keeps Cargo from taking the work for done.
            .env(
                "RUSTDOCFLAGS",
                format!(
                    "-Zunstable-options --output-format=json --cfg=run_{}",
                    std::process::id()
                ),
            )
            .env(MARK, "1")
            .status()?;
        ensure!(status.success(), "cargo doc failed");
    }
    Ok(files)
}
