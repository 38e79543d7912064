use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Why a build failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error(
        "llvm-mos was not found: install its SDK from https://github.com/llvm-mos/llvm-mos-sdk, \
         then put its bin folder on PATH or name the SDK's folder in LLVM_MOS"
    )]
    NoToolchain,
    #[error("{tool} is missing from {}: LLVM_MOS must name the folder of llvm-mos", folder.display())]
    MissingTool { tool: &'static str, folder: PathBuf },
    #[error("the standard library's source is missing: run `rustup component add rust-src`")]
    NoRustSource,
    #[error("{0} failed")]
    ToolFailed(String),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Metadata(#[from] cargo_metadata::Error),
    #[error("{} is not a package with a library: a 6502 program is a `no_std` library that exports `main`", .0.display())]
    NotALibrary(PathBuf),
    #[error("{0} does not depend on bytecell-mos-rt, which holds the start-up code")]
    NoRuntime(String),
    #[error(
        "there is no memory map `{0}`: give a file, or the name of one in Bytecell's memory-maps folder"
    )]
    NoMap(String),
    #[error("the memory map {0} needs a region `zp` whose LENGTH is a plain number")]
    NoZeroPage(String),
    #[error("6502 functions keep their locals at fixed addresses, so they cannot recurse: {}", .0.join(" calls "))]
    Recursion(Vec<String>),
    #[error("unreadable ELF file: {0}")]
    Elf(#[from] object::Error),
    #[error("the program has nothing to load")]
    Empty,
}

/// Names the file in an I/O error.
pub(crate) fn at(path: impl AsRef<Path>) -> impl FnOnce(io::Error) -> Error {
    let path = path.as_ref().to_owned();
    |source| Error::Io { path, source }
}

/// Runs a tool, whose messages go to standard error, and returns its output.
pub(crate) fn run(command: &mut Command) -> Result<Vec<u8>, Error> {
    let program = PathBuf::from(command.get_program());
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(at(&program))?;
    if !output.status.success() {
        return Err(Error::ToolFailed(program.display().to_string()));
    }
    Ok(output.stdout)
}
