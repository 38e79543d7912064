//! Chooses the stacks that get a tile, and renders them so that those that play
//! differently look different.

use super::glyphs::Glyphs;
use super::hires::{Blocks, Care, Regions};
use super::tree;
use crate::cast::{Cast, Stack};
use crate::color::{Shade, cheapest, nearest_c64};
use crate::picture::Picture;
use std::collections::{BTreeSet, HashMap};

/// Visible stacks, the most important first, with the cells seen to hold each.
pub struct Chosen {
    pub stacks: Vec<(Stack, usize)>,
    /// The first so many give every object a tile.
    essential: usize,
}

/// Every object on its commonest ground, and then other stacks up to `limit`,
/// or twice that for those that were seen.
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
    let most = |count: usize| if count == 0 { limit } else { 2 * limit };
    let rest = (essential..).zip(rest.into_iter().map(|(_, stack)| stack));
    stacks.extend(
        rest.take_while(|(index, it)| *index < most(it.1))
            .map(|(_, it)| it),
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

/// The tile under the figure on top of a tile, if it has one. A figure that hides
/// its ground is given the commonest.
pub fn ground(cast: &Cast, chosen: &Chosen, tile: usize) -> Option<usize> {
    let (&top, below) = chosen.stacks[tile].0.split_last()?;
    let floor = cast.stacks.iter().find_map(|(stack, _)| stack.first());
    let below = match floor {
        Some(&floor) if below.is_empty() => &cast.visible(&[floor]),
        _ => below,
    };
    (cast.pieces[top].figure != 0 || cast.pieces[top].hero)
        .then(|| tree::closest(&chosen.stacks, below))
}

fn regions(cast: &Cast, stack: &[usize], side: usize, care: Care) -> Regions {
    let care = if meaning(cast, stack).is_empty() {
        Care::Little
    } else {
        care
    };
    Regions::new(
        &pictures(cast, stack, side),
        side,
        cast.colors.background,
        care,
    )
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
        // What the player moves is looked at far more than its share of the screen.
        let top = stack.last().map(|&id| &cast.pieces[id]);
        let is_watched = top.is_some_and(|top| top.figure != 0 && !top.hero);
        let weight = (*count as f32 + 1.0).sqrt().sqrt() * if is_watched { 2.0 } else { 1.0 };
        (regions(cast, stack, 16, Care::Edges), weight)
    });
    let judged: Vec<_> = judged.collect();
    let cost = |&paper: &u8| {
        // Most inks are of middling brightness, and blur on a paper that is too.
        let is_middling = Shade::c64(paper).contrast(Shade::of([0x8c; 3])) < 0.2;
        let costs = judged
            .iter()
            .map(|(tile, weight)| tile.cost(paper) * weight);
        costs.sum::<f32>() * if is_middling { 1.15 } else { 1.0 }
    };
    cheapest(0..16, cost).unwrap_or(0)
}

/// The chosen stacks at one size.
pub struct Rendered {
    /// An index into the glyphs and an ink, for each block of each stack.
    pub tiles: Vec<Vec<(usize, u8)>>,
    pub glyphs: Glyphs,
    /// No tile that was seen in a level had to make do with a lookalike.
    pub is_exact: bool,
    /// Pairs of stacks that should look different and do not.
    pub clashes: Vec<[usize; 2]>,
}

impl Rendered {
    pub fn blocks(&self, tile: usize) -> Blocks {
        let block = |&(glyph, ink): &(usize, u8)| (self.glyphs.taken[glyph], ink);
        self.tiles[tile].iter().map(block).collect()
    }
}

/// The chosen stacks at one size, before they are given characters.
pub struct Sketches<'a> {
    cast: &'a Cast,
    chosen: &'a Chosen,
    paper: u8,
    side: usize,
    regions: Vec<Regions>,
    best: Vec<Blocks>,
}

