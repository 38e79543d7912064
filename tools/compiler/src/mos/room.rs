//! Hands out the free ranges of a memory map.

use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Room {
    /// Each with whether the program's file can fill it.
    free: Vec<(Range<u32>, bool)>,
}

impl Room {
    pub fn new(loaded: &[Range<u32>], working: &[Range<u32>]) -> Self {
        let kind = |ranges: &[Range<u32>], is_loaded| {
            ranges
                .iter()
                .map(|range| (range.clone(), is_loaded))
                .collect::<Vec<_>>()
        };
        Self {
            free: [kind(working, false), kind(loaded, true)].concat(),
        }
    }

    pub fn total(&self) -> usize {
        self.free.iter().map(|(range, _)| range.len()).sum()
    }

    /// Frees a range again, for working memory.
    pub fn give_back(&mut self, range: Range<u32>) {
        match self
            .free
            .iter_mut()
            .find(|(free, _)| free.end == range.start)
        {
            Some((free, _)) => free.end = range.end,
            None => self.free.push((range, false)),
        }
    }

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
