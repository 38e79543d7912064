//! One instruction, and the places that it reads and writes.

use std::mem::discriminant;
use std::sync::LazyLock;

use mos6502::Variant;
use mos6502::instruction::Nmos6502;
pub use mos6502::instruction::{AddressingMode as Mode, Instruction as Name};

/// Something that holds a value: a register, a flag, a byte of the stack or of memory.
pub type Place = usize;
/// Some of the places that no other function sees, a bit for each.
pub type Set = u128;

pub const A: Place = 0;
pub const X: Place = 1;
pub const Y: Place = 2;
pub const CARRY: Place = 3;
pub const ZERO: Place = 4;
pub const NEGATIVE: Place = 5;
pub const OVERFLOW: Place = 6;
/// The compiler's registers in the zero page, without the two of its stack pointer.
pub const REGISTERS: std::ops::Range<Place> = 7..37;
/// What a function has pushed, from the bottom up. Its locals follow.
pub const STACK: std::ops::Range<Place> = 37..47;

pub const SIGN_AND_ZERO: Set = 1 << ZERO | 1 << NEGATIVE;
/// What functions pass to each other, and the part of that which a callee usually keeps.
pub const PASSED: Set = (1 << REGISTERS.end) - 1;
pub const KEPT: Set = PASSED & !((1 << (REGISTERS.start + 18)) - 1);

/// The place as a set, which is empty if there is no bit for it.
pub fn only(place: Place) -> Set {
    1u128.checked_shl(place as u32).unwrap_or(0)
}

pub fn places(mut set: Set) -> impl Iterator<Item = Place> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as Place);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// A, X and the first `count` registers.
pub fn arguments(count: u8) -> Set {
    only(A) | only(X) | ((1 << count) - 1) << REGISTERS.start
}

/// The bytes after an opcode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Operand {
    pub number: u16,
    /// Its index among the function's links, if the number may yet change.
    pub link: Option<u16>,
}

#[derive(Clone, Copy, Debug)]
pub struct Instruction {
    pub name: Name,
    pub mode: Mode,
    pub operand: Operand,
    /// The byte that it names or pushes or pulls, or the two of its pointer, unless they are volatile.
    pub memory: [Option<Place>; 2],
    /// The index of the instruction that it goes to.
    pub label: Option<usize>,
}

/// What an instruction does to places.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effect {
    pub reads: Set,
    pub writes: Set,
    /// It matters even if nothing reads what it writes.
    pub is_needed: bool,
}

pub const LOADS: [Name; 3] = [Name::LDA, Name::LDX, Name::LDY];
pub const STORES: [Name; 3] = [Name::STA, Name::STX, Name::STY];
pub const COMPARISONS: [Name; 3] = [Name::CMP, Name::CPX, Name::CPY];
/// Each with where from and where to.
pub const TRANSFERS: [(Name, Place, Place); 4] = [
    (Name::TAX, A, X),
    (Name::TAY, A, Y),
    (Name::TXA, X, A),
    (Name::TYA, Y, A),
];
/// For each flag, the branches that are taken if it is clear and if it is set.
pub const BRANCHES: [(Place, [Name; 2]); 4] = [
    (CARRY, [Name::BCC, Name::BCS]),
    (ZERO, [Name::BNE, Name::BEQ]),
    (NEGATIVE, [Name::BPL, Name::BMI]),
    (OVERFLOW, [Name::BVC, Name::BVS]),
];

impl Instruction {
    /// Stands where an instruction was taken out, and takes no bytes.
    pub const GONE: Self = Self::implied(Name::NOP);

    pub const fn implied(name: Name) -> Self {
        Self {
            name,
            mode: Mode::Implied,
            operand: Operand {
                number: 0,
                link: None,
            },
            memory: [None; 2],
            label: None,
        }
    }

    /// A branch or a jump within the function.
    pub fn going_to(name: Name, label: usize) -> Self {
        Self {
            mode: if name == Name::JMP {
                Mode::Absolute
            } else {
                Mode::Relative
            },
            label: Some(label),
            ..Self::implied(name)
        }
    }

    pub fn opcode(&self) -> Option<u8> {
        static ALL: LazyLock<Vec<(u8, Name, Mode)>> = LazyLock::new(|| {
            let decode = |byte| Nmos6502::decode(byte).map(|(name, mode)| (byte, name, mode));
            (0..=u8::MAX).filter_map(decode).collect()
        });
        let is_it = |it: &&(u8, Name, Mode)| {
            it.1 == self.name && discriminant(&it.2) == discriminant(&self.mode)
        };
        ALL.iter().find(is_it).map(|it| it.0)
    }

