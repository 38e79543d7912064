//! Art for the C64: hires characters and sprites.

mod glyphs;
mod heroes;
mod hires;
mod paint;
mod sets;
mod tiles;
mod tree;

use crate::blob::Blob;
use crate::cast::Cast;
use crate::color::{C64, LEGIBLE, Rgb, Shade, legible_c64, nearest_c64};
use crate::picture::Picture;
use crate::text::{self, Glyph};
use bytecell_formats::Word;
use bytecell_formats::c64::{
    self as format, FIRST_FREE, FIRST_SMALL_TILE, LARGE_VIEW, SOLID, Tile,
};
use glyphs::Glyphs;
use hires::{Care, Regions};
use paint::{C64Painter, Face};
use sets::Fitter;
use std::collections::BTreeMap;
use tiles::Rendered;

/// The C64's colours by their number, as art is matched to them and as shots show them.
pub const PALETTE: [Rgb; 16] = {
    let (mut palette, mut number) = ([[0; 3]; 16], 0);
    while number < 16 {
        palette[number] = C64[number].1;
        number += 1;
    }
    palette
};

/// A game's art as the C64's driver reads it.
pub struct Art {
    /// The records of `bytecell_formats::c64`.
    pub records: Vec<u8>,
    /// Two character sets: text and 8x8 tiles, then 16x16 tiles.
    pub characters: Vec<u8>,
    /// The heroes' sprite blocks.
    pub sprites: Vec<u8>,
    /// Names the objects that play differently and yet look the same.
    pub warnings: Vec<String>,
    /// The characters change from place to place, which takes the driver's feature `planned`.
    pub is_planned: bool,
    /// Draws levels as the driver does.
    pub painter: C64Painter,
}

impl Art {
    /// Gives every object a tile, and other stacks theirs until there are `limit`.
    pub fn new(cast: &Cast, limit: usize) -> Self {
        let chosen = tiles::choose(cast, limit);
        let stacks = &chosen.stacks;
        let paper = tiles::paper(cast, &chosen);
        let sides = sides_in_use(cast);
        let (heroes, sprites) = heroes::convert(cast, paper, &sides);

        let mut blob = Blob::after::<format::Art>();
        let [large, small] = [(16, FIRST_FREE), (8, FIRST_SMALL_TILE)].map(|(side, first)| {
            Fitter {
                cast,
                chosen: &chosen,
                paper,
                side,
                first,
            }
            .fit(&mut blob)
        });
        let heroes: BTreeMap<_, _> = heroes
            .into_iter()
            .map(|(id, it)| (id, (it, blob.push(&[it]))))
            .collect();
        let place = |index| Word::new((blob.bytes.len() + index * size_of::<Tile>()) as u16);
        let places: Vec<Word> = (0..stacks.len()).map(place).collect();
        let mut faces = Vec::new();
        for (index, (stack, _)) in stacks.iter().enumerate() {
            let (blocks, (glyph, small_ink)) =
                (&large.rendered.tiles[index], small.rendered.tiles[index][0]);
            let mut inks: [u8; 4] = std::array::from_fn(|block| blocks[block].1);
            inks[0] |= small_ink << 4;
            let hero = stack.last().and_then(|id| heroes.get(id));
            let ground = tiles::ground(cast, &chosen, index).unwrap_or(index);
            faces.push(Face {
                blocks: [&large, &small].map(|set| set.rendered.blocks(index)),
                ground,
                hero: hero.map(|hero| hero.0),
            });
            blob.push(&[Tile {
                mask: 0,
                large: std::array::from_fn(|block| large.characters[blocks[block].0]),
                inks,
                small: small.characters[glyph],
                figure: stack.last().map_or(0, |&id| cast.pieces[id].figure),
                ground: places[ground],
                hero: hero.map(|hero| hero.1).unwrap_or_default(),
            }]);
        }
        let mut header = colors(cast, paper);
        header.root = tree::write(&mut blob, cast, stacks, &places);
        header.areas = blob.push(&[&large.areas[..], &small.areas, &[Default::default()]].concat());
        write_title(&mut blob, &mut header, cast);
        blob.put(0, &[header]);

        let mut characters = vec![[0; 8]; 512];
        let (text_set, large_set) = characters.split_at_mut(256);
        fill(text_set, b' ', &text::font());
        fill(text_set, FIRST_SMALL_TILE, &small.fixed);
        fill(large_set, FIRST_FREE, &large.fixed);
        for set in [text_set, large_set] {
            fill(set, SOLID, &[[0xff; 8]]);
        }

        let name = |index: usize| {
            let names = stacks[index]
                .0
                .iter()
                .rev()
                .map(|&id| cast.pieces[id].name.as_str());
            names.collect::<Vec<_>>().join(" on ")
        };
        let mut warnings = Vec::new();
        for (
            side,
            Rendered {
                clashes, is_exact, ..
            },
        ) in [(16, large.rendered), (8, small.rendered)]
        {
            if !sides.contains(&side) {
                continue;
            }
            warnings.extend((!is_exact).then(|| {
                format!("one screen's {side}x{side} tiles need more characters than there are, so similar ones share")
            }));
            warnings.extend(clashes.iter().map(|&[one, other]| {
                let (one, other) = (name(one), name(other));
                format!("{one} and {other} look the same at {side}x{side}; draw one in a skin")
            }));
        }
        Self {
            is_planned: large.areas.len() + small.areas.len() != 0,
            records: blob.bytes,
            characters: characters.concat(),
            painter: C64Painter {
                header,
                bits: cast.pieces.iter().map(|piece| piece.bits).collect(),
                stacks: chosen.stacks,
                faces,
                sprites: sprites.clone(),
            },
            sprites,
            warnings,
        }
    }
}

