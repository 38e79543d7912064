//! A prebuilt player's memory, as a game is put into it.

use crate::Error;
use crate::program::Memory;
use bytecell::format::Section;
use bytecell_compiler::Compiled;
use bytecell_compiler::mos::{self, Installation, Target};
use bytecell_formats::Word;
use bytecell_players::Player;
use std::ops::Range;

/// Undo gets the most of these before any rule is made faster.
const UNDO: std::ops::RangeInclusive<usize> = 512..=8192;

pub type Parts = Vec<(&'static str, Range<u32>)>;

#[derive(Clone)]
pub struct Image {
    pub player: Player,
    segments: Vec<(u32, Vec<u8>)>,
    pub parts: Parts,
    /// In order of address.
    pub free: Vec<Range<u32>>,
}

impl Image {
    pub fn new(player: Player) -> Self {
        let start = player.load_address();
        let segments = vec![(start, player.bytes().to_vec())];
        let mut image = Self {
            player,
            segments,
            parts: Vec::new(),
            free: Vec::new(),
        };
        image
            .parts
            .push(("player", start..image.address("__work_end")));
        let ends = [
            ["__low_start", "__low_end"],
            ["__work_end", "__main_end"],
            ["__high_start", "__high_end"],
        ];
        let range = |[start, end]: [&str; 2]| {
            Some(player.symbol(start)?.address..player.symbol(end)?.address)
        };
        image.free = ends.into_iter().filter_map(range).collect();
        image
    }

    pub fn address(&self, symbol: &str) -> u32 {
        self.player
            .symbol(symbol)
            .expect("the players' maps set every address")
            .address
    }

    /// Writes over a variable of the player.
    pub fn patch(&mut self, symbol: &str, bytes: &[u8]) {
        self.segments.push((self.address(symbol), bytes.to_vec()));
    }

    /// Puts a part where the map says, which may be the start of a free range.
    pub fn put(&mut self, what: &'static str, start: u32, bytes: &[u8]) {
        let end = start + bytes.len() as u32;
        if let Some(range) = self.free.iter_mut().find(|range| range.start == start) {
            range.start = end;
        }
        self.segments.push((start, bytes.to_vec()));
        self.parts.push((what, start..end));
    }

    /// Puts a part in the tightest free range, and returns its address.
    pub fn place(&mut self, what: &'static str, bytes: &[u8]) -> Result<Word, Error> {
        let lengths = || self.free.iter().map(|range| (range.len(), range.start));
        let Some((_, start)) = lengths().filter(|&(length, _)| length >= bytes.len()).min() else {
            let limit = lengths().max().unwrap_or_default().0;
            return Err(Error::TooLarge {
                what,
                needed: bytes.len(),
                limit,
            });
        };
        self.put(what, start, bytes);
        Ok(Word::new(start as u16))
    }

    /// Gives the free memory to the rules, the levels, the board and undo. Undo
    /// is put at `undo` if that costs the game nothing.
    pub fn install(
        &mut self,
        compiled: &Compiled,
        undo: Option<Range<u32>>,
    ) -> Result<Installation, Error> {
        let install = |loaded: &[Range<u32>], working: &[Range<u32>]| {
            let symbol = |name: &str| Some(self.player.symbol(name)?.address);
            let sections = &[Section::Texts];
            mos::install(
                compiled,
                &Target {
                    symbol: &symbol,
                    loaded,
                    working,
                    undo: UNDO,
                    sections,
                },
            )
        };
        let is_free = |undo: &Range<u32>| {
            self.free
                .iter()
                .any(|it| it.start <= undo.start && undo.end <= it.end)
        };
        let around = undo.filter(is_free).and_then(|undo| {
            let pieces = self.free.iter().flat_map(|it| {
                [
                    it.start..it.end.min(undo.start),
                    it.start.max(undo.end)..it.end,
                ]
            });
            let loaded: Vec<_> = pieces.filter(|piece| !piece.is_empty()).collect();
            let installed = install(&loaded, std::slice::from_ref(&undo)).ok()?;
            (installed.interpreted_groups == 0 && installed.parts.contains(&("undo", undo)))
                .then_some(installed)
        });
        let installed = around.map_or_else(|| install(&self.free, &[]), Ok)?;
        self.segments.extend(installed.segments.iter().cloned());
        self.parts.extend(installed.parts.iter().cloned());
        Ok(installed)
    }

    /// The memory that is still free once the game is installed.
    pub fn spare(&self) -> usize {
        let inside = |part: &&Range<u32>| self.free.iter().any(|free| free.contains(&part.start));
        let used = self.parts.iter().map(|(_, part)| part).filter(inside);
        self.free.iter().map(Range::len).sum::<usize>() - used.map(Range::len).sum::<usize>()
    }

    pub fn memory(&self) -> Memory {
        let filled = || self.segments.iter().filter(|(_, bytes)| !bytes.is_empty());
        let start = filled().map(|&(address, _)| address).min().unwrap_or(0);
        let mut bytes = Vec::new();
        for (address, segment) in filled() {
            let at = (address - start) as usize;
            bytes.resize(bytes.len().max(at + segment.len()), 0);
            bytes[at..][..segment.len()].copy_from_slice(segment);
        }
        Memory {
            start: start as u16,
            bytes,
            entry: self.address("_start") as u16,
        }
    }
}
