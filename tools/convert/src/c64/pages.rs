//! Art that stays in a cartridge's banks, and comes to RAM only while it shows.

use super::code::{Base, Records};

/// No tile's pixels lie across a multiple of this.
pub const BANK_BYTES: usize = 0x2000;
/// A page is copied in blocks of this size.
pub const BLOCK_BYTES: usize = 0x100;

/// What the title or one size of tile needs in RAM.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// Its tables and code, which go to [`Paged::window`].
    pub records: Vec<u8>,
    /// Its characters, which go to the first set of tiles.
    pub characters: Vec<u8>,
}

/// The art that is not in RAM.
#[derive(Clone, Debug)]
pub struct Paged {
    /// How far into the art's records the pages take turns.
    pub window: usize,
    /// The title's, and then that of each size of tile. All parts are whole blocks.
    pub pages: Vec<Page>,
    /// A bitmap's tiles, which never come to RAM. A copier gives an offset into these.
    pub pixels: Vec<u8>,
}

/// Takes what was last written back out of the records, so that each page lies at the same place.
pub struct Pager {
    /// The bytes and the patches that are before the window.
    start: (usize, usize),
    pages: Vec<(Records, Vec<u8>)>,
    pub pixels: Vec<u8>,
}

impl Pager {
    pub fn new(records: &Records, pages: usize) -> Self {
        Self {
            start: (records.end(), records.patches.len()),
            pages: vec![(records.clone(), Vec::new()); pages],
            pixels: Vec::new(),
        }
    }

    pub fn turn(&mut self, records: &mut Records, page: usize, characters: Vec<u8>) {
        self.pages[page] = (records.clone(), characters);
        records.blob.bytes.truncate(self.start.0);
        records.patches.truncate(self.start.1);
    }

    /// Leaves room for the longest page.
    pub fn close(&self, records: &mut Records) {
        let lengths = self.pages.iter().map(|it| it.0.end() - self.start.0);
        let window = lengths.max().unwrap_or(0).next_multiple_of(BLOCK_BYTES);
        records.emit(&vec![0; window]);
    }

    pub fn placed(&self, address: impl Fn(Base) -> u16) -> Paged {
        let whole = |mut bytes: Vec<u8>| {
            bytes.resize(bytes.len().next_multiple_of(BLOCK_BYTES), 0);
            bytes
        };
        let page = |(records, characters): &(Records, Vec<u8>)| Page {
            records: whole(records.placed(&address).split_off(self.start.0)),
            characters: whole(characters.clone()),
        };
        Paged {
            window: self.start.0,
            pages: self.pages.iter().map(page).collect(),
            pixels: whole(self.pixels.clone()),
        }
    }
}

/// Adds a tile to some pixels, and gives its place among them.
pub fn add_tile(pixels: &mut Vec<u8>, tile: &[u8], is_in_banks: bool) -> usize {
    if is_in_banks && pixels.len() % BANK_BYTES + tile.len() > BANK_BYTES {
        pixels.resize(pixels.len().next_multiple_of(BANK_BYTES), 0);
    }
    pixels.extend(tile);
    pixels.len() - tile.len()
}
