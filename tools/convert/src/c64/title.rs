//! The text set: the font, and the picture above the menu.

use super::glyphs::Glyphs;
use super::hires::{Care, Regions};
use super::palette::PALETTE;
use crate::blob::Blob;
use crate::cast::Cast;
use crate::pages::Stationery;
use crate::picture::Picture;
use crate::shot::SCREEN;
use bytecell_formats::c64::{self as format, FIRST_PICTURE};
use bytecell_formats::{TITLE_ROWS, Word};

/// Adds the picture to a header that has its colours. Returns the set from the space on.
pub fn write(blob: &mut Blob, header: &mut format::Art, cast: &Cast) -> (Vec<u8>, Stationery) {
    let picture = cast.title.padded_to_characters();
    let (columns, rows) = (picture.width() / 8, picture.height() / 8);
    let block = |at: usize| {
        let (left, top) = (at % columns * 8, at / columns * 8);
        let block = Picture::from_fn(8, 8, |x, y| picture.at(left + x, top + y));
        let regions = Regions::new(&[block], 8, cast.colors.background, Care::Hue);
        regions
            .into_renderings(header.background)
            .next()
            .unwrap_or_default()
    };
    let blocks: Vec<_> = (0..columns * rows).flat_map(block).collect();
    let wanted: Vec<_> = blocks.iter().map(|block| (block.glyph, &[0][..])).collect();
    let mut glyphs = Glyphs::fitting(1, 256 - usize::from(FIRST_PICTURE), &wanted);
    let (left, top) = ((40 - columns) / 2, (usize::from(TITLE_ROWS) + 2 - rows) / 2);
    let color = |number: u8| PALETTE[usize::from(number)];
    let mut shown = Picture::clear(SCREEN);
    let (mut characters, mut inks) = (Vec::new(), Vec::new());
    for (index, block) in blocks.iter().enumerate().filter(|it| it.1.glyph != [0; 8]) {
        let (column, row) = (left + index % columns, top + index / columns);
        let claimed = glyphs.claim(&block.glyph, &[0]);
        characters.resize(row * 40 + column, b' ');
        characters.push(FIRST_PICTURE + claimed as u8);
        inks.resize(characters.len(), block.ink);
        let [ink, paper] = [block.ink, header.background].map(color);
        let character = Picture::of_glyph(&glyphs.taken[claimed], ink, paper);
        shown.draw(8 * column, 8 * row, &character);
    }
    header.title_bottom = if rows == 0 { 0 } else { (top + rows + 1) as u8 };
    header.title_length = Word::new(characters.len() as u16);
    header.title_characters = blob.push(&characters);
    header.title_inks = blob.push(&inks);

    let mut set = cast.font.glyphs().to_vec();
    set.resize(usize::from(FIRST_PICTURE - b' '), [0; 8]);
    let stationery = Stationery {
        background: color(header.background),
        inks: header.inks.map(color),
        font: cast.font.clone(),
        title: shown,
        title_bottom: header.title_bottom,
    };
    ([set, glyphs.taken].concat().concat(), stationery)
}
