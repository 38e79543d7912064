//! Checks plans by the definition of a valid one, with none of the planner's code.

mod assembler;

use bytecell_charsets::{Error, Plan, Planner, Source};
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// Panics unless the plan is valid, and returns its overhead.
fn check(plan: &Plan, rooms: &[Vec<usize>], slots: usize) -> usize {
    let mut homes = BTreeMap::new();
    for (index, segment) in plan.segments.iter().enumerate() {
        assert!(!segment.chars.is_empty() && segment.at + segment.chars.len() <= slots);
        for id in &segment.chars {
            assert_eq!(homes.insert(id, index), None, "{id} is stored twice");
        }
    }
    assert!(
        homes
            .keys()
            .copied()
            .eq(rooms.iter().flatten().collect::<BTreeSet<_>>())
    );
    assert_eq!(plan.rooms.len(), rooms.len());
    let mut references = 0;
    for (ids, listed) in rooms.iter().zip(&plan.rooms) {
        let needed: BTreeSet<usize> = ids.iter().map(|id| homes[id]).collect();
        assert!(needed.iter().eq(listed));
        let mut taken = BTreeSet::new();
        for segment in needed.iter().map(|&index| &plan.segments[index]) {
            assert!((segment.at..segment.at + segment.chars.len()).all(|slot| taken.insert(slot)));
        }
        references += needed.len();
    }
    let width = if plan.segments.len() > 256 { 2 } else { 1 };
    let overhead = 4 * plan.segments.len() + rooms.len() + width * references;
    assert_eq!(plan.overhead(), overhead);
    overhead
}

fn plan(rooms: &[Vec<usize>], slots: usize) -> Result<Plan, Error> {
    Planner::new()
        .with_slots(slots)
        .with_effort(1)
        .plan(rooms, |_| ())
}

/// Rooms for which a plan exists: each takes one of a few characters for some slots.
fn solvable(rng: &mut Rng, rooms: usize, slots: usize) -> Vec<Vec<usize>> {
    let (choices, fullness) = (rng.usize(1..5), 0.7 * rng.f64());
    let mut room = |_| {
        let mut pick = |slot| (rng.f64() < fullness).then(|| slot + slots * rng.usize(..choices));
        (0..slots).filter_map(&mut pick).collect()
    };
    (0..rooms).map(&mut room).collect()
}

#[test]
fn every_plan_is_valid_and_repeatable() {
    let mut planned = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let (count, slots) = (rng.usize(0..12), rng.usize(1..=256));
        let rooms = solvable(&mut rng, count, slots);
        if let Ok(found) = plan(&rooms, slots) {
            check(&found, &rooms, slots);
            assert!(seed % 8 != 0 || plan(&rooms, slots) == Ok(found));
            planned += 1;
        }
    }
    assert_eq!(planned, 40);
}

#[test]
fn characters_of_the_same_rooms_are_parted_when_nothing_else_fits() {
    // In a ring of five, each pair meets the next. Five slots do, but not in runs of two.
    let room = |at: usize| [0, 1, 2, 3].map(|step| (2 * at + step) % 10).to_vec();
    let rooms: Vec<_> = (0..5).map(room).collect();
    check(&plan(&rooms, 5).unwrap(), &rooms, 5);
}

#[test]
fn a_room_that_is_too_large_is_named() {
    let rooms = [vec![0; 300], (0..257).collect()];
    let error = plan(&rooms, 256).unwrap_err();
    assert_eq!(
        error.to_string(),
        "room 1 has 257 characters, and a set holds 256"
    );
}

#[test]
fn only_the_rooms_in_conflict_are_named() {
    let block = |number: usize| 100 * number..100 * (number + 1);
    let rooms = [[0, 3], [0, 1], [3, 4], [1, 2], [0, 2], [4, 5]]
        .map(|blocks| blocks.into_iter().flat_map(block).collect());
    assert_eq!(plan(&rooms, 256), Err(Error::Conflict(vec![1, 3, 4])));
}

#[test]
#[ignore = "needs the data sets beside the corpus"]
fn corpus_plans_cost_a_fifth_less_than_greedy_merging() {
    let folder = PathBuf::from(std::env::var_os("BYTECELL_CORPUS").unwrap()).join("../charsets");
    let greedy = [
        ("abbaye", 165),
        ("gbstudio", 95),
        ("browserquest", 1359),
        ("tuxemon-other", 635),
        ("tuxemon-spyder", 702),
    ];
    let mut sum = 0;
    for (name, most) in greedy {
        let rooms = Source::read(&folder.join(name).with_extension("json"))
            .unwrap()
            .rooms;
        let overhead = check(&Planner::new().plan(&rooms, |_| ()).unwrap(), &rooms, 256);
        assert!(overhead <= most, "{name}: {overhead}");
        sum += overhead;
    }
    assert!(
        5 * sum <= 4 * greedy.iter().map(|set| set.1).sum::<usize>(),
        "{sum}"
    );
}
