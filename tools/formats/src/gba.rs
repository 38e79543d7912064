//! A game in a Game Boy Advance's ROM: [`Contents`] just after the player, and then all that
//! those name. A pixel is a palette index, and zero is transparent.

use crate::{Bits, Word};

/// The pixels across and down the screen.
pub const SCREEN: [usize; 2] = [240, 160];
/// The pixels along the side of a character.
pub const LETTER: usize = 8;
/// The most pixels along the side of a piece, before the hardware magnifies it.
pub const MAX_SIDE: usize = 16;
/// The magnifications at which the hardware makes every pixel the same size.
pub const SCALES: [u8; 6] = [1, 2, 3, 4, 5, 8];
/// The palette index of plain text. Those of strong and faint text follow.
pub const FIRST_INK: u8 = 1;
/// The bytes of battery-backed RAM.
pub const SRAM_BYTES: u32 = 32 * 1024;
/// The longest checkpoint that is saved: half of that, less a record's header and padding.
pub const MAX_CHECKPOINT: u32 = SRAM_BYTES / 2 - 512;

record! {
    /// Some bytes, counted from the start of the [`Contents`].
    pub struct Span {
        start: [u8; 4],
        end: [u8; 4],
    }
}

impl Span {
    /// The span of these bytes.
    pub fn new(bytes: core::ops::Range<usize>) -> Self {
        let [start, end] = [bytes.start, bytes.end].map(|at| (at as u32).to_le_bytes());
        Self { start, end }
    }

    /// Its part of the whole.
    pub fn of(self, whole: &[u8]) -> &[u8] {
        let [start, end] = [self.start, self.end].map(|at| u32::from_le_bytes(at) as usize);
        whole.get(start..end).unwrap_or_default()
    }
}

record! {
    /// Where each part of a game lies.
    pub struct Contents {
        /// The compiled game, with its level codes.
        pub cartridge: Span,
        /// The shell's words.
        pub words: Span,
        /// Eight bytes for each character from the space on.
        pub font: Span,
        /// A [`Word`] of five bits each of red, green and blue for each colour. The first is the page's.
        pub palette: Span,
        /// The title picture's pixels, in rows as wide as the screen.
        pub title: Span,
        /// The [`Piece`]s, in the order of drawing.
        pub pieces: Span,
        /// The [`TileSet`]s, the largest first.
        pub tile_sets: Span,
        /// For each cue, the [`Span`] of its [`Beat`]s.
        pub effects: Span,
        /// The [`Beat`]s that the second square channel, the wave channel and the first square
        /// channel repeat. Effects borrow the last.
        pub tune: [Span; 3],
    }
}

record! {
    /// A visible object.
    pub struct Piece {
        /// How a cell says that it is there.
        pub bits: Bits,
        /// The same for all forms of one moving thing, or zero.
        pub figure: u8,
    }
}

record! {
    /// Every piece at one size.
    pub struct TileSet {
        /// The pixels along the side of each.
        pub side: u8,
        /// One of [`SCALES`].
        pub scale: u8,
        /// Their pixels, row by row.
        pub pixels: Span,
    }
}

impl TileSet {
    /// The pixels of the screen along the side of a cell.
    pub fn size(&self) -> usize {
        usize::from(self.side) * usize::from(self.scale)
    }
}

/// Where a level lies on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// Which of the tile sets shows it.
    pub set: usize,
    /// The cells that show across and down.
    pub shown: [u8; 2],
    /// The top left pixel.
    pub corner: [usize; 2],
    /// The bottom row of characters is free for the level's name.
    pub has_caption: bool,
}

impl Fit {
    /// With the largest set that shows the `wanted` cells, or else the smallest.
    pub fn new(sets: &[TileSet], wanted: [u8; 2]) -> Self {
        let mut fit = Self::default();
        for (set, tiles) in sets.iter().enumerate() {
            let size = tiles.size().max(1);
            let shown = [0, 1].map(|axis| (SCREEN[axis] / size).min(wanted[axis].into()));
            let [across, down] = [0, 1].map(|axis| SCREEN[axis] - shown[axis] * size);
            fit = Self {
                set,
                shown: shown.map(|cells| cells as u8),
                corner: [across / 2, down.checked_sub(LETTER).unwrap_or(down) / 2],
                has_caption: down >= LETTER,
            };
            if fit.shown == wanted {
                break;
            }
        }
        fit
    }
}

record! {
    /// What a voice plays for a fiftieth of a second.
    pub struct Beat {
        /// From 0 to 15.
        pub volume: u8,
        /// A square channel's duty, from 0 to 3, or [`NOISE`].
        pub timbre: u8,
        /// The channel's frequency register.
        pub rate: Word,
    }
}

/// In [`Beat::timbre`]: the noise channel plays it.
pub const NOISE: u8 = 4;
