//! Finds llvm-mos.

use crate::Error;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An installation of llvm-mos: its SDK, or a build of its LLVM.
#[derive(Debug)]
pub struct Toolchain {
    pub(crate) linker: PathBuf,
    pub(crate) assembler: PathBuf,
    ir_reader: IrReader,
}

/// The SDK has only the second.
#[derive(Debug)]
enum IrReader {
    LlvmAs(PathBuf),
    Clang(PathBuf),
}

impl Toolchain {
    /// Looks in the folder that `LLVM_MOS` names, or else on `PATH`.
    pub fn find() -> Result<Self, Error> {
        if let Some(folder) = env::var_os("LLVM_MOS") {
            return Self::at(Path::new(&folder));
        }
        // An ordinary LLVM has tools of the same names, and may come first.
        let folder = env::split_paths(&env::var_os("PATH").unwrap_or_default())
            .find(|folder| tool(folder, "llvm-mc").is_some_and(|tool| knows_mos(&tool)))
            .ok_or(Error::NoToolchain)?;
        Self::at(&folder)
    }

    /// Uses the tools in `folder`, or in its `bin`.
    pub fn at(folder: &Path) -> Result<Self, Error> {
        let find = |name| tool(&folder.join("bin"), name).or_else(|| tool(folder, name));
        let missing = |tool| Error::MissingTool {
            tool,
            folder: folder.to_owned(),
        };
        Ok(Self {
            linker: find("ld.lld").ok_or_else(|| missing("ld.lld"))?,
            assembler: find("llvm-mc").ok_or_else(|| missing("llvm-mc"))?,
            ir_reader: find("llvm-as")
                .map(IrReader::LlvmAs)
                .or_else(|| find("mos-clang").map(IrReader::Clang))
                .ok_or_else(|| missing("llvm-as or mos-clang"))?,
        })
    }

    /// Whether its code generator takes this flag.
    pub(crate) fn knows(&self, flag: &str) -> bool {
        knows(&self.linker, flag)
    }

    /// The command that turns IR text into bitcode, before its file names.
    pub(crate) fn ir_reader(&self) -> Command {
        match &self.ir_reader {
            IrReader::LlvmAs(tool) => Command::new(tool),
            IrReader::Clang(tool) => {
                let mut command = Command::new(tool);
                command.args(["-c", "-emit-llvm", "-Xclang", "-disable-llvm-passes"]);
                command
            }
        }
    }
}

fn tool(folder: &Path, name: &str) -> Option<PathBuf> {
    let path = folder.join(format!("{name}{}", env::consts::EXE_SUFFIX));
    std::path::absolute(path).ok().filter(|path| path.is_file())
}

fn knows_mos(assembler: &Path) -> bool {
    Command::new(assembler)
        .arg("--version")
        .output()
        .is_ok_and(|output| {
            let targets = String::from_utf8_lossy(&output.stdout);
            targets
                .lines()
                .any(|line| line.trim_start().starts_with("mos "))
        })
}

/// Without inputs a linker fails either way, but it names a flag only if it does not know it.
fn knows(linker: &Path, flag: &str) -> bool {
    let output = Command::new(linker).arg(format!("-mllvm={flag}")).output();
    output.is_ok_and(|output| !String::from_utf8_lossy(&output.stderr).contains(flag))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rust's own LLD is from LLVM 22 or later.
    #[test]
    fn a_flag_that_llvm_has_dropped_is_told_from_one_that_it_has() {
        let mut rustc = Command::new("rustc");
        let libraries = rustc.args(["--print", "target-libdir"]).output().unwrap();
        let libraries = PathBuf::from(String::from_utf8(libraries.stdout).unwrap().trim());
        let linker = tool(&libraries.with_file_name("bin/gcc-ld"), "ld.lld").unwrap();
        assert!(knows(&linker, "-disable-lsr"));
        assert!(!knows(&linker, "-disable-spill-hoist"));
    }
}
