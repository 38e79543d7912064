//! The bytes that put a game into a player.

use std::collections::HashMap;
use std::ops::Range;

use bytecell::Region;
use bytecell::format::Section;

use super::BIAS;
use super::banks::Filled;
use super::link::Linked;
use super::split::Split;
use super::symbols::{Address, Symbol};
use super::target::{Error, Target};
use crate::Compiled;

/// About how much longer a step takes in the interpreter, as a multiple of its machine code.
const INTERPRETING: f32 = 15.0;

type Fact = fn(&Placement<'_>, &Compiled) -> u32;

/// The player's statics that say what is where; see `installed.rs` in its engine.
const WORDS: [(&str, Fact); 14] = [
    ("BYTECELL_PROGRAM", |at, _| {
        at.section(Section::Program).start
    }),
    ("BYTECELL_ENTRIES", |at, _| {
        at.section(Section::Entries).start
    }),
    ("BYTECELL_ENTRY_COUNT", |_, game| {
        game.entry_lengths.len() as u32
    }),
    ("BYTECELL_STACKS", |at, _| at.section(Section::Stacks).start),
    ("BYTECELL_TEXTS", |at, _| at.section(Section::Texts).start),
    ("BYTECELL_TEXT_COUNT", |at, game| {
        u32::from(!at.section(Section::Texts).is_empty()) * game.texts.len() as u32
    }),
    ("BYTECELL_MATCHES", |at, _| at.matches.start),
    ("BYTECELL_MATCH_BYTES", |at, _| at.matches.len() as u32),
    ("BYTECELL_MATCH_LIMIT", |at, _| {
        at.matches.end.wrapping_sub(1)
    }),
    ("BYTECELL_UNDO", |at, _| at.undo.start),
    ("BYTECELL_UNDO_BYTES", |at, _| at.undo.len() as u32),
    ("BYTECELL_ORIGIN", |at, _| {
        at.board.start.wrapping_sub(BIAS as u32)
    }),
    ("BYTECELL_CELL_SIZE", |_, game| {
        game.layout.cell_size().into()
    }),
    ("BYTECELL_NODES", |_, game| match game.tuning.list_nodes {
        Some(_) => game.layout.region_bytes(Region::NodeNext),
        None => u8::MAX.into(),
    }),
];
const SHAPE: &str = "BYTECELL_SHAPE";

/// The symbols that an installation writes to.
pub fn patched() -> impl Iterator<Item = &'static str> {
    let words = WORDS.into_iter().map(|(name, _)| name);
    words.chain([SHAPE, Symbol::Routines.name()])
}

/// Where each part of a game goes.
pub struct Placement<'a> {
    /// Each with its address and its content.
    pub sections: [(Section, u32, &'a [u8]); 4],
    pub code: Linked<'a>,
    pub board: Range<u32>,
    pub matches: Range<u32>,
    pub undo: Range<u32>,
}

impl Placement<'_> {
    fn section(&self, wanted: Section) -> Range<u32> {
        let found = self
            .sections
            .iter()
            .find(|(section, ..)| *section == wanted);
        found.map_or(0..0, |&(_, start, bytes)| start..start + bytes.len() as u32)
    }
}

/// A game placed in memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Installation {
    /// Bytes to write at addresses, some of them inside the player.
    pub segments: Vec<(u32, Vec<u8>)>,
    /// What lies where. The cartridge and the translated rules may each be in several pieces.
    pub parts: Vec<(&'static str, Range<u32>)>,
    /// Where the cartridge is: the content of each section that the player reads, with no header.
    pub sections: Vec<(Section, Range<u32>)>,
    /// How many groups of rules are left to the interpreter.
    pub interpreted_groups: usize,
    /// About how many times as long the rules take for that.
    pub slowdown: f32,
    /// Stretches of machine code, each with its source line or zero. Code that several lines
    /// share is in none. An address in a bank has the bank's number above its 16 bits.
    pub lines: Vec<(Range<u32>, usize)>,
    /// What the first of the target's banks hold, each from the start of the window.
    pub banks: Vec<Vec<u8>>,
}

impl Installation {
    pub(super) fn new(
        compiled: &Compiled,
        target: &Target<'_>,
        split: &Split,
        placement: &Placement<'_>,
    ) -> Result<Self, Error> {
        let find = |name: &'static str| {
            let address = (target.symbol)(name).filter(|&address| address <= u32::from(u16::MAX));
            address.ok_or(Error::MissingSymbol(name))
        };
        let mut addresses = HashMap::new();
        for Address(symbol, _) in split.code.addresses().chain(split.banked.addresses()) {
            if let std::collections::hash_map::Entry::Vacant(entry) = addresses.entry(symbol) {
                entry.insert(find(symbol.name())? as u16);
            }
        }
        let code = &placement.code;
        let resolve = |Address(symbol, offset)| addresses[&symbol] + offset;
        let filled = match target.banks {
            Some(banks) => split.banked.fill(banks, code, &split.entries, resolve),
            None => Filled {
                entries: split.entries.iter().map(|&it| code.address(it)).collect(),
                ..Filled::default()
            },
        };
        let mut segments = [code.segments(resolve), filled.gates].concat();
        let (mut parts, mut sections) = (Vec::<(_, Range<u32>)>::new(), Vec::new());
        let mut by_address = placement.sections;
        by_address.sort_by_key(|&(_, start, _)| start);
        for (section, start, bytes) in by_address.into_iter().filter(|it| !it.2.is_empty()) {
            let range = placement.section(section);
            segments.push((start, bytes.to_vec()));
            match parts.last_mut() {
                Some((_, last)) if last.end == start => last.end = range.end,
                _ => parts.push(("cartridge", range.clone())),
            }
            sections.push((section, range));
        }
        parts.extend(
            code.ranges
                .iter()
                .map(|range| ("translated rules", range.clone())),
        );
        parts.extend([
            ("board", placement.board.clone()),
            ("matches", placement.matches.clone()),
            ("undo", placement.undo.clone()),
        ]);
        for (name, value) in WORDS {
            let word = value(placement, compiled) as u16;
            segments.push((find(name)?, word.to_le_bytes().into()));
        }
        let layout = split.columns.layout(compiled).encode();
        let rest = &compiled.sections[&Section::Shape][layout.len()..];
        segments.push((find(SHAPE)?, [&layout, rest].concat()));
        let operands = (find(Symbol::Routines.name())? + 1..).step_by(3);
        for (operand, entry) in operands.zip(filled.entries) {
            segments.push((operand, entry.to_le_bytes().into()));
        }
        Ok(Self {
            segments,
            parts,
            sections,
            interpreted_groups: split.interpreted_groups,
            slowdown: 1.0 + INTERPRETING * split.interpreted_share,
            lines: [filled.lines, code.lines()].concat(),
            banks: filled.banks,
        })
    }

    /// Where a section of the cartridge is, unless it is empty or left out.
    pub fn section(&self, wanted: Section) -> Option<Range<u32>> {
        let found = self.sections.iter().find(|(section, _)| *section == wanted);
        found.map(|(_, range)| range.clone())
    }
}
