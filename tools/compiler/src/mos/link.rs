//! Gives code its addresses, over as many free ranges as it takes.

use std::ops::Range;

use super::asm::{Argument, Assembler, Other, Piece};
use super::symbols::Address;
use crate::code::Label;

const JUMP_BYTES: u32 = 3;

/// The bytes that go at an address.
pub type Segment = (u32, Vec<u8>);

pub struct Linked<'a> {
    code: &'a Assembler,
    /// The address of each piece, and whether it is a branch that cannot reach.
    places: Vec<(u32, bool)>,
    labels: Vec<u32>,
    /// What the code fills. Each range but the last ends in a jump to the next.
    pub ranges: Vec<Range<u32>>,
}

impl<'a> Linked<'a> {
    /// Fills the free ranges in their order, if they are enough.
    pub fn new(code: &'a Assembler, free: &[Range<u32>]) -> Option<Self> {
        Self::among(code, free, vec![0; code.labels])
    }

    /// The same, given the addresses of the labels that lie in other code.
    pub fn among(code: &'a Assembler, free: &[Range<u32>], labels: Vec<u32>) -> Option<Self> {
        let mut linked = Self {
            code,
            places: vec![(0, false); code.pieces.len()],
            labels,
            ranges: Vec::new(),
        };
        loop {
            linked.place(free)?;
            if !linked.lengthen() {
                return Some(linked);
            }
        }
    }

    fn place(&mut self, free: &[Range<u32>]) -> Option<()> {
        let mut free = free.iter();
        let mut range = free.next()?;
        let mut at = range.start;
        self.ranges.clear();
        for (&(piece, _), (address, is_far)) in self.code.pieces.iter().zip(&mut self.places) {
            let size = piece.size() as u32 + u32::from(*is_far) * JUMP_BYTES;
            if at + size + JUMP_BYTES > range.end {
                self.ranges.push(range.start..at + JUMP_BYTES);
                range = free.find(|next| next.len() as u32 >= size + JUMP_BYTES)?;
                at = range.start;
            }
            if let Piece::Label(label) = piece {
                self.labels[label.0] = at;
            }
            *address = at;
            at += size;
        }
        self.ranges.push(range.start..at);
        Some(())
    }

    /// Lengthens the branches that do not reach, and says whether there were any.
    fn lengthen(&mut self) -> bool {
        let mut has_grown = false;
        for (&(piece, _), (address, is_far)) in self.code.pieces.iter().zip(&mut self.places) {
            if let (Piece::Branch(_, to), false) = (piece, *is_far) {
                let distance = i64::from(self.labels[to.0]) - i64::from(*address + 2);
                *is_far = i8::try_from(distance).is_err();
                has_grown |= *is_far;
            }
        }
        has_grown
    }

    /// The address of each label, or zero if it is unknown.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    pub fn address(&self, label: Label) -> u16 {
        self.labels[label.0] as u16
    }

    pub fn segments(&self, resolve: impl Fn(Address) -> u16) -> Vec<Segment> {
        let jump = |to: u16| [Other::Jmp as u8, to as u8, (to >> 8) as u8];
        let (mut segments, mut bytes) = (Vec::new(), Vec::new());
        for (&(piece, _), &(address, is_far)) in self.code.pieces.iter().zip(&self.places) {
            let range = &self.ranges[segments.len()];
            let is_full = segments.len() + 1 < self.ranges.len()
                && address != range.start + bytes.len() as u32;
            if is_full {
                bytes.extend(jump(address as u16));
                segments.push((range.start, std::mem::take(&mut bytes)));
            }
            match piece {
                Piece::Plain(opcode, argument) => {
                    let value = match argument {
                        Argument::None => 0,
                        Argument::Byte(byte) => byte.into(),
                        Argument::ZeroPage(address) | Argument::Word(address) => resolve(address),
                        Argument::Label(label) => self.address(label),
                    };
                    bytes.extend(&[opcode, value as u8, (value >> 8) as u8][..piece.size()]);
                }
                Piece::Branch(when, to) if is_far => {
                    bytes.extend([when.not().0, JUMP_BYTES as u8]);
                    bytes.extend(jump(self.address(to)));
                }
                Piece::Branch(when, to) => {
                    bytes.extend([when.0, self.labels[to.0].wrapping_sub(address + 2) as u8]);
                }
                Piece::Label(_) | Piece::Line(_) => {}
            }
        }
        segments.push((self.ranges[segments.len()].start, bytes));
        segments
    }

    /// The stretches of code that belong to a source line, or to the turn itself with zero.
    pub fn lines(&self) -> Vec<(Range<u32>, usize)> {
        let (mut lines, mut line) = (Vec::<(Range<u32>, usize)>::new(), None);
        for (&(piece, _), &(address, is_far)) in self.code.pieces.iter().zip(&self.places) {
            let end = address + piece.size() as u32 + u32::from(is_far) * JUMP_BYTES;
            match (piece, line, lines.last_mut()) {
                (Piece::Line(next), ..) => line = next,
                (_, Some(line), Some((range, last))) if (range.end, *last) == (address, line) => {
                    range.end = end;
                }
                (_, Some(line), _) if end != address => lines.push((address..end, line)),
                _ => {}
            }
        }
        lines
    }
}
