//! What the linker knew of a 6502 player: enough to polish it, and to link it again without its sources.

use anyhow::{Context, Result, bail};
use bytecell_mos::{Image, Symbol};
use bytecell_players::HOOKED;
use bytecell_polish::{Link, Owner, Part, Piece, Program, Reference};
use object::read::elf::ElfFile32;
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
    SymbolKind,
};
use regex::Regex;
use std::collections::BTreeMap;
use std::path::Path;
use std::{fmt, fs};

type Elf<'a> = ElfFile32<'a, LittleEndian>;

pub struct Linked {
    program: Program,
    /// The data after the code may move by a multiple of this.
    alignment: u64,
}

impl Linked {
    /// The linker's report and the program's IR lie beside the ELF file.
    pub fn read(path: &Path, image: &Image) -> Result<Self> {
        let data = fs::read(path)?;
        let elf = Elf::parse(&*data)?;
        let ir = fs::read_to_string(path.with_file_name("mos.ll"))?;
        let mut program = Program {
            load_address: image.load_address as u16,
            bytes: image.bytes.clone(),
            references: references(&elf)?,
            registers: address(&elf, "__rc0"),
            arguments: arguments(&ir, image)?,
            ..Program::default()
        };
        // The report alone says where each section went, and from which file.
        let line = Regex::new(
            r"(?m)^ *(\w+) +\w+ +(\w+) +\d+ +(\S.*):\((\.(?:text|rodata|data|bss|zp|noinit)[^)]*)\)$",
        )?;
        for found in line.captures_iter(&fs::read_to_string(path.with_extension("map"))?) {
            let [start, size, file, name] = found.extract().1;
            let start = u16::from_str_radix(start, 16)?;
            let (range, is_compiled) = (
                start..start + u16::from_str_radix(size, 16)?,
                file.ends_with(".lto.o"),
            );
            let is_named = |is_it: &dyn Fn(&str) -> bool| {
                (image.symbols.iter()).any(|it| it.address == u32::from(start) && is_it(&it.name))
            };
            let is_variable = |it: &Symbol| it.size != 0 && range.contains(&(it.address as u16));
            match name {
                _ if range.is_empty() => {}
                _ if name.starts_with(".text") => program.pieces.push(Piece {
                    range,
                    is_compiled,
                    is_exported: is_named(&|name| !name.contains("::")),
                    is_hooked: is_named(&|name| HOOKED.iter().any(|part| name.contains(part))),
                }),
                ".zp.noinit" | ".noinit..Lstatic_stack"
                    if !image.symbols.iter().any(is_variable) =>
                {
                    program.frames.push(range)
                }
                _ => program.variables.extend(is_compiled.then_some(range)),
            }
        }
        for found in
            Regex::new(r"(?m)^.* (?:load|store) volatile .*?@([\w$.]+)")?.captures_iter(&ir)
        {
            let volatile = address(&elf, &found[1]);
            program.variables.retain(|range| !range.contains(&volatile));
        }
        let routines = program.arguments.keys();
        program.spoilt = routines
            .filter_map(|&it| Some((it, spoilt(&program, image, it)?)))
            .collect();
        let data = address(&elf, "__text_end")..=address(&elf, "__work_end");
        let sections = elf
            .sections()
            .filter(|it| data.contains(&(it.address() as u16)));
        let alignment = sections.map(|it| it.align()).fold(1, u64::max);
        Ok(Self { program, alignment })
    }

    /// Polishes it, and brings its image up to date.
    pub fn polish(&mut self, image: &mut Image) {
        let before = self.program.pieces.clone();
        bytecell_polish::polish(&mut self.program);
        image.bytes.clone_from(&self.program.bytes);
        let mut gaps = 0;
        for (old, new) in before.iter().zip(&self.program.pieces) {
            let saved = u32::from(old.range.end - new.range.end);
            let is_it = |it: &&mut Symbol| it.address == u32::from(new.range.start) && it.size != 0;
            image
                .symbols
                .iter_mut()
                .filter(is_it)
                .for_each(|it| it.size -= saved);
            gaps += saved;
        }
        image.symbols.push(Symbol {
            address: gaps,
            size: 0,
            name: "__gap_size".into(),
        });
        image.symbols.sort();
    }
}

/// As `bytecell_players::Links` reads it.
impl fmt::Display for Linked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Piece { range, .. } in &self.program.pieces {
            writeln!(f, "piece {:x} {:x}", range.start, range.len())?;
        }
        writeln!(f, "align {:x}", self.alignment)?;
        for Reference { place, link } in &self.program.references {
            let (part, target) = (format!("{:?}", link.part).to_lowercase(), link.target);
            match &link.owner {
                Owner::Fixed => {}
                Owner::At(owner) => writeln!(f, "{part} {place:x} {target:x} {owner:x}")?,
                Owner::Named(name) => writeln!(f, "{part} {place:x} {target:x} {name}")?,
            }
        }
        Ok(())
    }
}

