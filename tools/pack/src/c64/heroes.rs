//! Turns heroes into pairs of hires sprites.

use crate::cast::Cast;
use crate::color::{Rgb, Shade, cheapest};
use crate::picture::Picture;
use bytecell_formats::c64::Hero;
use std::collections::BTreeMap;

const BLOCK: usize = 64;
/// Further heroes are drawn in characters.
const MAX_HEROES: usize = 12;

/// Each hero's record by piece, and the sprite blocks for the tile `sides` in use.
pub fn convert(cast: &Cast, paper: u8, sides: &[usize]) -> (BTreeMap<usize, Hero>, Vec<u8>) {
    let mut pairs: Vec<Vec<u8>> = Vec::new();
    let mut heroes = BTreeMap::new();
    let mut shown: Vec<(&Picture, Hero)> = Vec::new();
    let pieces = cast.pieces.iter().enumerate();
    let pieces = pieces.filter(|(_, piece)| piece.hero && piece.picture.is_visible());
    for (id, piece) in pieces.take(MAX_HEROES) {
        let hero = |inks: [u8; 2], pairs: &mut Vec<Vec<u8>>| {
            let mut hero = Hero {
                inks,
                blocks: [0; 2],
            };
            for &side in sides {
                let pair = blocks(&cast.picture(id, side), inks);
                let place = pairs
                    .iter()
                    .position(|other| *other == pair)
                    .unwrap_or_else(|| {
                        pairs.push(pair);
                        pairs.len() - 1
                    });
                hero.blocks[usize::from(side == 8)] = 2 * place as u8;
            }
            hero
        };
        let is_new = |inks: &[u8; 2]| {
            let hero = hero(*inks, &mut pairs.clone());
            !shown
                .iter()
                .any(|&(picture, other)| other == hero && *picture != piece.picture)
        };
        let inks = ink_pairs(&piece.picture, paper)
            .into_iter()
            .find(is_new)
            .unwrap_or_default();
        let hero = hero(inks, &mut pairs);
        shown.push((&piece.picture, hero));
        heroes.insert(id, hero);
    }
    (heroes, pairs.concat())
}

fn nearer(rgb: Rgb, inks: [u8; 2]) -> (usize, f32) {
    let distances = inks.map(|ink| Shade::of(rgb).distance(Shade::c64(ink)));
    let index = cheapest(0..2, |&index| distances[index]).unwrap_or(0);
    (index, distances[index])
}

/// Pairs of inks that show against the paper, the best match first.
fn ink_pairs(picture: &Picture, paper: u8) -> Vec<[u8; 2]> {
    let pairs = (0..16).flat_map(|second| (0..second).map(move |first| [first, second]));
    let cost = |inks| {
        picture
            .pixels()
            .iter()
            .flatten()
            .map(|&rgb| nearer(rgb, inks).1)
            .sum()
    };
    let mut costed: Vec<(f32, _)> = pairs
        .filter(|inks| !inks.contains(&paper))
        .map(|inks| (cost(inks), inks))
        .collect();
    costed.sort_by(|a, b| a.0.total_cmp(&b.0));
    costed.into_iter().map(|(_, inks)| inks).collect()
}

fn blocks(picture: &Picture, inks: [u8; 2]) -> Vec<u8> {
    let mut pair = vec![0; 2 * BLOCK];
    for (at, rgb) in picture.pixels().iter().enumerate() {
        let (x, y) = (at % picture.width(), at / picture.width());
        if let Some(rgb) = *rgb {
            pair[nearer(rgb, inks).0 * BLOCK + y * 3 + x / 8] |= 0x80 >> (x % 8);
        }
    }
    pair
}
