//! Plans character sets that rooms share.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! From the characters that each room uses, [`Planner::plan`] makes segments at
//! fixed slots, each stored once, from which every room's set is assembled.
//! `bytecell::charset` does the assembling.
//!
//! ```
//! use bytecell_charsets::Planner;
//!
//! let rooms = [(0..200).collect(), (100..300).collect()];
//! let plan = Planner::new().plan(&rooms, |_| ())?;
//! assert_eq!(plan.segments.len(), 3);
//! assert_eq!(plan.overhead(), 18);
//! # Ok::<(), bytecell_charsets::Error>(())
//! ```

mod anneal;
mod colouring;
mod greedy;
mod group;
mod picture;
mod plan;
mod slots;
mod source;

use group::{Group, Placed};
pub use plan::{Plan, Segment};
pub use source::{Source, SourceError};

/// The most rooms in a plan.
pub const MAX_ROOMS: usize = 1024;
/// The most characters in a plan.
pub const MAX_CHARACTERS: usize = 0xffff;

/// Why there is no plan. Rooms count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    /// A room does not fit in a set by itself.
    #[error("room {room} has {characters} characters, and a set holds {slots}")]
    RoomTooLarge {
        room: usize,
        characters: usize,
        slots: usize,
    },
    /// These rooms share characters in a way for which no slots were found.
    #[error("no plan was found; the rooms {0:?} are in conflict")]
    Conflict(Vec<usize>),
    /// The input is past one of the limits.
    #[error("there are {count} {what}, and the limit is {limit}")]
    TooMany {
        what: &'static str,
        count: usize,
        limit: usize,
    },
}

impl Error {
    fn unless_within(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        (count <= limit)
            .then_some(())
            .ok_or(Self::TooMany { what, count, limit })
    }
}

/// How to plan. The same rooms and settings always give the same plan.
#[derive(Clone, Copy, Debug)]
pub struct Planner {
    slots: usize,
    /// Roughly, how many times each stage may look at one room of one segment.
    work: usize,
}

impl Planner {
    /// For sets of 256, with a few seconds of search.
    pub const fn new() -> Self {
        Self {
            slots: 256,
            work: 2_000_000_000,
        }
    }

    /// Uses only the first `slots` of each set.
    pub fn with_slots(self, slots: usize) -> Self {
        let slots = slots.min(256);
        Self { slots, ..self }
    }

    /// Searches for this share of the usual time.
    pub fn with_effort(self, percent: u8) -> Self {
        let work = Self::new().work / 100 * usize::from(percent);
        Self { work, ..self }
    }

    /// Plans for rooms that list the ids of their characters. `progress` hears
    /// the percentage that is done.
    pub fn plan(&self, rooms: &[Vec<usize>], mut progress: impl FnMut(u8)) -> Result<Plan, Error> {
        Error::unless_within("rooms", rooms.len(), MAX_ROOMS)?;
        match rooms.len() {
            ..=64 => self.plan_for::<1>(rooms, &mut progress),
            65..=256 => self.plan_for::<4>(rooms, &mut progress),
            _ => self.plan_for::<16>(rooms, &mut progress),
        }
    }

    /// `W` words have a bit for each room.
    fn plan_for<const W: usize>(
        &self,
        rooms: &[Vec<usize>],
        progress: &mut dyn FnMut(u8),
    ) -> Result<Plan, Error> {
        let atoms: Vec<Group<W>> = group::atoms(rooms);
        let lengths = |room| {
            atoms
                .iter()
                .filter(move |it| it.rooms.has(room))
                .map(Group::len)
        };
        for room in 0..rooms.len() {
            let (characters, slots) = (lengths(room).sum(), self.slots);
            if characters > slots {
                return Err(Error::RoomTooLarge {
                    room,
                    characters,
                    slots,
                });
            }
        }
        Error::unless_within(
            "characters",
            atoms.iter().map(Group::len).sum(),
            MAX_CHARACTERS,
        )?;
        let (atoms, start): (_, Vec<Placed>) = match greedy::merge(&atoms, self) {
            Some(start) => (atoms, start),
            None => colouring::split(&atoms, self).map_err(Error::Conflict)?,
        };
        let best = anneal::improve(&atoms, start, rooms.len(), self, progress);
        Ok(Plan::new(&atoms, &best, rooms.len()))
    }
}

impl Default for Planner {
    fn default() -> Self {
        Self::new()
    }
}
