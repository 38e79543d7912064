//! A finished plan, its cost and its packed form.

use crate::Error;
use crate::group::{Group, Placed};
use bytecell::charset::{Glyph, MAGIC, VERSION};
use serde::Serialize;

pub(crate) const SEGMENT_BYTES: usize = 4;

pub(crate) fn reference_bytes(segments: usize) -> usize {
    1 + usize::from(segments > 256)
}

/// Characters that are stored once, and have the same slots in every room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Segment {
    /// The slot of the first.
    pub at: usize,
    /// Their ids.
    pub chars: Vec<usize>,
}

/// Segments, and those that each room loads.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Plan {
    /// In the order of their slots.
    pub segments: Vec<Segment>,
    /// For each room, ascending indices into `segments`.
    pub rooms: Vec<Vec<usize>>,
}

impl Plan {
    pub(crate) fn new<const W: usize>(atoms: &[Group<W>], placed: &[Placed], rooms: usize) -> Self {
        let mut placed: Vec<_> = placed.iter().collect();
        placed.sort_by_key(|segment| segment.at);
        let segment = |placed: &&Placed| {
            let characters = placed
                .atoms
                .iter()
                .flat_map(|&atom| &atoms[atom].characters);
            let mut chars: Vec<_> = characters.copied().collect();
            chars.sort_unstable();
            Segment {
                at: placed.at,
                chars,
            }
        };
        let mut rooms = vec![Vec::new(); rooms];
        for (index, segment) in placed.iter().enumerate() {
            let users = segment.atoms.iter().map(|&atom| atoms[atom].rooms);
            let users = users.reduce(|a, b| a.or(b)).expect("no segment is empty");
            users.each(|room| rooms[room].push(index));
        }
        Self {
            segments: placed.iter().map(segment).collect(),
            rooms,
        }
    }

    /// How many characters it stores.
    pub fn characters(&self) -> usize {
        self.segments.iter().map(|it| it.chars.len()).sum()
    }

    /// How many segments the rooms load, in sum.
    pub fn references(&self) -> usize {
        self.rooms.iter().map(Vec::len).sum()
    }

    /// The bytes of the segments' table and the rooms' lists.
    pub fn overhead(&self) -> usize {
        let segments = self.segments.len();
        SEGMENT_BYTES * segments + self.rooms.len() + reference_bytes(segments) * self.references()
    }

    /// The bytes that `bytecell::charset::Plan` opens, given the glyph of each id.
    pub fn pack(&self, glyphs: &[Glyph]) -> Result<Vec<u8>, Error> {
        let mut bytes = [&MAGIC[..], &[VERSION]].concat();
        for count in [self.segments.len(), self.characters(), self.rooms.len()] {
            bytes.extend((count as u16).to_le_bytes());
        }
        let mut stored = 0;
        for Segment { at, chars } in &self.segments {
            bytes.extend((stored as u16).to_le_bytes());
            bytes.extend([*at as u8, (at + chars.len() - 1) as u8]);
            stored += chars.len();
        }
        let characters = self.segments.iter().flat_map(|segment| &segment.chars);
        bytes.extend(characters.flat_map(|&id| glyphs[id]));
        let width = reference_bytes(self.segments.len());
        for room in &self.rooms {
            Error::unless_within("segments in one room", room.len(), u8::MAX.into())?;
            bytes.push(room.len() as u8);
            for segment in room {
                bytes.extend(&segment.to_le_bytes()[..width]);
            }
        }
        Ok(bytes)
    }
}
