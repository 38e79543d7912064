//! The bytes of a cartridge. Numbers are little-endian.
//!
//! | Offset | Size | Content |
//! |---|---|---|
//! | 0 | 4 | [`MAGIC`] |
//! | 4 | 2 | [`VERSION`] |
//! | 6 | 4 | CRC-32 of all that follows |
//! | 10 | 4 | the length of the whole |
//! | 14 | | sections, each a [`Section`] tag, a length in four bytes and its content |
//!
//! Readers pass over sections that they do not know. Several sections are
//! *lists*: items one after another, each with its length in two bytes.
//!
//! The bytes are a promise, but these names are only for Bytecell's own crates.
#![allow(missing_docs)]

use crate::layout::Layout;
use crate::program::variable::FEATURE_BYTES;
use crate::rules::{Entry, Options};

pub const MAGIC: [u8; 4] = *b"BCEL";
pub const VERSION: u16 = 1;
/// Every version from this one on is read.
pub const FIRST_VERSION: u16 = 1;
pub const VERSION_AT: usize = 4;
pub const CHECKSUM_AT: usize = 6;
pub const LENGTH_AT: usize = 10;
pub const HEADER_BYTES: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(u8)]
pub enum Section {
    /// The encoded [`Layout`], the [`Options`](crate::Options) and the number
    /// of position lists.
    Shape = b'S',
    /// The [rule program](crate::program).
    Program = b'P',
    /// A list. A message is [`MESSAGE`] and its text's number. A level is
    /// [`LEVEL`], its width, its height, its features and then its cells.
    Entries = b'E',
    /// The planes of each distinct cell that the levels have.
    Stacks = b'K',
    /// A list of UTF-8 texts: the title, the author, then messages.
    Texts = b'T',
    /// [`VIEW_BYTES`] for a [`View`](crate::View), in the order of its fields.
    View = b'V',
    /// For each object: its plane, mask and value.
    Objects = b'O',
    /// The same, for the objects of the player.
    Players = b'Y',
    /// A list of the objects' names.
    Names = b'N',
    /// For each object, [`SPRITE_BYTES`]: a bit for each opaque pixel in four
    /// bytes, then red, green and blue for each of the 25.
    Sprites = b'A',
    /// For each sound: its cue, and its seed in eight bytes.
    Sounds = b'U',
    /// For handhelds: four letters for each level.
    Codes = b'C',
    /// For handhelds: each object's number as a moving figure, or zero.
    Figures = b'F',
    /// For handhelds, each step of each sound: its cue, its pitch in Hz and the
    /// change in that in two bytes each, and its length in milliseconds.
    Beeps = b'B',
}

pub const SHAPE_BYTES: usize = Layout::ENCODED_BYTES + 2;
pub const VIEW_BYTES: usize = 15;
pub const SPRITE_BYTES: usize = 4 + 25 * 3;

/// The content of [`Section::Shape`].
#[derive(Clone, Copy, Debug)]
pub struct Shape<'a>(pub &'a [u8; SHAPE_BYTES]);

impl Shape<'_> {
    #[inline(always)]
    pub fn layout(self) -> Layout {
        Layout::decode(self.0.first_chunk().unwrap_or(&[0; _]))
    }

    #[inline(always)]
    pub fn options(self) -> Options {
        Options::from_bits_retain(self.0[Layout::ENCODED_BYTES])
    }

    #[inline(always)]
    pub fn lists(self) -> u8 {
        self.0[Layout::ENCODED_BYTES + 1]
    }
}

pub const MESSAGE: u8 = 0;
pub const LEVEL: u8 = 1;
/// Where a level has its features, and its cells.
pub const FEATURES_AT: usize = 3;
pub const CELLS_AT: usize = FEATURES_AT + FEATURE_BYTES;

/// What an item of [`Section::Entries`] is. The bytes before [`FEATURES_AT`] are enough.
#[inline(always)]
pub fn entry(item: &[u8]) -> Option<Entry> {
    match *item {
        [MESSAGE, low, high] => Some(Entry::Message(u16::from_le_bytes([low, high]))),
        [LEVEL, width, height, ..] => Some(Entry::Level { width, height }),
        _ => None,
    }
}

/// A level's cells come in order. A byte below this is the number of a stack.
/// From here, it repeats the last stack `byte - FIRST_REPEAT + 1` times.
pub const FIRST_REPEAT: u8 = 0xC0;
/// This byte is followed by the number of a stack in two bytes.
pub const WIDE_STACK: u8 = 0xFF;

/// The checksum of the bytes from [`LENGTH_AT`] on.
pub fn checksum(bytes: &[u8]) -> u32 {
    const CRC_32: crc::Crc<u32, crc::NoTable> =
        crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);
    CRC_32.checksum(bytes)
}
