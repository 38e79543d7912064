//! Reads from a game's rules what each object is to the player.

use bytecell_puzzlescript::model::{
    Bracket, Cell, Game, MotionWrite, ObjectId, ObjectTest, ObjectWrite, Selector,
};
use std::collections::BTreeSet;

/// The objects that a name stands for.
pub fn members(selector: &Selector) -> &[ObjectId] {
    let (Selector::Any(objects) | Selector::All(objects)) = selector;
    objects
}

fn brackets(game: &Game) -> impl Iterator<Item = &Bracket> {
    let groups = game.rules.iter().chain(&game.late_rules);
    groups
        .flat_map(|group| &group.rules)
        .flat_map(|rule| &rule.brackets)
}

/// Every cell of every rule.
pub fn cells(game: &Game) -> impl Iterator<Item = &Cell> {
    brackets(game).flat_map(|bracket| bracket.runs.iter().flatten())
}

/// The objects of which a cell needs one on a layer; empty if it needs none.
pub(crate) fn required(cell: &Cell, layer: usize) -> &[ObjectId] {
    match cell
        .tests
        .iter()
        .find(|test| test.layer == layer)
        .map(|test| &test.object)
    {
        Some(ObjectTest::OneOf(objects)) => objects,
        _ => &[],
    }
}

/// The objects that input moves, that rules push, or that rules carry from one
/// cell to another.
pub fn movers(game: &Game) -> BTreeSet<ObjectId> {
    let mut movers: BTreeSet<_> = members(&game.player).iter().copied().collect();
    for bracket in brackets(game) {
        let cells = || bracket.runs.iter().flatten();
        for (cell, write) in cells().flat_map(|cell| cell.writes.iter().map(move |w| (cell, w))) {
            let pushed = matches!(write.motion, MotionWrite::Set(_) | MotionWrite::Random);
            let taken = |object: ObjectId| {
                cells().any(|other| {
                    required(other, write.layer) == [object]
                        && other.writes.iter().any(|there| {
                            there.layer == write.layer
                                && there.object != ObjectWrite::Keep
                                && there.object != write.object
                        })
                })
            };
            match write.object {
                ObjectWrite::Set(object) if pushed || taken(object) => movers.extend([object]),
                ObjectWrite::Keep if pushed => movers.extend(required(cell, write.layer)),
                _ => {}
            }
        }
    }
    movers
}

/// For each object, a number that it shares with those that play alike: they
/// have one layer and every test treats them the same. Scenery has none.
pub fn roles(game: &Game) -> Vec<Option<usize>> {
    let tests = cells(game)
        .flat_map(|cell| &cell.tests)
        .map(|test| match &test.object {
            ObjectTest::OneOf(objects) | ObjectTest::NoneOf(objects) => &objects[..],
        });
    let wins = game
        .win_conditions
        .iter()
        .flat_map(|win| [&win.subject, &win.on]);
    let selected = wins.chain([&game.player]).map(members);
    let sets: BTreeSet<_> = tests
        .chain(selected)
        .filter(|set| set.len() < game.objects.len())
        .collect();
    let blocked: BTreeSet<_> = movers(game)
        .iter()
        .map(|&id| game.objects[id].layer)
        .collect();

    let signature = |id: ObjectId| {
        let named: Vec<bool> = sets.iter().map(|set| set.contains(&id)).collect();
        let layer = game.objects[id].layer;
        (named.contains(&true) || blocked.contains(&layer)).then_some((layer, named))
    };
    let signatures: Vec<_> = (0..game.objects.len()).map(signature).collect();
    let first_alike = |own: &Option<_>| signatures.iter().position(|other| other == own);
    signatures
        .iter()
        .map(|own| own.as_ref().and_then(|_| first_alike(own)))
        .collect()
}