impl<'a> Sketches<'a> {
    pub fn new(cast: &'a Cast, chosen: &'a Chosen, paper: u8, side: usize) -> Self {
        let regions: Vec<_> = chosen
            .stacks
            .iter()
            .map(|(stack, _)| regions(cast, stack, side, Care::Hue))
            .collect();
        let best = |it: &Regions| it.renderings(paper).next().unwrap_or_default();
        Self {
            cast,
            chosen,
            paper,
            side,
            best: regions.iter().map(best).collect(),
            regions,
        }
    }

    fn matters(&self, tile: usize) -> bool {
        tile < self.chosen.essential || self.chosen.stacks[tile].1 != 0
    }

    /// How many characters it takes to show these tiles, leaving out unlikely ones.
    pub fn demand(&self, tiles: &BTreeSet<usize>) -> usize {
        let blocks = tiles
            .iter()
            .filter(|&&tile| self.matters(tile))
            .flat_map(|&tile| &self.best[tile]);
        blocks
            .map(|(glyph, _)| glyph)
            .collect::<BTreeSet<_>>()
            .len()
    }

    /// Whether two stacks should look different. What the author drew alike is
    /// meant to be mistaken.
    fn should_differ(&self, tiles: [usize; 2]) -> bool {
        let stacks = tiles.map(|tile| &self.chosen.stacks[tile].0);
        let [one, other] = stacks.map(|stack| {
            let mut whole = Picture::filled([self.side; 2], self.cast.colors.background);
            for layer in pictures(self.cast, stack, self.side) {
                whole.draw(0, 0, &layer);
            }
            whole
        });
        one != other && meaning(self.cast, stacks[0]) != meaning(self.cast, stacks[1])
    }

    /// Renders the tiles of each room in at most `capacity` characters.
    pub fn render(&self, rooms: &[&BTreeSet<usize>], capacity: usize) -> Rendered {
        let homes = |tile| {
            (0..rooms.len())
                .filter(|&room| rooms[room].contains(&tile))
                .collect()
        };
        let homes: Vec<Vec<usize>> = (0..self.best.len()).map(homes).collect();
        let essential = (0..self.chosen.essential).filter(|&tile| !homes[tile].is_empty());
        let essential = essential.flat_map(|tile| {
            let homes = &homes[tile][..];
            self.best[tile]
                .iter()
                .map(move |&(glyph, _)| (glyph, homes))
        });
        let mut glyphs = Glyphs::fitting(rooms.len(), capacity, &essential.collect::<Vec<_>>());

        let mut shown: HashMap<Blocks, usize> = HashMap::new();
        let (mut tiles, mut clashes, mut is_exact) = (Vec::new(), Vec::new(), true);
        for (tile, homes) in homes.iter().enumerate() {
            if homes.is_empty() {
                tiles.push(vec![(0, 0); self.best[tile].len()]);
                continue;
            }
            let clash = |blocks: &Blocks| {
                shown
                    .get(blocks)
                    .copied()
                    .filter(|&other| self.should_differ([other, tile]))
            };
            let preview = |blocks: &Blocks| -> Blocks {
                let previews = blocks
                    .iter()
                    .map(|(glyph, ink)| (glyphs.preview(glyph, homes), *ink));
                previews
                    .map(|(glyph, ink)| (glyph, if glyph == [0; 8] { 0 } else { ink }))
                    .collect()
            };
            let mut wanted = self.best[tile].clone();
            if clash(&preview(&wanted)).is_some() {
                let mut others = self.regions[tile].renderings(self.paper);
                wanted = others
                    .find(|it| clash(&preview(it)).is_none())
                    .unwrap_or(wanted);
            }
            let blocks = preview(&wanted);
            clashes.extend(clash(&blocks).map(|other| [other, tile]));
            let claimed: Vec<_> = blocks
                .iter()
                .map(|(glyph, ink)| (glyphs.claim(glyph, homes), *ink))
                .collect();
            let is_kept = claimed
                .iter()
                .zip(&wanted)
                .all(|(got, want)| glyphs.taken[got.0] == want.0);
            is_exact &= is_kept || !self.matters(tile);
            tiles.push(claimed);
            shown.entry(blocks).or_insert(tile);
        }
        Rendered {
            tiles,
            glyphs,
            is_exact,
            clashes,
        }
    }
}
