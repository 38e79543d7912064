//! The instructions for each op.

use bytecell::program::{FLAGS, MAX_ROUNDS, Op};

use super::Translator;
use crate::code::{Label, Step};
use crate::mos::BIAS;
use crate::mos::asm::Operand::{Absolute, Immediate, Indirect, ZeroPage};
use crate::mos::asm::{Alu, Implied, Long, Operand, Short, When};

impl Translator<'_> {
    pub(super) fn step(&mut self, step: Step) {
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

    /// Has the engine do a step, and gives the condition that it branches.
    fn ask(&mut self, step: Step) -> When {
        self.delegate(step);
        self.asm.implied(Implied::Tax);
        When::NOT_ZERO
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
}
