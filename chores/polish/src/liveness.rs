//! Which places hold something that will be used.

use std::collections::BTreeMap;

use crate::function::Function;
use crate::instruction::{Effect, Instruction, KEPT, Name, PASSED, STACK, Set, arguments, only};

/// What a call does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contract {
    pub reads: Set,
    /// What it may leave otherwise than it found it.
    pub writes: Set,
}

impl Contract {
    /// The calling convention's, with at most so many registers of arguments.
    pub fn usual(registers: u8) -> Self {
        Self {
            reads: arguments(registers),
            writes: PASSED & !KEPT,
        }
    }
}

/// How a function is joined to the others.
#[derive(Clone, Copy)]
pub struct Ties<'a> {
    /// By the callee's address.
    pub contracts: &'a BTreeMap<u16, Contract>,
    /// What its callers use when it has returned.
    pub returns: Set,
}

impl Ties<'_> {
    pub fn effect(&self, function: &Function, instruction: &Instruction) -> Effect {
        let effect = instruction.effect(function.setting.private);
        let effect = effect.expect("only what is understood is read or made");
        match instruction.name {
            Name::JSR => {
                let Contract { reads, writes } = self.contracts[&instruction.operand.number];
                Effect {
                    reads,
                    writes,
                    ..effect
                }
            }
            Name::RTS => Effect {
                reads: self.returns,
                ..effect
            },
            _ => effect,
        }
    }
}

/// For each instruction, its effect and what is live before and after it. What is read only by
/// instructions that are themselves of no use is not live.
pub struct Liveness {
    pub effects: Vec<Effect>,
    pub before: Vec<Set>,
    pub after: Vec<Set>,
}

impl Liveness {
    pub fn of(function: &Function, ties: Ties<'_>) -> Self {
        let effects = function.code.iter().map(|it| ties.effect(function, it));
        let mut live = Self {
            effects: effects.collect(),
            before: vec![0; function.code.len()],
            after: vec![0; function.code.len()],
        };
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for index in (0..function.code.len()).rev() {
                let after = function
                    .after(index)
                    .fold(0, |all, next| all | live.before[next]);
                live.after[index] = after;
                let Effect { reads, writes, .. } = live.effects[index];
                let before = match live.is_of_use(index) {
                    true => after & !writes | reads,
                    false => after,
                };
                has_changed |= std::mem::replace(&mut live.before[index], before) != before;
            }
        }
        live
    }

    pub fn is_of_use(&self, index: usize) -> bool {
        let effect = &self.effects[index];
        effect.is_needed || effect.writes & self.after[index] != 0
    }

    /// Takes out the instructions that are of no use. A depth of the stack goes whole or not at all.
    pub fn prune(&self, function: &mut Function) {
        let stacked = |it: &Instruction| it.memory[0].filter(|place| STACK.contains(place));
        let used = (0..function.code.len()).filter(|&index| self.is_of_use(index));
        let used = used.filter_map(|index| stacked(&function.code[index]));
        let depths = used.fold(0, |all, place| all | only(place));
        for (index, instruction) in function.code.iter_mut().enumerate() {
            if !self.is_of_use(index)
                && stacked(instruction).is_none_or(|it| depths & only(it) == 0)
            {
                *instruction = Instruction::GONE;
            }
        }
        function.close_up();
    }
}
