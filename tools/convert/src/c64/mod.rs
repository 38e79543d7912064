//! Art for the C64: tiles in characters or in a bitmap, and heroes as sprites.
//!
//! `chosen` picks the stacks that get a tile, and `palette` gives each colour one of the
//! C64's. Each size of tile is then a `style`, in the `scheme` that suits it best.

mod chosen;
mod code;
mod costumes;
mod glyphs;
mod heroes;
mod hires;
mod pages;
mod paint;
mod palette;
mod patch;
mod scheme;
mod sets;
mod sprite;
mod style;
mod tiles;
mod title;
mod tree;
mod warnings;

use crate::blob::Blob;
use crate::cast::Cast;
use crate::color::{legible_c64, nearest_c64};
use bytecell_formats::c64::{self as format, LARGEST, ROOM};
use chosen::Chosen;
pub use code::Base;
use code::Records;
use pages::Pager;
pub use pages::{BANK_BYTES, BLOCK_BYTES, Page, Paged};
use paint::{C64Painter, Faces, fits};
pub(crate) use palette::Lab;
pub use palette::PALETTE;
use palette::Palette;
use scheme::Mode;
use sprite::BLOCK;
use std::mem::offset_of;
use style::Style;
use tiles::Materials;

const SET_BYTES: usize = 0x800;
/// From `__sprites` to the end of what the VIC-II may use there, in characters and in a bitmap.
const UPPER_BYTES: [usize; 2] = [0x1780, 0x800];
/// How many sets of tiles there is room for.
const MAX_SETS: usize = 3;
const MAX_PAIRS: usize = 24;

/// How much memory the art may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// How many stacks that were never seen get a tile.
    pub stacks: usize,
    /// Tiles are drawn into a bitmap, rather than in characters.
    pub bitmap: bool,
    /// The most pixels along a tile's side.
    pub largest: usize,
    /// A view that moves a cell at a time does so within a frame.
    pub glides: bool,
    /// Most of the art stays in a cartridge's banks: see [`Art::paged`].
    pub is_paged: bool,
}

impl Budget {
    /// For a game that is linked by hand, and has its view fixed.
    pub fn plain(stacks: usize) -> Self {
        Self {
            stacks,
            bitmap: false,
            largest: 16,
            glides: false,
            is_paged: false,
        }
    }

    /// The budgets that are worth trying for a game, the best looking first.
    pub fn ladder(cast: &Cast, stacks: usize) -> Vec<Self> {
        let moves = |(it, view): (&crate::cast::Scenery, &[usize; 2])| {
            it.glides && (0..2).any(|axis| it.size[axis] > view[axis].min(ROOM[axis].into()))
        };
        let glides = cast.scenery.iter().zip(&cast.views).any(moves);
        let bitmaps: &[bool] = match cast.c64.mode {
            Some(crate::cast::C64Mode::Bitmap) => &[true],
            None if !glides && cast.paper.is_none() => &[true, false],
            _ => &[false],
        };
        let budget = |bitmap: bool, largest| Self {
            stacks,
            bitmap,
            largest,
            glides: glides && !bitmap,
            is_paged: false,
        };
        let mut ladder: Vec<_> = bitmaps
            .iter()
            .flat_map(|&it| [32, 24, 16].map(|side| budget(it, side)))
            .collect();
        // Of those that come to the same, the last stays.
        ladder.reverse();
        ladder.dedup_by_key(|it| {
            (
                it.bitmap,
                cast.views
                    .iter()
                    .map(|&view| it.sides(cast).find(|&side| fits(view, side)))
                    .collect::<Vec<_>>(),
            )
        });
        ladder.reverse();
        ladder
    }

    /// The sizes that tiles may have, the largest first. Art finer than 5x5 is only ever doubled.
    fn sides(self, cast: &Cast) -> impl Iterator<Item = usize> {
        let usual = if cast.paper.is_some() { 16 } else { usize::MAX };
        let largest = cast.c64.tile.unwrap_or(usual).min(self.largest);
        let suits = move |side: usize| {
            let widths = cast.pieces.iter().map(|it| it.picture.width());
            widths
                .into_iter()
                .all(|width| width <= 5 || side.is_multiple_of(width))
        };
        let is_allowed = move |&side: &usize| {
            side <= largest && (side <= 16 || suits(side)) && (side < 32 || !self.glides)
        };
        (1..=usize::from(LARGEST))
            .rev()
            .map(|size| 8 * size)
            .filter(is_allowed)
    }

