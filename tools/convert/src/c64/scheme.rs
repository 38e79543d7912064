//! The VIC-II's modes: which colours a character can have, and what its bits mean.

use super::palette::{Palette, apart};
use super::patch::{Dot, Patch};
use crate::cast::{Cast, Stack};
use crate::color::{Shade, cheapest};
use crate::text::Glyph;

/// What lies under the top object counts this much.
const GROUND_WEIGHT: f32 = 0.7;
/// Small letters at the screen's edge need more than a page's.
pub const CAPTION_CONTRAST: f32 = 0.34;
/// In colour RAM, makes a character multicolour.
pub const MULTICOLOR_INK: u8 = 8;

/// A way to show tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// One paper, and any ink for each character.
    HiresCharacters,
    /// Three shared colours, and one of the first eight for each character.
    MixedCharacters,
    /// Any two colours for each character.
    HiresBitmap,
    /// One paper and any three more, in pixels two wide.
    MulticolorBitmap,
}

impl Mode {
    pub fn is_bitmap(self) -> bool {
        matches!(self, Self::HiresBitmap | Self::MulticolorBitmap)
    }

    pub fn is_multicolor(self) -> bool {
        matches!(self, Self::MixedCharacters | Self::MulticolorBitmap)
    }
}

/// Eight pixels square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Block {
    pub glyph: Glyph,
    /// For colour RAM.
    pub ink: u8,
    /// In a bitmap, the two colours that the screen holds.
    pub pair: u8,
}

/// A tile's blocks, in reading order.
pub type Blocks = Vec<Block>;

/// A mode, with the colours that all its characters share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scheme {
    pub mode: Mode,
    /// The paper first.
    pub shared: [u8; 3],
}

/// One block of a tile, at both resolutions.
#[derive(Clone, PartialEq)]
pub struct Draft {
    fine: Patch,
    wide: Patch,
    /// What is lost by pixels two wide. If nothing, hires blocks among wide ones take their shapes.
    blur: f32,
}

/// A stack's pixels at one size. `wide` pixels come in pairs.
pub fn dots(cast: &Cast, stack: &[usize], side: usize, is_wide: bool) -> Vec<Dot> {
    let pictures = stack
        .iter()
        .map(|&id| cast.sampled(id, [side >> u8::from(is_wide), side], side));
    let pictures: Vec<_> = pictures.collect();
    let dot = |at: usize| {
        let (x, y) = ((at % side) >> u8::from(is_wide), at / side);
        let mut layers = pictures.iter().rev().enumerate();
        let top = layers.find_map(|(depth, it)| Some((it.at(x, y)?, depth)));
        let (rgb, depth) = top.unwrap_or((cast.colors.background, 1));
        Some((rgb, if depth == 0 { 1.0 } else { GROUND_WEIGHT }))
    };
    (0..side * side).map(dot).collect()
}

/// The blocks of a stack's tile.
pub fn drafts(cast: &Cast, palette: &Palette, stack: &[usize], side: usize) -> Vec<Draft> {
    let [fine, wide] = [false, true].map(|is_wide| dots(cast, stack, side, is_wide));
    let is_coarse = stack
        .iter()
        .all(|&id| 2 * cast.pieces[id].picture.width() <= side);
    let draft = |block: usize| {
        let corner = block / (side / 8) * 8 * side + block % (side / 8) * 8;
        let [fine, wide] = [&fine, &wide].map(|dots| {
            let dots: Vec<Dot> = (0..64)
                .map(|at| dots[corner + at / 8 * side + at % 8])
                .collect();
            Patch::new(&dots, 8, side as f32 / 5.0, palette)
        });
        let pairs = fine
            .pixels
            .iter()
            .flatten()
            .zip(wide.pixels.iter().flatten());
        let blur = pairs.map(|(&a, &b)| 2.5 * apart(a, b)).sum();
        Draft {
            blur: if is_coarse { 0.0 } else { blur },
            fine,
            wide,
        }
    };
    (0..side * side / 64).map(draft).collect()
}

