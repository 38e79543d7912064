//! As much of a 6502 assembler as the translation needs.

use super::symbols::Address;
use crate::code::Label;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Immediate(u8),
    ZeroPage(Address),
    Absolute(Address),
    /// An address, plus X.
    Indexed(Address),
    /// Through a pointer in the zero page, plus Y.
    Indirect(Address),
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
    Txa = 0x8A,
    Tax = 0xAA,
    Iny = 0xC8,
    Dex = 0xCA,
}

/// The other instructions, each with the one kind of operand that its name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Other {
    Jsr = 0x20,
    Jmp = 0x4C,
    LdyImmediate = 0xA0,
    LdxImmediate = 0xA2,
    LdxZeroPage = 0xA6,
    LdxAbsolute = 0xAE,
    DecZeroPage = 0xC6,
    CpxImmediate = 0xE0,
    IncZeroPage = 0xE6,
}

/// A condition, by the opcode of its branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct When(pub u8);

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

/// What follows an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Argument {
    None,
    Byte(u8),
    ZeroPage(Address),
    Word(Address),
    Label(Label),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Plain(u8, Argument),
    /// Too far for a branch, it becomes the opposite branch over a jump.
    Branch(When, Label),
    Label(Label),
    /// What follows is for this line of the game, or with `None` for whoever calls it.
    Line(Option<usize>),
}

impl Piece {
    pub const RETURN: Self = Self::Plain(Implied::Rts as u8, Argument::None);

    pub fn jump(to: Label) -> Self {
        Self::Plain(Other::Jmp as u8, Argument::Label(to))
    }

    pub fn call(to: Label) -> Self {
        Self::Plain(Other::Jsr as u8, Argument::Label(to))
    }

    /// Its bytes, if it is no branch that is too far.
    pub fn size(self) -> usize {
        match self {
            Self::Label(_) | Self::Line(_) => 0,
            Self::Plain(_, Argument::None) => 1,
            Self::Plain(_, Argument::Byte(_) | Argument::ZeroPage(_)) | Self::Branch(..) => 2,
            Self::Plain(_, Argument::Word(_) | Argument::Label(_)) => 3,
        }
    }

    /// Whether it never goes on to the next piece.
    pub fn leaves(self) -> bool {
        self == Self::RETURN || matches!(self, Self::Plain(opcode, _) if opcode == Other::Jmp as u8)
    }

    pub fn jump_target(self) -> Option<Label> {
        self.target().filter(|&to| self == Self::jump(to))
    }

    pub fn target(self) -> Option<Label> {
        match self {
            Self::Branch(_, to) | Self::Plain(_, Argument::Label(to)) => Some(to),
            _ => None,
        }
    }
}

/// Code that has no address yet, and knows the player only by name.
#[derive(Clone, Debug, Default)]
pub struct Assembler {
    /// Each with the [share](crate::code::Step::share) of the step that it is for.
    pub pieces: Vec<(Piece, u32)>,
    pub labels: usize,
    /// The share of the pieces to come.
    pub share: u32,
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

    pub fn push(&mut self, piece: Piece) {
        self.pieces.push((piece, self.share));
    }

    pub fn place(&mut self, label: Label) {
        self.push(Piece::Label(label));
    }

    pub fn alu(&mut self, instruction: Alu, operand: Operand) {
        let mode = match operand {
            Operand::ZeroPage(_) => 0x04,
            Operand::Immediate(_) => 0x08,
            Operand::Absolute(_) => 0x0C,
            Operand::Indirect(_) => 0x10,
            Operand::Indexed(_) => 0x1C,
        };
        self.push(Piece::Plain(instruction as u8 + mode, operand.argument()));
    }

    pub fn implied(&mut self, instruction: Implied) {
        self.push(Piece::Plain(instruction as u8, Argument::None));
    }

    pub fn other(&mut self, instruction: Other, operand: Operand) {
        self.push(Piece::Plain(instruction as u8, operand.argument()));
    }

    pub fn branch(&mut self, when: When, to: Label) {
        self.push(Piece::Branch(when, to));
    }

    /// Emits something that a condition skips.
    pub fn unless(&mut self, when: When, emit: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.branch(when, end);
        emit(self);
        self.place(end);
    }

    /// The fewest bytes that the code can take.
    pub fn size(&self) -> usize {
        self.pieces.iter().map(|(piece, _)| piece.size()).sum()
    }

    /// The addresses of the player that the code names.
    pub fn addresses(&self) -> impl Iterator<Item = Address> {
        self.pieces.iter().filter_map(|&(piece, _)| match piece {
            Piece::Plain(_, Argument::ZeroPage(address) | Argument::Word(address)) => Some(address),
            _ => None,
        })
    }
}

impl Operand {
    fn argument(self) -> Argument {
        match self {
            Self::Immediate(value) => Argument::Byte(value),
            Self::ZeroPage(address) | Self::Indirect(address) => Argument::ZeroPage(address),
            Self::Absolute(address) | Self::Indexed(address) => Argument::Word(address),
        }
    }
}
