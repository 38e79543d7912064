//! Chooses the stacks that get a tile, and renders them so that those that play
//! differently look different.

use super::glyphs::Glyphs;
use super::hires::{Blocks, Regions};
use crate::cast::{Cast, Stack};
use crate::color::{cheapest, nearest_c64};
use crate::picture::Picture;
use std::collections::{BTreeSet, HashMap};

/// Visible stacks, the most important first, with the cells seen to hold each.
pub struct Chosen {
    pub stacks: Vec<(Stack, usize)>,
    /// The first so many give every object a tile.
    essential: usize,
}

/// Every object on its commonest ground, and then other stacks up to `limit`.
pub fn choose(cast: &Cast, limit: usize) -> Chosen {
    let mut stacks: Vec<(Stack, usize)> = Vec::new();
    let mut places = HashMap::new();
    for (stack, count) in &cast.stacks {
        let stack = cast.visible(stack);
        let place = *places.entry(stack.clone()).or_insert(stacks.len());
        if place == stacks.len() {
            stacks.push((stack, 0));
        }
        stacks[place].1 += count;
    }
    let mut tops = BTreeSet::new();
    let (mut stacks, rest): (Vec<_>, Vec<_>) = stacks
        .into_iter()
        .partition(|(stack, _)| tops.insert(stack.last().copied()));
    let essential = stacks.len();
    // Scenery multiplies stacks; what tells the player something comes before it.
    let mut meanings: BTreeSet<_> = stacks
        .iter()
        .map(|(stack, _)| meaning(cast, stack))
        .collect();
    let mut rest: Vec<_> = rest
        .into_iter()
        .map(|it| (meanings.insert(meaning(cast, &it.0)), it))
        .collect();
    rest.sort_by_key(|(new, (_, count))| (*count == 0, !new));
    stacks.extend(
        rest.into_iter()
            .map(|(_, stack)| stack)
            .take(limit.saturating_sub(essential)),
    );
    if stacks.is_empty() {
        stacks.push((Stack::new(), 0));
    }
    Chosen { stacks, essential }
}

fn meaning(cast: &Cast, stack: &[usize]) -> BTreeSet<usize> {
    stack
        .iter()
        .filter_map(|&id| cast.pieces[id].role)
        .collect()
}

fn pictures(cast: &Cast, stack: &[usize], side: usize) -> Vec<Picture> {
    stack.iter().map(|&id| cast.picture(id, side)).collect()
}

/// The colour behind all tiles: the one on which the commonest look best.
pub fn paper(cast: &Cast, chosen: &Chosen) -> u8 {
    const JUDGED: usize = 24;
    if let Some(paper) = cast.paper {
        return nearest_c64(paper, |_| true);
    }
    let mut common: Vec<_> = chosen.stacks.iter().collect();
    common.sort_by_key(|(_, count)| std::cmp::Reverse(count));
    let judged = common.iter().take(JUDGED).map(|(stack, count)| {
        let regions = Regions::new(&pictures(cast, stack, 16), 16, cast.colors.background);
        (regions, (*count as f32 + 1.0).sqrt())
    });
    let judged: Vec<_> = judged.collect();
    let cost = |&paper: &u8| {
        judged
            .iter()
            .map(|(tile, weight)| tile.cost(paper) * weight)
            .sum()
    };
    cheapest(0..16, cost).unwrap_or(0)
}

/// The chosen stacks at one size.
pub struct Rendered {
    /// A character and an ink for each block of each stack.
    pub tiles: Vec<Vec<(u8, u8)>>,
    pub glyphs: Glyphs,
    /// Pairs of stacks that should look different and do not.
    pub clashes: Vec<[usize; 2]>,
}

impl Rendered {
    pub fn blocks(&self, tile: usize) -> Blocks {
        let block = |&(character, ink): &(u8, u8)| (self.glyphs.glyph(character), ink);
        self.tiles[tile].iter().map(block).collect()
    }
}

/// Renders tiles `side` pixels square, in the characters from `first` on.
pub fn render(cast: &Cast, chosen: &Chosen, paper: u8, side: usize, first: u8) -> Rendered {
    let background = cast.colors.background;
    let layers: Vec<_> = chosen
        .stacks
        .iter()
        .map(|(stack, _)| pictures(cast, stack, side))
        .collect();
    let regions: Vec<_> = layers
        .iter()
        .map(|it| Regions::new(it, side, background))
        .collect();
    let best = regions[..chosen.essential]
        .iter()
        .flat_map(|it| it.renderings(paper).next());
    let essential: Vec<_> = best.flatten().map(|(glyph, _)| glyph).collect();
    let mut glyphs = Glyphs::fitting(first, &essential);

    let flattened = layers.iter().map(|layers| {
        let mut whole = Picture::from_fn(side, side, |_, _| Some(background));
        layers.iter().for_each(|layer| whole.draw(0, 0, layer));
        whole
    });
    let originals: Vec<Picture> = flattened.collect();
    let meanings: Vec<_> = chosen
        .stacks
        .iter()
        .map(|(stack, _)| meaning(cast, stack))
        .collect();
    let mut shown: HashMap<Blocks, usize> = HashMap::new();
    let (mut tiles, mut clashes) = (Vec::new(), Vec::new());
    for (index, regions) in regions.iter().enumerate() {
        let clash = |blocks: &Blocks| {
            let other = *shown.get(blocks)?;
            // What the author drew alike is meant to be mistaken.
            (meanings[other] != meanings[index] && originals[other] != originals[index])
                .then_some(other)
        };
        let previews = || {
            regions.renderings(paper).map(|blocks| -> Blocks {
                let previews = blocks
                    .iter()
                    .map(|(glyph, ink)| (glyphs.preview(glyph), *ink));
                previews
                    .map(|(glyph, ink)| (glyph, if glyph == [0; 8] { 0 } else { ink }))
                    .collect()
            })
        };
        let distinct = previews().find(|blocks| clash(blocks).is_none());
        let blocks = distinct.or_else(|| previews().next()).unwrap_or_default();
        clashes.extend(clash(&blocks).map(|other| [other, index]));
        tiles.push(
            blocks
                .iter()
                .map(|(glyph, ink)| (glyphs.claim(glyph), *ink))
                .collect(),
        );
        shown.entry(blocks).or_insert(index);
    }
    Rendered {
        tiles,
        glyphs,
        clashes,
    }
}
