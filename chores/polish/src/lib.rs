//! Makes the code of a linked 6502 player smaller and quicker.
//!
//! llvm-mos compiles each function by itself, and leaves many a needless copy, test and jump.
//! Here the whole program is known: what each callee reads and spoils, and what its callers use.
//! Each function is rewritten a step at a time, in ways that keep its meaning, for as long as
//! that makes it cheaper. It stays at its address; linking for a game closes the gaps.

mod function;
mod instruction;
mod jumps;
mod liveness;
mod program;
mod read;
mod rename;
mod study;
mod substitute;
mod values;
mod write;

use std::collections::BTreeMap;

use function::Function;
use instruction::{Instruction, KEPT, Name, PASSED, REGISTERS, Set, arguments, only};
use liveness::{Contract, Liveness, Ties};
pub use program::{Link, Owner, Part, Piece, Program, Reference};
use study::Study;

/// The registers that may hold arguments or results, and those of a call through a pointer.
const MOST_ARGUMENTS: u8 = 14;
const WITH_POINTER: u8 = 18;
/// What one round saves in callers, the next can use in their callees.
const ROUNDS: usize = 3;

/// The functions that are understood, by their address, and how they are joined.
struct Whole {
    functions: BTreeMap<u16, Function>,
    /// Each comes after all that it calls.
    order: Vec<u16>,
    /// Those that are called from elsewhere too, and so keep to the convention.
    entries: Vec<u16>,
    hooked: Vec<u16>,
    contracts: BTreeMap<u16, Contract>,
    returns: BTreeMap<u16, Set>,
}

/// Polishes the compiled functions of a program, none of which may be recursive.
pub fn polish(program: &mut Program) {
    let mut whole = Whole::read(program);
    for _ in 0..ROUNDS {
        whole.find_ties();
        for address in whole.order.clone() {
            let function = improved(whole.functions[&address].clone(), whole.ties(address));
            whole.functions.insert(address, function);
            whole.draw_up_contract(address);
        }
    }
    for piece in 0..program.pieces.len() {
        let address = program.pieces[piece].range.start;
        if let Some(function) = whole.functions.get(&address) {
            write::write(
                program,
                piece,
                &Study::of(function.clone(), whole.ties(address)),
            );
        }
    }
    program.references.sort_by_key(|it| it.place);
}

fn callees(function: &Function) -> impl Iterator<Item = (usize, u16)> {
    let calls = function
        .code
        .iter()
        .enumerate()
        .filter(|it| it.1.name == Name::JSR);
    calls.map(|(index, call)| (index, call.operand.number))
}

impl Whole {
    fn read(program: &Program) -> Self {
        let compiled = program.pieces.iter().filter(|piece| piece.is_compiled);
        let (pieces, functions): (Vec<_>, BTreeMap<_, _>) = compiled
            .filter_map(|it| Some((it, (it.range.start, read::read(program, &it.range)?))))
            .unzip();
        let is_call = |reference: &Reference| {
            reference.link.part == Part::Word
                && pieces.iter().any(|it| it.range.contains(&reference.place))
        };
        let is_entry = |piece: &&&Piece| {
            let mut uses = program
                .references
                .iter()
                .filter(|it| it.link.target == piece.range.start);
            piece.is_exported || !uses.all(is_call)
        };
        let usual = |(_, callee)| {
            let registers = program.arguments.get(&callee).copied();
            let mut contract = Contract::usual(registers.unwrap_or(WITH_POINTER));
            if let Some(&spoilt) = program.spoilt.get(&callee) {
                contract.writes &= (1 << (REGISTERS.start + usize::from(spoilt))) - 1;
            }
            (callee, contract)
        };
        let mut whole = Self {
            entries: pieces
                .iter()
                .filter(is_entry)
                .map(|it| it.range.start)
                .collect(),
            hooked: pieces
                .iter()
                .filter(|it| it.is_hooked)
                .map(|it| it.range.start)
                .collect(),
            contracts: functions.values().flat_map(callees).map(usual).collect(),
            functions,
            order: Vec::new(),
            returns: BTreeMap::new(),
        };
        for piece in pieces {
            whole.visit(piece.range.start);
        }
        whole
    }

