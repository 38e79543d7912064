//! Fits the tiles of one size into their character set: all at once if they can
//! be, or else level by level and area by area, by a plan of shared segments.

use super::tiles::{self, Chosen, Rendered, Sketches};
use super::{side_for, tree};
use crate::blob::Blob;
use crate::cast::{Cast, Scenery};
use crate::text::Glyph;
use bytecell::charset::{Assembler, HEADER_BYTES};
use bytecell_charsets::Planner;
use bytecell_formats::Word;
use bytecell_formats::c64::{self as format, SMALL_VIEW};
use std::collections::BTreeSet;

/// A level is cut into no more areas than this.
const MAX_AREAS: usize = 256;
/// The percentage of the planner's usual search that a build waits for.
const EFFORT: u8 = 5;

/// Indices into the chosen stacks.
type Tiles = BTreeSet<usize>;

/// The views of a level whose top left cell is at most `last`, and in no earlier area.
struct Area {
    level: usize,
    last: [usize; 2],
    tiles: Tiles,
}

/// The tiles of one size, with a character for each glyph.
pub struct Set {
    pub rendered: Rendered,
    pub characters: Vec<u8>,
    /// What the set holds from its first free character on, unless it is planned.
    pub fixed: Vec<Glyph>,
    pub areas: Vec<format::Area>,
}

pub struct Fitter<'a> {
    pub cast: &'a Cast,
    pub chosen: &'a Chosen,
    pub paper: u8,
    pub side: usize,
    /// The first character that tiles may have.
    pub first: u8,
}

impl Fitter<'_> {
    /// A plan, if there is one, goes into `blob`.
    pub fn fit(&self, blob: &mut Blob) -> Set {
        let sketches = Sketches::new(self.cast, self.chosen, self.paper, self.side);
        let scenery = self.cast.scenery.iter().enumerate();
        let levels: Vec<_> = scenery
            .filter(|&(level, _)| side_for(self.cast.views[level]) == self.side)
            .collect();
        let mut all: Tiles = (0..self.chosen.stacks.len()).collect();
        if !self.cast.scenery.is_empty() {
            let whole = |&(_, it): &(usize, &Scenery)| self.tiles_in(it, [0; 2], it.size);
            all = levels.iter().flat_map(whole).collect();
        }
        let rendered = sketches.render(&[&all], self.slots());
        if !rendered.is_exact {
            let areas = levels
                .iter()
                .flat_map(|&(level, it)| self.areas(level, it, &sketches));
            if let Some(set) = self.planned(blob, &sketches, &areas.collect::<Vec<_>>()) {
                return set;
            }
        }
        Set {
            characters: (self.first..=u8::MAX).collect(),
            fixed: rendered.glyphs.taken.clone(),
            rendered,
            areas: Vec::new(),
        }
    }

    fn slots(&self) -> usize {
        256 - usize::from(self.first)
    }

    /// Every tile that can show in the cells from `start` up to `end`.
    fn tiles_in(&self, scenery: &Scenery, start: [usize; 2], end: [usize; 2]) -> Tiles {
        let ([width, height], stacks) = (scenery.size, &self.chosen.stacks);
        let column = |x: usize| &scenery.cells[x * height..][start[1]..end[1].min(height)];
        let kinds: BTreeSet<u32> = (start[0]..end[0].min(width))
            .flat_map(column)
            .copied()
            .collect();
        let mut tiles = Tiles::new();
        for kind in kinds {
            let own = &scenery.stacks[kind as usize];
            tiles.extend(tree::possible(stacks, |id| {
                own.contains(&id) || scenery.roaming.contains(&id)
            }));
        }
        let grounds = tiles
            .iter()
            .filter_map(|&tile| tiles::ground(self.cast, self.chosen, tile));
        &tiles | &grounds.collect()
    }

    /// The fewest areas in which a level's tiles fit, with some slots to spare for the planner.
    fn areas(&self, level: usize, scenery: &Scenery, sketches: &Sketches<'_>) -> Vec<Area> {
        let view = [0, 1].map(|axis| self.cast.views[level][axis].min(SMALL_VIEW[axis].into()));
        let corners = [0, 1].map(|axis| scenery.size[axis] - view[axis] + 1);
        // A view that glides keeps the cells that it is leaving while it is redrawn.
        let margin = usize::from(scenery.glides);
        let mut step = corners;
        loop {
            let count = |step: [usize; 2], axis: usize| corners[axis].div_ceil(step[axis]);
            let area = |index: usize| {
                let place = [index % count(step, 0), index / count(step, 0)];
                let last = [0, 1].map(|axis| (place[axis] + 1) * step[axis] - 1);
                let start = [0, 1].map(|axis| (place[axis] * step[axis]).saturating_sub(margin));
                let end = [0, 1].map(|axis| last[axis] + view[axis] + margin);
                let tiles = self.tiles_in(scenery, start, end);
                Area { level, last, tiles }
            };
            let areas: Vec<_> = (0..count(step, 0) * count(step, 1)).map(area).collect();
            let longer = usize::from(step[1] > step[0]);
            let is_finest = step[longer] == 1;
            step[longer] = step[longer].div_ceil(2);
            let fits = |area: &Area| sketches.demand(&area.tiles) <= self.slots() * 7 / 8;
            if areas.iter().all(fits) || is_finest || count(step, 0) * count(step, 1) > MAX_AREAS {
                return areas;
            }
        }
    }

    fn planned(&self, blob: &mut Blob, sketches: &Sketches<'_>, areas: &[Area]) -> Option<Set> {
        let rooms: BTreeSet<&Tiles> = areas.iter().map(|area| &area.tiles).collect();
        let rooms: Vec<_> = rooms.into_iter().collect();
        if rooms.len() < 2 {
            return None;
        }
        let planner = Planner::new().with_slots(self.slots()).with_effort(EFFORT);
        // Full rooms may have no plan, so they give up a few characters at a time.
        let (rendered, plan) = [16, 15, 14, 12].into_iter().find_map(|sixteenths| {
            let rendered = sketches.render(&rooms, self.slots() * sixteenths / 16);
            let used = rendered
                .glyphs
                .rooms
                .iter()
                .map(|it| it.iter().copied().collect());
            let plan = planner.plan(&used.collect::<Vec<_>>(), |_| ()).ok()?;
            Some((rendered, plan))
        })?;
        let mut characters = vec![0; rendered.glyphs.taken.len()];
        for segment in &plan.segments {
            for (slot, &glyph) in (segment.at..).zip(&segment.chars) {
                characters[glyph] = self.first + slot as u8;
            }
        }

        let packed = plan.pack(&rendered.glyphs.taken).ok()?;
        let (segments, rest) = packed[HEADER_BYTES..].split_at(4 * plan.segments.len());
        let (glyphs, lists) = rest.split_at(8 * plan.characters());
        let word = |number: usize| Word::new(number as u16);
        let record = format::Plan {
            first: self.first,
            segments: [blob.push(segments), word(plan.segments.len())],
            glyphs: [blob.push(glyphs), word(plan.characters())],
            rooms: [blob.push(lists), word(lists.len())],
            assembler: blob.push(&[0u8; size_of::<Assembler>()]),
        };
        let record = blob.push(&[record]);
        let area = |area: &Area| format::Area {
            level: word(area.level),
            last: area.last.map(|last| last.min(255) as u8),
            glides: self.cast.scenery[area.level].glides.into(),
            plan: record,
            room: word(rooms.partition_point(|&room| *room < area.tiles)),
        };
        Some(Set {
            rendered,
            characters,
            fixed: Vec::new(),
            areas: areas.iter().map(area).collect(),
        })
    }
}
