//! Moves the interpreter's cursor to where each step wants it.

use std::ops::Range;

use bytecell::program::Op;

use crate::code::{Item, Step};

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
pub fn with_cursor_moves(items: &[Item], labels: usize, entries: Range<usize>) -> Vec<Item> {
    let mut at_label = vec![Cursor::Unreached; labels];
    at_label[entries].fill(Cursor::At(0));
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
                        result.push(Item::Step(Step {
                            share: step.share,
                            ..Step::new(Op::At, &(wanted as u16).to_le_bytes())
                        }));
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
