//! The instructions for each op that does not branch.

use bytecell::program::{FLAGS, Op, Operands};

use super::Translator;
use super::known::Source;
use crate::code::Step;
use crate::mos::BIAS;
use crate::mos::asm::Operand::{Absolute, Immediate, Indirect, ZeroPage};
use crate::mos::asm::{Alu, Implied, Operand, Other, Piece, When};
use crate::mos::symbols::{self, AHEAD, ANCHOR, DELIST, ENLIST, NODE_NEXT, RECORD, Symbol, saved};

impl Translator {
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
        let cursor = step.cursor.unwrap_or(0);
        let variable_at = |number| ZeroPage(symbols::variable(number));
        match step.named() {
            Operands::Assign {
                variable,
                keep,
                set,
            } => self.modify(variable_at(variable), keep, set),
            Operands::Include { variable, source } => self.include(variable_at(variable), source),
            Operands::MarkWith { byte, variable } => {
                let target = self.written(cursor, byte);
                self.include(target, variable);
            }
            Operands::Put { byte, keep, set } | Operands::Mark { byte, keep, set } => {
                if step.op == Op::Put {
                    self.touch(cursor);
                }
                if (keep, set) == (u8::MAX, 0) {
                    return;
                }
                let target = self.written(cursor, byte);
                self.modify(target, keep, set);
                self.known().a = Some((Source::Cell { cursor, byte }, u8::MAX));
            }
            Operands::Enlist { list } => self.change_list(ENLIST, list, cursor),
            Operands::Delist { list } => self.change_list(DELIST, list, cursor),
            Operands::Step { .. } => {
                // The program moves its anchor to meet ours, and ours stays for now.
                self.displaced -= step.distance();
                *self.known() = self.known().elsewhere();
            }
            Operands::Load { register } => {
                self.displaced = 0;
                self.add(ANCHOR, saved(register), 0);
                *self.known() = self.known().elsewhere();
            }
            Operands::Fetch { record, offset } => {
                self.displaced = 0;
                self.asm.other(Other::LdxImmediate, Immediate(record));
                self.load_y(offset);
                self.call(Symbol::Fetch);
            }
            Operands::OpenCells {} => {
                self.displaced = 0;
                self.delegate(step);
            }
            Operands::BeginMatches {} => self.modify(ZeroPage(RECORD), 0, 0),
            _ => {
                self.restore_anchor();
                self.at_anchor(step);
            }
        }
    }

    fn at_anchor(&mut self, step: Step) {
        match step.named() {
            Operands::Return {} => self.leave(Piece::RETURN),
            Operands::Save { register } => self.add(saved(register), ANCHOR, 0),
            Operands::OpenList { list } => {
                self.alu(Alu::Lda, Absolute(NODE_NEXT.plus(list)));
                self.alu(Alu::Sta, ZeroPage(AHEAD));
            }
            Operands::Carry { byte, mask } => {
                self.call(Symbol::TouchBoth);
                self.known().y = Some(BIAS as u8 + FLAGS);
                let (from, to) = (Indirect(saved(0)), self.written(0, byte));
                self.alu(Alu::Lda, from);
                self.mask(mask);
                self.asm.implied(Implied::Tax);
                self.alu(Alu::Eor, from);
                self.alu(Alu::Sta, from);
                self.asm.implied(Implied::Txa);
                self.alu(Alu::Ora, to);
                self.alu(Alu::Sta, to);
                self.known().a = Some((Source::Cell { cursor: 0, byte }, u8::MAX));
            }
            Operands::Relist { list } => self.call_for_list(Symbol::Relist, list),
            Operands::EmptyList { list } => self.call_for_list(Symbol::EmptyList, list),
            _ => self.delegate(step),
        }
    }

    /// Has the engine do a step.
    fn delegate(&mut self, step: Step) {
        let symbol = match step.op {
            Op::OpenCells => Symbol::OpenCells,
            Op::NextCell => Symbol::NextColumn,
            Op::OpenTouched => Symbol::OpenTouched,
            Op::NextTouched => Symbol::NextTouched,
            Op::Push => Symbol::Push,
            Op::Repeat => Symbol::Repeat,
            Op::Sound => Symbol::Sound,
            Op::Message => Symbol::Message,
            Op::Silence => Symbol::Silence,
            Op::Roll => Symbol::Roll,
            Op::BeginChoice => Symbol::BeginChoice,
            Op::Candidate => Symbol::Candidate,
            Op::Draw => Symbol::Draw,
            op => unreachable!("{op:?} is translated, or only in bytecode"),
        };
        self.call_with(symbol, &step.operands[..step.op.operands().into()]);
    }

    /// Has the engine do a step, and gives the condition that it branches.
    pub(super) fn ask(&mut self, step: Step) -> When {
        self.delegate(step);
        self.asm.implied(Implied::Tax);
        When::NOT_ZERO
    }

    fn include(&mut self, target: Operand, variable: u8) {
        self.alu(Alu::Lda, target);
        self.alu(Alu::Ora, ZeroPage(symbols::variable(variable)));
        self.alu(Alu::Sta, target);
    }

    fn modify(&mut self, operand: Operand, keep: u8, set: u8) {
        if keep | set == set {
            self.load_constant(set);
        } else {
            self.alu(Alu::Lda, operand);
            self.mask(keep | set);
            if set != 0 {
                self.alu(Alu::Ora, Immediate(set));
            }
        }
        self.alu(Alu::Sta, operand);
    }

    fn load_constant(&mut self, value: u8) {
        let constant = Some((Source::Constant(value), u8::MAX));
        if self.known().a != constant {
            self.alu(Alu::Lda, Immediate(value));
            self.known().a = constant;
        }
    }

    pub(super) fn mask(&mut self, mask: u8) {
        if mask != u8::MAX {
            self.alu(Alu::And, Immediate(mask));
        }
    }
}
