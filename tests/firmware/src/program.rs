//! A 6502 program, built by the command that the manual gives.

use crate::{checkout, target_folder};
use bytecell_mos::Image;
use std::path::Path;
use std::process::Command;

/// A PRG and its symbols.
pub struct Program {
    /// The file.
    pub prg: Vec<u8>,
    image: Image,
}

impl Program {
    /// Builds a crate whose feature for a machine is named as the machine's map is.
    pub fn build(folder: &Path, machine: &str, options: &[&str]) -> Self {
        let scratch = tempfile::tempdir().expect("a temporary folder");
        let prg = scratch.path().join("game.prg");
        let output = Command::new(env!("CARGO"))
            .current_dir(checkout(""))
            .env("CARGO_TARGET_DIR", target_folder())
            .args(["run", "--target-dir=target", "--package=bytecell-mos", "--"])
            .arg(folder)
            .args(["--map", machine, "--features", machine, "--output"])
            .arg(&prg)
            .args(options)
            .output()
            .expect("Cargo runs");
        let said = String::from_utf8_lossy(&output.stderr);
        let (_, elf) = said.trim().rsplit_once("symbols are in ").expect(&said);
        Self {
            prg: std::fs::read(prg).expect("it was written"),
            image: Image::read(elf.as_ref()).expect("it was written"),
        }
    }

    /// The address of a symbol.
    pub fn symbol(&self, name: &str) -> u16 {
        let symbol = self.image.symbols.iter().find(|symbol| symbol.name == name);
        symbol.expect(name).address as u16
    }
}
