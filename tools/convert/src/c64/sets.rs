//! Fits the tiles of one size into their character set: all at once if they can
//! be, or else level by level and area by area, by a plan of shared segments.

use super::tiles::{Materials, Rendered, Sketches, Tiles};
use crate::blob::Blob;
use crate::cast::Scenery;
use crate::text::Glyph;
use bytecell::charset::{Assembler, HEADER_BYTES};
use bytecell_charsets::Planner;
use bytecell_formats::Word;
use bytecell_formats::c64::{self as format, ROOM};
use std::collections::BTreeSet;

/// A level is cut into no more areas than this.
const MAX_AREAS: usize = 256;
/// The percentage of the planner's usual search that a build waits for.
const EFFORT: u8 = 5;

/// The views of a level whose top left cell is at most `last`, and in no earlier area.
struct Area {
    level: usize,
    last: [usize; 2],
    tiles: Tiles,
}

/// The tiles of one size, with a character for each glyph.
pub struct Set {
    pub rendered: Rendered,
    /// The first character that tiles may have.
    pub first: u8,
    characters: Vec<u8>,
    pub plan: Option<Planned>,
}

/// The parts of a `bytecell::charset::Plan`, and the areas that use its rooms.
pub struct Planned {
    segments: Vec<u8>,
    glyphs: Vec<u8>,
    rooms: Vec<u8>,
    areas: Vec<format::Area>,
}

impl Set {
    pub fn character(&self, glyph: &Glyph) -> u8 {
        let index = self.rendered.glyphs.taken.iter().position(|it| it == glyph);
        self.characters[index.expect("every tile's glyphs are taken")]
    }

    /// Writes the plan, if there is one, and returns its areas.
    pub fn write_plan(&self, blob: &mut Blob) -> Vec<format::Area> {
        let Some(planned) = &self.plan else {
            return Vec::new();
        };
        let mut part =
            |bytes: &[u8], each: usize| [blob.push(bytes), Word::new((bytes.len() / each) as u16)];
        let record = format::Plan {
            first: self.first,
            segments: part(&planned.segments, 4),
            glyphs: part(&planned.glyphs, 8),
            rooms: part(&planned.rooms, 1),
            assembler: blob.push(&[0u8; size_of::<Assembler>()]),
            current: Word::default(),
        };
        let plan = blob.push(&[record]);
        planned
            .areas
            .iter()
            .map(|&area| format::Area { plan, ..area })
            .collect()
    }
}

/// Every tile that can show in a level.
pub fn level_tiles(materials: Materials<'_>, level: usize) -> Tiles {
    match materials.cast.scenery.get(level) {
        Some(scenery) => tiles_in(materials, scenery, [0; 2], scenery.size),
        None => (0..materials.chosen.stacks.len()).collect(),
    }
}

/// Every tile that can show in the cells from `start` up to `end`.
fn tiles_in(
    materials: Materials<'_>,
    scenery: &Scenery,
    start: [usize; 2],
    end: [usize; 2],
) -> Tiles {
    let (Materials { cast, chosen, .. }, [width, height]) = (materials, scenery.size);
    let column = |x: usize| &scenery.cells[x * height..][start[1]..end[1].min(height)];
    let kinds: BTreeSet<u32> = (start[0]..end[0].min(width))
        .flat_map(column)
        .copied()
        .collect();
    let mut tiles = Tiles::new();
    for kind in kinds {
        let own = &scenery.stacks[kind as usize];
        let may_be = |id| own.contains(&id) || scenery.roaming.contains(&id);
        chosen.tree.possible(&may_be, &mut tiles);
    }
    let grounds = tiles.iter().map(|&tile| chosen.ground(cast, tile));
    &tiles | &grounds.collect()
}

pub struct Fitter<'a> {
    pub materials: Materials<'a>,
    pub levels: &'a [usize],
    /// The first character that tiles may have.
    pub first: u8,
}

impl Fitter<'_> {
    pub fn all_tiles(&self) -> Tiles {
        let each = self.levels.iter();
        each.flat_map(|&level| level_tiles(self.materials, level))
            .collect()
    }

    pub fn fit(&self, sketches: &Sketches<'_>, all: &Tiles, may_plan: bool) -> Set {
        let rendered = sketches.render(&[all], self.slots());
        if !rendered.is_exact && may_plan {
            let scenery = |&level: &usize| Some((level, self.materials.cast.scenery.get(level)?));
            let levels = self.levels.iter().filter_map(scenery);
            let areas = levels.flat_map(|(level, it)| self.areas(level, it, sketches));
            if let Some(set) = self.planned(sketches, &areas.collect::<Vec<_>>()) {
                return set;
            }
        }
        Set {
            rendered,
            first: self.first,
            characters: (self.first..=u8::MAX).collect(),
            plan: None,
        }
    }

    fn slots(&self) -> usize {
        256 - usize::from(self.first)
    }

    /// The fewest areas in which a level's tiles fit, with some slots to spare for the planner.
    fn areas(&self, level: usize, scenery: &Scenery, sketches: &Sketches<'_>) -> Vec<Area> {
        let view = [0, 1].map(|axis| self.materials.cast.views[level][axis].min(ROOM[axis].into()));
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
                let tiles = tiles_in(self.materials, scenery, start, end);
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

    fn planned(&self, sketches: &Sketches<'_>, areas: &[Area]) -> Option<Set> {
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
        let area = |area: &Area| format::Area {
            level: word(area.level),
            last: area.last.map(|last| last.min(255) as u8),
            glides: self.materials.cast.scenery[area.level].glides.into(),
            plan: Word::default(),
            room: word(rooms.partition_point(|&room| *room < area.tiles)),
        };
        Some(Set {
            rendered,
            characters,
            first: self.first,
            plan: Some(Planned {
                segments: segments.to_vec(),
                glyphs: glyphs.to_vec(),
                rooms: lists.to_vec(),
                areas: areas.iter().map(area).collect(),
            }),
        })
    }
}
