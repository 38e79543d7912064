//! Divides a program between machine code and the interpreter.

use std::collections::HashMap;

use bytecell::program::{Op, Routine};

use super::asm::Assembler;
use super::player::Player;
use super::translate::Translator;
use crate::bytecode::encode_parts;
use crate::code::{Item, Label, Program, Step};

/// A program in two parts.
pub struct Build {
    pub code: Assembler,
    pub code_bytes: usize,
    /// Where the code of each routine begins.
    pub entries: Vec<Label>,
    /// What is left for the cartridge.
    pub bytecode: Vec<u8>,
}

/// The bodies in the order that they earn machine code: by work saved for each byte.
pub fn by_merit(program: &Program) -> Vec<usize> {
    let merit =
        |&body: &usize| program.bodies[body].heat / program.bodies[body].items.len().max(1) as f32;
    let mut bodies: Vec<usize> = (0..program.bodies.len()).collect();
    bodies.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    bodies
}

/// Translates all but the `cold` bodies.
pub fn translated(program: &Program, player: &Player, cell_size: u8, cold: &[usize]) -> Build {
    let parts: Vec<&[Item]> = cold
        .iter()
        .map(|&body| &program.bodies[body].items[..])
        .collect();
    let encoded = encode_parts(program, &parts, false);
    let cold: HashMap<usize, usize> = cold.iter().copied().zip(encoded.starts).collect();
    let mut translator = Translator::new(program, player, cell_size);
    let (mut entries, mut all) = (Vec::new(), Vec::new());
    for routine in &program.routines {
        let mut items = vec![Item::Line(0)];
        for &item in routine {
            match item {
                Item::Body(body) if !cold.contains_key(&body) => {
                    items.extend(&program.bodies[body].items)
                }
                _ => items.push(item),
            }
        }
        items.push(Item::Step(Step::new(Op::Return, &[])));
        entries.push(begin(&mut translator.asm));
        translator.stretch(&items, &cold);
        all.append(&mut items);
    }
    translator.stretch(&program.called_from(&all), &cold);
    finish(translator, entries, encoded.bytes)
}

/// Leaves everything to the interpreter, which takes the least room.
pub fn interpreted(program: &Program, player: &Player, cell_size: u8) -> Build {
    let parts: Vec<&[Item]> = program.routines.iter().map(Vec::as_slice).collect();
    let encoded = encode_parts(program, &parts, false);
    let mut translator = Translator::new(program, player, cell_size);
    let calls = [Item::Body(0), Item::Step(Step::new(Op::Return, &[]))];
    let mut entries = Vec::new();
    for routine in Routine::ALL {
        entries.push(begin(&mut translator.asm));
        translator.stretch(
            &calls,
            &HashMap::from([(0, encoded.starts[routine as usize])]),
        );
    }
    finish(translator, entries, encoded.bytes)
}

fn begin(asm: &mut Assembler) -> Label {
    let entry = asm.label();
    asm.place(entry);
    entry
}

fn finish(translator: Translator<'_>, entries: Vec<Label>, bytecode: Vec<u8>) -> Build {
    let mut code = translator.asm;
    Build {
        code_bytes: code.settle(),
        code,
        entries,
        bytecode,
    }
}
