//! What it takes to link a program again without its sources.

use crate::Error;
use crate::error::at;
use object::read::elf::ElfFile32;
use object::{
    LittleEndian, Object, ObjectSection, ObjectSymbol, RelocationFlags, RelocationTarget,
    SymbolKind,
};
use regex::Regex;
use std::fmt::Write;
use std::fs;
use std::path::Path;

/// Describes the pieces of a linked 6502 program's code, and each place that holds an address.
/// `bytecell_players::Links` reads the result.
pub fn describe_links(elf: &Path) -> Result<String, Error> {
    let map = elf.with_extension("map");
    let mut text = pieces(&fs::read_to_string(&map).map_err(at(&map))?);
    let data = fs::read(elf).map_err(at(elf))?;
    let file = ElfFile32::<LittleEndian>::parse(&*data)?;
    let address_of = |name| file.symbol_by_name(name).map_or(0, |it| it.address());
    let movable = address_of("_start")..=address_of("__work_end");
    let (code_end, zero_page_data) = (address_of("__text_end"), address_of("__zp_data_start"));

    let is_data = |section: &object::read::elf::ElfSection32<'_, '_, LittleEndian>| {
        (code_end..=*movable.end()).contains(&section.address())
    };
    let alignments = file.sections().filter(is_data).map(|it| it.align());
    _ = writeln!(text, "align {:x}", alignments.max().unwrap_or(1).max(1));

    for section in file.sections() {
        for (mut place, relocation) in section.relocations() {
            let (RelocationFlags::Elf { r_type }, RelocationTarget::Symbol(index)) =
                (relocation.flags(), relocation.target())
            else {
                continue;
            };
            let symbol = file.symbol_by_index(index)?;
            let target = symbol.address().wrapping_add_signed(relocation.addend()) & 0xffff;
            let kind = match r_type {
                1 | 2 | 4 => "low",
                3 | 16 => "word",
                5 => "high",
                6 => "branch",
                _ => return Err(Error::Relocation(r_type)),
            };
            if place < 0x100 {
                place += address_of("__zp_data_load") - zero_page_data;
            }
            let name = symbol.name()?;
            // A label has no symbol of its own, only its distance into the code.
            let is_label = symbol.kind() == SymbolKind::Section && symbol.address() < code_end;
            let owner = if is_label { target } else { symbol.address() };
            let is_length = name.starts_with("__") && name.ends_with("_size");
            if movable.contains(&owner) && !is_length {
                _ = writeln!(text, "{kind} {place:x} {target:x} {owner:x}");
            } else if owner > *movable.end() && name.starts_with("__") {
                _ = writeln!(text, "{kind} {place:x} {target:x} {name}");
            }
        }
    }
    Ok(text)
}

/// From the linker's report, which alone says where each section of code went.
fn pieces(map: &str) -> String {
    let section = Regex::new(r"(?m)^ *(\w+) +\w+ +(\w+) +\d+ +\S.*:\(\.text[^)]*\)$");
    let section = section.expect("a valid pattern");
    let found = section.captures_iter(map).map(|found| found.extract().1);
    found
        .filter(|&[_, size]| size != "0")
        .map(|[address, size]| format!("piece {address} {size}\n"))
        .collect()
}
