//! Divides a program between machine code and the interpreter.

use std::collections::HashMap;
use std::sync::OnceLock;

use bytecell::program::{Op, Routine};

use super::asm::Assembler;
use super::banks::Banked;
use super::columns::{Columns, with_own_columns};
use super::outline::outline;
use super::profile::{WHOLE, profiled};
use super::reorder::reorder_tests;
use super::symbols::ROUTINES;
use super::thrift::Thrift;
use super::tidy::{share_jumps, shorten, tidy};
use super::translate::Translator;
use crate::Compiled;
use crate::bytecode::{Aim, encode, encode_parts};
use crate::code::{Body, Item, Label, Program, Step};

/// How many steps of a rehearsal's turn an estimated visit counts for.
const TRUST_IN_HEAT: f32 = 0.2;

/// A program in two parts.
#[derive(Clone, Debug)]
pub struct Split {
    pub code: Assembler,
    pub columns: Columns,
    /// The code that is not in RAM.
    pub banked: Banked,
    /// Where the code of each routine begins.
    pub entries: Vec<Label>,
    /// What is left for the interpreter.
    pub bytecode: Vec<u8>,
    pub interpreted_groups: usize,
    /// Their part of a rehearsal's steps, from 0 to 1.
    pub interpreted_share: f32,
}

/// The forms of a game that do not depend on the player or its memory, each made once.
#[derive(Debug, Default)]
pub struct Drafts {
    profiled: OnceLock<(Program, usize)>,
    whole: [[OnceLock<Split>; Thrift::ALL.len()]; 2],
    interpreted: OnceLock<Split>,
}

pub fn program_of(compiled: &Compiled) -> &Program {
    &rehearsed(compiled).0
}

/// The most bytes that one rule's matches took in a rehearsal.
pub fn rehearsed_match_bytes(compiled: &Compiled) -> usize {
    rehearsed(compiled).1
}

fn rehearsed(compiled: &Compiled) -> &(Program, usize) {
    compiled.drafts.profiled.get_or_init(|| {
        let (mut program, match_bytes) = profiled(compiled);
        reorder_tests(&mut program, &compiled.layout);
        (program, match_bytes)
    })
}

/// Everything as machine code, with one of [`Thrift::ALL`].
pub fn whole(compiled: &Compiled, columns: Columns, thrift: usize) -> &Split {
    let translate = || all_translated(compiled, program_of(compiled), columns, Thrift::ALL[thrift]);
    compiled.drafts.whole[columns as usize][thrift].get_or_init(translate)
}

/// Everything as machine code, quickly and not for use: it calls all that any other kind does.
pub fn sketch(compiled: &Compiled, columns: Columns) -> Split {
    all_translated(compiled, &compiled.program, columns, Thrift::ALL[0])
}

fn all_translated(
    compiled: &Compiled,
    program: &Program,
    columns: Columns,
    thrift: Thrift,
) -> Split {
    let restated = (columns == Columns::Own).then(|| with_own_columns(program, &compiled.layout));
    translated(
        compiled,
        restated.as_ref().unwrap_or(program),
        columns,
        thrift,
        &[],
    )
}