fn address(elf: &Elf<'_>, name: &str) -> u16 {
    elf.symbol_by_name(name).map_or(0, |it| it.address() as u16)
}

fn references(elf: &Elf<'_>) -> Result<Vec<Reference>> {
    let movable = address(elf, "_start")..=address(elf, "__work_end");
    let code_end = address(elf, "__text_end");
    let zero_page_shift = address(elf, "__zp_data_load") - address(elf, "__zp_data_start");
    let mut references = Vec::new();
    for (place, relocation) in elf.sections().flat_map(|section| section.relocations()) {
        let (RelocationFlags::Elf { r_type }, RelocationTarget::Symbol(index)) =
            (relocation.flags(), relocation.target())
        else {
            continue;
        };
        let part = match r_type {
            1 | 2 | 4 => Part::Low,
            3 | 16 => Part::Word,
            5 => Part::High,
            6 => Part::Branch,
            _ => bail!("the program has a relocation of the unknown type {r_type}"),
        };
        let symbol = elf.symbol_by_index(index)?;
        let (name, base) = (symbol.name()?, symbol.address() as u16);
        let target = base.wrapping_add(relocation.addend() as u16);
        // A label has no symbol of its own, only its distance into the code.
        let is_label = symbol.kind() == SymbolKind::Section && base < code_end;
        let owner = match if is_label { target } else { base } {
            _ if name.starts_with("__") && name.ends_with("_size") => Owner::Fixed,
            owner if movable.contains(&owner) => Owner::At(owner),
            owner if owner > *movable.end() && name.starts_with("__") => Owner::Named(name.into()),
            _ => Owner::Fixed,
        };
        references.push(Reference {
            place: place as u16 + if place < 0x100 { zero_page_shift } else { 0 },
            link: Link {
                part,
                target,
                owner,
            },
        });
    }
    Ok(references)
}

/// The most registers that the arguments of each routine in assembly can take, after A and X.
fn arguments(ir: &str, image: &Image) -> Result<BTreeMap<u16, u8>> {
    // The code generator calls these by itself, so the IR does not declare them.
    let runtime = [
        (r"^(?:memcpy|memmove|__memset|abort|__\w+[qh]i[34])$", 4),
        (r"^__\w+si3$", 6),
    ];
    let declaration = Regex::new(r"(?m)^declare [^@]*@(\w+)\((.*)\)")?;
    let parameter = Regex::new(r"(?:^|, )(ptr|i\d+)\b")?;
    let named = |is_it: &dyn Fn(&str) -> bool| {
        let symbols = image.symbols.iter().filter(|it| is_it(&it.name));
        symbols.map(|it| it.address as u16).collect::<Vec<_>>()
    };
    let mut arguments = BTreeMap::new();
    for (names, registers) in runtime {
        let names = Regex::new(names)?;
        arguments.extend(
            named(&|name| names.is_match(name))
                .into_iter()
                .map(|it| (it, registers)),
        );
    }
    for found in declaration.captures_iter(ir) {
        let (mut pointers, mut bytes) = (0, 0u8);
        for kind in parameter.captures_iter(&found[2]) {
            match kind[1].strip_prefix('i') {
                Some(bits) => bytes += bits.parse::<u8>().context("a wide argument")?.div_ceil(8),
                None => pointers += 1,
            }
        }
        let registers = 2 * pointers + bytes.saturating_sub(2).next_multiple_of(2);
        arguments.extend(
            named(&|name| name == &found[1])
                .into_iter()
                .map(|it| (it, registers)),
        );
    }
    Ok(arguments)
}

/// How many registers, from the third on, a routine in assembly and all that it calls name. The
/// code that a build writes for tiles keeps to its callers' registers, but that for rules does not.
fn spoilt(program: &Program, image: &Image, routine: u16) -> Option<u8> {
    let (mut reached, mut waiting, mut count) = (Vec::new(), vec![routine], 0);
    while let Some(address) = waiting.pop() {
        let leads_to_rules =
            |it: &Symbol| it.address == u32::from(address) && it.name.starts_with("bytecell_");
        let piece = program.pieces.iter().find(|it| it.range.contains(&address));
        if image.symbols.iter().any(leads_to_rules) || piece.is_some_and(|it| it.is_compiled) {
            return None;
        } else if let Some(Piece { range, .. }) = piece.filter(|it| !reached.contains(&&it.range)) {
            reached.push(range);
            let references = program
                .references
                .iter()
                .filter(|it| range.contains(&it.place));
            waiting.extend(references.map(|it| it.link.target));
        } else if let Some(register @ 2..32) = address.checked_sub(program.registers) {
            // An index may reach the next three.
            count = count.max(register as u8 + 2);
        }
    }
    Some(count)
}
