//! A player's memory, as a game is put into it.

use crate::error::Error;
use crate::link::Linked;
use crate::program::Memory;
use bytecell::format::Section;
use bytecell_compiler::Compiled;
use bytecell_compiler::mos::{self, Banks, Installation, Room, Target};
use bytecell_formats::Word;
use std::ops::Range;

/// Undo gets the most of these before any rule is made faster.
pub const UNDO: std::ops::RangeInclusive<usize> = 512..=8192;
/// A gap shorter than this packs better as zeros.
const LEAST_GAP: usize = 24;
/// A page of the engine's tables that the KERNAL does not need either.
const UNUSED_AT_START: u16 = 0x0400;

pub type Parts = Vec<(&'static str, Range<u32>)>;

/// Where undo goes.
pub enum Undo {
    /// In free memory, and in this range if that costs the game nothing.
    Near(Range<u32>),
    /// Wherever [`Image::place_far_undo`] will say.
    Far,
}

#[derive(Clone)]
pub struct Image {
    pub player: Linked,
    segments: Vec<(u32, Vec<u8>)>,
    /// What an installation must not write over.
    last: Vec<(u32, Vec<u8>)>,
    /// Where the program begins.
    pub entry: u32,
    pub parts: Parts,
    room: Room,
}

impl Image {
    pub fn new(player: Linked) -> Self {
        let range = |[start, end]: [&str; 2]| {
            Some(player.symbol(start)?.address..player.symbol(end)?.address)
        };
        let ends = [["__low_start", "__low_end"], ["__high_start", "__high_end"]];
        let start = player.ranges[0].start;
        let main = player.symbol("__main_end").map(|it| start..it.address);
        let memory: Vec<_> = ends
            .into_iter()
            .map(range)
            .chain([main])
            .flatten()
            .collect();
        let own = player.ranges.iter().map(|it| ("player", it.clone()));
        let mut image = Self {
            segments: (player.segments())
                .map(|(start, bytes)| (start, bytes.to_vec()))
                .collect(),
            parts: own.collect(),
            room: Room::new(&memory, &[]),
            last: Vec::new(),
            entry: player.symbol("_start").map_or(start, |it| it.address),
            player,
        };
        image.set_aside(&image.player.ranges.clone());
        image
    }

    /// The ranges that are still free.
    pub fn free(&self) -> Vec<Range<u32>> {
        self.room.ranges(true)
    }

    /// Hands out no more of some ranges.
    pub fn set_aside(&mut self, ranges: &[Range<u32>]) {
        for taken in ranges {
            for free in self.free() {
                let overlap = free.start.max(taken.start)..free.end.min(taken.end);
                if !overlap.is_empty() {
                    self.room.reserve(overlap);
                }
            }
        }
    }

    pub fn address(&self, symbol: &str) -> u32 {
        let symbol = self.player.symbol(symbol);
        symbol.expect("the players' maps set every address").address
    }

    /// Does some work that finds room only below `limit`.
    pub fn below<T>(&mut self, limit: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        let free = self.room.ranges(true).into_iter();
        let (low, high): (Vec<_>, Vec<_>) = free.partition(|it| it.end <= limit);
        self.room = Room::new(&low, &[]);
        let result = work(self);
        self.room = Room::new(&[self.room.ranges(true), high].concat(), &[]);
        result
    }

    /// For each address, whether it is free or in one of some parts, and has nothing loaded.
    pub fn unset(&self, parts: &[&str]) -> Vec<bool> {
        let mut is_unset = vec![false; 0x1_0000];
        let named = self.parts.iter().filter(|it| parts.contains(&it.0));
        for range in named.map(|it| it.1.clone()).chain(self.room.ranges(true)) {
            is_unset[range.start as usize..range.end as usize].fill(true);
        }
        for (start, bytes) in &self.segments {
            is_unset[*start as usize..][..bytes.len()].fill(false);
        }
        is_unset
    }

    /// Writes over what is there.
    pub fn write(&mut self, start: u32, bytes: &[u8]) {
        self.segments.push((start, bytes.to_vec()));
    }

    /// Sets aside a part where the map says, and says whether that was free memory.
    pub fn reserve(&mut self, what: &'static str, start: u32, length: usize) -> bool {
        let range = start..start + length as u32;
        self.parts.push((what, range.clone()));
        range.is_empty() || self.room.reserve(range)
    }

    /// The same, with its contents.
    pub fn put(&mut self, what: &'static str, start: u32, bytes: &[u8]) -> bool {
        self.write(start, bytes);
        self.reserve(what, start, bytes.len())
    }

    /// Finds room for a part, and returns its address.
    pub fn take(&mut self, what: &'static str, needed: usize) -> Result<u32, Error> {
        let limit = self.room.largest(true);
        let range = self.room.take(needed, true).ok_or(Error::TooLarge {
            what,
            needed,
            limit,
        })?;
        self.parts.push((what, range.clone()));
        Ok(range.start)
    }

    /// The same, with its contents.
    pub fn place(&mut self, what: &'static str, bytes: &[u8]) -> Result<Word, Error> {
        let start = self.take(what, bytes.len())?;
        self.write(start, bytes);
        Ok(Word::new(start as u16))
    }

    /// Finds the lowest room for a part in one of some ranges, at a multiple of `alignment`.
    pub fn take_within(
        &mut self,
        what: &'static str,
        needed: usize,
        alignment: u32,
        allowed: &[Range<u32>],
    ) -> Result<u32, Error> {
        let free = self.room.ranges(true);
        let overlaps = free.iter().flat_map(|free| {
            let start = |it: &Range<u32>| it.start.max(free.start).next_multiple_of(alignment);
            allowed
                .iter()
                .map(move |it| start(it)..it.end.min(free.end))
        });
        let limit = overlaps.clone().map(|it| it.len()).max().unwrap_or(0);
        Error::unless_within(what, needed, limit)?;
        let start = overlaps.filter(|it| it.len() >= needed).map(|it| it.start);
        let start = start.min().unwrap_or(0);
        self.reserve(what, start, needed);
        Ok(start)
    }

    /// Writes over what the installation will write.
    pub fn write_last(&mut self, start: u32, bytes: &[u8]) {
        self.last.push((start, bytes.to_vec()));
    }

    /// Gives the free memory to the rules, the levels, the board and undo.
    pub fn install(
        &mut self,
        compiled: &Compiled,
        undo: Undo,
        banks: Option<&Banks>,
    ) -> Result<Installation, Error> {
        let (sizes, undo) = match undo {
            Undo::Near(range) => (UNDO, Some(range)),
            Undo::Far => (0..=0, None),
        };
        let install = |room: &Room, working: &[Range<u32>]| {
            let symbol = |name: &str| Some(self.player.symbol(name)?.address);
            let target = Target {
                symbol: &symbol,
                loaded: &room.ranges(true),
                working,
                undo: sizes.clone(),
                sections: &[Section::Texts],
                banks,
            };
            mos::install(compiled, &target)
        };
        let anywhere = install(&self.room, &[])?;
        let code_bytes = |it: &Installation| it.segments.iter().map(|it| it.1.len()).sum::<usize>();
        let in_place = undo
            .filter(|_| undo_bytes(&anywhere.parts) == *UNDO.end())
            .and_then(|undo| {
                let mut room = self.room.clone();
                let installed = room
                    .reserve(undo.clone())
                    .then(|| install(&room, std::slice::from_ref(&undo)))?
                    .ok()?;
                let is_as_fast = code_bytes(&installed) >= code_bytes(&anywhere);
                (is_as_fast && installed.parts.contains(&("undo", undo))).then_some(installed)
            });
        let installed = in_place.unwrap_or(anywhere);
        self.segments.extend(installed.segments.iter().cloned());
        self.segments.append(&mut self.last);
        for (what, range) in &installed.parts {
            self.reserve(what, range.start, range.len());
        }
        Ok(installed)
    }

    /// Comes after an installation with [`Undo::Far`].
    pub fn place_far_undo(&mut self, range: Range<u32>) {
        for (name, value) in [
            ("BYTECELL_UNDO", range.start as u16),
            ("BYTECELL_UNDO_BYTES", range.len() as u16),
        ] {
            self.write(self.address(name), &value.to_le_bytes());
        }
        self.parts.push(("undo", range));
    }

    /// The memory that is still free.
    pub fn spare(&self) -> usize {
        self.room.total()
    }

    pub fn memory(&self) -> Memory {
        let (mut bytes, mut filled) = (vec![0; 0x1_0000], Vec::new());
        for (start, segment) in self.segments.iter().filter(|it| !it.1.is_empty()) {
            let range = *start as usize..*start as usize + segment.len();
            bytes[range.clone()].copy_from_slice(segment);
            filled.push(range);
        }
        filled.sort_by_key(|range| range.start);
        let mut segments: Vec<Range<usize>> = Vec::new();
        for range in filled {
            match segments.last_mut() {
                Some(last) if range.start < last.end + LEAST_GAP => {
                    last.end = last.end.max(range.end)
                }
                _ => segments.push(range),
            }
        }
        Memory {
            bytes,
            segments,
            entry: self.entry as u16,
            // The player writes the vector's low byte first, so that must stay as it is.
            ignore: Some(UNUSED_AT_START | self.address("ignore") as u16 & 0xff),
        }
    }
}

/// Whether a game gave up neither machine code nor undo.
pub fn is_roomy(installed: &Installation) -> bool {
    installed.interpreted_groups == 0 && undo_bytes(&installed.parts) == *UNDO.end()
}

pub fn undo_bytes(parts: &Parts) -> usize {
    let undo = parts.iter().filter(|(what, _)| *what == "undo");
    undo.map(|(_, range)| range.len()).sum()
}
