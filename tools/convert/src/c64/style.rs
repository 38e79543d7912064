//! How the levels that share a size of tile are shown.

use super::code::{Base, Records, Tables};
use super::costumes::Wardrobe;
use super::pages::add_tile;
use super::scheme::{Block, Blocks, CAPTION_CONTRAST, Mode, Scheme};
use super::sets::{Fitter, Set};
use super::sprite::{Costume, sprite_size};
use super::tiles::{Materials, Sketches, Tiles};
use crate::color::{LEGIBLE, Shade, nearest_c64};
use bytecell_formats::Word;
use bytecell_formats::c64::{
    self as format, BITMAP, FIRST_FREE, Hero, MULTICOLOR, ONLY_MOVING, SURROUND,
};
use std::collections::{BTreeSet, HashMap};

pub struct Style {
    /// The pixels along a tile's side.
    pub side: usize,
    pub scheme: Scheme,
    pub set: Set,
    pub wardrobe: Wardrobe,
    /// Its levels, counting from 0.
    pub levels: Vec<usize>,
    /// The colours of the caption's letters, and of what is behind them.
    pub caption: [u8; 2],
    background: u8,
}

impl Style {
    pub fn new(
        materials: Materials<'_>,
        side: usize,
        levels: Vec<usize>,
        modes: &[Mode],
        background: u8,
    ) -> Self {
        let Materials {
            cast,
            chosen,
            palette,
            paper,
        } = materials;
        let fitter = Fitter {
            materials,
            levels: &levels,
            first: FIRST_FREE,
        };
        let tiles = fitter.all_tiles();
        let scheme = match paper {
            Some(paper) => Scheme {
                mode: Mode::HiresCharacters,
                shared: [paper; 3],
            },
            None => {
                let stacks: Vec<_> = tiles.iter().map(|&tile| &chosen.stacks[tile]).collect();
                Scheme::best(cast, palette, &stacks, side, modes)
            }
        };
        let sketches = Sketches::new(materials, scheme, side, &tiles);
        let set = fitter.fit(&sketches, &tiles, side <= 16);
        Self {
            wardrobe: Wardrobe::new(materials, &tops(materials, &tiles), side),
            caption: caption(materials, scheme, background),
            side,
            scheme,
            set,
            levels,
            background,
        }
    }

    /// Writes its tables and code, and gives its record. `block_of` finds room for a pair of sprites. A bitmap's pixels
    /// go to `banks`, if there are any.
    pub fn write(
        &mut self,
        materials: Materials<'_>,
        records: &mut Records,
        set: u8,
        glides: bool,
        banks: Option<&mut Vec<u8>>,
        mut block_of: impl FnMut(&[u8]) -> Option<u8>,
    ) -> format::Style {
        let Materials { cast, chosen, .. } = materials;
        let mut heroes = vec![(usize::MAX, Hero::default())];
        let mut has_room = |&id: &usize, costume: &mut Costume| {
            let hero = block_of(&costume.pair).map(|block| Hero {
                block,
                inks: costume.inks,
                multicolor: if costume.is_multicolor { 0xff } else { 0 },
            });
            heroes.extend(hero.map(|hero| (id, hero)));
            hero.is_some()
        };
        self.wardrobe.costumes.retain(&mut has_room);
        self.wardrobe.movers.retain(has_room);
        let (tiles, mut looks) = (&self.set.rendered.tiles, Vec::new());
        let slot = |tile: usize| {
            let Some(blocks) = tiles.get(&tile) else {
                return 0;
            };
            let known = looks.iter().position(|&other| other == blocks);
            known.unwrap_or_else(|| {
                looks.push(blocks);
                looks.len() - 1
            }) as u8
        };
        let count = tiles.keys().last().map_or(0, |last| last + 1);
        let slots: Vec<u8> = (0..count).map(slot).collect();
        let ground = |tile| slots.get(chosen.ground(cast, tile)).copied().unwrap_or(0);
        let hero = |tile: usize| {
            let top = chosen.stacks[tile].0.last();
            let number = heroes.iter().position(|it| Some(&it.0) == top).unwrap_or(0) as u8;
            let only_moves = top.is_some_and(|top| self.wardrobe.movers.contains_key(top));
            number | if only_moves { ONLY_MOVING } else { 0 }
        };

        let tables = self.tables(records, &looks, banks);
        let (mode, [ink, behind], paper) = (self.scheme.mode, self.caption, self.scheme.shared[0]);
        let (caption_ink, caption_flip) = match mode.is_bitmap() {
            true => (behind << 4 | ink, 0xff),
            false if behind == paper => (ink, 0),
            false => (behind, 0xff),
        };
        format::Style {
            control: 0x1b | if mode.is_bitmap() { BITMAP } else { 0 },
            mode: 0xc8 | if mode.is_multicolor() { MULTICOLOR } else { 0 },
            set,
            colors: self.scheme.shared,
            sprite_colors: self.wardrobe.shared,
            sprite_stretch: sprite_size(self.side).map(|it| if it < self.side { 0xff } else { 0 }),
            surround: match mode.is_bitmap() {
                true => [self.background * 0x11, self.background],
                false => [SURROUND, self.background],
            },
            caption_ink,
            caption_flip,
            slots: records.blob.push(&slots),
            grounds: records
                .blob
                .push(&(0..count).map(ground).collect::<Vec<_>>()),
            hero_numbers: records.blob.push(&(0..count).map(hero).collect::<Vec<_>>()),
            heroes: records
                .blob
                .push(&heroes.iter().map(|it| it.1).collect::<Vec<_>>()),
            copier: tables.copier(records),
            row_copier: if glides {
                tables.row_copier(records)
            } else {
                Word::default()
            },
        }
    }

