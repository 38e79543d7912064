//! Reaches a cell's bytes through the anchor, or through a second pointer if they are far.

use super::Translator;
use crate::mos::BIAS;
use crate::mos::asm::Operand::{Immediate, Indirect, ZeroPage};
use crate::mos::asm::{Alu, Implied, Operand, Other, When};
use crate::mos::columns::{Columns, columns_and_bytes};
use crate::mos::symbols::{ANCHOR, Address, COLUMN, SCRATCH};

impl Translator {
    pub(super) fn load_y(&mut self, value: u8) {
        let known = self.known();
        match known.y.replace(value).map(|old| value.wrapping_sub(old)) {
            Some(0) => {}
            Some(1) => self.asm.implied(Implied::Iny),
            Some(u8::MAX) => self.asm.implied(Implied::Dey),
            _ => self.asm.other(Other::LdyImmediate, Immediate(value)),
        }
    }

    /// A distance as the columns that only the player can measure, and the bytes besides.
    pub(super) fn parts(&self, distance: i32) -> (i32, i32) {
        match self.columns {
            Columns::Tallest => (0, distance),
            Columns::Own => columns_and_bytes(distance),
        }
    }

    /// Sets one pointer to another plus a distance.
    pub(super) fn add(&mut self, to: Address, mut from: Address, distance: i32) {
        self.known().a = None;
        let (columns, bytes) = self.parts(distance);
        if columns == 0 || bytes != 0 {
            self.add_bytes(to, std::mem::replace(&mut from, to), bytes);
        }
        let mut left = columns.unsigned_abs();
        // The loop below adds in place.
        if left > 1 && from != to {
            self.add_column(to, std::mem::replace(&mut from, to), columns);
            left -= 1;
        }
        if left == 1 {
            self.add_column(to, from, columns);
        } else if left > 1 {
            // No level has more columns, so a rule that reaches further has failed already.
            let (again, count) = (self.asm.label(), left.min(u8::MAX.into()) as u8);
            self.asm.other(Other::LdxImmediate, Immediate(count));
            self.asm.place(again);
            self.add_column(to, to, columns);
            self.asm.implied(Implied::Dex);
            self.asm.branch(When::NOT_ZERO, again);
            self.known().x = None;
        }
    }

    /// Goes one column to the right, or with a negative `way` to the left.
    fn add_column(&mut self, to: Address, from: Address, way: i32) {
        let (first, sum) = match way {
            0.. => (Implied::Clc, Alu::Adc),
            _ => (Implied::Sec, Alu::Sbc),
        };
        self.asm.implied(first);
        for byte in 0..2 {
            self.asm.alu(Alu::Lda, ZeroPage(from.plus(byte)));
            self.asm.alu(sum, ZeroPage(COLUMN.plus(byte)));
            self.asm.alu(Alu::Sta, ZeroPage(to.plus(byte)));
        }
    }

    fn add_bytes(&mut self, to: Address, from: Address, distance: i32) {
        let (asm, [low, high]) = (&mut self.asm, (distance as u16).to_le_bytes());
        if distance != 0 {
            asm.implied(Implied::Clc);
        }
        for (byte, addend) in [(0, low), (1, high)] {
            match (byte, addend) {
                (1, 0) if to == from => asm.unless(When::CARRY_CLEAR, |asm| {
                    asm.other(Other::IncZeroPage, ZeroPage(to.plus(1)))
                }),
                (1, u8::MAX) if to == from => asm.unless(When::CARRY_SET, |asm| {
                    asm.other(Other::DecZeroPage, ZeroPage(to.plus(1)))
                }),
                _ => {
                    asm.alu(Alu::Lda, ZeroPage(from.plus(byte)));
                    if distance != 0 {
                        asm.alu(Alu::Adc, Immediate(addend));
                    }
                    asm.alu(Alu::Sta, ZeroPage(to.plus(byte)));
                }
            }
        }
    }

    /// Leaves the anchor at this distance from where the program has it.
    fn displace(&mut self, distance: i32) {
        let change = distance - std::mem::replace(&mut self.displaced, distance);
        if change != 0 {
            self.add(ANCHOR, ANCHOR, change);
        }
    }

    pub(super) fn restore_anchor(&mut self) {
        self.displace(0);
    }

    fn reaches(&self, distance: i32) -> bool {
        (-BIAS..=BIAS - i32::from(self.cell_size)).contains(&distance)
    }

    /// Brings a cell within a byte of the anchor, and gives that byte.
    pub(super) fn approach(&mut self, cursor: i32) -> u8 {
        if !self.reaches(cursor - self.displaced) {
            self.displace(if self.reaches(cursor) { 0 } else { cursor });
        }
        (cursor - self.displaced) as u8
    }

    /// The operand for a byte of a cell that is about to be written.
    pub(super) fn written(&mut self, cursor: i32, byte: u8) -> Operand {
        let distance = self.approach(cursor);
        self.load_y(distance.wrapping_add(BIAS as u8).wrapping_add(byte));
        Indirect(ANCHOR)
    }

    /// The operand for a byte of a cell that is tested, which leaves the anchor alone.
    pub(super) fn tested(&mut self, cursor: i32, byte: u8) -> Operand {
        let (mut pointer, mut base) = (ANCHOR, 0);
        if !self.reaches(cursor) {
            let held = self.known.and_then(|known| known.scratch);
            base = held
                .filter(|held| self.reaches(cursor - held))
                .unwrap_or(cursor);
            if held != Some(base) {
                // Columns are added one by one, so the way may be shorter from the last cell.
                let columns = |from: i32| self.parts(base - from).0.abs();
                match held.filter(|&held| columns(held) < columns(0)) {
                    Some(held) => self.add(SCRATCH, SCRATCH, base - held),
                    None => self.add(SCRATCH, pointer, base),
                }
                self.known().scratch = Some(base);
            }
            pointer = SCRATCH;
        }
        self.load_y((BIAS + cursor - base) as u8 + byte);
        Indirect(pointer)
    }
}
