//! Assembles the loaders, whose addresses are known only when a game is built.

use mos6502::Variant;
use mos6502::instruction::{AddressingMode as Mode, Nmos6502};
use std::collections::HashMap;

/// Assembles `source` to run at `origin`, given the values of the names that it
/// does not define. A line holds a `label:`, an instruction or `.byte`s.
///
/// # Panics
/// If the source is faulty. All sources are part of this crate.
pub fn assemble(source: &str, origin: u16, given: &[(&str, u16)]) -> Vec<u8> {
    let mut names: HashMap<&str, u16> = given.iter().copied().collect();
    let lines = source
        .lines()
        .map(|line| line.split(';').next().unwrap_or("").trim());
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();
    names.extend(
        lines
            .iter()
            .filter_map(|line| Some((line.strip_suffix(':')?, origin))),
    );
    let mut code = Vec::new();
    // The first pass finds the labels, and the second uses them.
    for _ in 0..2 {
        code.clear();
        for line in &lines {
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
                code.extend(instruction(word, operand, here, &names));
            }
        }
    }
    code
}

fn instruction(word: &str, operand: &str, here: u16, names: &HashMap<&str, u16>) -> Vec<u8> {
    let opcode = |wanted: Mode| {
        (0..=u8::MAX).find(|&byte| {
            Nmos6502::decode(byte).is_some_and(|(name, mode)| {
                format!("{name:?}").eq_ignore_ascii_case(word)
                    && std::mem::discriminant(&mode) == std::mem::discriminant(&wanted)
            })
        })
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
    } else if opcode(Mode::Relative).is_some() {
        (Mode::Relative, value(operand, names).wrapping_sub(here + 2))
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

fn value(term: &str, names: &HashMap<&str, u16>) -> u16 {
    if let Some(term) = term.strip_prefix('<') {
        value(term, names) & 0xff
    } else if let Some(term) = term.strip_prefix('>') {
        value(term, names) >> 8
    } else if let Some((left, right)) = term.split_once('+') {
        value(left, names) + value(right, names)
    } else if let Some((left, right)) = term.split_once('-') {
        value(left, names) - value(right, names)
    } else if let Some(digits) = term.strip_prefix('$') {
        u16::from_str_radix(digits, 16).expect("a hexadecimal number")
    } else {
        term.parse().unwrap_or_else(|_| names[term])
    }
}
