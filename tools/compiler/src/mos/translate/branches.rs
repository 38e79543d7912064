//! The instructions for each op that has a target.

use std::ops::RangeInclusive;

use bytecell::program::{FLAGS, MAX_ROUNDS, Op, Operands};

use super::Translator;
use super::known::Source;
use crate::code::{Label, Step};
use crate::mos::asm::Operand::{Absolute, Immediate, ZeroPage};
use crate::mos::asm::{Alu, Implied, Other, Piece, When};
use crate::mos::symbols::{self, AHEAD, ANCHOR, NODE_NEXT, RECORD, Symbol};

/// What a test for having no matches saves when it spares a call, and what it costs.
const GUARD_CYCLES: u64 = 16;
const GUARD_BYTES: usize = 4;
/// What testing each end of a range saves over subtracting.
const COMPARE_CYCLES: u64 = 2;

impl Translator {
    pub(super) fn branching(&mut self, step: Step, target: Label) {
        let cursor = step.cursor.unwrap_or(0);
        let cell = |byte| Source::Cell { cursor, byte };
        let when = match step.named() {
            Operands::Call {} => {
                self.asm.push(Piece::call(target));
                return self.forget();
            }
            Operands::Jump {} => {
                self.note_jump(target);
                return self.leave(Piece::jump(target));
            }
            Operands::IfEqual { byte, mask, value } => self.equals(cell(byte), mask, value),
            Operands::IfUnequal { byte, mask, value } => self.equals(cell(byte), mask, value).not(),
            Operands::IfInside {
                byte,
                mask,
                low,
                span,
            }
            | Operands::IfOutside {
                byte,
                mask,
                low,
                span,
            } => {
                self.load_masked(cell(byte), mask);
                return self.range(mask, low..=low + span, step.op == Op::IfInside, target);
            }
            Operands::IfSame { byte, other, mask } => {
                self.load(cell(byte), u8::MAX);
                let other = self.tested(cursor, other);
                self.alu(Alu::Eor, other);
                self.alu(Alu::And, Immediate(mask));
                When::ZERO
            }
            Operands::IfAny { variable, mask } => {
                self.equals(Source::Variable(variable), mask, 0).not()
            }
            Operands::IfNone { variable, mask } => self.equals(Source::Variable(variable), mask, 0),
            Operands::IfIsNot { variable, value } => self
                .equals(Source::Variable(variable), u8::MAX, value)
                .not(),
            Operands::Count { variable, limit } => {
                self.count(variable, limit);
                When::NOT_ZERO
            }
            Operands::Repeat { variable } => {
                // Only the last two passes have anything more to do than count.
                self.count(variable, MAX_ROUNDS - 1);
                self.branch(When::CARRY_CLEAR, target);
                self.asm.share = 0;
                self.asm
                    .other(Other::DecZeroPage, ZeroPage(symbols::variable(variable)));
                self.ask(step)
            }
            Operands::IfEmpty { list } => {
                self.asm
                    .other(Other::LdxAbsolute, Absolute(NODE_NEXT.plus(list)));
                self.known().x = Some(list);
                When::ZERO
            }
            Operands::Seal { size, by_rows } => {
                if self.is_worth(GUARD_CYCLES, GUARD_BYTES) {
                    self.load_record();
                    self.branch(When::ZERO, target);
                }
                self.load_y(size);
                self.call(if by_rows == 0 {
                    Symbol::Seal
                } else {
                    Symbol::SealByRows
                });
                When::ZERO
            }
            Operands::IfSole {} => {
                self.alu(Alu::Lda, ZeroPage(RECORD));
                self.alu(Alu::Ora, ZeroPage(AHEAD));
                When::ZERO
            }
            Operands::NextPushed {} => return self.next_match(Symbol::NextPushed, target),
            Operands::NextCombination {} => {
                return self.next_match(Symbol::NextCombination, target);
            }
            Operands::NextCell {} => {
                self.add(ANCHOR, ANCHOR, self.cell_size.into());
                let flags = self.tested(0, FLAGS);
                self.alu(Alu::Lda, flags);
                self.asm.branch(When::PLUS, target);
                self.ask(step)
            }
            _ => self.ask(step),
        };
        self.branch(when, target);
    }