    fn visit(&mut self, address: u16) {
        if let Some(function) = self
            .functions
            .get(&address)
            .filter(|_| !self.order.contains(&address))
        {
            for (_, callee) in callees(function).collect::<Vec<_>>() {
                self.visit(callee);
            }
            self.order.push(address);
        }
    }

    fn ties(&self, address: u16) -> Ties<'_> {
        Ties {
            contracts: &self.contracts,
            returns: self.returns[&address],
        }
    }

    /// Works out what each function's callers use, starting from nothing.
    fn find_ties(&mut self) {
        let least = |address| match address {
            _ if self.entries.contains(address) => arguments(MOST_ARGUMENTS) | KEPT,
            _ if self.hooked.contains(address) => KEPT,
            _ => 0,
        };
        self.returns = self.order.iter().map(|it| (*it, least(it))).collect();
        loop {
            let before = self.returns.clone();
            for address in self.order.clone() {
                self.draw_up_contract(address);
            }
            for address in self.order.iter().rev() {
                let live = Liveness::of(&self.functions[address], self.ties(*address));
                for (index, callee) in callees(&self.functions[address]) {
                    let used = live.after[index] & PASSED;
                    self.returns
                        .entry(callee)
                        .and_modify(|returns| *returns |= used);
                }
            }
            if before == self.returns {
                return;
            }
        }
    }

    fn draw_up_contract(&mut self, address: u16) {
        let (function, ties) = (&self.functions[&address], self.ties(address));
        let written = function
            .code
            .iter()
            .map(|it| ties.effect(function, it).writes);
        let writes = written.fold(0, |all, more| all | more) & PASSED;
        let outputs = Ties {
            returns: ties.returns & writes & !KEPT,
            ..ties
        };
        let mut contract = Contract {
            reads: Liveness::of(function, outputs).before[0] & PASSED & !KEPT,
            // It saves those of the kept registers that some caller uses.
            writes: writes & !(ties.returns & KEPT),
        };
        if self.hooked.contains(&address) {
            contract.writes |= PASSED & !KEPT;
        }
        self.contracts.insert(address, contract);
    }
}

/// Prunes a function and gives its cost. Of two that cost the same, the better one uses fewer of the
/// registers that must be saved, or else has less that is live.
fn appraised(mut function: Function, ties: Ties<'_>) -> ((usize, usize, u32), Function) {
    loop {
        let (live, length) = (Liveness::of(&function, ties), function.code.len());
        live.prune(&mut function);
        if function.code.len() == length {
            let pressure: u32 = live.after.iter().map(|set| set.count_ones()).sum();
            let is_kept = |it: &&Instruction| it.memory[0].is_some_and(|it| KEPT & only(it) != 0);
            let kept = function.code.iter().filter(is_kept).count();
            return ((function.cost(), kept, pressure), function);
        }
    }
}

fn improved(function: Function, ties: Ties<'_>) -> Function {
    let (mut cost, function) = appraised(function, ties);
    let (mut study, mut index, mut unimproved) = (Study::of(function, ties), 0, 0);
    while unimproved < study.facts.len() {
        index %= study.facts.len();
        let mut rivals = Vec::new();
        if let Some(facts) = &study.facts[index] {
            let substitutes = substitute::substitutes(&study, index, facts).into_iter();
            rivals.extend(substitutes.map(|new| study.with([(index, new)])));
            rivals.extend(jumps::shortcuts(&study, index, facts));
            rivals.extend(rename::renamings(&study, index));
        }
        let rivals = rivals.into_iter().map(|rival| appraised(rival, ties));
        match rivals.min_by_key(|it| it.0).filter(|it| it.0 < cost) {
            Some((less, rival)) => (cost, study, unimproved) = (less, Study::of(rival, ties), 0),
            None => (index, unimproved) = (index + 1, unimproved + 1),
        }
    }
    study.function
}
