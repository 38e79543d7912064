//! Puts a function back in its place.

use crate::instruction::{BRANCHES, Instruction, Mode, Name};
use crate::program::{Link, Owner, Part, Program, Reference};
use crate::read::table_entries;
use crate::study::Study;

/// Writes a function over its piece, which ends sooner by what was saved.
pub fn write(program: &mut Program, piece: usize, study: &Study<'_>) {
    let (function, range) = (&study.function, program.pieces[piece].range.clone());
    let (forms, starts) = lay_out(study, range.start);
    assert!(starts[forms.len()] <= range.end, "a function has grown");
    let link_to = |label: usize, part| Link {
        part,
        target: starts[label],
        owner: Owner::At(range.start),
    };
    for (entry, &label) in table_entries(program, &range)
        .into_iter()
        .zip(&function.table)
    {
        let Reference { place, ref link } = program.references[entry];
        let (link, at) = (link_to(label, link.part), program.offset(place));
        let bytes = link.target.to_le_bytes();
        let bytes = match link.part {
            Part::Word => &bytes[..],
            Part::High => &bytes[1..],
            _ => &bytes[..1],
        };
        program.bytes[at..][..bytes.len()].copy_from_slice(bytes);
        program.references[entry].link = link;
    }

    program.references.retain(|it| !range.contains(&it.place));
    let mut bytes = Vec::new();
    for (form, &next) in forms.iter().zip(&starts[1..]) {
        for instruction in form {
            let place = range.start + bytes.len() as u16 + 1;
            let link = match instruction.label {
                Some(label) => instruction.is_direct().then(|| link_to(label, Part::Word)),
                None => (instruction.operand.link)
                    .map(|it| function.setting.links[usize::from(it)].clone()),
            };
            let number = match (instruction.mode, instruction.label) {
                (Mode::Relative, label) => {
                    label.map_or(next, |it| starts[it]).wrapping_sub(place + 1)
                }
                (_, Some(label)) => starts[label],
                _ => instruction.operand.number,
            };
            bytes.extend(instruction.opcode());
            bytes.extend(&number.to_le_bytes()[..instruction.bytes() - 1]);
            program
                .references
                .extend(link.map(|link| Reference { place, link }));
        }
    }
    program.pieces[piece].range.end = starts[forms.len()];
    bytes.resize(range.len(), 0);
    let at = program.offset(range.start);
    program.bytes[at..][..bytes.len()].copy_from_slice(&bytes);
}

/// What each instruction is written as, and where that begins. The last address is the end.
fn lay_out(study: &Study<'_>, start: u16) -> (Vec<Vec<Instruction>>, Vec<u16>) {
    let code = &study.function.code;
    let is_last_call = |at: usize| code[at].name == Name::JSR && code[at + 1].name == Name::RTS;
    let shortest = |at: usize| match (code[at].name, code[at].label, &study.facts[at]) {
        _ if is_last_call(at) => vec![Instruction {
            name: Name::JMP,
            ..code[at]
        }],
        (Name::RTS, ..) if at != 0 && is_last_call(at - 1) && !study.is_label[at] => Vec::new(),
        (Name::JMP, Some(label), Some(facts)) => {
            let sure = |(flag, names): (_, [Name; 2])| Some(names[usize::from(facts.flag(flag)?)]);
            let name = BRANCHES.into_iter().find_map(sure).unwrap_or(Name::JMP);
            vec![Instruction::going_to(name, label)]
        }
        _ => vec![code[at]],
    };
    let mut forms: Vec<_> = (0..code.len()).map(shortest).collect();
    loop {
        let mut starts = vec![start];
        for (at, form) in forms.iter().enumerate() {
            starts.push(starts[at] + form.iter().map(|it| it.bytes() as u16).sum::<u16>());
        }
        let too_far = |at: usize| match forms[at][..] {
            [
                Instruction {
                    mode: Mode::Relative,
                    label: Some(label),
                    ..
                },
            ] => {
                let distance = i32::from(starts[label]) - i32::from(starts[at + 1]);
                i8::try_from(distance).is_err().then_some((at, label))
            }
            _ => None,
        };
        let Some((at, label)) = (0..code.len()).find_map(too_far) else {
            return (forms, starts);
        };
        let skip = code[at].opposite().map(|name| Instruction {
            mode: Mode::Relative,
            ..Instruction::implied(name)
        });
        forms[at] = skip
            .into_iter()
            .chain([Instruction::going_to(Name::JMP, label)])
            .collect();
    }
}
