//! A hero as the VIC-II takes it.

pub const BLOCK: usize = 64;
/// Further heroes are drawn as tiles.
pub const MAX_HEROES: usize = 12;

/// A hero at one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Costume {
    /// Two sprite blocks.
    pub pair: Vec<u8>,
    pub inks: [u8; 2],
    pub is_multicolor: bool,
}

/// The pixels of a sprite that fills a tile, once the driver has stretched it.
pub fn sprite_size(side: usize) -> [usize; 2] {
    [side >> u8::from(side > 24), side >> u8::from(side > 16)]
}
