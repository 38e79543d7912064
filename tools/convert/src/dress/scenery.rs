//! Works out which objects a level can ever hold, and which of them keep their place.
//!
//! The C64 leaves other objects' characters out of its set, so this errs only
//! on the side of too many.

use crate::cast::Scenery;
use crate::roles;
use bytecell_puzzlescript::model::{
    Cell, Game, Map, MotionWrite, ObjectId, ObjectTest, ObjectWrite, Rule,
};
use std::collections::BTreeSet;

fn cells(rule: &Rule) -> impl Iterator<Item = &Cell> {
    rule.brackets
        .iter()
        .flat_map(|bracket| bracket.runs.iter().flatten())
}

pub fn of(game: &Game, map: &Map) -> Scenery {
    let mut present: BTreeSet<ObjectId> = map.stacks.iter().flatten().copied().collect();
    let mut roaming: BTreeSet<ObjectId> = roles::members(&game.player).iter().copied().collect();
    let groups = game.rules.iter().chain(&game.late_rules);
    let mut waiting: Vec<&Rule> = groups.flat_map(|group| &group.rules).collect();
    loop {
        let can_match = |rule: &mut &Rule| {
            cells(rule)
                .flat_map(|cell| &cell.tests)
                .all(|test| match &test.object {
                    ObjectTest::OneOf(objects) => objects.iter().any(|id| present.contains(id)),
                    ObjectTest::NoneOf(_) => true,
                })
        };
        let live: Vec<&Rule> = waiting.extract_if(.., can_match).collect();
        if live.is_empty() {
            break;
        }
        for cell in live.into_iter().flat_map(cells) {
            present.extend(made(cell));
            roaming.extend(made(cell).chain(pushed(game, cell)));
        }
    }
    Scenery {
        size: [map.width, map.height],
        stacks: map.stacks.clone(),
        cells: map.cells.clone(),
        roaming: &roaming & &present,
        glides: game.prelude.zoomscreen.is_some() && game.prelude.flickscreen.is_none(),
    }
}

fn made(cell: &Cell) -> impl Iterator<Item = ObjectId> {
    let set = cell.writes.iter().filter_map(|write| match write.object {
        ObjectWrite::Set(object) => Some(object),
        _ => None,
    });
    set.chain(cell.random.iter().copied())
}

fn pushed(game: &Game, cell: &Cell) -> impl Iterator<Item = ObjectId> {
    let writes = cell.writes.iter();
    let pushes =
        writes.filter(|write| matches!(write.motion, MotionWrite::Set(_) | MotionWrite::Random));
    let of_what_is_there = pushes.filter(|write| !matches!(write.object, ObjectWrite::Set(_)));
    of_what_is_there.flat_map(|write| match roles::required(cell, write.layer) {
        [] => (0..game.objects.len())
            .filter(|&id| game.objects[id].layer == write.layer)
            .collect(),
        objects => objects.to_vec(),
    })
}