/// As machine code, the bodies that save most work for their size, up to so many items.
pub fn mixed(compiled: &Compiled, thrift: Thrift, mut items: usize) -> Split {
    let program = program_of(compiled);
    // The estimated heat ranks those that a rehearsal did not come to. Each turn begins with this step.
    let mut opening = program.routines[Routine::Rules as usize].iter();
    let turn = opening.find_map(Item::step).map_or(0, |step| step.share);
    let share_of_a_visit = (turn as f32 * TRUST_IN_HEAT).max(1.0);
    let merit = |body: &Body| {
        let shares = body
            .items
            .iter()
            .filter_map(Item::step)
            .map(|step| step.share as f32);
        (shares.sum::<f32>() + body.heat * share_of_a_visit) / body.items.len().max(1) as f32
    };
    let mut ranked: Vec<(usize, f32)> = program.bodies.iter().map(merit).enumerate().collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut outer = vec![None; program.bodies.len()];
    for (number, body) in program.bodies.iter().enumerate() {
        for item in &body.items {
            if let &Item::Body(inner) = item {
                outer[inner] = Some(number);
            }
        }
    }
    let mut is_hot = vec![false; outer.len()];
    for (body, _) in ranked {
        let around = std::iter::successors(Some(body), |&body| outer[body]);
        let wanted: Vec<usize> = around.filter(|&body| !is_hot[body]).collect();
        let size = wanted
            .iter()
            .map(|&body| program.bodies[body].items.len())
            .sum();
        if let Some(left) = items.checked_sub(size) {
            items = left;
            wanted.into_iter().for_each(|body| is_hot[body] = true);
        }
    }
    // In the order of the source, whose neighbours are the likeliest to share a template.
    let is_called = |&body: &usize| !is_hot[body] && outer[body].is_none_or(|outer| is_hot[outer]);
    let cold: Vec<usize> = (0..outer.len()).filter(is_called).collect();
    translated(compiled, program, Columns::Tallest, thrift, &cold)
}

fn translated(
    compiled: &Compiled,
    program: &Program,
    columns: Columns,
    thrift: Thrift,
    cold: &[usize],
) -> Split {
    let parts: Vec<&[Item]> = cold
        .iter()
        .map(|&body| &program.bodies[body].items[..])
        .collect();
    let (starts, bytecode) = match cold {
        [] => Default::default(),
        _ => {
            let encoded = encode_parts(program, &parts, Aim::Size);
            (encoded.starts, encoded.bytes)
        }
    };
    let mut left = Vec::new();
    for part in parts {
        program.write_out(part, &|_| true, &mut left);
    }
    let shares = left.iter().filter_map(Item::step).map(|it| it.share as f32);
    let interpreted_share = shares.sum::<f32>() / WHOLE as f32;
    let cold: HashMap<usize, usize> = cold.iter().copied().zip(starts).collect();
    let mut translator = Translator::new(program, compiled.layout.cell_size(), columns, thrift);
    let (mut entries, mut all) = (Vec::new(), Vec::new());
    for routine in ROUTINES {
        let mut items = vec![Item::Line(0)];
        let is_hot = |body| !cold.contains_key(&body);
        program.write_out(&program.routines[routine as usize], &is_hot, &mut items);
        items.push(Item::Step(Step::new(Op::Return, &[])));
        entries.push(translator.stretch(&items, &cold));
        all.append(&mut items);
    }
    translator.stretch(&program.called_from(&all), &cold);
    let mut code = translator.finish();
    tidy(&mut code, &entries);
    if thrift.shares_code {
        outline(&mut code, thrift);
        shorten(&mut code);
    }
    share_jumps(&mut code);
    Split {
        code,
        columns,
        banked: Banked::default(),
        entries,
        bytecode,
        interpreted_groups: cold.len(),
        interpreted_share,
    }
}

/// Leaves everything to the interpreter, which takes the least room.
pub fn interpreted(compiled: &Compiled) -> &Split {
    compiled.drafts.interpreted.get_or_init(|| {
        let program = &compiled.program;
        let encoded = encode(program, Aim::Size);
        let (cell_size, columns) = (compiled.layout.cell_size(), Columns::Tallest);
        let mut translator = Translator::new(program, cell_size, columns, Thrift::ALL[0]);
        let calls = [
            Item::Line(0),
            Item::Body(0),
            Item::Step(Step::new(Op::Return, &[])),
        ];
        let start = |routine| HashMap::from([(0, encoded.starts[routine as usize])]);
        let entries = ROUTINES.map(|routine| translator.stretch(&calls, &start(routine)));
        Split {
            code: translator.finish(),
            columns,
            banked: Banked::default(),
            entries: entries.into(),
            bytecode: encoded.bytes,
            interpreted_groups: program.bodies.len(),
            interpreted_share: 1.0,
        }
    })
}
