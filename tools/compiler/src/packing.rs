//! Where each layer's object, motion and marks lie in a cell.

use bytecell::program::{FIRST_PLANE, FLAGS};
use bytecell::{Field, Layout, Object};
use bytecell_puzzlescript::model::{Command, Direction, Game, Map};

use crate::Error;
use crate::analysis::pattern::Group;
use crate::analysis::reach::Universe;
use crate::analysis::set::{EMPTY, Set, Value};

#[derive(Clone, Copy, Debug, Default)]
pub struct PackedLayer {
    plane: u8,
    shift: u8,
    /// Zero for a layer that is the same in every cell.
    pub mask: u8,
    /// What the layer can hold.
    pub objects: Set,
    pub motion: Option<u8>,
    /// Where a late rule leaves a motion for the next turn.
    pub standing: Option<u8>,
    pub rigid_mark: Option<u8>,
}

impl PackedLayer {
    pub fn byte(&self) -> u8 {
        FIRST_PLANE + self.plane
    }

    /// The bits that stand for a value. Objects that never occur take no code,
    /// and zero is the empty slot, which is also what the frame holds.
    pub fn code(&self, value: Value) -> u8 {
        let rank = self
            .objects
            .iter()
            .filter(|&other| other != EMPTY && other <= value)
            .count();
        (rank << self.shift) as u8 & self.mask
    }

    pub fn object(&self, value: Value) -> Object {
        let occurs = self.objects.has(value);
        Object {
            field: Field {
                plane: self.plane,
                mask: if occurs { self.mask } else { 0 },
            },
            value: if occurs { self.code(value) } else { 1 },
        }
    }
}

pub struct Packing {
    pub layers: Vec<PackedLayer>,
    pub planes: u8,
    /// Without the engine's own regions.
    pub layout: Layout,
}

impl Packing {
    pub fn new(
        game: &Game,
        maps: &[&Map],
        groups: &[Group],
        universe: &Universe,
    ) -> Result<Self, Error> {
        let (mut layers, planes) = pack_objects(universe);
        let rules = || groups.iter().flat_map(|group| &group.rules);
        let uses = |command| rules().any(|rule| rule.commands.contains(&command));
        let has_checkpoints = uses(Command::Checkpoint);
        let has_spare = uses(Command::Restart) && game.prelude.run_rules_on_level_start;
        let mut size = 1 + planes * (2 + usize::from(has_checkpoints) + usize::from(has_spare));
        let copies = size;
        let mut allot = |wanted: bool| {
            size += usize::from(wanted);
            wanted.then_some((size - 1) as u8)
        };
        let mut is_marked = vec![false; layers.len()];
        for slot in rules().flat_map(|rule| rule.slots()) {
            is_marked[slot.layer] |= slot.marks;
        }
        // The flags leave room for one layer's motion.
        let mut beside_flags = Some(FLAGS);
        for ((packed, layer), is_marked) in layers.iter_mut().zip(&universe.layers).zip(is_marked) {
            if layer.motions != 0 {
                packed.motion = beside_flags.take().or_else(|| allot(true));
            }
            packed.standing = allot(layer.standing);
            packed.rigid_mark = allot(is_marked);
        }
        let line = game.objects.last().map(|object| object.line);
        Error::limit("bytes for each cell", size, u8::MAX.into(), line)?;

        let mut layout = empty_layout(maps, planes as u8)?;
        if has_checkpoints {
            layout = layout.with_checkpoints();
        }
        if has_spare {
            layout = layout.with_spare_planes();
        }
        Ok(Self {
            layers,
            planes: planes as u8,
            layout: layout.with_scratch((size - copies) as u8),
        })
    }

    /// The distance between neighbours.
    pub fn step(&self, direction: Direction) -> i32 {
        let (down, right) = (self.layout.down().into(), self.layout.right().into());
        match direction {
            Direction::Down => down,
            Direction::Right => right,
            Direction::Up => -down,
            Direction::Left => -right,
        }
    }
}

pub fn empty_layout(maps: &[&Map], planes: u8) -> Result<Layout, Error> {
    let (mut columns, mut rows) = (1, 1);
    for map in maps {
        (columns, rows) = (columns.max(map.width), rows.max(map.height));
        let line = Some(map.line);
        Error::limit(
            "cells along a level's side",
            columns.max(rows),
            u8::MAX.into(),
            line,
        )?;
        let cells = Layout::new(columns as u8, rows as u8, planes).cells();
        let what = "cells for a framed grid as wide and as tall as any level";
        Error::limit(what, cells as usize, Layout::MAX_CELLS as usize, line)?;
    }
    Ok(Layout::new(columns as u8, rows as u8, planes))
}

/// Fits the widest layers first, each in the first plane with room.
fn pack_objects(universe: &Universe) -> (Vec<PackedLayer>, usize) {
    let packed = |layer: &crate::analysis::reach::Layer| PackedLayer {
        objects: layer.objects,
        ..PackedLayer::default()
    };
    let mut layers: Vec<PackedLayer> = universe.layers.iter().map(packed).collect();
    let bits = |layer: &PackedLayer| match layer.objects.len() {
        0 | 1 => 0,
        _ => u32::BITS - (layer.objects - Set::of(EMPTY)).len().leading_zeros(),
    };
    let mut varying: Vec<&mut PackedLayer> =
        layers.iter_mut().filter(|layer| bits(layer) != 0).collect();
    varying.sort_by_key(|layer| std::cmp::Reverse(bits(layer)));
    let mut filled = vec![0];
    for layer in varying {
        let width = bits(layer);
        let plane = filled
            .iter()
            .position(|used| used + width <= u8::BITS)
            .unwrap_or_else(|| {
                filled.push(0);
                filled.len() - 1
            });
        (layer.plane, layer.shift) = (plane as u8, filled[plane] as u8);
        layer.mask = (((1u32 << width) - 1) << filled[plane]) as u8;
        filled[plane] += width;
    }
    (layers, filled.len())
}