fn fill(set: &mut [Glyph], first: u8, glyphs: &[Glyph]) {
    set[usize::from(first)..][..glyphs.len()].copy_from_slice(glyphs);
}

/// The pixels along the side of a tile, in a view of this many cells.
fn side_for(view: [usize; 2]) -> usize {
    let fits = |axis: usize| view[axis] <= usize::from(LARGE_VIEW[axis]);
    if fits(0) && fits(1) { 16 } else { 8 }
}

fn sides_in_use(cast: &Cast) -> Vec<usize> {
    let in_use = |&side: &usize| {
        cast.views.is_empty() || cast.views.iter().any(|&view| side_for(view) == side)
    };
    [16, 8].into_iter().filter(in_use).collect()
}

fn colors(cast: &Cast, paper: u8) -> format::Art {
    let background = nearest_c64(cast.colors.background, |_| true);
    let inks = cast.colors.inks().map(|rgb| legible_c64(rgb, background));
    let (caption_ink, caption_flip) =
        if Shade::c64(paper).contrast(Shade::c64(background)) >= 1.6 * LEGIBLE {
            (background, 0xff)
        } else {
            (legible_c64(cast.colors.text, paper), 0)
        };
    format::Art {
        paper,
        background,
        inks,
        caption_ink,
        caption_flip,
        ..Default::default()
    }
}

fn write_title(blob: &mut Blob, header: &mut format::Art, cast: &Cast) {
    let picture = cast.title.padded_to_characters();
    let (columns, rows) = (picture.width() / 8, picture.height() / 8);
    let block = |at: usize| {
        let (left, top) = (at % columns * 8, at / columns * 8);
        let block = Picture::from_fn(8, 8, |x, y| picture.at(left + x, top + y));
        let regions = Regions::new(&[block], 8, cast.colors.background, Care::Hue);
        regions
            .renderings(header.background)
            .next()
            .unwrap_or_default()
    };
    let blocks: Vec<_> = (0..columns * rows).flat_map(block).collect();
    let wanted: Vec<_> = blocks.iter().map(|(glyph, _)| (*glyph, &[0][..])).collect();
    let mut glyphs = Glyphs::fitting(1, 256 - usize::from(FIRST_SMALL_TILE), &wanted);
    let cells: Vec<_> = blocks
        .iter()
        .map(|(glyph, ink)| [FIRST_SMALL_TILE + glyphs.claim(glyph, &[0]) as u8, *ink])
        .collect();
    header.title_column = (40 - columns as u8) / 2;
    header.title_size = [columns as u8, rows as u8];
    header.title_cells = blob.push(&cells);
    header.title_glyphs = blob.push(&glyphs.taken);
    header.title_glyph_count = glyphs.taken.len() as u8;
}
