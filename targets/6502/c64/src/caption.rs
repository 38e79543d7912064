//! The level's name and code, on the bottom row.

use crate::machine::C64;
use crate::video::{self, Place, ROWS};
use bytecell_formats::c64::SURROUND;

impl C64 {
    #[inline(never)]
    pub(crate) fn label(&mut self, column: u8, text: &[u8]) {
        for at in 0..text.len() as u8 {
            let letter = text.get(usize::from(at)).copied().unwrap_or(0);
            self.put_letter(column.wrapping_add(at), letter);
        }
    }

    /// In a set of tiles, a letter needs a spare character.
    #[inline(never)]
    fn put_letter(&mut self, column: u8, letter: u8) {
        let (style, place) = (&self.art.style, Place::new(column, ROWS - 1));
        let (from, spare) = (video::letter(letter), self.spare_letter);
        // SAFETY: the one is a glyph, and the other is in a set or in the bitmap.
        unsafe {
            if self.is_bitmap() {
                place.put(style.caption_ink, style.surround[1]);
                // A line lower, as `caption.s` needs.
                video::copy_rows(from, place.pixels().add(1), 7, style.caption_flip);
            } else if spare < SURROUND {
                self.spare_letter += 1;
                place.put(spare, style.caption_ink);
                video::copy_rows(from, video::glyph(style.set, spare), 8, style.caption_flip);
            }
        }
    }
}
