//! Writes the playground's static site.

use crate::checkout;
use anyhow::{Context, Result, ensure};
use bytecell_mos::cross_cargo;
use cargo_metadata::MetadataCommand;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

const PACKAGE: &str = "bytecell-playground";
const TARGET: &str = "wasm32-unknown-unknown";
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// With a port, it then serves the site until it is interrupted.
pub fn write(site: &Path, port: Option<u16>) -> Result<()> {
    fs::create_dir_all(site).with_context(|| format!("cannot make {}", site.display()))?;
    let page = fs::read_to_string(site.join("index.html")).ok();
    ensure!(
        page.is_none_or(|page| page.contains("Bytecell playground")),
        "{} holds another site; name a folder of its own",
        site.display()
    );
    run(Command::new(checkout("scripts/setup")).arg("playground"))?;
    let built = checkout("targets/target/playground");
    run(cross_cargo("rustc", TARGET)?
        .current_dir(checkout(""))
        .args(["-Zbuild-std=std,panic_abort", "--profile=playground"])
        .args(["--package", PACKAGE, "--crate-type=cdylib", "--target-dir"])
        .arg(&built)
        .args(["--", &format!("-Clink-arg=-zstack-size={STACK_BYTES}")]))?;
    fs::write(site.join("licences-wasm.txt"), licences()?)?;

    let npm = || {
        let mut npm = Command::new("npm");
        npm.current_dir(checkout("tools/playground/web"));
        npm
    };
    run(npm().args(["ci", "--no-audit", "--no-fund", "--ignore-scripts"]))?;
    run(npm()
        .args(["run", "--silent", "bundle", "--"])
        .arg(std::path::absolute(site)?)
        .arg(
            built
                .join(TARGET)
                .join("playground/bytecell_playground.wasm"),
        )
        .args(port.map(|port| port.to_string())))
}

fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status();
    let status = status.with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed");
    Ok(())
}

/// Each crate in the WebAssembly with its terms, and then each text that they come with, once.
fn licences() -> Result<String> {
    let tree = Command::new(env!("CARGO"))
        .current_dir(checkout(""))
        .args(["tree", "--edges=normal,no-proc-macro", "--prefix=none"])
        .args(["--package", PACKAGE, "--target", TARGET])
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(tree.status.success(), "cargo tree failed");
    let tree = String::from_utf8(tree.stdout)?;
    let metadata = MetadataCommand::new()
        .current_dir(checkout(""))
        .other_options(["--filter-platform".into(), TARGET.into()])
        .exec()?;
    let mut list = String::from("Rust's standard library: MIT OR Apache-2.0\n");
    let mut texts = BTreeMap::<String, Vec<&str>>::new();
    for package in &metadata.packages {
        let name = format!("{} v{}", package.name, package.version);
        if !tree.lines().any(|line| line.starts_with(&name)) {
            continue;
        }
        let terms = package.license.as_deref().unwrap_or("see below");
        list += &format!("{name}: {terms}\n");
        for file in package.manifest_path.with_file_name("").read_dir_utf8()? {
            let file = file?;
            let name = file.file_name().to_ascii_uppercase();
            if name.starts_with("LICENSE") && file.path().is_file() {
                let users = texts.entry(fs::read_to_string(file.path())?);
                users.or_default().push(&package.name);
            }
        }
    }
    let notice =
        |(text, users): (String, Vec<&str>)| format!("\n==== {}\n\n{text}", users.join(", "));
    Ok(list + &String::from_iter(texts.into_iter().map(notice)))
}
