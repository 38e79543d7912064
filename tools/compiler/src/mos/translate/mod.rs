//! Turns steps into 6502 code, one by one.
//!
//! A cell's number is its address less `BIAS`, so `(anchor),y` reaches the
//! neighbours on both sides. Tests and stores become a few instructions; all
//! larger steps call the player.

mod branches;
mod cells;
mod known;
mod lists;
mod loops;
mod steps;

use std::collections::{HashMap, HashSet};

use bytecell::program::Op;

use super::asm::Operand::{Absolute, Immediate};
use super::asm::{Alu, Assembler, Operand, Other, Piece, When};
use super::columns::Columns;
use super::symbols::{Address, Symbol};
use super::thrift::Thrift;
use crate::code::{Item, Label, Program, Step};
use known::Known;
use loops::ListLoop;

pub struct Translator {
    asm: Assembler,
    cell_size: u8,
    columns: Columns,
    thrift: Thrift,
    /// `None` where nothing falls through to.
    known: Option<Known>,
    at_label: HashMap<Label, Known>,
    /// The labels that are reached from further on, or from elsewhere.
    open_labels: HashSet<Label>,
    /// The loop over a list that has been entered.
    list_loop: Option<ListLoop>,
    /// How far the anchor has been moved to reach a distant cell.
    displaced: i32,
}

impl Translator {
    pub fn new(program: &Program, cell_size: u8, columns: Columns, thrift: Thrift) -> Self {
        let label_of = |items: &Vec<Item>| match items.first() {
            Some(&Item::Label(label)) => Some(label),
            _ => None,
        };
        Self {
            asm: Assembler::new(program.labels),
            cell_size,
            columns,
            thrift,
            known: None,
            at_label: HashMap::new(),
            open_labels: program.subroutines.iter().filter_map(label_of).collect(),
            list_loop: None,
            displaced: 0,
        }
    }

    pub fn finish(self) -> Assembler {
        self.asm
    }

    /// Translates a routine, or subroutines, and gives its start. `cold` has where in the
    /// cartridge's program each body is that is left to the interpreter.
    pub fn stretch(&mut self, items: &[Item], cold: &HashMap<usize, usize>) -> Label {
        let mut placed = HashSet::new();
        for item in items {
            match item {
                Item::Label(label) => drop(placed.insert(*label)),
                Item::Step(step) => self
                    .open_labels
                    .extend(step.target.filter(|to| placed.contains(to))),
                Item::Line(_) | Item::Body(_) => {}
            }
        }
        let start = self.asm.label();
        self.asm.place(start);
        self.forget();
        let mut rest = items;
        while let Some((item, after)) = rest.split_first() {
            rest = after;
            if let Item::Step(step) = item {
                self.asm.share = step.share;
            }
            match (*item, after) {
                (Item::Label(label), _) => self.place(label),
                (Item::Line(line), _) => self.asm.push(Piece::Line(Some(line))),
                (
                    Item::Step(Step {
                        op: Op::NextListed,
                        target: Some(top),
                        ..
                    }),
                    _,
                ) => self.next_listed(top),
                (Item::Step(_) | Item::Body(_), _) if self.known.is_none() => {}
                (Item::Body(body), _) => {
                    self.call_with(Symbol::Interpret, &(cold[&body] as u16).to_le_bytes())
                }
                (Item::Step(open), [Item::Step(jump), Item::Label(top), ..])
                    if open.op == Op::OpenList && self.enter_list(open, *jump, *top, after) =>
                {
                    rest = &after[1..];
                }
                (Item::Step(step), _) => self.step(step),
            }
        }
        start
    }

    /// Whether the current step is so busy that some cycles are worth some bytes.
    fn is_worth(&self, cycles: u64, bytes: usize) -> bool {
        self.thrift.bytes_for(cycles, self.asm.share) >= bytes
    }

    fn place(&mut self, label: Label) {
        let arriving = match self.open_labels.contains(&label) {
            true => Some(Known::default()),
            false => self.at_label.remove(&label),
        };
        if let Some(arriving) = arriving {
            self.restore_anchor();
            self.known = Some(self.known.map_or(arriving, |known| known.join(arriving)));
            self.asm.place(label);
        }
    }

    fn known(&mut self) -> &mut Known {
        self.known.get_or_insert_default()
    }

    fn forget(&mut self) {
        self.known = Some(Known::default());
    }

    fn alu(&mut self, instruction: Alu, operand: Operand) {
        if !matches!(instruction, Alu::Cmp | Alu::Sta) {
            self.known().a = None;
        }
        self.asm.alu(instruction, operand);
    }

    fn note_jump(&mut self, to: Label) {
        let known = self.known.unwrap_or_default();
        self.at_label
            .entry(to)
            .and_modify(|other| *other = other.join(known))
            .or_insert(known);
    }

    fn branch(&mut self, when: When, to: Label) {
        self.note_jump(to);
        self.asm.branch(when, to);
    }

    /// Ends with a jump or a return.
    fn leave(&mut self, piece: Piece) {
        self.asm.push(piece);
        self.known = None;
    }

    fn call(&mut self, symbol: Symbol) {
        self.asm.other(Other::Jsr, Absolute(Address(symbol, 0)));
        self.forget();
    }

    /// Calls a function of the engine: the first argument goes in A, and the second in X.
    fn call_with(&mut self, symbol: Symbol, arguments: &[u8]) {
        if let Some(&second) = arguments.get(1) {
            self.asm.other(Other::LdxImmediate, Immediate(second));
        }
        if let Some(&first) = arguments.first() {
            self.alu(Alu::Lda, Immediate(first));
        }
        self.call(symbol);
    }
}
