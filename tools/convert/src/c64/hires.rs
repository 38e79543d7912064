//! Reduces a picture to hires characters on a given paper, for titles and for
//! skins that set one. Each 8x8 block gets one ink.
//!
//! Matching each pixel to the nearer colour would wipe out most detail. So the
//! picture is split into regions of one colour, and every way of dealing them
//! to paper and ink is scored on wrong colours and on lost edges.

use super::scheme::{Block, Blocks};
use crate::color::{Rgb, Shade, cheapest};
use crate::picture::Picture;
use crate::text::Glyph;

/// More regions than this are merged, since each doubles the search.
const MAX_REGIONS: usize = 8;
/// The cost of losing a pixel's length of edge, against one of wrong colour.
const EDGE_WEIGHT: f32 = 2.2;
/// The outline of an object counts as at least this much contrast.
const OUTLINE_CONTRAST: f32 = 0.25;
/// What lies under the top object counts this much.
const GROUND_WEIGHT: f32 = 0.6;
/// The edges of mere scenery count this much.
const SCENERY_WEIGHT: f32 = 0.5;

/// What a rendering takes pains to keep.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// Scenery gives up faint texture, so that the rest stands out against it.
    Little,
    /// Edges, and the top object's hue.
    Hue,
}

#[derive(Clone, Copy, PartialEq)]
struct Region {
    /// Which of the stacked pictures it belongs to, counting from 1.
    owner: usize,
    color: Rgb,
}

/// A stack of square pictures, ready to be scored.
pub struct Regions {
    side: usize,
    /// The region of each pixel.
    pixels: Vec<usize>,
    /// For each block, region and C64 colour, the cost of showing it so.
    wrong: Vec<Vec<[f32; 16]>>,
    /// Pairs of regions, with the cost of showing them alike.
    edges: Vec<(usize, usize, f32)>,
}

