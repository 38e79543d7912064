//! Clippy for the code that does not run on the host.

use crate::checkout;
use anyhow::{Context, Result, ensure};
use bytecell_mos::cross_cargo;
use cargo_metadata::MetadataCommand;
use std::path::Path;

/// Each with the options of its runs. The last has no atomics at all, which `heapless` must be told.
#[rustfmt::skip]
const LIBRARY_TARGETS: [(&str, &[&[&str]]); 5] = [
    ("avr-none", &[&[]]),
    ("thumbv6m-none-eabi", &[&[], &["--all-features"]]),
    ("thumbv7em-none-eabihf", &[&[], &["--all-features"]]),
    ("riscv32imc-unknown-none-elf", &[&["--features", "fast,handheld"]]),
    ("thumbv4t-none-eabi", &[&["--features", "fast,saves,heapless/portable-atomic-unsafe-assume-single-core"]]),
];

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
        for (target, runs) in LIBRARY_TARGETS {
            for options in runs {
                clippy(&checkout("Cargo.toml"), target, options)?;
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
