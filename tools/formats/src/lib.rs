//! The layout of the art and sound that the C64, MEGA65 and Game Boy Advance drivers read.
//!
//! This crate is a part of the `bytecell` command and of those drivers.
//! It is published only because they need it, and any release may change it.
//!
//! `bytecell-pack` writes these records and the drivers read them in place.
//! Every field is made of bytes, so both ends agree on the layout.
#![no_std]

/// Declares a record that is stored as it lies in memory.
macro_rules! record {
    ($item:item) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "write", derive(bytemuck::Pod, bytemuck::Zeroable))]
        #[repr(C)]
        $item
    };
}

pub mod c64;
pub mod gba;
pub mod mega65;
pub mod sid;

/// The most rows of characters in a title picture.
pub const TITLE_ROWS: u8 = 12;

record! {
    /// Sixteen bits, the low byte first.
    pub struct Word([u8; 2]);
}

impl Word {
    /// The word that holds `value`.
    pub const fn new(value: u16) -> Self {
        Self(value.to_le_bytes())
    }

    /// Its value.
    pub const fn get(self) -> u16 {
        u16::from_le_bytes(self.0)
    }
}

record! {
    /// The bits that say that a cell holds an object: `cell[plane] & mask == value`.
    #[allow(missing_docs)]
    pub struct Bits {
        pub plane: u8,
        pub mask: u8,
        pub value: u8,
    }
}

record! {
    /// What a prebuilt player does not read from the cartridge. Places are addresses.
    pub struct Contents {
        /// A [`c64::Art`] or a [`mega65::Art`].
        pub art: Word,
        /// A [`sid::Bank`].
        pub sound: Word,
        /// The levels' codes, and how many there are.
        pub codes: [Word; 2],
        /// The shell's words, and their length.
        pub words: [Word; 2],
        /// The [`Bits`] of the objects that the view follows, and how many there are.
        pub players: [Word; 2],
        /// 0 for the whole level, 1 for `flickscreen` or 2 for `zoomscreen`; a width; a height.
        pub screen: [u8; 3],
        /// The milliseconds of key repeat, `again` and real time.
        pub intervals: [Word; 3],
    }
}
