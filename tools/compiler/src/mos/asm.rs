//! As much of a 6502 assembler as the translation needs.

use crate::code::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Immediate(u8),
    ZeroPage(u8),
    Absolute(u16),
    /// An address, plus X.
    Indexed(u16),
    /// Through a pointer in the zero page, plus Y.
    Indirect(u8),
}

/// The instructions that work on the accumulator, by their opcode for `(zp,x)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alu {
    Ora = 0x01,
    And = 0x21,
    Eor = 0x41,
    Adc = 0x61,
    Sta = 0x81,
    Lda = 0xA1,
    Cmp = 0xC1,
    Sbc = 0xE1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implied {
    Clc = 0x18,
    Sec = 0x38,
    Rts = 0x60,
    Dey = 0x88,
    Tax = 0xAA,
    Iny = 0xC8,
}

/// Instructions with one byte after the opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Short {
    LdyImmediate = 0xA0,
    LdxImmediate = 0xA2,
    LdxZeroPage = 0xA6,
    DecZeroPage = 0xC6,
    CpxImmediate = 0xE0,
    IncZeroPage = 0xE6,
}

/// Instructions with an address after the opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Long {
    Jsr = 0x20,
    Jmp = 0x4C,
    Ldx = 0xAE,
}

/// A condition, by the opcode of its branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When(u8);

impl When {
    pub const PLUS: Self = Self(0x10);
    pub const CARRY_CLEAR: Self = Self(0x90);
    pub const CARRY_SET: Self = Self(0xB0);
    pub const NOT_ZERO: Self = Self(0xD0);
    pub const ZERO: Self = Self(0xF0);

    pub fn not(self) -> Self {
        Self(self.0 ^ 0x20)
    }

    /// Itself if `holds`, and otherwise its opposite.
    pub fn is(self, holds: bool) -> Self {
        if holds { self } else { self.not() }
    }
}

#[derive(Clone, Copy, Debug)]
enum Piece {
    Bytes([u8; 3], u8),
    Label(Label),
    Line(usize),
    Transfer(Long, Label),
    /// Too far for a branch, it becomes the opposite branch over a jump.
    Branch {
        when: When,
        to: Label,
        is_far: bool,
    },
}

impl Piece {
    fn size(self) -> usize {
        match self {
            Self::Bytes(_, count) => count.into(),
            Self::Label(_) | Self::Line(_) => 0,
            Self::Transfer(..) => 3,
            Self::Branch { is_far: false, .. } => 2,
            Self::Branch { is_far: true, .. } => 5,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Assembler {
    pieces: Vec<Piece>,
    labels: usize,
    /// The offset of each label, once [`Assembler::settle`] has run.
    offsets: Vec<usize>,
}

impl Assembler {
    /// Labels below `labels` are the caller's to use.
    pub fn new(labels: usize) -> Self {
        Self {
            labels,
            ..Self::default()
        }
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label(self.labels - 1)
    }

    pub fn place(&mut self, label: Label) {
        self.pieces.push(Piece::Label(label));
    }

    pub fn line(&mut self, line: usize) {
        self.pieces.push(Piece::Line(line));
    }

    pub fn alu(&mut self, instruction: Alu, operand: Operand) {
        let (mode, value, size) = match operand {
            Operand::ZeroPage(address) => (0x04, address.into(), 2),
            Operand::Immediate(value) => (0x08, value.into(), 2),
            Operand::Absolute(address) => (0x0C, address, 3),
            Operand::Indexed(address) => (0x1C, address, 3),
            Operand::Indirect(pointer) => (0x10, pointer.into(), 2),
        };
        let [low, high] = u16::to_le_bytes(value);
        self.pieces
            .push(Piece::Bytes([instruction as u8 + mode, low, high], size));
    }

    pub fn implied(&mut self, instruction: Implied) {
        self.pieces.push(Piece::Bytes([instruction as u8, 0, 0], 1));
    }

    pub fn short(&mut self, instruction: Short, operand: u8) {
        self.pieces
            .push(Piece::Bytes([instruction as u8, operand, 0], 2));
    }

    pub fn long(&mut self, instruction: Long, address: u16) {
        let [low, high] = address.to_le_bytes();
        self.pieces
            .push(Piece::Bytes([instruction as u8, low, high], 3));
    }

    pub fn transfer(&mut self, instruction: Long, to: Label) {
        self.pieces.push(Piece::Transfer(instruction, to));
    }

    pub fn branch(&mut self, when: When, to: Label) {
        let is_far = false;
        self.pieces.push(Piece::Branch { when, to, is_far });
    }

    /// Emits something that a condition skips.
    pub fn unless(&mut self, when: When, emit: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.branch(when, end);
        emit(self);
        self.place(end);
    }

    /// Lengthens branches until all reach, and gives the size of the code.
    pub fn settle(&mut self) -> usize {
        self.offsets = vec![0; self.labels];
        loop {
            let mut size = 0;
            for piece in &self.pieces {
                if let Piece::Label(label) = piece {
                    self.offsets[label.0] = size;
                }
                size += piece.size();
            }
            let (mut end, mut is_settled) = (0, true);
            for piece in &mut self.pieces {
                end += piece.size();
                if let Piece::Branch {
                    to,
                    is_far: is_far @ false,
                    ..
                } = piece
                    && i8::try_from(self.offsets[to.0] as isize - end as isize).is_err()
                {
                    (*is_far, is_settled) = (true, false);
                }
            }
            if is_settled {
                return size;
            }
        }
    }

    pub fn address(&self, label: Label, origin: u16) -> u16 {
        origin.wrapping_add(self.offsets[label.0] as u16)
    }

    /// The code as it is at `origin`, and where each stretch of a source line begins.
    pub fn finish(&self, origin: u16) -> (Vec<u8>, Vec<(u16, usize)>) {
        let (mut code, mut lines) = (Vec::new(), Vec::new());
        let transfer = |instruction: Long, to| {
            let [low, high] = self.address(to, origin).to_le_bytes();
            [instruction as u8, low, high]
        };
        for &piece in &self.pieces {
            match piece {
                Piece::Bytes(bytes, count) => code.extend(&bytes[..count.into()]),
                Piece::Label(_) => {}
                Piece::Line(line) => lines.push((origin.wrapping_add(code.len() as u16), line)),
                Piece::Transfer(instruction, to) => code.extend(transfer(instruction, to)),
                Piece::Branch {
                    when,
                    to,
                    is_far: false,
                } => {
                    let distance = self.offsets[to.0].wrapping_sub(code.len() + 2);
                    code.extend([when.0, distance as u8]);
                }
                Piece::Branch {
                    when,
                    to,
                    is_far: true,
                } => {
                    code.extend([when.not().0, 3]);
                    code.extend(transfer(Long::Jmp, to));
                }
            }
        }
        (code, lines)
    }
}