    fn modes(self, cast: &Cast) -> &'static [Mode] {
        use crate::cast::C64Mode::{Hires, Multicolor};
        match cast.c64.mode {
            _ if self.bitmap => &[Mode::HiresBitmap, Mode::MulticolorBitmap],
            Some(Hires) => &[Mode::HiresCharacters],
            Some(Multicolor) => &[Mode::MixedCharacters],
            _ => &[Mode::HiresCharacters, Mode::MixedCharacters],
        }
    }
}

/// A game's art as the C64's driver reads it.
pub struct Art {
    records: Records,
    pager: Option<Pager>,
    /// The font and the title picture, from the space on.
    pub text_set: Vec<u8>,
    /// The sets of tiles, unless they are paged.
    pub sets: Vec<Vec<u8>>,
    /// The heroes' sprite blocks, and how far past `__sprites` they lie.
    pub sprites: (usize, Vec<u8>),
    /// Where the picture says less than the original.
    pub warnings: Vec<String>,
    /// The characters change from place to place, which takes the driver's feature `planned`.
    pub is_planned: bool,
    /// Draws levels as the driver does.
    pub painter: C64Painter,
}

impl Art {
    /// Converts a cast.
    pub fn new(cast: &Cast, budget: Budget) -> Self {
        let chosen = &Chosen::new(cast, budget.stacks);
        let palette = &Palette::new(cast, &chosen.stacks);
        let is_on_paper = matches!(budget.modes(cast), [Mode::HiresCharacters, ..]);
        let paper = cast
            .paper
            .filter(|_| is_on_paper)
            .map(|rgb| nearest_c64(rgb, |_| true));
        let materials = Materials {
            cast,
            chosen,
            palette,
            paper,
        };
        let background = match paper.is_some() || cast.pieces.is_empty() {
            true => nearest_c64(cast.colors.background, |_| true),
            false => palette.number(cast.colors.background),
        };
        let mut styles = styles(materials, budget, background);

        let mut records = Records {
            blob: Blob::after::<format::Art>(),
            patches: Vec::new(),
        };
        let top = |tile: usize| chosen.stacks[tile].0.last().copied();
        let all = 0..chosen.stacks.len();
        let figures: Vec<u8> = all
            .clone()
            .map(|tile| top(tile).map_or(0, |id| cast.pieces[id].figure))
            .collect();
        let mut header = format::Art {
            background,
            inks: cast.colors.inks().map(|rgb| legible_c64(rgb, background)),
            finder: chosen.tree.write(cast, &mut records),
            figures: records.blob.push(&figures),
            ..Default::default()
        };
        let sets: Vec<_> = styles
            .iter()
            .filter(|_| !budget.bitmap && !budget.is_paged)
            .map(Style::characters)
            .collect();
        let first_sprite = sets.len().saturating_sub(1) * SET_BYTES;
        let (mut pairs, mut areas) = (Vec::<Vec<u8>>::new(), Vec::new());
        let mut block_of = |pair: &[u8]| {
            let index = pairs
                .iter()
                .position(|it| it == pair)
                .unwrap_or(pairs.len());
            let at = first_sprite + 2 * BLOCK * index;
            let fits = at + 2 * BLOCK <= UPPER_BYTES[usize::from(budget.bitmap)];
            let fits = fits && (index < pairs.len() || index < MAX_PAIRS);
            pairs.extend((fits && index == pairs.len()).then(|| pair.to_vec()));
            fits.then_some((at / BLOCK) as u8)
        };
        // The heroes of every size come before things that only move.
        for costume in styles.iter().flat_map(|it| it.wardrobe.costumes.values()) {
            block_of(&costume.pair);
        }
        let mut pager = (budget.is_paged).then(|| Pager::new(&records, 1 + usize::from(LARGEST)));
        let mut written = Vec::new();
        for (index, style) in (0..).zip(&mut styles) {
            let (set, size) = (if budget.is_paged { 0 } else { index }, style.side / 8);
            let banks = pager.as_mut().map(|it| &mut it.pixels);
            let record = style.write(
                materials,
                &mut records,
                set,
                budget.glides,
                banks,
                &mut block_of,
            );
            written.push((size, record));
            areas.extend(style.set.write_plan(&mut records.blob));
            if let Some(pager) = &mut pager {
                let characters = (!budget.bitmap).then(|| style.characters());
                pager.turn(&mut records, size, characters.unwrap_or_default());
            }
        }
        let (text_set, stationery) = title::write(&mut records.blob, &mut header, cast);
        if let Some(pager) = &mut pager {
            pager.turn(&mut records, 0, Vec::new());
            pager.close(&mut records);
        }
        for (size, record) in written {
            header.styles[size - 1] = records.blob.push(&[record]);
            let addresses = offset_of!(format::Style, slots)..size_of::<format::Style>();
            records.addresses(header.styles[size - 1].get().into(), addresses.step_by(2));
        }
        let is_planned = !areas.is_empty();
        areas.push(Default::default());
        header.areas = records.blob.push(&areas);
        records.blob.put(0, &[header]);
        let tables = offset_of!(format::Art, finder)..offset_of!(format::Art, title_length);
        records.addresses(0, tables.step_by(2));

        let mut warnings: Vec<_> = styles
            .iter()
            .flat_map(|it| warnings::about(materials, it))
            .collect();
        warnings.extend(chosen.left_out.first().map(|&id| {
            let (name, others) = (&cast.pieces[id].name, chosen.left_out.len() - 1);
            format!("{name} and {others} more objects do not show, as the C64 has 255 tiles")
        }));
        let faces = |style: Style| Faces {
            side: style.side,
            scheme: style.scheme,
            tiles: style.set.rendered.tiles,
            wardrobe: style.wardrobe,
            caption: style.caption,
        };
        Self {
            records,
            pager,
            text_set,
            sets,
            sprites: (first_sprite, pairs.concat()),
            warnings,
            is_planned,
            painter: C64Painter {
                stationery,
                background,
                bits: cast.pieces.iter().map(|piece| piece.bits).collect(),
                tree: chosen.tree.clone(),
                tiles: all
                    .map(|tile| (chosen.stacks[tile].0.clone(), chosen.ground(cast, tile)))
                    .collect(),
                sizes: styles.into_iter().map(faces).collect(),
            },
        }
    }

