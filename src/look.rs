//! Pictures for games whose rules are written by hand.

use crate::{Object, Sprite};

/// One thing of a game. A slice of these, in the order they are drawn, is the
/// art of a handheld, and `bytecell-build` converts it for the C64 and the MEGA65.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Look {
    /// How to find it in a cell.
    pub object: Object,
    /// Its colours, as `0xRRGGBB`.
    pub colors: &'static [u32],
    /// Five words, one for each row. A digit picks a colour, and a dot is transparent.
    pub rows: &'static str,
    /// Whether it is shown moving from cell to cell.
    pub moves: bool,
}

impl Look {
    /// Red, green and blue; or `None` where it is transparent.
    pub fn pixel(&self, x: u8, y: u8) -> Option<[u8; 3]> {
        let index = usize::from(y) * usize::from(Sprite::SIZE) + usize::from(x);
        let mut digits = self
            .rows
            .bytes()
            .filter(|digit| !digit.is_ascii_whitespace());
        let digit = digits.nth(index).filter(|_| x < Sprite::SIZE)?;
        let [_, colour @ ..] = self
            .colors
            .get(usize::from(digit.wrapping_sub(b'0')))?
            .to_be_bytes();
        Some(colour)
    }
}