impl Scheme {
    /// The best scheme of some modes for a game's commonest stacks, on a page of `background`.
    pub fn best(
        cast: &Cast,
        palette: &Palette,
        stacks: &[&(Stack, usize)],
        side: usize,
        modes: &[Mode],
    ) -> Self {
        const JUDGED: usize = 40;
        let background = palette.number(cast.colors.background);
        let mut stacks = stacks.to_vec();
        stacks.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let mut judged: Vec<(Draft, f32)> = Vec::new();
        for (stack, count) in stacks.into_iter().take(JUDGED) {
            // A hero is usually a sprite.
            let is_rare = *count == 0 || stack.last().is_some_and(|&id| cast.pieces[id].hero);
            let weight = if is_rare {
                0.1
            } else {
                (*count as f32).sqrt().sqrt().sqrt()
            };
            for draft in drafts(cast, palette, stack, side) {
                match judged.iter_mut().find(|it| it.0 == draft) {
                    Some(twin) => twin.1 += weight,
                    None => judged.push((draft, weight)),
                }
            }
        }
        let cost = |scheme: &Self| match scheme.suits_page(background) {
            true => judged
                .iter()
                .map(|(draft, weight)| scheme.render(draft).1 * weight)
                .sum(),
            false => f32::MAX,
        };
        let mut used: Vec<u8> = judged
            .iter()
            .flat_map(|it| &it.0.fine.colors)
            .map(|it| it.0)
            .collect();
        used.push(background);
        used.sort_unstable();
        used.dedup();

        let tuned = |&mode: &Mode| {
            let mut scheme = Self {
                mode,
                shared: [background; 3],
            };
            let places: &[usize] = match mode {
                Mode::HiresBitmap => &[],
                Mode::MixedCharacters => &[1, 2, 0, 1, 2],
                _ => &[0],
            };
            for &place in places {
                let with = |&color: &u8| {
                    let mut other = scheme;
                    other.shared[place] = color;
                    other
                };
                // The paper also serves hires characters, so it may be worth a swap.
                let swapped = [1, 2].map(|other| {
                    let mut swapped = scheme;
                    swapped.shared.swap(0, other);
                    swapped
                });
                let rivals = [scheme]
                    .into_iter()
                    .chain(swapped)
                    .chain(used.iter().map(with));
                scheme = cheapest(rivals, cost).unwrap_or(scheme);
            }
            scheme
        };
        cheapest(modes.iter().map(tuned), cost).expect("there is a mode")
    }

    /// Whether a level can have this colour around it, and a caption with no box.
    fn suits_page(&self, background: u8) -> bool {
        let (paper, is_ink) = (
            self.shared[0],
            self.mode != Mode::MixedCharacters || background < 8,
        );
        self.mode.is_bitmap()
            || paper == background
            || is_ink && Shade::c64(paper).contrast(Shade::c64(background)) >= CAPTION_CONTRAST
    }

    /// The best that a block can look, and how far that is from the original.
    pub fn render(&self, draft: &Draft) -> (Block, f32) {
        let [paper, first, second] = self.shared;
        let block = |patch: &Patch, is_wide, places: [u8; 16], ink, pair| {
            let glyph = patch.bits(is_wide, |color| places[usize::from(color)]);
            let glyph = glyph.try_into().expect("a block has eight rows");
            Block { glyph, ink, pair }
        };
        let hires = |patch: &Patch, inks: u8| {
            let deals = (0..inks).map(|ink| (ink, patch.deal(&[paper, ink])));
            let (ink, deal) = cheapest(deals, |it| it.1.cost).expect("there are inks");
            (block(patch, false, deal.places, ink, 0), deal.cost)
        };
        match self.mode {
            Mode::HiresCharacters => hires(&draft.fine, 16),
            Mode::MixedCharacters => {
                let deals = (0..8).map(|ink| (ink, draft.wide.deal(&[paper, first, second, ink])));
                let (ink, deal) = cheapest(deals, |it| it.1.cost).expect("there are inks");
                let wide = block(&draft.wide, true, deal.places, ink | MULTICOLOR_INK, 0);
                let wide = (wide, deal.cost + draft.blur);
                match draft.blur == 0.0 {
                    true => wide,
                    false => cheapest([hires(&draft.fine, 8), wide], |it| it.1).unwrap_or(wide),
                }
            }
            Mode::HiresBitmap => {
                // With the corner always clear, tiles that differ only in colour share their pixels.
                let (mut offer, deal) = draft.fine.choose(&[], 2);
                let corner = draft.fine.pixels[0].map_or(0, |it| deal.places[usize::from(it)]);
                offer.swap(0, corner.into());
                let places = deal.places.map(|place| place ^ corner);
                (
                    block(&draft.fine, false, places, 0, offer[1] << 4 | offer[0]),
                    deal.cost,
                )
            }
            Mode::MulticolorBitmap => {
                let (offer, deal) = draft.wide.choose(&[paper], 3);
                let block = block(
                    &draft.wide,
                    true,
                    deal.places,
                    offer[3],
                    offer[1] << 4 | offer[2],
                );
                (block, deal.cost + draft.blur)
            }
        }
    }

    /// The colour of a pixel, as the VIC-II shows it.
    pub fn pixel(&self, block: &Block, x: usize, y: usize) -> u8 {
        let ([paper, first, second], row) = (self.shared, block.glyph[y]);
        let (bit, pair) = (
            usize::from(row >> (7 - x) & 1),
            usize::from(row >> (6 - (x & 6)) & 3),
        );
        match self.mode {
            Mode::MixedCharacters if block.ink & MULTICOLOR_INK != 0 => {
                [paper, first, second, block.ink & 7][pair]
            }
            Mode::HiresCharacters | Mode::MixedCharacters => [paper, block.ink][bit],
            Mode::HiresBitmap => [block.pair & 15, block.pair >> 4][bit],
            Mode::MulticolorBitmap => [paper, block.pair >> 4, block.pair & 15, block.ink][pair],
        }
    }

    /// All the pixels of a tile, block by block.
    pub fn pixels(&self, blocks: &[Block]) -> Vec<u8> {
        let pixels = |block| (0..64).map(move |at| self.pixel(block, at % 8, at / 8));
        blocks.iter().flat_map(pixels).collect()
    }
}
