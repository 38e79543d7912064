//! Divides a program between machine code and the interpreter.

use std::collections::HashMap;
use std::ops::Range;

use bytecell::program::{Op, Routine};

use super::asm::Assembler;
use super::player::Player;
use super::translate::Translator;
use crate::Compiled;
use crate::bytecode::{Aim, encode, encode_parts};
use crate::code::{Body, Item, Label, Program, Step};
use crate::rehearsal::{Watcher, rehearse};

/// A program in two parts.
pub struct Build {
    pub code: Assembler,
    pub code_bytes: usize,
    /// Where the code of each routine begins.
    pub entries: Vec<Label>,
    /// What is left for the cartridge.
    pub bytecode: Vec<u8>,
}

/// How much of a rehearsal's work falls to each body. Each level counts the same,
/// so that one busy level does not take the room of all the others.
struct Shares {
    spans: Vec<Range<usize>>,
    /// How often the current level has come to each offset of the program.
    visits: Vec<u32>,
    is_in_turn: bool,
    shares: Vec<f32>,
}

impl Shares {
    fn end_level(&mut self) {
        let total = self.visits.iter().sum::<u32>().max(1) as f32;
        for (share, span) in self.shares.iter_mut().zip(&self.spans) {
            *share += self.visits[span.clone()].iter().sum::<u32>() as f32 / total;
        }
        self.visits.fill(0);
    }
}

impl Watcher for Shares {
    fn begin_level(&mut self) {
        self.end_level();
    }

    fn step(&mut self, at: usize) {
        self.visits[at] += u32::from(self.is_in_turn);
    }

    fn begin_turn(&mut self) {
        self.is_in_turn = true;
    }

    fn end_turn(&mut self) {
        self.is_in_turn = false;
    }
}

/// The shares, added over the levels, that make a body's speed matter more than its size.
const BUSY_SHARE: f32 = 0.15;

#[derive(Clone, Debug)]
pub struct Ranking {
    /// The bodies in the order that they earn machine code: by work saved for each
    /// step. The estimated heat ranks those that a rehearsal did not come to.
    pub order: Vec<usize>,
    busy: Vec<usize>,
}

pub fn rank(compiled: &Compiled) -> Ranking {
    let (bodies, encoded) = (
        &compiled.program.bodies,
        encode(&compiled.program, Aim::Speed),
    );
    let mut shares = Shares {
        spans: encoded.bodies,
        visits: vec![0; encoded.bytes.len()],
        is_in_turn: false,
        shares: vec![0.0; bodies.len()],
    };
    rehearse(&compiled.cartridge(), compiled.entries, &mut shares);
    shares.end_level();
    let busy = (0..bodies.len())
        .filter(|&body| shares.shares[body] >= BUSY_SHARE)
        .collect();
    let merit =
        |(body, share): (&Body, f32)| (share + body.heat * 1e-6) / body.items.len().max(1) as f32;
    let merits: Vec<f32> = bodies.iter().zip(shares.shares).map(merit).collect();
    let mut order: Vec<usize> = (0..bodies.len()).collect();
    order.sort_by(|&a, &b| merits[b].total_cmp(&merits[a]));
    Ranking { order, busy }
}

/// Translates the first `hot` bodies of a ranking.
pub fn translated(
    program: &Program,
    player: &Player,
    cell_size: u8,
    ranking: &Ranking,
    hot: usize,
) -> Build {
    let mut cold = ranking.order[hot..].to_vec();
    // Neighbours in the source are the likeliest to share a template.
    cold.sort_unstable();
    let parts: Vec<&[Item]> = cold
        .iter()
        .map(|&body| &program.bodies[body].items[..])
        .collect();
    let encoded = encode_parts(program, &parts, Aim::Size);
    let cold: HashMap<usize, usize> = cold.iter().copied().zip(encoded.starts).collect();
    let mut translator = Translator::new(program, player, cell_size);
    for &body in &ranking.busy {
        translator.hurry(&program.bodies[body].items);
    }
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
    let encoded = encode(program, Aim::Size);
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
