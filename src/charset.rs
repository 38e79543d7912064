//! Assembles a room's character set from segments that rooms share.
//!
//! A machine such as the C64 shows 256 characters at a time. `bytecell charsets`
//! stores each character of a game once, in a segment that has the same slots in
//! every room. An [`Assembler`] then copies in what a room lacks:
//!
//! ```
//! use bytecell::charset::{Assembler, Plan};
//!
//! # let packed = include_bytes!("../tests/fixtures/rooms.charsets");
//! let plan = Plan::open(packed)?;
//! let (mut assembler, mut set) = (Assembler::new(), [[0; 8]; 256]);
//! let room = 1;
//! // Two segments in each frame.
//! while !assembler.assemble(plan, room, 2, |slot, glyph| set[usize::from(slot)] = *glyph) {
//!     # let wait_for_frame = || ();
//!     wait_for_frame();
//! }
//! assert_eq!(set[2], [0, 0, 0, 0, 0, 0, 0, 4]);
//! # Ok::<(), bytecell::charset::PlanError>(())
//! ```

use core::fmt;

// For the planner, and no promise. A packed plan begins with its label and its
// version, and then the numbers of segments, characters and rooms.
#[doc(hidden)]
pub const MAGIC: [u8; 4] = *b"BCCS";
#[doc(hidden)]
pub const VERSION: u8 = 1;
#[doc(hidden)]
pub const HEADER_BYTES: usize = 11;

/// Eight rows from the top, the highest bit on the left.
pub type Glyph = [u8; 8];

/// Why bytes are not a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PlanError {
    /// They are something else.
    NotAPlan,
    /// They are a plan of this other version.
    Version(u8),
    /// They are cut short, or their parts disagree.
    Damaged,
}

impl fmt::Display for PlanError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPlan => f.write_str("this is not a plan of character sets"),
            Self::Version(found) => write!(f, "the plan has version {found}, not {VERSION}"),
            Self::Damaged => f.write_str("the plan is damaged"),
        }
    }
}

impl core::error::Error for PlanError {}

/// A packed plan, read in place. `docs/charsets.md` gives its layout.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// The index of a segment's first character, its first slot and its last.
    segments: &'a [[u8; 4]],
    glyphs: &'a [Glyph],
    /// For each room, a count and that many numbers of segments.
    rooms: &'a [u8],
}

impl<'a> Plan<'a> {
    /// Checks that every room's segments exist and do not overlap.
    pub fn open(bytes: &'a [u8]) -> Result<Self, PlanError> {
        let rest = bytes.strip_prefix(&MAGIC).ok_or(PlanError::NotAPlan)?;
        match rest.first() {
            Some(&version) if version != VERSION => Err(PlanError::Version(version)),
            _ => Self::checked(bytes).ok_or(PlanError::Damaged),
        }
    }

    fn checked(bytes: &'a [u8]) -> Option<Self> {
        let (&[.., a, b, c, d, e, f], rest) = bytes.split_first_chunk::<HEADER_BYTES>()?;
        let [segments, glyphs, rooms] =
            [[a, b], [c, d], [e, f]].map(|count| usize::from(u16::from_le_bytes(count)));
        let (segments, rest) = rest.split_at_checked(segments.checked_mul(4)?)?;
        let (glyphs, mut rest) = rest.split_at_checked(glyphs.checked_mul(8)?)?;
        let plan = Self::from_parts(segments.as_chunks().0, glyphs.as_chunks().0, rest);
        for _ in 0..rooms {
            let mut is_taken = [false; 256];
            for _ in 0..take(&mut rest)? {
                let &[low, high, first, last] = plan.take_segment(&mut rest)?;
                let glyphs = plan.glyphs.get(u16::from_le_bytes([low, high]).into()..)?;
                glyphs.get(usize::from(last.checked_sub(first)?))?;
                for slot in first..=last {
                    if core::mem::replace(&mut is_taken[usize::from(slot)], true) {
                        return None;
                    }
                }
            }
        }
        rest.is_empty().then_some(plan)
    }

    /// A plan of the three parts that follow the header, unchecked. If they are
    /// wrong so are the sets, but nothing panics. It is for the C64's driver, and no promise.
    #[doc(hidden)]
    pub const fn from_parts(segments: &'a [[u8; 4]], glyphs: &'a [Glyph], rooms: &'a [u8]) -> Self {
        Self {
            segments,
            glyphs,
            rooms,
        }
    }

    fn take_segment(&self, list: &mut &[u8]) -> Option<&'a [u8; 4]> {
        let low = take(list)?;
        let is_wide = self.segments.len() > 256;
        let high = if is_wide { take(list)? } else { 0 };
        self.segments
            .get(usize::from(u16::from_le_bytes([low, high])))
    }
}

fn take(bytes: &mut &[u8]) -> Option<u8> {
    bytes.split_off_first().copied()
}

/// Remembers what one character set holds, in 512 bytes. Use it with one plan only.
// The C64's packer counts on a new one being all zeros, with no padding.
#[derive(Clone, Debug)]
#[repr(transparent)]
pub struct Assembler {
    /// For each slot, one more than the index of its character.
    held: [u16; 256],
}

impl Assembler {
    /// For a set that holds nothing yet.
    pub const fn new() -> Self {
        Self { held: [0; 256] }
    }

    /// Calls `copy` with the slot and glyph of each character that is missing
    /// from up to `most` of a room's segments, and says whether the set is now
    /// whole. A room that the plan does not have needs nothing.
    pub fn assemble(
        &mut self,
        plan: Plan<'_>,
        room: u16,
        most: u8,
        copy: impl FnMut(u8, &Glyph),
    ) -> bool {
        self.try_assemble(plan, room, most, copy).unwrap_or(true)
    }

    fn try_assemble(
        &mut self,
        plan: Plan<'_>,
        room: u16,
        mut most: u8,
        mut copy: impl FnMut(u8, &Glyph),
    ) -> Option<bool> {
        let mut list = plan.rooms;
        for _ in 0..room {
            let count = usize::from(take(&mut list)?);
            list = list.get(count << u8::from(plan.segments.len() > 256)..)?;
        }
        for _ in 0..take(&mut list)? {
            let &[low, high, mut slot, last] = plan.take_segment(&mut list)?;
            let (mut index, mut was_whole) = (u16::from_le_bytes([low, high]), true);
            loop {
                let glyph = plan.glyphs.get(usize::from(index))?;
                index = index.wrapping_add(1);
                if self.held[usize::from(slot)] != index {
                    if most == 0 {
                        return Some(false);
                    }
                    (self.held[usize::from(slot)], was_whole) = (index, false);
                    copy(slot, glyph);
                }
                if slot == last {
                    break;
                }
                slot = slot.wrapping_add(1);
            }
            most -= u8::from(!was_whole);
        }
        Some(true)
    }
}

impl Default for Assembler {
    fn default() -> Self {
        Self::new()
    }
}
