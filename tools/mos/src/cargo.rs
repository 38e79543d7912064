//! The first half of a build: from a crate to the linker's inputs.

use crate::error::{at, run};
use crate::link::Inputs;
use crate::source::Source;
use crate::{Error, ir, map, recursion};
use cargo_metadata::{Metadata, MetadataCommand, Package};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TARGET: &str = "avr-none";
const RUNTIME: &str = "bytecell-mos-rt";

const RUSTFLAGS: &[&str] = &[
    "-Ctarget-cpu=atmega328p",
    "-Zunstable-options",
    "-Cpanic=immediate-abort",
    "-Zlocation-detail=none",
    // A byte counter must stay a byte, and a branch is cheaper than a select.
    "-Cllvm-args=-indvars-widen-indvars=false",
    "-Cllvm-args=-phi-node-folding-threshold=0",
    "-Cllvm-args=-two-entry-phi-node-folding-threshold=0",
];

/// Fat LTO gives the whole program as one module. Level 3 is larger and no faster, `z` is slower.
const PROFILE: &[&str] = &[
    "inherits='release'",
    "lto='fat'",
    "codegen-units=1",
    "opt-level='s'",
    "debug=false",
    "strip=false",
];

/// A crate to build: a `no_std` library that depends on `bytecell-mos-rt` and exports `main`.
#[derive(Clone, Debug, Default)]
pub struct Build {
    /// The crate's folder.
    pub folder: PathBuf,
    /// A linker script, or the name of one of Bytecell's, such as `c64`.
    pub map: String,
    /// Cargo features to switch on.
    pub features: Vec<String>,
    /// Files of LLVM IR for AVR to link as well, as clang writes them for C.
    pub with: Vec<PathBuf>,
    /// Further environment variables for Cargo.
    pub env: Vec<(OsString, OsString)>,
}

impl Build {
    /// Does everything that needs no llvm-mos.
    pub fn compile(&self) -> Result<Inputs, Error> {
        let manifest = self.folder.join("Cargo.toml");
        let manifest = fs::canonicalize(&manifest).map_err(at(&manifest))?;
        let features = format!("--features={}", self.features.join(","));
        let mut query = MetadataCommand::new();
        query
            .manifest_path(&manifest)
            .other_options([features.clone(), format!("--filter-platform={TARGET}")]);
        for (name, value) in &self.env {
            query.env(name, value);
        }
        let metadata = query.exec()?;
        let package = metadata
            .root_package()
            .filter(|package| {
                package
                    .targets
                    .iter()
                    .any(|target| target.is_lib() || target.is_staticlib())
            })
            .ok_or_else(|| Error::NotALibrary(manifest.clone()))?;

        let packages = linked_packages(&metadata, &manifest, &features)?;
        let find = |name: &str| packages.iter().find(|package| package.name == name);
        // The runtime depends on the library, which has the maps.
        let library = find(RUNTIME).and(find("bytecell"));
        let library = library.ok_or_else(|| Error::NoRuntime(package.name.to_string()))?;
        let shared_maps = folder(library).join("memory-maps");
        let scripts = map::read(&self.map, &shared_maps)?;

        let variant = [package.name.as_str()]
            .into_iter()
            .chain(self.features.iter().map(String::as_str));
        let variant = variant.collect::<Vec<_>>().join("+").replace('/', "-");
        let work = metadata
            .target_directory
            .as_std_path()
            .join(TARGET)
            .join("mos")
            .join(variant);
        fs::create_dir_all(&work).map_err(at(&work))?;
        let avr = work.join("avr.ll");
        let mut emit = OsString::from("--emit=llvm-ir=");
        emit.push(&avr);
        run(cross_cargo("rustc", TARGET)?
            .envs(self.env.iter().cloned())
            .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.join("\x1f"))
            .args(
                PROFILE
                    .iter()
                    .map(|setting| format!("--config=profile.mos.{setting}")),
            )
            .args([
                "--profile=mos",
                "--lib",
                "--crate-type=staticlib",
                &features,
                "--manifest-path",
            ])
            .arg(&manifest)
            .arg("--")
            .arg(emit))?;

        let read = |path: &PathBuf| Ok(ir::relabel(&Source::read(path)?.text));
        let ir = read(&avr)?;
        let others = self
            .with
            .iter()
            .map(read)
            .collect::<Result<Vec<_>, Error>>()?;
        recursion::refuse(&(others.concat() + &ir))?;
        Ok(Inputs {
            ir,
            others,
            assembly: assembly(&packages)?,
            scripts,
            work,
        })
    }
}

/// A Cargo command for a target whose `core` is built from `rust-src`, as stock rustc can.
pub fn cross_cargo(subcommand: &str, target: &str) -> Result<Command, Error> {
    let tool = |variable, name: &str| Command::new(env::var_os(variable).unwrap_or(name.into()));
    let sysroot = run(tool("RUSTC", "rustc").arg("--print=sysroot"))?;
    let sysroot = PathBuf::from(String::from_utf8_lossy(&sysroot).trim());
    if !sysroot.join("lib/rustlib/src/rust/library").is_dir() {
        return Err(Error::NoRustSource);
    }
    let mut cargo = tool("CARGO", "cargo");
    cargo
        .env("RUSTC_BOOTSTRAP", "1")
        .args([subcommand, "-Zbuild-std=core", "--target", target]);
    Ok(cargo)
}

/// The packages in the program. The metadata's own graph would not do: it switches on the
/// features of every member of the workspace.
fn linked_packages<'a>(
    metadata: &'a Metadata,
    manifest: &Path,
    features: &str,
) -> Result<Vec<&'a Package>, Error> {
    let tree = run(Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "tree",
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--target",
            TARGET,
        ])
        .args([features, "--manifest-path"])
        .arg(manifest))?;
    let tree = String::from_utf8_lossy(&tree);
    let linked: BTreeSet<Vec<&str>> = tree
        .lines()
        .map(|line| line.split(' ').take(2).collect())
        .collect();
    Ok(metadata
        .packages
        .iter()
        .filter(|package| {
            linked.contains(&vec![
                package.name.as_str(),
                &format!("v{}", package.version),
            ])
        })
        .collect())
}

fn folder(package: &Package) -> PathBuf {
    package.manifest_path.with_file_name("").into()
}

/// `asm/*.s` of the runtime and of each package that depends on it. Other crates may have such a
/// folder for other processors.
fn assembly(packages: &[&Package]) -> Result<Vec<Source>, Error> {
    let mut sources = Vec::new();
    for package in packages {
        let asm = folder(package).join("asm");
        let for_mos =
            package.name == RUNTIME || package.dependencies.iter().any(|d| d.name == RUNTIME);
        if !for_mos || !asm.is_dir() {
            continue;
        }
        for entry in fs::read_dir(&asm).map_err(at(&asm))? {
            let path = entry.map_err(at(&asm))?.path();
            if path.extension().is_some_and(|extension| extension == "s") {
                let file = Source::read(&path)?;
                sources.push(Source {
                    name: format!("{}-{}", package.name, file.name),
                    ..file
                });
            }
        }
    }
    sources.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(sources)
}
