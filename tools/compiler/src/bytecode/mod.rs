//! Encodes a rule program as the engine reads it.

mod cursor;
mod dictionary;
mod layout;
mod loops;
mod templates;

use bytecell::program::{MAX_OPERANDS, Op, Routine};

use crate::code::{Item, Label, Program, Step};
use cursor::with_cursor_moves;
use dictionary::Dictionary;
use layout::{Layout, Piece, far_target};

/// Far targets have three bytes.
pub const MAX_BYTES: usize = 0xFF_FFFF;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// For a cartridge that stands alone.
    Speed,
    /// For a 6502 player, whose interpreter knows templates.
    Size,
}

#[derive(Clone, Debug)]
pub struct Encoded {
    pub bytes: Vec<u8>,
    /// Where each of the parts begins.
    pub starts: Vec<usize>,
    /// Where each label is, when the aim is speed.
    pub labels: Vec<usize>,
}

/// The whole program.
pub fn encode(program: &Program, aim: Aim) -> Encoded {
    let parts: Vec<&[Item]> = program.routines.iter().map(Vec::as_slice).collect();
    encode_parts(program, &parts, aim)
}

/// Some stretches of a program, each made to end in a return. The first few take
/// the places of the routines.
pub fn encode_parts(program: &Program, parts: &[&[Item]], aim: Aim) -> Encoded {
    let first_entry = program.labels;
    let mut items = Vec::new();
    for (number, &part) in parts.iter().enumerate() {
        items.extend([Item::Line(0), Item::Label(Label(first_entry + number))]);
        program.write_out(part, &|_| true, &mut items);
        items.push(Item::Step(Step::new(Op::Return, &[])));
    }
    items.extend(program.called_from(&items));
    let entries = first_entry..first_entry + parts.len();
    let mut labels = entries.end;
    if aim == Aim::Speed {
        items = loops::enter_directly(&items, &mut labels);
    }
    let items = with_cursor_moves(&items, labels, entries.clone());
    let dictionary_of = |pieces: &[Piece]| Dictionary::new(pieces.iter().filter_map(Piece::word));
    let piece_of = match aim {
        Aim::Speed => Piece::quick,
        Aim::Size => Piece::of,
    };
    let mut pieces: Vec<Piece> = items.iter().filter_map(piece_of).collect();
    let mut dictionary = dictionary_of(&pieces);
    if aim == Aim::Size {
        // Each depends on the other: templates change which steps are common.
        dictionary = dictionary_of(&templates::share(&items, &dictionary, &mut labels));
        pieces = templates::share(&items, &dictionary, &mut labels);
    }
    let layout = Layout::new(&pieces, &dictionary, labels);
    let starts = layout.addresses[entries].to_vec();
    let mut bytes = Vec::new();
    for routine in 0..Routine::ALL.len() {
        bytes.push(Op::Jump as u8);
        bytes.extend(far_target(starts.get(routine).copied().unwrap_or(0)));
    }
    for (op, operands) in &dictionary.entries {
        bytes.push(*op as u8);
        bytes.extend(operands);
    }
    layout.write(&mut bytes);
    bytes.extend([Op::Return as u8; MAX_OPERANDS]);
    Encoded {
        bytes,
        starts,
        labels: layout.addresses,
    }
}