impl Regions {
    /// Splits `pictures`, which are `side` pixels square and listed from the bottom.
    pub fn new(pictures: &[Picture], side: usize, background: Rgb, care: Care) -> Self {
        let top_region = |at: usize| {
            let mut layers = pictures.iter().enumerate().rev();
            let top = layers.find_map(|(index, picture)| Some((index + 1, picture.pixels()[at]?)));
            let (owner, color) = top.unwrap_or((0, background));
            Region { owner, color }
        };
        let dots: Vec<Region> = (0..side * side).map(top_region).collect();
        let mut regions: Vec<Region> = Vec::new();
        for dot in &dots {
            if !regions.contains(dot) {
                regions.push(*dot);
            }
        }
        regions.sort_by_cached_key(|region| dots.iter().filter(|dot| *dot != region).count());
        regions.truncate(MAX_REGIONS);
        let unlike = |a: &Region, b: &Region| Shade::of(a.color).distance(Shade::of(b.color));
        let nearest = |dot: &Region| {
            let own = regions.iter().position(|region| region == dot);
            own.or_else(|| cheapest(0..regions.len(), |&at| unlike(dot, &regions[at])))
                .unwrap_or(0)
        };
        let pixels: Vec<usize> = dots.iter().map(nearest).collect();

        let weight = |region: &Region| {
            if region.owner == pictures.len() {
                1.0
            } else {
                GROUND_WEIGHT
            }
        };
        let mut areas = vec![[0.0; MAX_REGIONS]; side * side / 64];
        let mut borders = [[0.0; MAX_REGIONS]; MAX_REGIONS];
        for (at, &region) in pixels.iter().enumerate() {
            let (x, y) = (at % side, at / side);
            areas[y / 8 * (side / 8) + x / 8][region] += weight(&regions[region]);
            // Wrapping round counts the edges between copies of a tile too.
            for other in [
                pixels[y * side + (x + 1) % side],
                pixels[(at + side) % pixels.len()],
            ] {
                borders[region.min(other)][region.max(other)] += 1.0;
            }
        }
        let errors = |region: &Region| -> [f32; 16] {
            let is_watched = care == Care::Hue && region.owner == pictures.len();
            let error = if is_watched {
                Shade::mismatch
            } else {
                Shade::distance
            };
            std::array::from_fn(|number| error(Shade::of(region.color), Shade::c64(number as u8)))
        };
        let errors: Vec<_> = regions.iter().map(errors).collect();
        let wrong = |areas: &[f32; MAX_REGIONS]| {
            errors
                .iter()
                .zip(areas)
                .map(|(errors, area)| errors.map(|e| e * area))
                .collect()
        };
        let pairs = (0..regions.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let edges = pairs.map(|(a, b)| {
            let (one, other) = (&regions[a], &regions[b]);
            let contrast = match unlike(one, other) {
                contrast if one.owner == other.owner || contrast == 0.0 => contrast,
                contrast => contrast.max(OUTLINE_CONTRAST),
            };
            let weight = weight(one).max(weight(other)).powi(2)
                * if care == Care::Little {
                    SCENERY_WEIGHT
                } else {
                    1.0
                };
            (
                a,
                b,
                borders[a][b] * contrast * weight * EDGE_WEIGHT * side as f32 / 16.0,
            )
        });
        Self {
            side,
            edges: edges.collect(),
            wrong: areas.iter().map(wrong).collect(),
            pixels,
        }
    }

    /// The cost of giving ink to the regions in the bit set `inked`, and each
    /// block's best ink that is neither the paper nor in the bit set `barred`.
    fn score(&self, inked: usize, paper: u8, barred: u16) -> (f32, Vec<u8>) {
        let has_ink = |region: usize| inked >> region & 1 == 1;
        let lost = self
            .edges
            .iter()
            .filter(|&&(a, b, _)| has_ink(a) == has_ink(b));
        let mut total: f32 = lost.map(|edge| edge.2).sum();
        let mut inks = Vec::new();
        for block in &self.wrong {
            let cost = |&ink: &u8| -> f32 {
                let shown = |region| usize::from(if has_ink(region) { ink } else { paper });
                block
                    .iter()
                    .enumerate()
                    .map(|(region, wrong)| wrong[shown(region)])
                    .sum()
            };
            let allowed = (0..16).filter(|&ink| ink != paper && barred >> ink & 1 == 0);
            let ink = cheapest(allowed, cost).unwrap_or(paper);
            total += cost(&ink);
            inks.push(ink);
        }
        (total, inks)
    }

    fn deals(&self) -> std::ops::Range<usize> {
        0..1 << self.wrong[0].len()
    }

    /// Renderings on `paper`, the best first. Later ones trade accuracy for
    /// looking different: other deals, and the best deals in other inks.
    pub fn into_renderings(self, paper: u8) -> impl Iterator<Item = Blocks> {
        const RECOLORED: usize = 4;
        let scored = |inked: usize, barred: u16| (inked, self.score(inked, paper, barred));
        let mut options: Vec<_> = self.deals().map(|inked| scored(inked, 0)).collect();
        options.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        for index in 0..options.len().min(RECOLORED) {
            let (mut last, mut barred) = (index, 0);
            for _ in 0..RECOLORED {
                barred |= options[last].1.1.iter().fold(0, |set, ink| set | 1 << ink);
                last = options.len();
                options.push(scored(options[index].0, barred));
            }
        }
        options.sort_by(|a, b| a.1.0.total_cmp(&b.1.0));
        options
            .into_iter()
            .map(move |(inked, (_, inks))| self.blocks(inked, &inks))
    }

    fn blocks(&self, inked: usize, inks: &[u8]) -> Blocks {
        let across = self.side / 8;
        let block = |(index, &ink): (usize, &u8)| {
            let glyph: Glyph = std::array::from_fn(|y| {
                let row = &self.pixels[(index / across * 8 + y) * self.side + index % across * 8..];
                row[..8]
                    .iter()
                    .fold(0, |bits, region| bits << 1 | (inked >> region & 1) as u8)
            });
            let ink = if glyph == [0; 8] { 0 } else { ink };
            Block {
                glyph,
                ink,
                pair: 0,
            }
        };
        inks.iter().enumerate().map(block).collect()
    }
}