    fn next_match(&mut self, symbol: Symbol, target: Label) {
        let none = self.asm.label();
        if self.is_worth(GUARD_CYCLES, GUARD_BYTES) {
            self.load_record();
            self.asm.branch(When::ZERO, none);
        }
        self.call(symbol);
        self.branch(When::CARRY_CLEAR, target);
        self.asm.place(none);
    }

    fn load_record(&mut self) {
        self.asm.other(Other::LdxZeroPage, ZeroPage(RECORD));
        self.known().x = None;
    }

    /// Adds one to a variable, and compares it with a limit.
    fn count(&mut self, variable: u8, limit: u8) {
        let counter = ZeroPage(symbols::variable(variable));
        self.asm.other(Other::IncZeroPage, counter);
        self.alu(Alu::Lda, counter);
        self.alu(Alu::Cmp, Immediate(limit));
    }

    /// Has the accumulator hold at least these bits of a byte. Gives the bits that it
    /// holds, and whether the flags are set by them.
    fn load(&mut self, source: Source, mask: u8) -> (u8, bool) {
        match self.known().a {
            Some((held, bits)) if held == source && mask & !bits == 0 => return (bits, false),
            _ => {}
        }
        let operand = match source {
            Source::Cell { cursor, byte } => self.tested(cursor, byte),
            Source::Variable(number) => ZeroPage(symbols::variable(number)),
            Source::Constant(value) => Immediate(value),
        };
        self.alu(Alu::Lda, operand);
        self.known().a = Some((source, u8::MAX));
        (u8::MAX, true)
    }

    /// Has it hold just these bits, and says whether the flags are set by them.
    fn load_masked(&mut self, source: Source, mask: u8) -> bool {
        let (bits, has_flags) = self.load(source, mask);
        if bits != mask {
            self.mask(mask);
            self.known().a = Some((source, mask));
        }
        has_flags || bits != mask
    }

    /// The condition that some bits of a byte have a value.
    fn equals(&mut self, source: Source, mask: u8, value: u8) -> When {
        let (has_flags, when) = match mask {
            0x80 => (self.load(source, mask).1, When::PLUS.is(value == 0)),
            _ => (self.load_masked(source, mask), When::ZERO.is(value == 0)),
        };
        if value != 0 && !(value == mask && mask.is_power_of_two()) {
            self.alu(Alu::Cmp, Immediate(value));
            return When::ZERO;
        }
        if !has_flags {
            self.asm.implied(Implied::Tax);
            self.known().x = None;
        }
        when
    }

    /// Branches if the masked bits in the accumulator are in a range, or if they are not.
    fn range(&mut self, mask: u8, range: RangeInclusive<u8>, is_inside: bool, target: Label) {
        let (low, high) = range.into_inner();
        if high >= mask {
            self.alu(Alu::Cmp, Immediate(low));
            return self.branch(When::CARRY_SET.is(is_inside), target);
        }
        let (below, mut end) = (self.asm.label(), high + 1);
        if low != 0 && self.is_worth(COMPARE_CYCLES, 1) {
            // This leaves the bits for the next test.
            self.alu(Alu::Cmp, Immediate(low));
            self.branch(When::CARRY_CLEAR, if is_inside { below } else { target });
        } else if low != 0 {
            self.asm.implied(Implied::Sec);
            self.alu(Alu::Sbc, Immediate(low));
            end -= low;
        }
        self.alu(Alu::Cmp, Immediate(end));
        self.branch(When::CARRY_CLEAR.is(is_inside), target);
        self.place(below);
    }
}
