//! Gives each piece of a program its place, and each target the fewest bytes.

use bytecell::program::{BACKWARD, DICTIONARY_AT, DICTIONARY_ENTRY_BYTES, FAR, FIRST_HOLE};

use super::dictionary::{Dictionary, Word, write_in_full};
use crate::code::{Item, Label};

#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Label(Label),
    Step(Word, Option<Label>),
    /// A step that takes no shorthand, since those are slower to read.
    InFull(Word, Option<Label>),
    /// In a template: the step that lies this far into the arguments.
    Hole(u8, Option<Label>),
    /// A step for a hole, padded to this many bytes.
    Argument(Word, u8),
}

impl Piece {
    pub fn of(item: &Item) -> Option<Self> {
        match *item {
            Item::Label(label) => Some(Self::Label(label)),
            Item::Step(step) => Some(Self::Step((step.op, step.operands), step.target)),
            Item::Line(_) | Item::Body(_) => None,
        }
    }

    /// The same, where speed is the aim.
    pub fn quick(item: &Item) -> Option<Self> {
        match *item {
            Item::Step(step) if step.is_busy() => {
                Some(Self::InFull((step.op, step.operands), step.target))
            }
            _ => Self::of(item),
        }
    }

    /// What the dictionary may shorten.
    pub fn word(&self) -> Option<Word> {
        match *self {
            Self::Step(word, _) | Self::Argument(word, _) => Some(word),
            Self::Label(_) | Self::InFull(..) | Self::Hole(..) => None,
        }
    }

    fn target(&self) -> Option<Label> {
        match *self {
            Self::Step(_, target) | Self::InFull(_, target) | Self::Hole(_, target) => target,
            Self::Label(_) | Self::Argument(..) => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    Forward = 1,
    Backward = 2,
    Far = 4,
}

pub struct Layout<'a> {
    pieces: &'a [Piece],
    dictionary: &'a Dictionary,
    reach: Vec<Reach>,
    /// The offset just after each piece.
    ends: Vec<usize>,
    /// The offset of each label.
    pub addresses: Vec<usize>,
}

impl<'a> Layout<'a> {
    pub fn new(pieces: &'a [Piece], dictionary: &'a Dictionary, labels: usize) -> Self {
        let mut layout = Self {
            pieces,
            dictionary,
            reach: vec![Reach::Forward; pieces.len()],
            ends: vec![0; pieces.len()],
            addresses: vec![0; labels],
        };
        let size = |piece: &Piece| match *piece {
            Piece::Label(_) => 0,
            Piece::Step(word, _) => dictionary.size(word),
            Piece::InFull((op, _), _) => 1 + op.operands(),
            Piece::Hole(..) => 1,
            Piece::Argument(_, width) => width,
        };
        let sizes: Vec<u8> = pieces.iter().map(size).collect();
        layout.place(&sizes);
        while layout.widen() {
            layout.place(&sizes);
        }
        layout
    }

    fn place(&mut self, sizes: &[u8]) {
        let mut at = DICTIONARY_AT + self.dictionary.entries.len() * DICTIONARY_ENTRY_BYTES;
        for (index, piece) in self.pieces.iter().enumerate() {
            if let Piece::Label(label) = piece {
                self.addresses[label.0] = at;
            }
            at += usize::from(sizes[index])
                + piece.target().map_or(0, |_| self.reach[index] as usize);
            self.ends[index] = at;
        }
    }

    /// Lengthens the targets that do not reach, and says whether there were any.
    fn widen(&mut self) -> bool {
        let mut widened = false;
        for ((piece, reach), &end) in self.pieces.iter().zip(&mut self.reach).zip(&self.ends) {
            let Some(target) = piece.target().map(|target| self.addresses[target.0]) else {
                continue;
            };
            let needed = match target.checked_sub(end) {
                Some(ahead) if ahead < usize::from(BACKWARD) => Reach::Forward,
                None if end - target <= usize::from(u8::MAX) => Reach::Backward,
                _ => Reach::Far,
            };
            if needed > *reach {
                (*reach, widened) = (needed, true);
            }
        }
        widened
    }

    /// Adds the pieces to a program that has its jumps and its dictionary.
    pub fn write(&self, bytes: &mut Vec<u8>) {
        for ((piece, reach), &end) in self.pieces.iter().zip(&self.reach).zip(&self.ends) {
            match *piece {
                Piece::Label(_) => {}
                Piece::Step(word, _) | Piece::Argument(word, _) => {
                    self.dictionary.write(word, bytes)
                }
                Piece::InFull(word, _) => write_in_full(word, bytes),
                Piece::Hole(offset, _) => bytes.push(FIRST_HOLE + offset),
            }
            match (piece.target().map(|target| self.addresses[target.0]), reach) {
                (None, _) => bytes.resize(end, 0),
                (Some(target), Reach::Forward) => bytes.push((target - end) as u8),
                (Some(target), Reach::Backward) => bytes.extend([BACKWARD, (end - target) as u8]),
                (Some(target), Reach::Far) => bytes.extend(far_target(target)),
            }
        }
    }
}

pub fn far_target(target: usize) -> [u8; 4] {
    [FAR, target as u8, (target >> 8) as u8, (target >> 16) as u8]
}