    /// The bytes of the records.
    pub fn size(&self) -> usize {
        self.records.end()
    }

    /// The records of `bytecell_formats::c64`, given where they and the symbols lie.
    pub fn placed(&self, address: impl Fn(Base) -> u16) -> Vec<u8> {
        self.records.placed(address)
    }

    /// Likewise, what stays in banks. Each page must come in before it shows.
    pub fn paged(&self, address: impl Fn(Base) -> u16) -> Option<Paged> {
        Some(self.pager.as_ref()?.placed(address))
    }

    /// Whether the interrupt must show the caption in hires.
    pub fn splits_screen(&self) -> bool {
        self.painter
            .sizes
            .iter()
            .any(|it| it.scheme.mode == Mode::MulticolorBitmap)
    }

    /// For a program that is linked by hand: the records for `C64::start`, and both
    /// arguments of `C64::load`.
    pub fn movable(&self) -> [Vec<u8>; 3] {
        let mut blob = Blob {
            bytes: self.records.blob.bytes.clone(),
        };
        let patches = blob.push(&self.records.patch_list());
        blob.put(offset_of!(format::Art, patches), &[patches]);
        let text_set = [&[0; 8 * b' ' as usize], &self.text_set[..]].concat();
        let (mut lower, mut upper) = (Vec::new(), Vec::new());
        for (index, set) in [&text_set].into_iter().chain(&self.sets).enumerate() {
            let bytes = if index < 2 { &mut lower } else { &mut upper };
            bytes.resize(bytes.len().next_multiple_of(SET_BYTES), 0);
            bytes.extend(set);
        }
        upper.resize(self.sprites.0, 0);
        upper.extend(&self.sprites.1);
        [blob.bytes, lower, upper]
    }
}

/// Gives each level the largest tiles that fit it, the largest first. Large tiles
/// in characters are had only if none must make do with a lookalike.
fn styles(materials: Materials<'_>, budget: Budget, background: u8) -> Vec<Style> {
    let cast = materials.cast;
    let sides: Vec<usize> = budget.sides(cast).collect();
    let mut waiting: Vec<usize> = (0..cast.views.len()).collect();
    let mut styles = Vec::new();
    for (index, &side) in sides.iter().enumerate() {
        let (levels, rest): (Vec<_>, Vec<_>) =
            waiting.iter().partition(|&&it| fits(cast.views[it], side));
        let smaller = |&level: &usize| {
            sides[index..]
                .iter()
                .find(|&&side| fits(cast.views[level], side))
        };
        let wanted: std::collections::BTreeSet<_> = waiting.iter().map(smaller).collect();
        let keeps_sets = !budget.bitmap && !budget.is_paged;
        if levels.is_empty() || keeps_sets && styles.len() + wanted.len() > MAX_SETS {
            continue;
        }
        let style = Style::new(materials, side, levels, budget.modes(cast), background);
        if side <= 16 || style.set.rendered.is_exact {
            waiting = rest;
            styles.push(style);
        }
    }
    styles
}
