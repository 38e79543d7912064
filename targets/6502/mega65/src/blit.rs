//! Pictures anywhere on the screen, for games that draw more than square cells.

use crate::Mega65;
use crate::dma::{self, Zeros};
use crate::video::{COLUMNS, ROWS, STRIP};

impl Mega65 {
    /// Draws palette indices that are given column by column, over what is there. Zero is
    /// transparent, and what passes the right or the bottom of the screen is left out.
    #[inline(never)]
    pub fn blit(&mut self, pixels: &[u8], height: u8, left: u16, top: u8) {
        let shown = usize::from(height.min((8 * ROWS).saturating_sub(top)));
        let (mut rest, mut x) = (pixels, left);
        let mut offset = (left / 8)
            .wrapping_mul(STRIP)
            .wrapping_add(8 * u16::from(top) + left % 8);
        while let Some((column, after)) = rest.split_at_checked(height.into())
            && x < 8 * u16::from(COLUMNS)
        {
            dma::write_spaced(
                &column[..shown.min(column.len())],
                dma::pixel(offset),
                8,
                Zeros::Skip,
            );
            offset = offset.wrapping_add(if offset % 8 == 7 { STRIP - 7 } else { 1 });
            (rest, x) = (after, x + 1);
        }
    }
}
