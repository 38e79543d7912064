//! Places the parts of a game in a target's memory.

use std::cmp::Reverse;
use std::ops::Range;

use bytecell::Region;
use bytecell::format::Section;

use super::columns::Columns;
use super::installation::{Installation, Placement};
use super::link::Linked;
use super::room::Room;
use super::split::{self, Split};
use super::target::{Error, Target};
use crate::{Compiled, cartridge};

/// Room for an entry of the largest cell.
const LEAST_UNDO: usize = 128;
/// The matches get up to this many times what they are likely to need.
const SPARE_MATCHES: usize = 16;
/// A smaller range is not worth a jump to.
const LEAST_CODE_RANGE: usize = 32;

pub struct Fitter<'a> {
    compiled: &'a Compiled,
    target: &'a Target<'a>,
    texts: Vec<u8>,
    pub least_undo: usize,
    pub most_undo: usize,
}

impl<'a> Fitter<'a> {
    pub fn new(compiled: &'a Compiled, target: &'a Target<'a>) -> Self {
        let has_texts = target.sections.contains(&Section::Texts);
        let least_undo = match *target.undo.end() {
            0 => 0,
            _ => LEAST_UNDO.max(*target.undo.start()),
        };
        Self {
            compiled,
            target,
            texts: cartridge::list(compiled.texts.iter().filter(|_| has_texts)),
            least_undo,
            most_undo: least_undo.max(*target.undo.end()),
        }
    }

    /// The sections that lie in memory, but for the program.
    fn sections(&self) -> [(Section, &[u8]); 3] {
        let stored = |section| (section, &self.compiled.sections[&section][..]);
        [
            stored(Section::Entries),
            stored(Section::Stacks),
            (Section::Texts, &self.texts),
        ]
    }

    /// The layout's figure is only an estimate where a rule has an ellipsis.
    fn matches(&self) -> usize {
        let estimate = self.compiled.layout.region_bytes(Region::Matches) as usize;
        match split::rehearsed_match_bytes(self.compiled) {
            seen if seen > estimate => seen + seen / 8,
            _ => estimate,
        }
    }

    /// Refuses what would not fit even if all the memory were in one piece.
    pub fn has_room_for(&self, columns: Columns, rules: usize, undo: usize) -> Result<(), Error> {
        let board = columns.board_bytes(self.compiled);
        let cartridge = rules
            + self
                .sections()
                .iter()
                .map(|(_, bytes)| bytes.len())
                .sum::<usize>();
        let needed = board + cartridge + self.matches() + undo;
        let limit = Room::new(self.target.loaded, self.target.working).total();
        if needed <= limit {
            return Ok(());
        }
        Err(Error::TooLarge {
            what: format!("of memory (board {board}, cartridge {cartridge}, undo {undo})"),
            needed,
            limit,
        })
    }

    pub fn check(&self, split: &Split, undo: usize) -> Result<(), Error> {
        let limit = self.compiled.tuning.code_bytes.unwrap_or(usize::MAX);
        let (what, needed) = ("of machine code".into(), split.code.size());
        if needed > limit {
            return Err(Error::TooLarge {
                what,
                needed,
                limit,
            });
        }
        self.place(split, undo, self.matches()).map(drop)
    }

    /// What is left over goes to undo, up to its most, and then to the matches.
    pub fn install(&self, split: &Split, undo: usize) -> Result<Installation, Error> {
        let matches = self.matches();
        let undo = largest(undo..self.most_undo, |undo| {
            self.place(split, undo, matches).is_ok()
        });
        let matches = largest(matches..SPARE_MATCHES * matches, |matches| {
            self.place(split, undo, matches).is_ok()
        });
        let placement = self.place(split, undo, matches)?;
        Installation::new(self.compiled, self.target, split, &placement)
    }

    /// Places the largest parts first. The code comes last, since it can lie in pieces.
    fn place<'s>(
        &'s self,
        split: &'s Split,
        undo: usize,
        matches: usize,
    ) -> Result<Placement<'s>, Error> {
        self.has_room_for(
            split.columns,
            split.bytecode.len() + split.code.size(),
            undo,
        )?;
        let [entries, stacks, texts] = self.sections();
        let sections = [
            entries,
            stacks,
            texts,
            (Section::Program, &split.bytecode[..]),
        ];
        let board = split.columns.board_bytes(self.compiled);
        let parts = [
            ("levels", entries.1.len(), true),
            ("kinds of cell", stacks.1.len(), true),
            ("texts", texts.1.len(), true),
            ("rules", split.bytecode.len(), true),
            ("board", board, false),
            ("matches", matches, false),
            ("undo", undo, false),
        ];
        let mut room = Room::new(self.target.loaded, self.target.working);
        let mut ranges = parts.map(|_| 0..0);
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by_key(|&part| Reverse(parts[part].1));
        for part in order {
            let (name, needed, is_loaded) = parts[part];
            let limit = room.largest(is_loaded);
            ranges[part] = room
                .take(needed, is_loaded)
                .ok_or_else(|| Error::TooLarge {
                    what: format!("in one piece for its {name}"),
                    needed,
                    limit,
                })?;
        }
        let mut free = room.ranges(true);
        free.retain(|range| range.len() >= LEAST_CODE_RANGE);
        free.sort_by_key(|range| Reverse(range.len()));
        let code = Linked::new(&split.code, &free).ok_or_else(|| {
            let limit = free.iter().map(Range::len).sum();
            Error::TooLarge {
                what: "for its translated rules".into(),
                needed: split.code.size().max(limit + 1),
                limit,
            }
        })?;
        let [starts @ .., board, matches, undo] = ranges;
        Ok(Placement {
            sections: std::array::from_fn(|at| (sections[at].0, starts[at].start, sections[at].1)),
            code,
            board,
            matches,
            undo,
        })
    }
}

/// About the largest size that fits, from the start of a range to its end itself.
fn largest(sizes: Range<usize>, fits: impl Fn(usize) -> bool) -> usize {
    const STEP: usize = 16;
    if fits(sizes.end) {
        return sizes.end;
    }
    let Range { mut start, mut end } = sizes;
    while start + STEP < end {
        let middle = (start + end) / 2;
        *(if fits(middle) { &mut start } else { &mut end }) = middle;
    }
    start
}
