//! Art for the C64: an [`Art`] header, then the records that its offsets name.
//! Two character sets and the heroes' sprites lie apart, where the VIC-II sees them.

use crate::Word;

/// How many 16x16 tiles fit across and down, above the caption.
pub const LARGE_VIEW: [u8; 2] = [20, 12];
/// How many 8x8 tiles do.
pub const SMALL_VIEW: [u8; 2] = [40, 24];

/// How many heroes can be sprites at once.
pub const HEROES: usize = 4;

/// The characters below this are filled with the caption's letters.
pub const SOLID: u8 = 15;
/// In the large set, the characters from here on make up tiles. In the small
/// set, those from here to the font show 8x8 tiles half way between cells.
pub const FIRST_FREE: u8 = 16;
/// In the small set, printable ASCII lies below this and tiles from here on.
pub const FIRST_SMALL_TILE: u8 = 128;

record! {
    /// The start of the art. Colours are the VIC-II's numbers.
    pub struct Art {
        /// The colour behind all tiles.
        pub paper: u8,
        /// The colour of pages, and around a level.
        pub background: u8,
        /// The colours of plain, strong and faint text.
        pub inks: [u8; 3],
        /// The colour of the caption's characters.
        pub caption_ink: u8,
        /// XORed into the caption's glyphs, since `paper` is behind them too.
        pub caption_flip: u8,
        /// The first [`Question`] about a cell.
        pub root: Word,
        /// The title picture's left column.
        pub title_column: u8,
        /// Its width and height in characters.
        pub title_size: [u8; 2],
        /// A character and a colour for each of its cells, row by row.
        pub title_cells: Word,
        /// Its glyphs, which trade places with the small tiles' while it is shown.
        pub title_glyphs: Word,
        /// How many there are.
        pub title_glyph_count: u8,
        /// The [`Area`]s, ended by one that has no plan.
        pub areas: Word,
    }
}

record! {
    /// A step from a cell's bytes towards its tile, followed by `answers` of
    /// [`Answer`]. With a `mask` of zero it is the start of a [`Tile`] instead.
    pub struct Question {
        /// The bits of one layer.
        pub mask: u8,
        /// The byte of the cell that holds them.
        pub plane: u8,
        /// How many answers follow.
        pub answers: u8,
        /// Where to go if none applies.
        pub otherwise: Word,
    }
}

record! {
    /// Where to go if the layer holds `value`.
    #[allow(missing_docs)]
    pub struct Answer {
        pub value: u8,
        pub next: Word,
    }
}

record! {
    /// How one stack of objects looks.
    pub struct Tile {
        /// Zero, which tells it from a [`Question`].
        pub mask: u8,
        /// The characters of the 16x16 tile, in reading order.
        pub large: [u8; 4],
        /// Their colours. The high half of the first is that of `small`.
        pub inks: [u8; 4],
        /// The character of the 8x8 tile.
        pub small: u8,
        /// The same for all stacks whose top is the same moving thing, or zero.
        pub figure: u8,
        /// The tile without that thing.
        pub ground: Word,
        /// Its [`Hero`], or zero if it is drawn in characters only.
        pub hero: Word,
    }
}

record! {
    /// A pair of hires sprites, one over the other.
    pub struct Hero {
        /// Their colours.
        pub inks: [u8; 2],
        /// The first of their two 64-byte blocks, at 16x16 and at 8x8.
        pub blocks: [u8; 2],
    }
}

record! {
    /// A part of a level that has a character set of its own. The first that
    /// matches a view applies.
    pub struct Area {
        /// The level, counting from 0.
        pub level: Word,
        /// The greatest column and row of the view's top left cell.
        pub last: [u8; 2],
        /// Not zero if the set keeps all that is on the screen as the view enters.
        pub glides: u8,
        /// The [`Plan`] of the set.
        pub plan: Word,
        /// The room in that plan.
        pub room: Word,
    }
}

record! {
    /// The parts of a `bytecell::charset::Plan`, each as an offset and a count.
    #[allow(missing_docs)]
    pub struct Plan {
        /// The character that is the plan's first slot.
        pub first: u8,
        pub segments: [Word; 2],
        pub glyphs: [Word; 2],
        pub rooms: [Word; 2],
        /// A new `bytecell::charset::Assembler`.
        pub assembler: Word,
    }
}
