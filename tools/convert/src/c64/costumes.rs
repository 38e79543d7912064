//! Turns heroes into pairs of sprites, hires or multicolour as suits each.

use super::heroes;
use super::patch::Patch;
use super::sprite::{BLOCK, Costume, MAX_HEROES, sprite_size};
use super::tiles::Materials;
use crate::color::cheapest;
use std::collections::{BTreeMap, BTreeSet};

/// Further things that move straddle two cells as tiles.
const MAX_MOVERS: usize = 6;

/// The heroes of one size.
#[derive(Clone, Debug, Default)]
pub struct Wardrobe {
    /// By piece.
    pub costumes: BTreeMap<usize, Costume>,
    /// The same, for things that are sprites only between two cells.
    pub movers: BTreeMap<usize, Costume>,
    /// The two colours that multicolour sprites share.
    pub shared: [u8; 2],
}

impl Wardrobe {
    pub fn new(materials: Materials<'_>, pieces: &BTreeSet<usize>, side: usize) -> Self {
        let Materials {
            cast,
            palette,
            paper,
            ..
        } = materials;
        let heroes = pieces.iter().filter(|&&id| cast.pieces[id].hero);
        let movers = pieces
            .iter()
            .filter(|&&id| !cast.pieces[id].hero && cast.pieces[id].figure != 0);
        let mut movers: Vec<usize> = movers.copied().collect();
        movers.sort_by_cached_key(|id| {
            let cells = cast
                .stacks
                .iter()
                .filter(|it| it.0.contains(id))
                .map(|it| it.1);
            std::cmp::Reverse(cells.sum::<usize>())
        });
        let [width, height] = sprite_size(side);
        let patch = |id: usize, is_wide: bool| {
            let picture = cast.sampled(id, [width >> u8::from(is_wide), height], side);
            let dot = |at: usize| picture.at((at % 24) >> u8::from(is_wide), at / 24);
            let dots: Vec<_> = (0..24 * height).map(|at| Some((dot(at)?, 1.0))).collect();
            Patch::new(&dots, 24, width as f32 / 5.0, palette)
        };
        // Pixels two wide are for art that loses no column by them.
        let draft = |&id: &usize| {
            let is_coarse = 2 * cast.pieces[id].picture.width() <= width;
            let fine = patch(id, false);
            let wide = (is_coarse && fine.colors.len() > 2).then(|| patch(id, true));
            (id, fine, wide)
        };
        let drafts: Vec<_> = heroes.take(MAX_HEROES).map(draft).collect();
        let wide = || drafts.iter().filter_map(|it| it.2.as_ref());
        let used: BTreeSet<u8> = wide().flat_map(|it| &it.colors).map(|it| it.0).collect();
        let pairs = used
            .iter()
            .flat_map(|&b| used.range(..b).map(move |&a| [a, b]));
        let cost = |shared: &[u8; 2]| wide().map(|it| it.choose(shared, 2).1.cost).sum();
        let shared = cheapest(pairs, cost).unwrap_or_default();

        let costume = |(id, fine, wide): &(usize, Patch, Option<Patch>)| {
            // What each sprite's bits are for each of the colours on offer.
            let (patch, given, bits): (_, &[u8], [&[u8]; 2]) = match wide {
                Some(wide) => (wide, &shared, [&[1, 3, 2, 0], &[0, 0, 0, 2]]),
                None => (fine, &[], [&[1, 0], &[0, 1]]),
            };
            let (offer, deal) = patch.choose(given, 2);
            let block = |bits: &[u8]| {
                let value = |color: u8| bits[usize::from(deal.places[usize::from(color)])];
                let mut block = patch.bits(wide.is_some(), value);
                block.resize(BLOCK, 0);
                block
            };
            let costume = Costume {
                pair: bits.map(block).concat(),
                inks: [offer[given.len()], offer[given.len() + 1]],
                is_multicolor: wide.is_some(),
            };
            (*id, costume, deal.cost)
        };
        // One that would look like another is better off as a tile, which is kept apart.
        let mut costumes = BTreeMap::new();
        for (id, costume, _) in drafts.iter().map(costume) {
            let is_double = |(&other, it): (&usize, &Costume)| {
                *it == costume && cast.pieces[other].picture != cast.pieces[id].picture
            };
            if !costumes.iter().any(is_double) {
                costumes.insert(id, costume);
            }
        }
        if let Some(paper) = paper {
            costumes = heroes::on_paper(cast, paper, side);
            costumes.retain(|id, _| pieces.contains(id));
        }
        // Larger tiles can straddle, which is better than changing colour on the way.
        let movers = movers.iter().map(|id| costume(&draft(id)));
        let movers = movers.filter(|it| side == 8 || it.2 == 0.0 && paper.is_none());
        let movers = movers.take(MAX_MOVERS).map(|it| (it.0, it.1)).collect();
        Self {
            costumes,
            movers,
            shared,
        }
    }

    /// The colour of a pixel of a tile that a hero covers.
    pub fn pixel(&self, costume: &Costume, side: usize, x: usize, y: usize) -> Option<u8> {
        let [width, height] = sprite_size(side);
        let (x, y) = (x * width / side, y * height / side);
        costume
            .pair
            .chunks(BLOCK)
            .zip(costume.inks)
            .find_map(|(block, ink)| {
                let byte = block[3 * y + x / 8];
                match costume.is_multicolor {
                    true => [None, Some(self.shared[0]), Some(ink), Some(self.shared[1])]
                        [usize::from(byte >> (6 - (x & 6)) & 3)],
                    false => (byte << (x % 8) >= 0x80).then_some(ink),
                }
            })
    }
}
