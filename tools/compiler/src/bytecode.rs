//! Encodes a rule program as the engine reads it.

use bytecell::program::{BACKWARD, FAR, MAX_OPERANDS, Op};

use crate::code::{Item, Label, Program, Step};

/// Far targets have three bytes.
pub const MAX_BYTES: usize = 0xFF_FFFF;

pub struct Encoded {
    pub bytes: Vec<u8>,
    /// Where each of the parts begins.
    pub starts: Vec<usize>,
}

/// The whole program, with the table of jumps by which the engine enters it.
pub fn encode(program: &Program) -> Encoded {
    let parts: Vec<&[Item]> = program.routines.iter().map(Vec::as_slice).collect();
    encode_parts(program, &parts, true)
}

/// Some stretches of a program, each made to end in a return.
pub fn encode_parts(program: &Program, parts: &[&[Item]], has_table: bool) -> Encoded {
    let entry = |part| Label(program.labels + part);
    let mut items = Vec::new();
    for (number, &part) in parts.iter().enumerate() {
        items.push(Item::Label(entry(number)));
        for &item in part {
            match item {
                Item::Body(body) => items.extend(&program.bodies[body].items),
                _ => items.push(item),
            }
        }
        items.extend([Item::Line(0), Item::Step(Step::new(Op::Return, &[]))]);
    }
    items.extend(program.called_from(&items));
    let labels = program.labels + parts.len();
    let mut items = with_cursor_moves(&items, labels, program.labels);
    let table = if has_table { parts.len() } else { 0 };
    items.splice(
        ..0,
        (0..table).map(|part| Item::Step(Step::new(Op::Jump, &[]).to(entry(part)))),
    );

    let mut reach = vec![Reach::Forward; items.len()];
    reach[..table].fill(Reach::Far);
    loop {
        let (offsets, addresses) = lay_out(&items, &reach, labels);
        if !widen(&items, &mut reach, &offsets, &addresses) {
            return Encoded {
                bytes: write(&items, &reach, &offsets, &addresses),
                starts: (0..parts.len())
                    .map(|part| addresses[entry(part).0])
                    .collect(),
            };
        }
    }
}

/// Where the cursor is known to be.
#[derive(Clone, Copy, PartialEq)]
enum Cursor {
    Unreached,
    At(i32),
    Unknown,
}

impl Cursor {
    fn join(self, other: Self) -> Self {
        match (self, other) {
            (Self::Unreached, known) | (known, Self::Unreached) => known,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }
}

/// Adds an [`Op::At`] wherever the cursor may not be where a step wants it, and
/// drops the steps that nothing reaches.
fn with_cursor_moves(items: &[Item], labels: usize, first_entry: usize) -> Vec<Item> {
    let mut at_label = vec![Cursor::Unreached; labels];
    at_label[first_entry..].fill(Cursor::At(0));
    loop {
        let before = at_label.clone();
        let mut cursor = Cursor::Unreached;
        let mut result = Vec::with_capacity(items.len());
        for &item in items {
            match item {
                Item::Label(label) => cursor = cursor.join(at_label[label.0]),
                Item::Step(_) if cursor == Cursor::Unreached => continue,
                Item::Step(step) => {
                    if let Some(wanted) = step.cursor.filter(|&at| cursor != Cursor::At(at)) {
                        result.push(Item::Step(Step::new(
                            Op::At,
                            &(wanted as u16).to_le_bytes(),
                        )));
                        cursor = Cursor::At(wanted);
                    }
                    if let Some(target) = step.target {
                        at_label[target.0] = at_label[target.0].join(cursor);
                    }
                    if !step.falls_through() {
                        cursor = Cursor::Unreached;
                    }
                }
                Item::Line(_) | Item::Body(_) => {}
            }
            result.push(item);
        }
        if at_label == before {
            return result;
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Reach {
    Forward = 1,
    Backward = 2,
    Far = 4,
}

/// The offset of each item and of the end, and that of each label.
fn lay_out(items: &[Item], reach: &[Reach], labels: usize) -> (Vec<usize>, Vec<usize>) {
    let (mut offsets, mut addresses) = (Vec::with_capacity(items.len() + 1), vec![0; labels]);
    let mut at = 0;
    for (item, &reach) in items.iter().zip(reach) {
        offsets.push(at);
        match item {
            Item::Label(label) => addresses[label.0] = at,
            Item::Step(step) => {
                at +=
                    1 + usize::from(step.op.operands()) + step.target.map_or(0, |_| reach as usize);
            }
            Item::Line(_) | Item::Body(_) => {}
        }
    }
    offsets.push(at);
    (offsets, addresses)
}

/// Lengthens the targets that do not reach, and says whether there were any.
fn widen(items: &[Item], reach: &mut [Reach], offsets: &[usize], addresses: &[usize]) -> bool {
    let mut widened = false;
    for (index, item) in items.iter().enumerate() {
        let Item::Step(Step {
            target: Some(target),
            ..
        }) = item
        else {
            continue;
        };
        let (end, target) = (offsets[index + 1], addresses[target.0]);
        let needed = match target.checked_sub(end) {
            Some(ahead) if ahead < usize::from(BACKWARD) => Reach::Forward,
            None if end - target <= usize::from(u8::MAX) => Reach::Backward,
            _ => Reach::Far,
        };
        if needed > reach[index] {
            (reach[index], widened) = (needed, true);
        }
    }
    widened
}

fn write(items: &[Item], reach: &[Reach], offsets: &[usize], addresses: &[usize]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (index, item) in items.iter().enumerate() {
        let Item::Step(step) = item else { continue };
        bytes.push(step.op as u8);
        bytes.extend(&step.operands[..step.op.operands().into()]);
        if let Some(target) = step.target {
            let (end, target) = (offsets[index + 1], addresses[target.0]);
            match reach[index] {
                Reach::Forward => bytes.push((target - end) as u8),
                Reach::Backward => bytes.extend([BACKWARD, (end - target) as u8]),
                Reach::Far => {
                    bytes.extend([FAR, target as u8, (target >> 8) as u8, (target >> 16) as u8])
                }
            }
        }
    }
    bytes.extend([Op::Return as u8; MAX_OPERANDS]);
    bytes
}
