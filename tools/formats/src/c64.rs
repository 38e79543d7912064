//! Art for the C64: an [`Art`] header, then the records and the code that it names.
//! The character sets and the heroes' sprites lie apart, where the VIC-II sees them.
//!
//! A *tile* is the number of a stack of objects. Each size of tile has a [`Style`],
//! which gives the tile a *slot* in its tables.
//!
//! [`Art`] and [`Style`] hold addresses, which the build or the driver fills in
//! once it knows where the art lies. Other records hold offsets from the header.

use crate::Word;

/// How many characters a level can have across and down, above the caption.
pub const ROOM: [u8; 2] = [40, 24];
/// The most characters along a tile's side.
pub const LARGEST: u8 = 4;

/// How many heroes can be sprites at once.
pub const HEROES: usize = 4;

/// In a set of tiles, the characters below this are filled with the caption's letters.
pub const SURROUND: u8 = 15;
/// The characters from here on make up tiles.
pub const FIRST_FREE: u8 = 16;
/// In the text set, printable ASCII lies below this and the title picture from here on.
pub const FIRST_PICTURE: u8 = 128;

/// [`Art::finder`] reads a cell's planes here, at the far end of the CPU's stack.
pub const PLANES_AT: u16 = 0x0100;

/// Marks a hero that is a sprite only while it is between two cells.
pub const ONLY_MOVING: u8 = 0x80;

/// In [`Style::control`].
pub const BITMAP: u8 = 0x20;
/// In [`Style::mode`].
pub const MULTICOLOR: u8 = 0x10;

record! {
    /// The start of the art. Colours are the VIC-II's numbers.
    pub struct Art {
        /// The colour of pages, and around a level.
        pub background: u8,
        /// The colours of plain, strong and faint text.
        pub inks: [u8; 3],
        /// Code that returns a cell's tile in A.
        pub finder: Word,
        /// For each tile: a number that all forms of the moving thing on its top share, or zero.
        pub figures: Word,
        /// The [`Style`] of each size, from 8x8 up, or zero.
        pub styles: [Word; LARGEST as usize],
        /// The characters of the title picture, from the top left of the screen on.
        pub title_characters: Word,
        /// Their colours.
        pub title_inks: Word,
        /// How many there are.
        pub title_length: Word,
        /// The first row of text below it, or zero if there is no picture.
        pub title_bottom: u8,
        /// The offset of the [`Area`]s, which end with one that has no plan.
        pub areas: Word,
        /// The offset of the [`Patch`]es that the driver must apply, which end with one at zero.
        pub patches: Word,
    }
}

record! {
    /// How levels are shown with tiles of one size.
    pub struct Style {
        /// The VIC-II's register $11, with the screen shown.
        pub control: u8,
        /// Its register $16.
        pub mode: u8,
        /// Which set of tiles is shown.
        pub set: u8,
        /// The paper, and the two further colours that multicolour characters share.
        pub colors: [u8; 3],
        /// The two colours that multicolour sprites share.
        pub sprite_colors: [u8; 2],
        /// $FF if sprites are twice as wide, and if they are twice as tall.
        pub sprite_stretch: [u8; 2],
        /// What the screen and the colour RAM hold around the level.
        pub surround: [u8; 2],
        /// The colour of the caption's characters, or in a bitmap their two.
        pub caption_ink: u8,
        /// XORed into the caption's glyphs.
        pub caption_flip: u8,
        /// For each tile, its slot.
        pub slots: Word,
        /// For each tile, the slot of what is under its figure.
        pub grounds: Word,
        /// For each tile, the number of its hero, perhaps with [`ONLY_MOVING`], or zero.
        pub hero_numbers: Word,
        /// The [`Hero`] of each number.
        pub heroes: Word,
        /// Code that copies the slot in X to the screen; see `tiles.s` in the driver.
        pub copier: Word,
        /// Code that copies a whole row of slots, or zero if the view never glides.
        pub row_copier: Word,
    }
}

record! {
    /// A pair of sprites, one over the other.
    pub struct Hero {
        /// The first of their two 64-byte blocks.
        pub block: u8,
        /// Their own colours.
        pub inks: [u8; 2],
        /// $FF if they are multicolour, or zero.
        pub multicolor: u8,
    }
}

record! {
    /// A place in the art that needs an address added to it.
    pub struct Patch {
        /// Its offset.
        pub at: Word,
        /// Zero for a word that counts from the art, and one for a byte that
        /// counts from the compiler's first register.
        pub is_register: u8,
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
        /// The driver's note of the [`Area`] whose characters are in the set; at first zero.
        pub current: Word,
    }
}
