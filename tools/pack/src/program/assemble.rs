//! Assembles the loaders, whose addresses are known only when a game is built.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode as Mode, Nmos6502};
use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::LazyLock;

/// The value of each label, and of each other name.
pub type Names<'a> = HashMap<&'a str, u16>;

/// Assembles `source` to run at `origin`, given the values of the names that it
/// does not define. A line holds a `label:`, a `name = value`, an instruction or `.byte`s.
///
/// # Panics
/// If the source is faulty. All sources are part of this crate.
pub fn assemble(source: &str, origin: u16, given: &[(&str, u16)]) -> Vec<u8> {
    assemble_named(source, origin, given).0
}

/// The same, with the names.
pub fn assemble_named<'a>(
    source: &'a str,
    origin: u16,
    given: &[(&'a str, u16)],
) -> (Vec<u8>, Names<'a>) {
    let mut names: Names = given.iter().copied().collect();
    let lines = source
        .lines()
        .map(|line| line.split(';').next().unwrap_or("").trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    for line in &lines {
        let (name, number) = match (line.strip_suffix(':'), line.split_once(" = ")) {
            (Some(label), _) => (label, origin),
            (_, Some((name, term))) => (name, value(term, &names)),
            _ => continue,
        };
        assert!(names.insert(name, number).is_none(), "two of `{name}`");
    }
    let mut code = Vec::new();
    // The first pass finds the labels, and the second uses them.
    for is_last in [false, true] {
        code.clear();
        for line in lines.iter().filter(|line| !line.contains(" = ")) {
            let here = origin + code.len() as u16;
            let (word, operand) = line.split_once(' ').unwrap_or((line, ""));
            if let Some(label) = word.strip_suffix(':') {
                names.insert(label, here);
            } else if word == ".byte" {
                code.extend(
                    operand
                        .split(',')
                        .map(|term| value(term.trim(), &names) as u8),
                );
            } else {
                code.extend(instruction(word, operand, here, &names, is_last));
            }
        }
    }
    (code, names)
}

/// Each instruction's name and mode, with its opcode.
static OPCODES: LazyLock<Vec<(String, Mode, u8)>> = LazyLock::new(|| {
    let named = |byte| Nmos6502::decode(byte).map(|(name, mode)| (format!("{name:?}"), mode, byte));
    (0..=u8::MAX).filter_map(named).collect()
});

fn instruction(word: &str, operand: &str, here: u16, names: &Names, is_last: bool) -> Vec<u8> {
    let opcode = |wanted: Mode| {
        let found = OPCODES.iter().find(|(name, mode, _)| {
            discriminant(mode) == discriminant(&wanted) && name.eq_ignore_ascii_case(word)
        });
        found.map(|&(.., opcode)| opcode)
    };
    let (mode, number) = if operand.is_empty() {
        (Mode::Implied, 0)
    } else if operand == "a" {
        (Mode::Accumulator, 0)
    } else if let Some(term) = operand.strip_prefix('#') {
        (Mode::Immediate, value(term, names))
    } else if let Some(term) = operand.strip_suffix("),y") {
        (Mode::IndirectIndexedY, value(&term[1..], names))
    } else if let Some(term) = operand.strip_suffix(",x") {
        (Mode::AbsoluteX, value(term, names))
    } else if let Some(term) = operand.strip_suffix(",y") {
        (Mode::AbsoluteY, value(term, names))
    } else if let Some(term) = operand.strip_suffix(')') {
        (Mode::BuggyIndirect, value(&term[1..], names))
    } else if opcode(Mode::Relative).is_some() {
        let distance = value(operand, names).wrapping_sub(here + 2);
        let reaches = i8::try_from(distance as i16).is_ok();
        assert!(reaches || !is_last, "`{word} {operand}` is too far");
        (Mode::Relative, distance)
    } else {
        let address = value(operand, names);
        (
            if address < 0x100 {
                Mode::ZeroPage
            } else {
                Mode::Absolute
            },
            address,
        )
    };
    let opcode = opcode(mode).unwrap_or_else(|| panic!("no instruction `{word} {operand}`"));
    let [low, high] = number.to_le_bytes();
    [opcode, low, high][..=usize::from(mode.extra_bytes())].to_vec()
}

fn value(term: &str, names: &Names) -> u16 {
    if let Some(term) = term.strip_prefix('<') {
        value(term, names) & 0xff
    } else if let Some(term) = term.strip_prefix('>') {
        value(term, names) >> 8
    } else if let Some((left, right)) = term.split_once('+') {
        value(left, names).wrapping_add(value(right, names))
    } else if let Some((left, right)) = term.split_once('-') {
        value(left, names).wrapping_sub(value(right, names))
    } else if let Some(digits) = term.strip_prefix('$') {
        u16::from_str_radix(digits, 16).expect("a hexadecimal number")
    } else {
        let known = term.parse().ok().or_else(|| names.get(term).copied());
        known.unwrap_or_else(|| panic!("no name `{term}`"))
    }
}
