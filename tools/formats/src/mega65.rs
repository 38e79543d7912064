//! Art for the MEGA65: an [`Art`] header and its [`Piece`]s in near memory, and
//! the pixels that they name in far memory. A pixel is a palette index, and
//! zero is transparent.

use crate::{Bits, Word};

/// The pixels across and down that a level may fill, above the caption.
pub const VIEW: [u16; 2] = [320, 192];
/// The most pixels along the side of a piece.
pub const MAX_SIDE: u8 = 16;
/// The most pixels along the side of a cell.
pub const MAX_SIZE: u8 = 32;
/// The palette index of pages and of what is around a level. Those of plain,
/// strong and faint text follow.
pub const BACKGROUND: u8 = 1;

/// Where the font starts in far memory: 8 bytes for each character from the space on.
pub const FONT: u16 = 0;
/// Where the palette starts: 256 reds, greens and blues, each with its halves swapped.
pub const PALETTE: u16 = 0x300;
/// Where other pixels may start.
pub const PIXELS: u16 = 0x600;

/// Where a level lies on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    /// The pixels along the side of a cell.
    pub size: u8,
    /// The cells that show across and down.
    pub shown: [u8; 2],
    /// The top left pixel.
    pub corner: [u16; 2],
}

impl Fit {
    /// The largest that shows the `wanted` cells, with pieces `side` pixels square.
    pub fn new(side: u8, wanted: [u8; 2]) -> Self {
        let side = side.max(1);
        let fit =
            |axis: usize, by: u8| VIEW[axis].checked_div(by.into()).unwrap_or(0).min(255) as u8;
        let size = fit(0, wanted[0]).min(fit(1, wanted[1])).min(MAX_SIZE);
        // Whole multiples keep pixels square, but below eight it matters more to see them.
        let size = (size - size % side).max(size.max(side).min(8));
        let shown = [wanted[0].min(fit(0, size)), wanted[1].min(fit(1, size))];
        let margin = |axis: usize| (VIEW[axis] - u16::from(shown[axis]) * u16::from(size)) / 2;
        Self {
            size,
            shown,
            corner: [margin(0), margin(1)],
        }
    }
}

record! {
    /// The start of the art.
    pub struct Art {
        /// The pixels along the side of every piece.
        pub side: u8,
        /// How many pieces follow, in the order of drawing.
        pub pieces: Word,
        /// The title picture's left column.
        pub title_column: u8,
        /// Its width and height in characters.
        pub title_size: [u8; 2],
        /// Its pixels: one 8 pixel wide strip after another.
        pub title_pixels: Word,
    }
}

record! {
    /// A visible object.
    pub struct Piece {
        /// How a cell says that it is there.
        pub bits: Bits,
        /// The same for all forms of one moving thing, or zero.
        pub figure: u8,
        /// Its pixels, column by column.
        pub pixels: Word,
    }
}
