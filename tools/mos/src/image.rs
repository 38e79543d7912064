//! What a linked program loads, and where its symbols are.

use crate::Error;
use crate::error::at;
use object::elf::{PT_LOAD, SHF_ALLOC};
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{Architecture, LittleEndian, Object, ObjectSymbol, SymbolKind};
use std::fs;
use std::path::Path;

/// A linked program as one run of bytes. Gaps between its sections are zero.
#[derive(Clone, Debug)]
pub struct Image {
    /// Where the first byte belongs.
    pub load_address: u32,
    /// The bytes to load.
    pub bytes: Vec<u8>,
    /// Every named function, variable and address, in order of address.
    pub symbols: Vec<Symbol>,
}

/// A name in a program.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Symbol {
    /// Its address while the program runs.
    pub address: u32,
    /// Its size in bytes; 0 for a mere address.
    pub size: u32,
    /// Demangled, without the hash.
    pub name: String,
}

impl Image {
    /// Reads a 32-bit little-endian ELF file, for the 6502 or any other processor.
    pub fn read(elf: &Path) -> Result<Self, Error> {
        let data = fs::read(elf).map_err(at(elf))?;
        let file = ElfFile32::<LittleEndian>::parse(&*data)?;
        let parts = loaded_sections(&file)?;
        let load_address = parts.iter().map(|part| part.0).min().ok_or(Error::Empty)?;
        let mut bytes = Vec::new();
        for (address, part) in parts {
            let start = (address - load_address) as usize;
            bytes.resize(bytes.len().max(start + part.len()), 0);
            bytes[start..][..part.len()].copy_from_slice(part);
        }
        Ok(Self {
            load_address,
            bytes,
            symbols: symbols(&file),
        })
    }

    /// The image as a Commodore program file: the load address, then the bytes.
    pub fn to_prg(&self) -> Vec<u8> {
        [&self.load_address.to_le_bytes()[..2], &self.bytes].concat()
    }
}

/// By section, since a segment may also cover the file's own headers.
fn loaded_sections<'a>(file: &ElfFile32<'a, LittleEndian>) -> Result<Vec<(u32, &'a [u8])>, Error> {
    let endian = LittleEndian;
    let mut parts = Vec::new();
    for section in file.elf_section_table().iter() {
        let bytes = section.data(endian, file.data())?;
        if section.sh_flags(endian) & SHF_ALLOC == 0 || bytes.is_empty() {
            continue;
        }
        let address = file.elf_program_headers().iter().find_map(|segment| {
            let offset = section
                .sh_offset(endian)
                .checked_sub(segment.p_offset(endian))?;
            (segment.p_type(endian) == PT_LOAD && offset < segment.p_filesz(endian))
                .then(|| segment.p_paddr(endian) + offset)
        });
        parts.extend(address.map(|address| (address, bytes)));
    }
    Ok(parts)
}

fn symbols(file: &ElfFile32<LittleEndian>) -> Vec<Symbol> {
    let generated = ["$", ".L", "alloc_", "anon.", "switch.table."];
    let mut symbols: Vec<_> = file
        .symbols()
        .filter(|symbol| {
            !symbol.is_undefined()
                && !matches!(symbol.kind(), SymbolKind::File | SymbolKind::Section)
        })
        .filter_map(|symbol| {
            let name = symbol.name().ok()?;
            let thumb_bit =
                file.architecture() == Architecture::Arm && symbol.kind() == SymbolKind::Text;
            (!name.is_empty() && !generated.iter().any(|start| name.starts_with(start))).then(
                || Symbol {
                    address: symbol.address() as u32 & !u32::from(thumb_bit),
                    size: symbol.size() as u32,
                    name: format!("{:#}", rustc_demangle::demangle(name)),
                },
            )
        })
        .collect();
    symbols.sort();
    symbols
}
