//! All that is known of a function as it stands.

use crate::function::Function;
use crate::instruction::Instruction;
use crate::liveness::{Liveness, Ties};
use crate::values::Facts;

pub struct Study<'a> {
    pub function: Function,
    pub ties: Ties<'a>,
    pub live: Liveness,
    /// Before each instruction, unless it cannot be reached.
    pub facts: Vec<Option<Facts>>,
    pub is_label: Vec<bool>,
}

impl<'a> Study<'a> {
    pub fn of(function: Function, ties: Ties<'a>) -> Self {
        Self {
            live: Liveness::of(&function, ties),
            facts: Facts::of(&function, ties),
            is_label: function.labels(),
            function,
            ties,
        }
    }

    /// The facts after an instruction.
    pub fn after(&self, facts: &Facts, instruction: &Instruction) -> Facts {
        let mut facts = facts.clone();
        facts.run(instruction, &self.function, self.ties);
        facts
    }

    /// The function with other instructions at some indices.
    pub fn with(&self, changes: impl IntoIterator<Item = (usize, Instruction)>) -> Function {
        let mut function = self.function.clone();
        for (index, instruction) in changes {
            function.code[index] = instruction;
        }
        function
    }
}
