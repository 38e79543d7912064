//! Hands out the free ranges of a memory map.

use std::ops::Range;

/// Free memory, of two kinds: *loaded* ranges, which a program's file can fill, and
/// *working* ones, which it cannot.
///
/// A packer takes its own parts from this, and gives what is left to
/// [`install`](super::install) as [`Target::loaded`](super::Target::loaded) and
/// [`Target::working`](super::Target::working). Addresses may lie past 64 KB, so a
/// bank is just another range.
///
/// ```
/// let mut room = bytecell_compiler::mos::Room::new(&[0..100, 200..230], &[300..310]);
/// assert!(room.reserve(40..50));
/// assert_eq!(room.take(20, true), Some(200..220));
/// assert_eq!(room.take(8, false), Some(302..310));
/// assert_eq!(room.ranges(true), [0..40, 50..100, 220..230]);
/// ```
#[derive(Clone, Debug)]
pub struct Room {
    /// Each with whether the program's file can fill it.
    free: Vec<(Range<u32>, bool)>,
}

impl Room {
    /// The ranges must not overlap.
    pub fn new(loaded: &[Range<u32>], working: &[Range<u32>]) -> Self {
        let working = working.iter().map(|range| (range.clone(), false));
        let loaded = loaded.iter().map(|range| (range.clone(), true));
        Self {
            free: working.chain(loaded).collect(),
        }
    }

    /// All the free bytes.
    pub fn total(&self) -> usize {
        self.free.iter().map(|(range, _)| range.len()).sum()
    }

    /// The free ranges of one kind, in order of address.
    pub fn ranges(&self, is_loaded: bool) -> Vec<Range<u32>> {
        let of_kind =
            (self.free.iter()).filter(|(range, kind)| *kind == is_loaded && !range.is_empty());
        let mut ranges: Vec<_> = of_kind.map(|(range, _)| range.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges
    }

    /// Takes a range that has a place of its own, and says whether all of it was free.
    pub fn reserve(&mut self, taken: Range<u32>) -> bool {
        let holds = |(free, _): &&mut (Range<u32>, bool)| {
            free.start <= taken.start && taken.end <= free.end
        };
        let Some((free, is_loaded)) = self.free.iter_mut().find(holds) else {
            return false;
        };
        let after = (
            taken.end..std::mem::replace(&mut free.end, taken.start),
            *is_loaded,
        );
        self.free.push(after);
        true
    }

    /// The most that [`Room::take`] can give.
    pub fn largest(&self, is_loaded: bool) -> usize {
        let suitable = self
            .free
            .iter()
            .filter(|(_, can_load)| *can_load || !is_loaded);
        suitable.map(|(range, _)| range.len()).max().unwrap_or(0)
    }

    /// Takes from the tightest range that will do, sparing those that can be
    /// loaded. Loaded parts come from the start, so that the file stays short.
    pub fn take(&mut self, bytes: usize, is_loaded: bool) -> Option<Range<u32>> {
        let suits = |(range, can_load): &&mut (Range<u32>, bool)| {
            range.len() >= bytes && (*can_load || !is_loaded)
        };
        let (range, _) = self
            .free
            .iter_mut()
            .filter(suits)
            .min_by_key(|(range, can_load)| (*can_load, range.len()))?;
        let bytes = bytes as u32;
        Some(if is_loaded {
            range.start += bytes;
            range.start - bytes..range.start
        } else {
            range.end -= bytes;
            range.end..range.end + bytes
        })
    }
}
