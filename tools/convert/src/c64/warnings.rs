//! Tells an author where the C64's picture says less than theirs.

use super::sets::level_tiles;
use super::style::Style;
use super::tiles::{Materials, Tiles};
use crate::color::Rgb;
use std::collections::{BTreeMap, BTreeSet};

/// Of one kind, for one size of tile.
const MOST: usize = 5;

pub fn about(materials: Materials<'_>, style: &Style) -> Vec<String> {
    let Materials { cast, chosen, .. } = materials;
    let (side, rendered) = (style.side, &style.set.rendered);
    let name = |tile: usize| {
        let names = chosen.stacks[tile]
            .0
            .iter()
            .rev()
            .map(|&id| cast.pieces[id].name.as_str());
        match names.collect::<Vec<_>>().join(" on ") {
            name if name.is_empty() => "an empty cell".into(),
            name => name,
        }
    };
    let levels: Vec<(usize, Tiles)> = style
        .levels
        .iter()
        .map(|&it| (it, level_tiles(materials, it)))
        .collect();
    let level_of = |tiles: [usize; 2]| {
        let mut levels = levels
            .iter()
            .filter(|_| tiles.iter().all(|&tile| chosen.matters(tile)));
        let (level, _) = levels.find(|it| tiles.iter().all(|tile| it.1.contains(tile)))?;
        Some(level + 1)
    };
    let is_sprite = |tile: usize| {
        let top = chosen.stacks[tile].0.last();
        top.is_some_and(|top| style.wardrobe.costumes.contains_key(top))
    };

    let mut warnings = Vec::new();
    if !rendered.is_exact {
        warnings.push(format!(
            "one screen's {side}x{side} tiles need more characters than there are, so similar ones share"
        ));
    }
    let clashes = rendered
        .clashes
        .iter()
        .filter(|tiles| !tiles.iter().any(|&tile| is_sprite(tile)));
    let clashes = clashes.filter_map(|&tiles| {
        let (level, [one, other]) = (level_of(tiles)?, tiles.map(name));
        Some(format!(
            "in level {level}, {one} and {other} look the same at {side}x{side}; draw one in a skin"
        ))
    });
    warnings.extend(clashes.take(MOST));

    // Things of one colour are often meant for each other, as a switch is for its door.
    let mut by_color: BTreeMap<Rgb, Vec<(usize, BTreeSet<u8>)>> = BTreeMap::new();
    for (&tile, blocks) in rendered
        .tiles
        .iter()
        .filter(|it| chosen.stacks[*it.0].1 != 0 && !is_sprite(*it.0))
    {
        let top = chosen.stacks[tile]
            .0
            .last()
            .filter(|&&id| cast.pieces[id].role.is_some());
        if let Some(color) = top.and_then(|&id| cast.pieces[id].picture.commonest()) {
            let shown = style.scheme.pixels(blocks).into_iter().collect();
            by_color.entry(color).or_default().push((tile, shown));
        }
    }
    let unmatched = by_color.iter().filter(|_| materials.paper.is_none()).filter_map(|(&color, tiles)| {
        let number = materials.palette.number(color);
        let (kept, lost): (Vec<_>, Vec<_>) = tiles.iter().partition(|it| it.1.contains(&number));
        let pairs = lost.iter().flat_map(|one| kept.iter().map(|other| [one.0, other.0]));
        let mut pairs = pairs.filter(|&[a, b]| chosen.stacks[a].0.last() != chosen.stacks[b].0.last());
        let (level, [one, other]) = pairs.find_map(|tiles| Some((level_of(tiles)?, tiles.map(name))))?;
        Some(format!(
            "in level {level}, {one} loses the colour that it shares with {other}; draw it with fewer colours in a skin"
        ))
    });
    warnings.extend(unmatched.take(MOST));
    warnings
}
