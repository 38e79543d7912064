//! Clippy for the code that does not run on the host.

use crate::checkout;
use anyhow::{Context, Result, ensure};
use bytecell_mos::cross_cargo;
use cargo_metadata::MetadataCommand;
use std::path::Path;

const LIBRARY_TARGETS: [&str; 3] = ["avr-none", "thumbv6m-none-eabi", "thumbv7em-none-eabihf"];

pub fn run(only: &[String]) -> Result<()> {
    let wanted = |name: &str| only.is_empty() || only.iter().any(|wanted| wanted == name);
    let machines = MetadataCommand::new()
        .manifest_path(checkout("targets/Cargo.toml"))
        .no_deps()
        .exec()?;
    for name in only {
        let known = name == "bytecell"
            || machines
                .packages
                .iter()
                .any(|package| package.name == *name);
        ensure!(known, "no package `{name}` in targets/");
    }
    if wanted("bytecell") {
        for target in LIBRARY_TARGETS {
            clippy(&checkout("Cargo.toml"), target, &[])?;
            if target.starts_with("thumb") {
                clippy(&checkout("Cargo.toml"), target, &["--all-features"])?;
            }
        }
    }
    for package in machines
        .packages
        .iter()
        .filter(|package| wanted(&package.name))
    {
        let target = package.metadata["target"].as_str();
        let target =
            target.with_context(|| format!("{} needs package.metadata.target", package.name))?;
        clippy(package.manifest_path.as_ref(), target, &[])?;
        // One at a time, since features pick between variants of a player.
        for feature in package
            .features
            .keys()
            .filter(|feature| *feature != "default")
        {
            let target = package.metadata["feature-targets"][feature]
                .as_str()
                .unwrap_or(target);
            clippy(
                package.manifest_path.as_ref(),
                target,
                &["--features", feature],
            )?;
        }
    }
    Ok(())
}

fn clippy(manifest: &Path, target: &str, options: &[&str]) -> Result<()> {
    let mut cargo = cross_cargo("clippy", target)?;
    // Unoptimised, the compiler's own builtins do not assemble for AVR.
    cargo.arg("--release");
    if target == "avr-none" {
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=atmega328p");
    }
    // The players' folder has the build scripts and all that they need already.
    cargo.env("CARGO_TARGET_DIR", checkout("targets/target/players"));
    cargo
        .arg("--manifest-path")
        .arg(manifest)
        .args(options)
        .args(["--", "-Dwarnings"]);
    ensure!(
        cargo.status()?.success(),
        "clippy objects to {} on {target}",
        manifest.display()
    );
    Ok(())
}
