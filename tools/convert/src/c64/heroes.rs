//! Turns heroes into pairs of hires sprites, for skins that set a paper.

use super::sprite::{BLOCK, Costume, MAX_HEROES, sprite_size};
use crate::cast::Cast;
use crate::color::{Rgb, Shade, cheapest};
use crate::picture::Picture;
use std::collections::BTreeMap;

/// By piece.
pub fn on_paper(cast: &Cast, paper: u8, side: usize) -> BTreeMap<usize, Costume> {
    let mut heroes = BTreeMap::new();
    let mut shown: Vec<(&Picture, [u8; 2])> = Vec::new();
    let pieces = cast.pieces.iter().enumerate();
    let pieces = pieces.filter(|(_, piece)| piece.hero && piece.picture.is_visible());
    for (id, piece) in pieces.take(MAX_HEROES) {
        let picture = &piece.picture;
        let is_new = |&inks: &[u8; 2]| {
            !shown
                .iter()
                .any(|&other| are_mistakable((picture, inks), other))
        };
        let inks = ink_pairs(picture, paper)
            .into_iter()
            .find(is_new)
            .unwrap_or_default();
        let [width, height] = sprite_size(side);
        let costume = Costume {
            pair: blocks(&cast.sampled(id, [width, height], side), inks),
            inks,
            is_multicolor: false,
        };
        shown.push((picture, inks));
        heroes.insert(id, costume);
    }
    heroes
}

fn nearer(rgb: Rgb, inks: [u8; 2]) -> (usize, f32) {
    let distances = inks.map(|ink| Shade::of(rgb).mismatch(Shade::c64(ink)));
    let index = cheapest(0..2, |&index| distances[index]).unwrap_or(0);
    (index, distances[index])
}

/// Whether two heroes of one shape would lose most of what tells them apart.
fn are_mistakable(one: (&Picture, [u8; 2]), other: (&Picture, [u8; 2])) -> bool {
    let ink = |rgb: Option<Rgb>, inks: [u8; 2]| rgb.map(|rgb| inks[nearer(rgb, inks).0]);
    let pairs = one.0.pixels().iter().zip(other.0.pixels());
    let unlike: Vec<_> = pairs.filter(|(a, b)| a != b).collect();
    let kept = unlike
        .iter()
        .filter(|&&(&a, &b)| ink(a, one.1) != ink(b, other.1));
    4 * kept.count() < unlike.len()
}

/// Pairs of inks that show against the paper, the best match first. As for
/// tiles, an edge that is lost counts besides a colour that is wrong.
fn ink_pairs(picture: &Picture, paper: u8) -> Vec<[u8; 2]> {
    let side = picture.width();
    let cost = |inks| {
        let pixel = |at: usize| {
            let (x, y) = (at % side, at / side);
            let rgb = picture.at(x, y)?;
            let (ink, wrong) = nearer(rgb, inks);
            let neighbours = [picture.at(x + 1, y), picture.at(x, y + 1)]
                .into_iter()
                .flatten();
            let merged = neighbours.filter(|&other| nearer(other, inks).0 == ink);
            let lost: f32 = merged
                .map(|other| Shade::of(rgb).distance(Shade::of(other)))
                .sum();
            Some(wrong + lost * side as f32 / 8.0)
        };
        (0..side * side).filter_map(pixel).sum()
    };
    let pairs = (0..16).flat_map(|second| (0..second).map(move |first| [first, second]));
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