    pub fn is_gone(&self) -> bool {
        self.name == Name::NOP
    }

    pub fn bytes(&self) -> usize {
        usize::from(!self.is_gone()) + usize::from(self.mode.extra_bytes())
    }

    /// Whether the next instruction can follow it.
    pub fn runs_on(&self) -> bool {
        !matches!(self.name, Name::JMP | Name::RTS)
    }

    /// For a branch, its flag and the state of it in which it is taken.
    pub fn condition(&self) -> Option<(Place, bool)> {
        let of = |&(flag, names): &(Place, [Name; 2])| {
            names
                .contains(&self.name)
                .then_some((flag, self.name == names[1]))
        };
        self.label.and_then(|_| BRANCHES.iter().find_map(of))
    }

    /// The branch that is taken when this one is not.
    pub fn opposite(&self) -> Option<Name> {
        let (flag, is_set) = self.condition()?;
        Some(BRANCHES[flag - CARRY].1[usize::from(!is_set)])
    }

    /// Which of A, X and Y it is for, if it is one of these three.
    pub fn among(&self, names: [Name; 3]) -> Option<Place> {
        names.iter().position(|&name| name == self.name)
    }

    pub fn is_direct(&self) -> bool {
        matches!(self.mode, Mode::ZeroPage | Mode::Absolute)
    }

    pub fn is_pointed(&self) -> bool {
        matches!(self.mode, Mode::IndirectIndexedY | Mode::BuggyIndirect)
    }

    /// Whether it reads its operand, changes it and writes it back.
    pub fn alters(&self) -> bool {
        use Name::{ASL, DEC, INC, LSR, ROL, ROR};
        matches!(self.name, ASL | LSR | ROL | ROR | INC | DEC)
    }

    /// `None` if it is not understood. Calls and returns do more than this. Others can see the
    /// places outside `private`.
    pub fn effect(&self, private: Set) -> Option<Effect> {
        use Name::*;
        let [first, second] = self.memory.map(|place| place.map_or(0, only) & private);
        let (address, value) = match self.mode {
            Mode::Accumulator => (0, only(A)),
            Mode::Implied | Mode::Immediate | Mode::Relative => (0, first),
            Mode::ZeroPage | Mode::Absolute => (0, first),
            Mode::ZeroPageX | Mode::AbsoluteX => (only(X), 0),
            Mode::ZeroPageY | Mode::AbsoluteY => (only(Y), 0),
            Mode::IndirectIndexedY => (only(Y) | first | second, 0),
            Mode::BuggyIndirect => (first | second, 0),
            _ => return None,
        };
        let (a, x, y, carry) = (only(A), only(X), only(Y), only(CARRY));
        let (reads, writes) = match self.name {
            LDA | LDX | LDY => (value, only(self.among(LOADS)?) | SIGN_AND_ZERO),
            STA | STX | STY => (only(self.among(STORES)?), value),
            CMP | CPX | CPY => (
                only(self.among(COMPARISONS)?) | value,
                carry | SIGN_AND_ZERO,
            ),
            AND | ORA | EOR => (a | value, a | SIGN_AND_ZERO),
            ADC | SBC => (
                a | value | carry,
                a | carry | only(OVERFLOW) | SIGN_AND_ZERO,
            ),
            BIT => (a | value, only(OVERFLOW) | SIGN_AND_ZERO),
            ASL | LSR => (value, value | carry | SIGN_AND_ZERO),
            ROL | ROR => (value | carry, value | carry | SIGN_AND_ZERO),
            INC | DEC => (value, value | SIGN_AND_ZERO),
            INX | DEX => (x, x | SIGN_AND_ZERO),
            INY | DEY => (y, y | SIGN_AND_ZERO),
            TAX => (a, x | SIGN_AND_ZERO),
            TAY => (a, y | SIGN_AND_ZERO),
            TXA => (x, a | SIGN_AND_ZERO),
            TYA => (y, a | SIGN_AND_ZERO),
            CLC | SEC => (0, carry),
            CLV => (0, only(OVERFLOW)),
            PHA => (a, value),
            PLA => (value, a | SIGN_AND_ZERO),
            JMP | JSR | RTS | NOP => (0, 0),
            _ => (only(self.condition()?.0), 0),
        };
        let is_in_memory = self.mode.extra_bytes() != 0 && !matches!(self.mode, Mode::Immediate);
        let is_volatile = !self.is_direct() || self.memory[0].is_none();
        let is_store = self.among(STORES).is_some() || self.alters();
        Some(Effect {
            reads: reads | address,
            writes,
            is_needed: self.name == RTS || is_in_memory && (is_volatile || is_store && value == 0),
        })
    }
}
