//! Turns steps into 6502 code, one by one.
//!
//! A cell's number is its address less [`BIAS`], so `(anchor),y` reaches the
//! neighbours on both sides. Tests and stores become a few instructions; all
//! larger steps call the player.

use std::collections::{HashMap, HashSet};

use bytecell::program::link::FIRST_LIST;
use bytecell::program::{FLAGS, MAX_ROUNDS, Op};

use super::BIAS;
use super::asm::Operand::{Absolute, Immediate, Indexed, Indirect, ZeroPage};
use super::asm::{Alu, Assembler, Implied, Long, Operand, Short, When};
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

    /// Has the loops over lists among these items spend bytes to save cycles.
    pub fn hurry(&mut self, items: &[Item]) {
        for item in items {
            if let Item::Step(step) = item
                && let (Op::NextListed, Some(top)) = (step.op, step.target)
            {
                self.inline_feet.insert(top, self.asm.label());
            }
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

    /// Begins a search without the jump to the foot of its loop, if the loop is whole.
    fn enter_list(&mut self, open: Step, jump: Step, top: Label, items: &[Item]) -> bool {
        let is_foot = |item: &Item| matches!(item, Item::Step(step) if step.op == Op::NextListed);
        let foot = items.iter().find(|item| is_foot(item));
        if jump.op != Op::Jump
            || !matches!(foot, Some(Item::Step(step)) if step.target == Some(top))
        {
            return false;
        }
        self.restore_anchor();
        let exit = self.exit_of(top);
        self.asm.long(
            Long::Ldx,
            self.player.node_next + u16::from(open.operands[0]),
        );
        if let Some(&foot) = self.inline_feet.get(&top) {
            self.asm.transfer(Long::Jmp, foot);
        } else {
            self.asm.long(Long::Jsr, self.player.services.follow_link);
            self.asm.branch(When::CARRY_CLEAR, exit);
        }
        self.forget();
        true
    }

    fn exit_of(&mut self, top: Label) -> Label {
        *self.exits.entry(top).or_insert_with(|| self.asm.label())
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

    fn load_y(&mut self, value: u8) {
        let known = self.known.get_or_insert_default();
        match known.y.replace(value).map(|old| value.wrapping_sub(old)) {
            Some(0) => {}
            Some(1) => self.asm.implied(Implied::Iny),
            Some(u8::MAX) => self.asm.implied(Implied::Dey),
            _ => self.asm.short(Short::LdyImmediate, value),
        }
    }

    /// Sets one pointer to another plus a distance.
    fn add(&mut self, to: u8, from: u8, distance: i32) {
        let (asm, [low, high]) = (&mut self.asm, (distance as u16).to_le_bytes());
        if distance != 0 {
            asm.implied(Implied::Clc);
        }
        for (byte, addend) in [(0, low), (1, high)] {
            match (byte, addend) {
                (1, 0) if to == from => asm.unless(When::CARRY_CLEAR, |asm| {
                    asm.short(Short::IncZeroPage, to + 1)
                }),
                (1, u8::MAX) if to == from => {
                    asm.unless(When::CARRY_SET, |asm| asm.short(Short::DecZeroPage, to + 1))
                }
                _ => {
                    asm.alu(Alu::Lda, ZeroPage(from + byte));
                    if distance != 0 {
                        asm.alu(Alu::Adc, Immediate(addend));
                    }
                    asm.alu(Alu::Sta, ZeroPage(to + byte));
                }
            }
        }
    }

    /// Leaves the anchor at this distance from where the program has it.
    fn displace(&mut self, distance: i32) {
        let change = distance - std::mem::replace(&mut self.displaced, distance);
        if change != 0 {
            self.add(self.player.anchor(), self.player.anchor(), change);
        }
    }

    fn restore_anchor(&mut self) {
        self.displace(0);
    }

    fn reaches(&self, distance: i32) -> bool {
        (-BIAS..=BIAS - i32::from(self.cell_size)).contains(&distance)
    }

    /// Brings a cell within a byte of the anchor, and gives that byte.
    fn approach(&mut self, cursor: i32) -> u8 {
        if !self.reaches(cursor - self.displaced) {
            self.displace(if self.reaches(cursor) { 0 } else { cursor });
        }
        (cursor - self.displaced) as u8
    }

    /// The operand for a byte of a cell that is about to be written.
    fn written(&mut self, cursor: i32, byte: u8) -> Operand {
        let distance = self.approach(cursor);
        self.load_y(distance.wrapping_add(BIAS as u8).wrapping_add(byte));
        Indirect(self.player.anchor())
    }

    /// The operand for a byte of a cell that is tested, which leaves the anchor alone.
    fn tested(&mut self, cursor: i32, byte: u8) -> Operand {
        let (mut pointer, mut base) = (self.player.anchor(), 0);
        if !self.reaches(cursor) {
            let held = self.known.and_then(|known| known.scratch);
            base = held
                .filter(|held| self.reaches(cursor - held))
                .unwrap_or(cursor);
            if held != Some(base) {
                self.add(self.player.scratch, pointer, base);
                self.known.get_or_insert_default().scratch = Some(base);
            }
            pointer = self.player.scratch;
        }
        self.load_y((BIAS + cursor - base) as u8 + byte);
        Indirect(pointer)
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

    /// Has the engine do a step.
    fn delegate(&mut self, step: Step) {
        let (services, operands) = (
            &self.player.services,
            &step.operands[..step.op.operands().into()],
        );
        let address = match step.op {
            Op::OpenCells => services.open_cells,
            Op::NextCell => services.next_column,
            Op::NextTouched => services.next_touched,
            Op::BeginMatches => services.begin_matches,
            Op::Push => services.push,
            Op::Repeat => services.repeat,
            Op::Sound => services.sound,
            Op::Candidate => services.candidate,
            op => return self.call_with(services.perform, &[&[op as u8], operands].concat()),
        };
        self.call_with(address, operands);
    }

    fn modify(&mut self, operand: Operand, keep: u8, set: u8) {
        if keep | set == set {
            self.asm.alu(Alu::Lda, Immediate(set));
        } else {
            self.asm.alu(Alu::Lda, operand);
            self.mask(keep | set);
            if set != 0 {
                self.asm.alu(Alu::Ora, Immediate(set));
            }
        }
        self.asm.alu(Alu::Sta, operand);
    }

    fn mask(&mut self, mask: u8) {
        if mask != u8::MAX {
            self.asm.alu(Alu::And, Immediate(mask));
        }
    }

    /// With a byte just loaded, the condition that some of its bits have a value.
    fn equals(&mut self, mask: u8, value: u8) -> When {
        if mask == 0x80 {
            return When::PLUS.is(value == 0);
        }
        self.mask(mask);
        if value == mask && mask.is_power_of_two() {
            return When::NOT_ZERO;
        }
        if value != 0 {
            self.asm.alu(Alu::Cmp, Immediate(value));
        }
        When::ZERO
    }

    fn within(&mut self, mask: u8, low: u8, span: u8) -> When {
        self.mask(mask);
        if low + span >= mask {
            self.asm.alu(Alu::Cmp, Immediate(low));
            return When::CARRY_SET;
        }
        if low != 0 {
            self.asm.implied(Implied::Sec);
            self.asm.alu(Alu::Sbc, Immediate(low));
        }
        self.asm.alu(Alu::Cmp, Immediate(span + 1));
        When::CARRY_CLEAR
    }

    fn step(&mut self, step: Step) {
        match step.target {
            Some(target) => {
                self.restore_anchor();
                self.branching(step, target);
            }
            None => self.plain(step),
        }
    }

    fn plain(&mut self, step: Step) {
        let (player, cursor, [a, b, c, _]) = (self.player, step.cursor.unwrap_or(0), step.operands);
        match step.op {
            Op::Assign => self.modify(ZeroPage(player.variable(a)), b, c),
            Op::Include | Op::MarkWith => {
                let target = match step.op {
                    Op::Include => ZeroPage(player.variable(a)),
                    _ => self.written(cursor, a),
                };
                self.asm.alu(Alu::Lda, target);
                self.asm.alu(Alu::Ora, ZeroPage(player.variable(b)));
                self.asm.alu(Alu::Sta, target);
            }
            Op::Put | Op::Mark => {
                if step.op == Op::Put {
                    self.written(cursor, FLAGS);
                    self.asm.long(Long::Jsr, player.services.touch);
                }
                let target = self.written(cursor, a);
                self.modify(target, b, c);
            }
            Op::Enlist | Op::Delist => {
                let [low, high] = ((cursor - self.displaced) as u16).to_le_bytes();
                let (services, is_at_anchor) = (&player.services, [low, high] == [0, 0]);
                if !is_at_anchor {
                    self.load_y(high);
                    self.asm.alu(Alu::Lda, Immediate(low));
                }
                self.asm.short(Short::LdxImmediate, a);
                self.call(match (step.op, is_at_anchor) {
                    (Op::Enlist, false) => services.enlist,
                    (Op::Enlist, true) => services.enlist_anchor,
                    (_, false) => services.delist,
                    (_, true) => services.delist_anchor,
                });
            }
            Op::Step => {
                // The program moves its anchor to meet ours, and ours stays for now.
                self.displaced -= i32::from(i16::from_le_bytes([a, b]));
                self.known.get_or_insert_default().scratch = None;
            }
            Op::Load => {
                self.displaced = 0;
                self.add(player.anchor(), player.saved(a), 0);
                self.known.get_or_insert_default().scratch = None;
            }
            Op::Fetch => {
                self.displaced = 0;
                self.asm.short(Short::LdxImmediate, a);
                self.load_y(b);
                self.call(player.services.fetch);
            }
            Op::OpenCells => {
                self.displaced = 0;
                self.delegate(step);
            }
            _ => {
                self.restore_anchor();
                self.at_anchor(step);
            }
        }
    }

    fn at_anchor(&mut self, step: Step) {
        let (player, [a, b, ..]) = (self.player, step.operands);
        match step.op {
            Op::Return => {
                self.asm.implied(Implied::Rts);
                self.known = None;
            }
            Op::Save => self.add(player.saved(a), player.anchor(), 0),
            Op::OpenList => {
                self.asm
                    .alu(Alu::Lda, Absolute(player.node_next + u16::from(a)));
                self.asm.alu(Alu::Sta, ZeroPage(player.ahead()));
            }
            Op::Carry => {
                self.call(player.services.touch_both);
                self.known.get_or_insert_default().y = Some(BIAS as u8 + FLAGS);
                let (from, to) = (Indirect(player.saved(0)), self.written(0, a));
                self.asm.alu(Alu::Lda, from);
                self.mask(b);
                self.asm.alu(Alu::Ora, to);
                self.asm.alu(Alu::Sta, to);
                self.modify(from, !b, 0);
            }
            Op::Relist => {
                self.asm.short(Short::LdxImmediate, a);
                self.call(player.services.relist);
            }
            Op::EmptyList => {
                self.asm.short(Short::LdxImmediate, a);
                self.call(player.services.empty_list);
            }
            _ => self.delegate(step),
        }
    }

    fn branching(&mut self, step: Step, target: Label) {
        let (player, cursor, [a, b, c, d]) = (self.player, step.cursor.unwrap_or(0), step.operands);
        if step.cursor.is_some() && step.op != Op::Call {
            let byte = self.tested(cursor, a);
            self.asm.alu(Alu::Lda, byte);
        }
        if matches!(step.op, Op::IfAny | Op::IfNone | Op::IfIsNot) {
            self.asm.alu(Alu::Lda, ZeroPage(player.variable(a)));
        }
        let when = match step.op {
            Op::Call => {
                self.asm.transfer(Long::Jsr, target);
                return self.forget();
            }
            Op::Jump => {
                self.note_jump(target);
                self.asm.transfer(Long::Jmp, target);
                self.known = None;
                return;
            }
            Op::IfEqual | Op::IfUnequal => self.equals(b, c).is(step.op == Op::IfEqual),
            Op::IfInside | Op::IfOutside => self.within(b, c, d).is(step.op == Op::IfInside),
            Op::IfSame => {
                let other = self.tested(cursor, b);
                self.asm.alu(Alu::Eor, other);
                self.equals(c, 0)
            }
            Op::IfAny | Op::IfNone => self.equals(b, 0).is(step.op == Op::IfNone),
            Op::IfIsNot => self.equals(u8::MAX, b).not(),
            Op::Count => {
                self.asm.short(Short::IncZeroPage, player.variable(a));
                self.asm.alu(Alu::Lda, ZeroPage(player.variable(a)));
                self.equals(u8::MAX, b).not()
            }
            Op::IfEmpty => {
                self.asm
                    .alu(Alu::Lda, Absolute(player.node_next + u16::from(a)));
                When::ZERO
            }
            Op::Seal => {
                self.load_y(a);
                let services = &player.services;
                self.call(if b == 0 {
                    services.seal
                } else {
                    services.seal_by_rows
                });
                When::ZERO
            }
            Op::IfSole => {
                self.asm.long(Long::Jsr, player.services.if_sole);
                When::ZERO
            }
            Op::Repeat => {
                // Only the last two passes have anything more to do than count.
                let passes = player.variable(a);
                self.asm.short(Short::IncZeroPage, passes);
                self.asm.alu(Alu::Lda, ZeroPage(passes));
                self.asm.alu(Alu::Cmp, Immediate(MAX_ROUNDS - 1));
                self.branch(When::CARRY_CLEAR, target);
                self.asm.short(Short::DecZeroPage, passes);
                self.ask(step)
            }
            Op::NextPushed => {
                self.call(player.services.next_pushed);
                When::CARRY_CLEAR
            }
            Op::NextCombination => {
                self.call(player.services.next_combination);
                When::CARRY_CLEAR
            }
            Op::NextCell => {
                self.add(player.anchor(), player.anchor(), self.cell_size.into());
                let flags = self.tested(0, FLAGS);
                self.asm.alu(Alu::Lda, flags);
                self.asm.branch(When::PLUS, target);
                self.ask(step)
            }
            _ => self.ask(step),
        };
        self.branch(when, target);
    }

    /// Has the engine do a step, and gives the condition that it branches.
    fn ask(&mut self, step: Step) -> When {
        self.delegate(step);
        self.asm.implied(Implied::Tax);
        When::NOT_ZERO
    }

    /// The quick path of `bytecell_follow_link`.
    fn follow_link(&mut self, top: Label) {
        let player = self.player;
        self.asm.short(Short::CpxImmediate, FIRST_LIST);
        self.asm.unless(When::CARRY_CLEAR, |asm| {
            for (table, register) in [
                (player.node_low, player.anchor()),
                (player.node_high, player.anchor() + 1),
                (player.node_next, player.ahead()),
            ] {
                asm.alu(Alu::Lda, Indexed(table));
                asm.alu(Alu::Sta, ZeroPage(register));
            }
            asm.transfer(Long::Jmp, top);
        });
    }

    fn next_listed(&mut self, top: Label) {
        self.restore_anchor();
        let exit = self.exit_of(top);
        self.asm.short(Short::LdxZeroPage, self.player.ahead());
        let foot = self.inline_feet.get(&top).copied();
        foot.into_iter().for_each(|foot| self.asm.place(foot));
        self.asm.branch(When::ZERO, exit);
        if foot.is_some() {
            self.follow_link(top);
        }
        self.asm.long(Long::Jsr, self.player.services.follow_link);
        self.asm.branch(When::CARRY_SET, top);
        self.asm.place(exit);
        self.forget();
    }
}
