//! Renders tiles so that those that play differently look different.

use super::chosen::Chosen;
use super::glyphs::Glyphs;
use super::hires::{Care, Regions};
use super::palette::{FAINTEST, Palette};
use super::scheme::{Block, Blocks, Scheme, drafts};
use crate::cast::Cast;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Indices into the chosen stacks.
pub type Tiles = BTreeSet<usize>;

/// Two tiles that have a pixel this far apart differ to any eye.
const CLEARLY: f32 = 25.0;

/// Some of the chosen stacks at one size.
pub struct Rendered {
    pub tiles: BTreeMap<usize, Blocks>,
    /// For characters, the glyphs that the tiles use.
    pub glyphs: Glyphs,
    /// No tile that was seen in a level had to make do with a lookalike.
    pub is_exact: bool,
    /// Pairs of tiles that should look different and do not.
    pub clashes: Vec<[usize; 2]>,
}

/// All that tiles of any size are made from.
#[derive(Clone, Copy)]
pub struct Materials<'a> {
    pub cast: &'a Cast,
    pub chosen: &'a Chosen,
    pub palette: &'a Palette,
    /// The paper that a skin has set, for which its art was drawn.
    pub paper: Option<u8>,
}

/// Tiles at one size, before they are given characters.
pub struct Sketches<'a> {
    materials: Materials<'a>,
    scheme: Scheme,
    side: usize,
    best: BTreeMap<usize, Blocks>,
}

impl<'a> Sketches<'a> {
    pub fn new(materials: Materials<'a>, scheme: Scheme, side: usize, tiles: &Tiles) -> Self {
        let mut sketches = Self {
            materials,
            scheme,
            side,
            best: BTreeMap::new(),
        };
        let best = |&tile: &usize| (tile, sketches.renderings(tile).next().unwrap_or_default());
        sketches.best = tiles.iter().map(best).collect();
        sketches
    }

    /// The best first. Later ones trade accuracy for looking different.
    fn renderings(&self, tile: usize) -> Box<dyn Iterator<Item = Blocks> + 'a> {
        let Materials {
            cast,
            chosen,
            palette,
            paper,
        } = self.materials;
        let (stack, scheme) = (&chosen.stacks[tile].0, self.scheme);
        if let Some(paper) = paper {
            let care = if cast.meaning(stack).is_empty() {
                Care::Little
            } else {
                Care::Hue
            };
            let pictures: Vec<_> = stack
                .iter()
                .map(|&id| cast.picture(id, self.side))
                .collect();
            let regions = Regions::new(&pictures, self.side, cast.colors.background, care);
            return Box::new(regions.into_renderings(paper));
        }
        let side = self.side;
        let render = move |palette: &Palette| -> Blocks {
            let drafts = drafts(cast, palette, stack, side);
            drafts.iter().map(|draft| scheme.render(draft).0).collect()
        };
        let others = stack
            .last()
            .into_iter()
            .map(move |&top| palette.variants(&cast.pieces[top].picture));
        Box::new(
            [render(palette)]
                .into_iter()
                .chain(others.flatten().map(move |it| render(&it))),
        )
    }

    /// How many characters it takes to show these tiles, leaving out unlikely ones.
    pub fn demand(&self, tiles: &Tiles) -> usize {
        let likely = tiles
            .iter()
            .filter(|&&tile| self.materials.chosen.matters(tile));
        let glyphs = likely
            .flat_map(|tile| &self.best[tile])
            .map(|block| block.glyph);
        glyphs.collect::<BTreeSet<_>>().len()
    }

    /// Whether two stacks should look different. What the author drew alike is
    /// meant to be mistaken.
    fn should_differ(&self, tiles: [usize; 2]) -> bool {
        let Materials {
            cast,
            chosen,
            palette,
            paper,
        } = self.materials;
        let stacks = tiles.map(|tile| &chosen.stacks[tile].0);
        let [one, other] = stacks.map(|stack| cast.flat(stack, self.side));
        let pairs = one
            .pixels()
            .iter()
            .flatten()
            .zip(other.pixels().iter().flatten());
        let widest = pairs
            .map(|(&a, &b)| palette.distance(a, b))
            .fold(0.0, f32::max);
        match (cast.meaning(stacks[0]) != cast.meaning(stacks[1]), paper) {
            (plays_apart, Some(_)) => plays_apart && one != other,
            (true, None) => widest > FAINTEST,
            (false, None) => widest > CLEARLY,
        }
    }

    /// Renders the tiles of each room, in at most `capacity` characters unless they are a bitmap's.
    pub fn render(&self, rooms: &[&Tiles], capacity: usize) -> Rendered {
        let (chosen, is_bitmap) = (self.materials.chosen, self.scheme.mode.is_bitmap());
        let homes = |&tile: &usize| {
            let homes = (0..rooms.len()).filter(|&room| rooms[room].contains(&tile));
            (tile, homes.collect::<Vec<_>>())
        };
        let mut homes: Vec<_> = self
            .best
            .keys()
            .map(homes)
            .filter(|it| !it.1.is_empty())
            .collect();
        homes.sort_by_cached_key(|&(tile, _)| !chosen.matters(tile));
        let mut tops = BTreeSet::new();
        let essential = homes
            .iter()
            .filter(|it| !is_bitmap && tops.insert(chosen.stacks[it.0].0.last()));
        let essential = essential
            .flat_map(|(tile, homes)| self.best[tile].iter().map(|it| (it.glyph, &homes[..])));
        let mut glyphs = Glyphs::fitting(rooms.len(), capacity, &essential.collect::<Vec<_>>());

        let mut shown: HashMap<Vec<u8>, usize> = HashMap::new();
        let (mut tiles, mut clashes, mut is_exact) = (BTreeMap::new(), Vec::new(), true);
        for (tile, homes) in homes {
            let clash = |blocks: &Blocks| {
                let twin = shown.get(&self.scheme.pixels(blocks)).copied();
                twin.filter(|&other| self.should_differ([other, tile]))
            };
            let preview = |blocks: &Blocks| -> Blocks {
                let block = |block: &Block| match is_bitmap {
                    true => *block,
                    false => Block {
                        glyph: glyphs.preview(&block.glyph, &homes),
                        ..*block
                    },
                };
                blocks.iter().map(block).collect()
            };
            let mut wanted = self.best[&tile].clone();
            if clash(&preview(&wanted)).is_some() {
                let mut others = self.renderings(tile);
                wanted = others
                    .find(|it| clash(&preview(it)).is_none())
                    .unwrap_or(wanted);
            }
            let mut blocks = preview(&wanted);
            clashes.extend(clash(&blocks).map(|other| [other, tile]));
            for block in blocks.iter_mut().filter(|_| !is_bitmap) {
                let index = glyphs.claim(&block.glyph, &homes);
                block.glyph = glyphs.taken[index];
            }
            is_exact &= blocks == wanted || !chosen.matters(tile);
            shown.entry(self.scheme.pixels(&blocks)).or_insert(tile);
            tiles.insert(tile, blocks);
        }
        Rendered {
            tiles,
            glyphs,
            is_exact,
            clashes,
        }
    }
}
