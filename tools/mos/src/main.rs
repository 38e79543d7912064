//! The `bytecell-mos` command.

use bytecell_mos::{Build, Image, Toolchain};
use clap::Parser;
use std::error::Error;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Builds a Rust crate into a 6502 program, with stock rustc and llvm-mos.
///
/// The crate is a no_std library that depends on bytecell-mos-rt and exports `main`. llvm-mos is
/// taken from the folder that LLVM_MOS names, or else from PATH.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The crate's folder
    #[arg(default_value = ".")]
    folder: PathBuf,
    /// A linker script, or one of Bytecell's: c64, mega65, bare-6502
    #[arg(long, short)]
    map: String,
    /// Cargo features to switch on
    #[arg(long, short = 'F', value_delimiter = ',')]
    features: Vec<String>,
    /// Also link this LLVM IR, which `clang --target=avr -S -emit-llvm` makes of C
    #[arg(long, value_name = "FILE.ll")]
    with: Vec<PathBuf>,
    /// The file to write: .prg (with its load address), .elf, or else bare bytes
    #[arg(long, short)]
    output: PathBuf,
}

fn main() -> ExitCode {
    match build(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn build(
    Arguments {
        folder,
        map,
        features,
        with,
        output,
    }: Arguments,
) -> Result<(), Box<dyn Error>> {
    // It is replaced by renaming, which would not spare a device or a locked file.
    if output
        .metadata()
        .is_ok_and(|old| !old.is_file() || old.permissions().readonly())
    {
        return Err(format!("{} is not a file that can be written", output.display()).into());
    }
    let toolchain = Toolchain::find()?;
    let elf = Build {
        folder,
        map,
        features,
        with,
        ..Build::default()
    }
    .compile()?
    .link(&toolchain)?;
    let image = Image::read(&elf)?;
    let is = |kind| {
        output
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(kind))
    };
    let bytes = if is("prg") {
        image.to_prg()
    } else if is("elf") {
        std::fs::read(&elf)?
    } else {
        image.bytes
    };
    replace(&output, &bytes).map_err(|error| format!("{}: {error}", output.display()))?;
    eprintln!(
        "{}: {} bytes; symbols are in {}",
        output.display(),
        bytes.len(),
        elf.display()
    );
    Ok(())
}

fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
