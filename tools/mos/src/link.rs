//! The second half of a build: llvm-mos generates the code and lays it out.

use crate::error::{at, run};
use crate::source::Source;
use crate::{Error, Toolchain, ir, map};
use object::{Object, ObjectSection};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const PRELUDE: &str = include_str!("prelude.s");

/// With several entry points, llvm-mos can place locals a few bytes past the zero page that it
/// declares for them. The maps put that last, so this much is kept free after it.
const ZERO_PAGE_MARGIN: u64 = 6;

const LINKER_FLAGS: &[&str] = &[
    "--gc-sections",
    "--emit-relocs",
    "-plugin-opt=mcpu=mos6502",
    "-plugin-opt=O2",
];

/// For the code generator, beginning with what `mos-clang` would tell it.
const LLVM_FLAGS: &[&str] = &[
    "-force-precise-rotation-cost",
    "-jump-inst-cost=6",
    "-force-loop-cold-block",
    "-phi-node-folding-threshold=0",
    "-speculate-blocks=0",
    "-align-large-globals=false",
    "-disable-spill-hoist",
    // The rest take 3% off the player at about the same speed. Most stop a value being
    // kept across a loop or a call, which costs the 6502 more than working it out again.
    "-split-spill-mode=size",
    "-disable-lsr",
    "-disable-machine-licm",
    "-disable-postra-machine-licm",
    "-disable-machine-cse",
    "-disable-cgp",
    "-join-splitedges",
    "-tail-merge-size=2",
];

/// Those of them that LLVM 22 has dropped.
const DROPPED_FLAGS: &[&str] = &["-disable-spill-hoist"];

/// Everything that goes into the linker.
#[derive(Debug)]
pub struct Inputs {
    pub(crate) ir: String,
    /// Further modules of relabelled IR.
    pub(crate) others: Vec<String>,
    pub(crate) assembly: Vec<Source>,
    /// The memory map, then what it includes.
    pub(crate) scripts: Vec<Source>,
    pub(crate) work: PathBuf,
}

impl Inputs {
    /// A text that changes whenever the linked program might, but not with comments or folders.
    pub fn essence(&self) -> String {
        let without = |comment: &str, text: &str| {
            let code = ir::pattern(comment).replace_all(text, "");
            code.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let assembly = [PRELUDE]
            .into_iter()
            .chain(self.assembly.iter().map(|file| &*file.text));
        let mut parts = vec![
            ir::anonymous(&self.ir),
            LINKER_FLAGS.join(" "),
            LLVM_FLAGS.join(" "),
        ];
        parts.extend(self.others.iter().map(|module| ir::anonymous(module)));
        parts.extend(assembly.map(|text| without(r#"(?m);[^"\n]*$"#, text)));
        parts.extend(
            self.scripts
                .iter()
                .map(|file| without(r"(?s)/\*.*?\*/", &file.text)),
        );
        parts.join("\n")
    }

    /// Links the program, and returns the path of its ELF file. The relabelled IR (`mos.ll`) and
    /// the linker's report (`program.map`) lie beside that.
    pub fn link(&self, toolchain: &Toolchain) -> Result<PathBuf, Error> {
        let program = self.bitcode("mos", &self.ir, toolchain)?;
        for script in &self.scripts {
            self.write(&script.name, &script.text)?;
        }

        let mut linker = Command::new(&toolchain.linker);
        let mut zero_page = map::zero_page_bytes(&self.scripts)?.saturating_sub(ZERO_PAGE_MARGIN);
        self.write("prelude.inc", PRELUDE)?;
        for file in &self.assembly {
            let object = self.assemble(file, toolchain)?;
            zero_page = zero_page.saturating_sub(zero_page_used(&self.work.join(&object))?);
            linker.arg(object);
        }
        for (number, module) in self.others.iter().enumerate() {
            linker.arg(self.bitcode(&format!("other-{number}"), module, toolchain)?);
        }
        let is_known = |flag: &&&str| !DROPPED_FLAGS.contains(flag) || toolchain.knows(flag);
        let flags = LLVM_FLAGS.iter().filter(is_known);
        run(linker
            .current_dir(&self.work)
            .args([
                &program,
                "-o",
                "program.elf",
                "-Map=program.map",
                "-T",
                &self.scripts[0].name,
            ])
            .args(LINKER_FLAGS)
            .args(flags.map(|flag| format!("-mllvm={flag}")))
            .arg(format!("-mllvm=-zp-avail={zero_page}"))
            // Kept, and never folded into their users, since a host may call or patch them.
            .args(
                ir::exports(&self.ir)
                    .iter()
                    .map(|name| format!("--undefined={name}")),
            ))?;
        Ok(self.work.join("program.elf"))
    }

    fn bitcode(&self, name: &str, ir: &str, toolchain: &Toolchain) -> Result<String, Error> {
        let (text, bitcode) = (format!("{name}.ll"), format!("{name}.bc"));
        self.write(&text, ir)?;
        run(toolchain
            .ir_reader()
            .current_dir(&self.work)
            .args([&text, "-o", &bitcode]))?;
        Ok(bitcode)
    }

    fn assemble(&self, file: &Source, toolchain: &Toolchain) -> Result<String, Error> {
        let (unit, object) = (format!("{}.unit", file.name), format!("{}.o", file.name));
        self.write(&file.name, &file.text)?;
        // By inclusion, so that errors give the file's own line numbers.
        self.write(
            &unit,
            &format!(".include \"prelude.inc\"\n.include \"{}\"\n", file.name),
        )?;
        run(Command::new(&toolchain.assembler)
            .current_dir(&self.work)
            .args([
                "-triple=mos",
                "-mcpu=mos6502",
                "-filetype=obj",
                &unit,
                "-o",
                &object,
            ]))?;
        Ok(object)
    }

    fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.work.join(name);
        fs::write(&path, text).map_err(at(&path))
    }
}

fn zero_page_used(object: &Path) -> Result<u64, Error> {
    let bytes = fs::read(object).map_err(at(object))?;
    Ok(object::File::parse(&*bytes)?
        .sections()
        .filter(|section| section.name().is_ok_and(|name| name.starts_with(".zp")))
        .map(|section| section.size())
        .sum())
}