    fn tables(
        &self,
        records: &mut Records,
        looks: &[&Blocks],
        banks: Option<&mut Vec<u8>>,
    ) -> Tables {
        let (size, mode) = (self.side / 8, self.scheme.mode);
        let mut table = |bytes: Vec<u8>| usize::from(records.blob.push(&bytes).get());
        let screen = |block: &Block| match mode.is_bitmap() {
            true => block.pair,
            false => self.set.character(&block.glyph),
        };
        let blocks = (0..size * size).map(|index| {
            let screen = table(looks.iter().map(|it| screen(&it[index])).collect());
            let inks = looks.iter().map(|it| it[index].ink).collect();
            (screen, (mode != Mode::HiresBitmap).then(|| table(inks)))
        });
        let blocks = blocks.collect();
        let is_in_banks = banks.is_some();
        let pixels = mode.is_bitmap().then(|| {
            let (mut near, mut places) = (Vec::new(), HashMap::new());
            let pixels = banks.unwrap_or(&mut near);
            let start = |look: &&Blocks| {
                let own: Vec<u8> = look.iter().flat_map(|block| block.glyph).collect();
                *(places.entry(own)).or_insert_with_key(|own| add_tile(pixels, own, is_in_banks))
            };
            let starts: Vec<usize> = looks.iter().map(start).collect();
            let byte = |shift: u8| starts.iter().map(|start| (start >> shift) as u8).collect();
            let first = if is_in_banks { 0 } else { table(near) as u16 };
            [
                table(byte(0)),
                table(byte(8)),
                table(first.to_le_bytes().into()),
            ]
        });
        let near = pixels.filter(|_| !is_in_banks);
        (records.patches).extend(near.map(|[.., first]| (first, Base::Art)));
        Tables {
            size,
            blocks,
            pixels,
        }
    }

    /// Its character set, as far as that is used. The caption's letters are drawn while it runs.
    pub fn characters(&self) -> Vec<u8> {
        let mut set = vec![[0; 8]; self.set.first.into()];
        if self.scheme.shared[0] != self.background {
            set[usize::from(SURROUND)] = [0xff; 8];
        }
        match self.set.plan {
            Some(_) => set.resize(256, [0; 8]),
            None => set.extend(&self.set.rendered.glyphs.taken),
        }
        set.concat()
    }
}

fn tops(materials: Materials<'_>, tiles: &Tiles) -> BTreeSet<usize> {
    let tops = tiles
        .iter()
        .filter_map(|&tile| materials.chosen.stacks[tile].0.last());
    tops.copied().collect()
}

/// In characters, one of the caption's two colours is the paper.
fn caption(materials: Materials<'_>, scheme: Scheme, background: u8) -> [u8; 2] {
    let inks = if scheme.mode == Mode::MixedCharacters {
        8
    } else {
        16
    };
    let contrast = |one, other| Shade::c64(one).contrast(Shade::c64(other));
    // A skin that sets its paper keeps the look that it was made with.
    let least = materials.paper.map_or(CAPTION_CONTRAST, |_| LEGIBLE);
    let on = |behind: u8| {
        let is_legible = |ink| ink < inks && contrast(ink, behind) >= least;
        [nearest_c64(materials.cast.colors.text, is_legible), behind]
    };
    match scheme.shared[0] {
        _ if scheme.mode.is_bitmap() => on(background),
        paper if contrast(paper, background) >= LEGIBLE => [paper, background],
        paper => on(paper),
    }
}
