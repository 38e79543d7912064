//! The pieces of a 6502 player's code, and the places that hold their addresses.

use std::ops::Range;

/// What it takes to link a player again.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// The functions after the start-up code, in order of address.
    pub pieces: Vec<Range<u32>>,
    /// The data after the code may move by a multiple of this.
    pub alignment: u32,
    /// Every use of an address that may change.
    pub references: Vec<Reference>,
}

/// A place in a player that holds an address.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// Where it is.
    pub place: u32,
    /// How much of the address it holds.
    pub part: Part,
    /// The whole address.
    pub target: u32,
    /// What the address moves with.
    pub owner: Owner,
}

/// The form in which a [`Reference`] holds its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Part {
    Word,
    Low,
    High,
    Branch,
}

/// What an address is counted from.
#[derive(Clone, Copy, Debug)]
pub enum Owner {
    /// Whatever lies at this address in the player.
    At(u32),
    /// A symbol of the memory map.
    Named(&'static str),
}

impl Links {
    /// Reads lines of `piece ADDRESS SIZE`, `align BYTES` and `PART PLACE TARGET OWNER`.
    pub(crate) fn parse(text: &'static str) -> Option<Self> {
        let mut links = Self::default();
        for line in text.lines() {
            let mut fields = line.split(' ');
            let (word, first) = (fields.next()?, hex(fields.next()?)?);
            let part = match word {
                "piece" => {
                    links.pieces.push(first..first + hex(fields.next()?)?);
                    continue;
                }
                "align" => {
                    links.alignment = first;
                    continue;
                }
                "word" => Part::Word,
                "low" => Part::Low,
                "high" => Part::High,
                _ => Part::Branch,
            };
            let (target, owner) = (hex(fields.next()?)?, fields.next()?);
            links.references.push(Reference {
                place: first,
                part,
                target,
                owner: hex(owner).map_or(Owner::Named(owner), Owner::At),
            });
        }
        Some(links)
    }
}

pub(crate) fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok()
}
