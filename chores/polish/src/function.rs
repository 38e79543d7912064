//! A function's instructions, as they are edited.

use std::rc::Rc;

use crate::instruction::{Instruction, Mode, Name, Operand, Place, Set};
use crate::program::Link;

/// What stays the same while a function is edited.
#[derive(Debug, Default)]
pub struct Setting {
    /// For each place, its address if it has one.
    pub addresses: Vec<Option<Operand>>,
    /// The places that neither a callee nor a pointer reaches, but for those that are passed.
    pub private: Set,
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct Function {
    /// The last never runs on. A jump to another function is here a call and a return.
    pub code: Vec<Instruction>,
    /// The labels of its jump tables.
    pub table: Vec<usize>,
    pub setting: Rc<Setting>,
}

impl Function {
    /// The instructions that can follow one.
    pub fn after(&self, index: usize) -> impl Iterator<Item = usize> {
        let instruction = &self.code[index];
        let is_switch = matches!(instruction.mode, Mode::BuggyIndirect);
        let table = if is_switch { &self.table[..] } else { &[] };
        let next = instruction.runs_on().then_some(index + 1);
        (next.into_iter().chain(instruction.label)).chain(table.iter().copied())
    }

    /// For each instruction, whether something jumps there.
    pub fn labels(&self) -> Vec<bool> {
        let mut is_label = vec![false; self.code.len()];
        let jumps = self.code.iter().filter_map(|it| it.label);
        for label in jumps.chain(self.table.iter().copied()) {
            is_label[label] = true;
        }
        is_label
    }

    /// An instruction on a place in memory, if the 6502 has it.
    pub fn naming(&self, name: Name, place: Place) -> Option<Instruction> {
        let operand = self.setting.addresses[place]?;
        let instruction = Instruction {
            mode: if operand.number < 0x100 {
                Mode::ZeroPage
            } else {
                Mode::Absolute
            },
            operand,
            memory: [Some(place), None],
            ..Instruction::implied(name)
        };
        Some(instruction)
    }

    /// Puts the instructions in a new order. A label on one that is left out goes to the next.
    pub fn arrange(&mut self, order: impl IntoIterator<Item = usize>) {
        let (mut moved, mut code) = (vec![None; self.code.len() + 1], Vec::new());
        for index in order {
            moved[index] = Some(code.len());
            code.push(self.code[index]);
        }
        for index in (0..self.code.len()).rev() {
            moved[index] = moved[index].or(moved[index + 1]);
        }
        let labels = code.iter_mut().filter_map(|it| it.label.as_mut());
        for label in labels.chain(&mut self.table) {
            *label = moved[*label].expect("what is jumped to ends in a jump or a return");
        }
        self.code = code;
    }

    /// Adds instructions, each straight after the one whose index it has.
    pub fn insert(&mut self, additions: &[(usize, Instruction)]) {
        let length = self.code.len();
        self.code.extend(additions.iter().map(|it| it.1));
        let mut order: Vec<usize> = (0..self.code.len()).collect();
        order.sort_by_key(|&index| {
            index
                .checked_sub(length)
                .map_or(index, |new| additions[new].0)
        });
        self.arrange(order);
    }

    /// Drops what is gone, what cannot be reached, and jumps that go nowhere.
    pub fn close_up(&mut self) {
        let (mut is_kept, mut waiting) = (vec![false; self.code.len()], self.table.clone());
        waiting.push(0);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut is_kept[index], true) {
                waiting.extend(self.after(index));
            }
        }
        let mut next = self.code.len();
        for (index, instruction) in self.code.iter().enumerate().rev() {
            let is_idle = instruction.label.is_some_and(|to| index < to && to <= next);
            is_kept[index] &= !instruction.is_gone() && !is_idle;
            next = if is_kept[index] { index } else { next };
        }
        self.arrange((0..is_kept.len()).filter(|&index| is_kept[index]));
    }

    /// What it is worth to be rid of it: a byte counts as much as three cycles.
    pub fn cost(&self) -> usize {
        let cost = |it: &Instruction| 3 * it.bytes() + usize::from(it.name.base_cycles(it.mode));
        self.code.iter().map(cost).sum()
    }
}
