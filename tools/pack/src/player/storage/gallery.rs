//! Art that stays in the ROMH of an EasyFlash's banks.

use super::routines::Routines;
use crate::player::image::Image;
use crate::program::ROMH_WINDOW;
use bytecell_convert::c64::{BANK_BYTES, BLOCK_BYTES, Page, Paged};

/// The driver's loop that reads a bitmap's tiles. No bank may hide it.
pub const PIXEL_COPIER: &str = "c64_bitmap_pixels";

pub struct Gallery {
    pub paged: Paged,
    /// The address of the art's records.
    pub records: u32,
    pub first_bank: u32,
}

impl Gallery {
    /// What its banks hold: the pixels, and then each page.
    pub fn banks(&self) -> Vec<Vec<u8>> {
        let pages = self.paged.pages.iter();
        let pages = pages.flat_map(|it| it.records.iter().chain(&it.characters));
        let bytes: Vec<u8> = self.paged.pixels.iter().chain(pages).copied().collect();
        bytes.chunks(BANK_BYTES).map(<[u8]>::to_vec).collect()
    }

    /// Adds the routines that reach it.
    pub fn place(&self, image: &mut Image, routines: &mut Routines) {
        routines.include(include_str!("flash_art.s"));
        let (mut next, mut rows) = (self.paged.pixels.len(), Vec::new());
        for Page {
            records,
            characters,
        } in &self.paged.pages
        {
            let bank = self.first_bank as usize + next / BANK_BYTES;
            let start = ROMH_WINDOW.start as usize + next % BANK_BYTES;
            let [start, record_blocks, character_blocks] =
                [start, records.len(), characters.len()].map(|it| it / BLOCK_BYTES);
            rows.push([bank, start, record_blocks, character_blocks]);
            next += records.len() + characters.len();
        }
        let tables = [
            "page_banks",
            "page_starts",
            "record_blocks",
            "character_blocks",
        ];
        for (column, label) in tables.into_iter().enumerate() {
            routines.table(
                label,
                &Vec::from_iter(rows.iter().map(|it| it[column] as u8)),
            );
        }
        let characters = image.address("__large_characters");
        let lengths = self.paged.pages.iter().map(|it| it.characters.len());
        image.reserve("characters", characters, lengths.max().unwrap_or(0));
        routines.give("characters", characters);
        routines.give("tile_size", image.address("c64_size"));
        routines.give("art_window", self.records as usize + self.paged.window);
        for (name, function, routine) in [
            ("begin_level", "Display>::begin_level", "with_tiles"),
            ("title_picture", "Display>::title_picture", "with_picture"),
        ] {
            routines.hook(name, image.hooked(function), routine);
        }
        if !self.paged.pixels.is_empty() {
            routines.include(include_str!("flash_pixels.s"));
            routines.give("first_art_bank", self.first_bank);
            let copier = image.address(PIXEL_COPIER) as u16;
            routines.hook("bitmap_pixels", copier, "pixels_from_flash");
        }
    }
}
