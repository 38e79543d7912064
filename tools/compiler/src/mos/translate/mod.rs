//! Turns steps into 6502 code, one by one.
//!
//! A cell's number is its address less `BIAS`, so `(anchor),y` reaches the
//! neighbours on both sides. Tests and stores become a few instructions; all
//! larger steps call the player.

mod cells;
mod loops;
mod steps;

use std::collections::{HashMap, HashSet};

use bytecell::program::Op;

use super::asm::Operand::{Immediate, ZeroPage};
use super::asm::{Alu, Assembler, Long, Short, When};
use super::player::Player;
use crate::code::{Item, Label, Program, Step};

/// What the processor is known to hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Known {
    y: Option<u8>,
    /// How far the scratch pointer is from the anchor.
    scratch: Option<i32>,
}

impl Known {
    fn join(self, other: Self) -> Self {
        Self {
            y: self.y.filter(|_| self.y == other.y),
            scratch: self.scratch.filter(|_| self.scratch == other.scratch),
        }
    }
}

pub struct Translator<'a> {
    pub asm: Assembler,
    player: &'a Player,
    cell_size: u8,
    /// `None` where nothing falls through to.
    known: Option<Known>,
    at_label: HashMap<Label, Known>,
    /// The labels that are reached from further on, or from elsewhere.
    open_labels: HashSet<Label>,
    /// For the top of each loop over a list, the label after its foot.
    exits: HashMap<Label, Label>,
    /// For the top of each loop that follows its links itself, where it does so.
    inline_feet: HashMap<Label, Label>,
    /// How far the anchor has been moved to reach a distant cell.
    displaced: i32,
}

impl<'a> Translator<'a> {
    pub fn new(program: &Program, player: &'a Player, cell_size: u8) -> Self {
        let label_of = |items: &Vec<Item>| match items.first() {
            Some(&Item::Label(label)) => Some(label),
            _ => None,
        };
        Self {
            asm: Assembler::new(program.labels),
            player,
            cell_size,
            known: None,
            at_label: HashMap::new(),
            open_labels: program.subroutines.iter().filter_map(label_of).collect(),
            exits: HashMap::new(),
            inline_feet: HashMap::new(),
            displaced: 0,
        }
    }

    /// Translates a routine, or subroutines. `cold` has where in the cartridge's
    /// program each body is that is left to the interpreter.
    pub fn stretch(&mut self, items: &[Item], cold: &HashMap<usize, usize>) {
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
        self.known = Some(Known::default());
        let mut rest = items;
        while let Some((item, after)) = rest.split_first() {
            rest = after;
            match (*item, after) {
                (Item::Label(label), _) => self.place(label),
                (Item::Line(line), _) => self.asm.line(line),
                (
                    Item::Step(Step {
                        op: Op::NextListed,
                        target: Some(top),
                        ..
                    }),
                    _,
                ) => self.next_listed(top),
                (Item::Step(_) | Item::Body(_), _) if self.known.is_none() => {}
                (Item::Body(body), _) => self.interpret(cold[&body]),
                (Item::Step(open), [Item::Step(jump), Item::Label(top), ..])
                    if open.op == Op::OpenList && self.enter_list(open, *jump, *top, after) =>
                {
                    rest = &after[1..];
                }
                (Item::Step(step), _) => self.step(step),
            }
        }
    }

    /// Has the interpreter run the cartridge's program from an offset.
    pub fn interpret(&mut self, offset: usize) {
        self.call_with(
            self.player.services.interpret,
            &(offset as u16).to_le_bytes(),
        );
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

    fn forget(&mut self) {
        self.known = Some(Known::default());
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

    fn call(&mut self, address: u16) {
        self.asm.long(Long::Jsr, address);
        self.forget();
    }

    /// Calls a function of the engine: the first argument goes in A, the second in
    /// X and the third in the zero page.
    fn call_with(&mut self, address: u16, arguments: &[u8]) {
        for (place, &argument) in arguments.iter().enumerate().rev() {
            match place {
                1 => self.asm.short(Short::LdxImmediate, argument),
                _ => self.asm.alu(Alu::Lda, Immediate(argument)),
            }
            if place == 2 {
                self.asm.alu(Alu::Sta, ZeroPage(self.player.scratch));
            }
        }
        self.call(address);
    }
}
