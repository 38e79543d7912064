//! Takes a function out of a program.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use mos6502::Variant;
use mos6502::instruction::Nmos6502;

use crate::function::{Function, Setting};
use crate::instruction::{Instruction, Mode, Name, Operand, REGISTERS, STACK, Set, only};
use crate::program::{Link, Owner, Part, Program, Reference};

/// The places in a program's data that hold the addresses of a function's labels.
pub fn table_entries(program: &Program, range: &Range<u16>) -> Vec<usize> {
    let is_entry = |it: &Reference| {
        !program.is_code(it.place) && (range.start + 1..range.end).contains(&it.link.target)
    };
    let all = 0..program.references.len();
    all.filter(|&it| is_entry(&program.references[it]))
        .collect()
}

/// `None` if it does something that is not understood.
pub fn read(program: &Program, range: &Range<u16>) -> Option<Function> {
    let links: BTreeMap<u16, &Link> = (program.references.iter())
        .filter(|it| range.contains(&it.place) && it.link.part != Part::Branch)
        .map(|it| (it.place, &it.link))
        .collect();
    let is_entered = |it: &Reference| {
        program.is_code(it.place)
            && !range.contains(&it.place)
            && (range.start + 1..range.end).contains(&it.link.target)
    };
    if program.references.iter().any(is_entered) {
        return None;
    }
    let (mut setting, mut code, mut starts) = (Setting::default(), Vec::new(), Vec::new());
    let (mut at, mut exposed) = (range.start, Vec::new());
    while at < range.end {
        let bytes = &program.bytes[program.offset(at)..];
        let (name, mode) = Nmos6502::decode(bytes[0]).filter(|it| it.0 != Name::NOP)?;
        let operand = bytes.get(1..=mode.extra_bytes().into()).unwrap_or_default();
        let number = (operand.iter().rev()).fold(0, |high, &low| high << 8 | u16::from(low));
        let link = links.get(&(at + 1)).filter(|_| !operand.is_empty());
        let mut instruction = Instruction {
            mode,
            operand: Operand {
                number,
                link: link.and_then(|link| number_of(link, &mut setting.links)),
            },
            ..Instruction::implied(name)
        };
        starts.push(at);
        at += instruction.bytes() as u16;
        if matches!(mode, Mode::Relative) {
            instruction.label = Some(at.wrapping_add_signed((number as i8).into()).into());
        } else if name == Name::JMP && instruction.is_direct() {
            if range.contains(&number) {
                instruction = Instruction::going_to(name, number.into());
            } else {
                instruction.name = Name::JSR;
                code.push(instruction);
                starts.push(at - 1);
                instruction = Instruction::implied(Name::RTS);
            }
        } else if range.contains(&link.map_or(0, |it| it.target)) {
            return None;
        } else if !instruction.is_direct() && !instruction.is_pointed() {
            exposed.extend(link.map(|it| it.target));
        }
        code.push(instruction);
    }
    starts.push(at);
    code.push(Instruction::implied(Name::RTS));

    let index = |address: usize| starts.binary_search(&(address as u16)).ok();
    for label in code.iter_mut().filter_map(|it| it.label.as_mut()) {
        *label = index(*label)?;
    }
    let table = table_entries(program, range).into_iter();
    let table = table.map(|entry| index(program.references[entry].link.target.into()));
    let table = table.collect::<Option<Vec<_>>>()?;
    let switches = code.iter().any(|it| matches!(it.mode, Mode::BuggyIndirect));
    if switches == table.is_empty() || code.iter().any(|it| it.effect(0).is_none()) {
        return None;
    }
    name_places(program, &exposed, &mut code, &mut setting);
    let mut function = Function {
        code,
        table,
        setting: Rc::new(setting),
    };
    function.close_up();
    name_stack(&mut function)?;
    Some(function)
}

fn number_of(link: &Link, links: &mut Vec<Link>) -> Option<u16> {
    if link.owner == Owner::Fixed {
        return None;
    }
    let known = links.iter().position(|other| other == link);
    links.extend(known.is_none().then(|| link.clone()));
    Some(known.unwrap_or(links.len() - 1) as u16)
}

/// Numbers the bytes of memory that the code names. A frame is private unless an address in it is `exposed`.
fn name_places(
    program: &Program,
    exposed: &[u16],
    code: &mut [Instruction],
    setting: &mut Setting,
) {
    let register = |place: usize| Operand {
        number: program.registers + 2 + (place - REGISTERS.start) as u16,
        link: None,
    };
    let addresses = (0..STACK.end).map(|it| REGISTERS.contains(&it).then(|| register(it)));
    (setting.addresses, setting.private) = (addresses.collect(), (1 << STACK.end) - 1);
    let is_local = |number: &u16| {
        let is_private = |frame: &Range<u16>| {
            !exposed
                .iter()
                .any(|it| (frame.start..=frame.end).contains(it))
        };
        (program.frames.iter()).any(|frame| frame.contains(number) && is_private(frame))
    };
    let is_plain = |number: &u16| {
        let mut ranges = program.frames.iter().chain(&program.variables);
        ranges.any(|range| range.contains(number))
    };
    // The locals come first, since only so many places have a bit.
    let is_local: &dyn Fn(&u16) -> bool = &is_local;
    for (is_wanted, private) in [(is_local, Set::MAX), (&is_plain, 0)] {
        for instruction in code
            .iter_mut()
            .filter(|it| it.label.is_none() && it.name != Name::JSR)
        {
            let count =
                u16::from(instruction.is_direct()) + 2 * u16::from(instruction.is_pointed());
            for (byte, place) in (0..count).zip(&mut instruction.memory) {
                let number = instruction.operand.number + byte;
                let is_it = |it: &Option<Operand>| it.is_some_and(|it| it.number == number);
                *place = setting.addresses.iter().position(is_it);
                if place.is_none() && is_wanted(&number) {
                    *place = Some(setting.addresses.len());
                    setting.private |= only(setting.addresses.len()) & private;
                    let link = instruction.operand.link;
                    setting.addresses.push(Some(Operand { number, link }));
                }
            }
        }
    }
}

/// Gives each push and pull the place of its depth, which must be the same on every way there.
fn name_stack(function: &mut Function) -> Option<()> {
    let (mut depths, mut waiting) = (vec![None; function.code.len()], vec![(0, STACK.start)]);
    while let Some((index, mut depth)) = waiting.pop() {
        if let Some(known) = depths[index].replace(depth) {
            (known == depth).then_some(())?;
            continue;
        }
        let instruction = &mut function.code[index];
        match instruction.name {
            Name::PHA => (instruction.memory[0], depth) = (Some(depth), depth + 1),
            Name::PLA => (instruction.memory[0], depth) = (Some(depth - 1), depth - 1),
            Name::RTS if depth != STACK.start => return None,
            _ => {}
        }
        STACK.contains(&depth).then_some(())?;
        waiting.extend(function.after(index).map(|next| (next, depth)));
    }
    Some(())
}
