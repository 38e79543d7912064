//! The steps that keep the journal and the lists.

use bytecell::program::FLAGS;

use super::Translator;
use super::known::Known;
use crate::mos::BIAS;
use crate::mos::asm::Operand::{Absolute, Immediate};
use crate::mos::asm::{Alu, Other};
use crate::mos::symbols::{Address, Symbol, Ways};

impl Translator {
    pub(super) fn touch(&mut self, cursor: i32) {
        if self.known().touched == Some(cursor) {
            return;
        }
        let symbol = if self.approach(cursor) == 0 {
            self.known().y = Some(BIAS as u8 + FLAGS);
            Symbol::TouchAnchor
        } else {
            self.written(cursor, FLAGS);
            Symbol::Touch
        };
        self.asm.other(Other::Jsr, Absolute(Address(symbol, 0)));
        let known = self.known();
        (known.a, known.x, known.touched) = (None, None, Some(cursor));
    }

    pub(super) fn change_list(&mut self, [any, anchor, again]: Ways, list: u8, cursor: i32) {
        let Known {
            scratch, touched, ..
        } = *self.known();
        if scratch != Some(cursor) && self.parts(cursor - self.displaced).0 != 0 {
            self.approach(cursor);
        }
        let symbol = match ((cursor - self.displaced) as u16).to_le_bytes() {
            _ if scratch == Some(cursor) => again,
            [0, 0] => anchor,
            [low, high] => {
                self.load_y(high);
                self.alu(Alu::Lda, Immediate(low));
                any
            }
        };
        self.call_for_list(symbol, list);
        (self.known().scratch, self.known().touched) = (Some(cursor), touched);
    }

    pub(super) fn call_for_list(&mut self, symbol: Symbol, list: u8) {
        self.asm.other(Other::LdxImmediate, Immediate(list));
        self.call(symbol);
    }
}
