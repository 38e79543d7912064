//! The library's assembler, on packed plans.

use crate::{check, plan, solvable};
use bytecell::charset::{Assembler, Glyph, Plan, PlanError};
use fastrand::Rng;

/// Three rooms of two segments each. A glyph is its id, as eight bytes from the highest.
const FIXTURE: &[u8] = include_bytes!("../../../../tests/fixtures/rooms.charsets");

fn glyph(id: usize) -> Glyph {
    (id as u64).to_be_bytes()
}

/// Visits rooms at random, and checks each set.
fn visit(rooms: &[Vec<usize>], slots: usize, rng: &mut Rng) -> usize {
    let plan = plan(rooms, slots).unwrap();
    check(&plan, rooms, slots);
    let packed = plan
        .pack(&(0..4096).map(glyph).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(packed.len(), 11 + 8 * plan.characters() + plan.overhead());
    let opened = Plan::open(&packed).unwrap();
    let (mut assembler, mut set) = (Assembler::new(), [None; 256]);
    for _ in 0..50 {
        let room = rng.usize(..rooms.len());
        let segments = || plan.rooms[room].iter().map(|&index| &plan.segments[index]);
        let missing = |set: &[Option<Glyph>]| {
            let is_there = |(slot, &id): (usize, &usize)| set[slot] == Some(glyph(id));
            segments()
                .filter(|it| !(it.at..).zip(&it.chars).all(is_there))
                .count()
        };
        loop {
            let (before, most) = (missing(&set), rng.u8(..4));
            let is_whole = assembler.assemble(opened, room as u16, most, |slot, glyph| {
                let old = set[usize::from(slot)].replace(*glyph);
                assert_ne!(old, Some(*glyph), "it was there already");
            });
            assert_eq!(missing(&set), before.saturating_sub(most.into()));
            assert_eq!(is_whole, missing(&set) == 0);
            if is_whole {
                break;
            }
        }
    }
    plan.segments.len()
}

#[test]
fn it_copies_only_what_is_missing_and_no_more_than_it_is_allowed() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        visit(&solvable(&mut rng, 8, 256), 256, &mut rng);
    }
}

#[test]
fn a_plan_may_have_more_than_256_segments() {
    let rooms: Vec<_> = (0..300).map(|room| vec![2 * room, 2 * room + 1]).collect();
    assert_eq!(visit(&rooms, 2, &mut Rng::with_seed(1)), 300);
}

#[test]
fn a_stored_plan_still_opens() {
    let (plan, mut assembler) = (Plan::open(FIXTURE).unwrap(), Assembler::new());
    let copied = [0, 1, 2, 2].map(|room| {
        let mut copied = Vec::new();
        assert!(assembler.assemble(plan, room, 2, |slot, glyph| copied.push((slot, glyph[7]))));
        copied
    });
    let first = [(0, 0), (1, 1), (2, 2), (3, 3)];
    assert_eq!(
        copied,
        [&first[..], &[(2, 4), (3, 5)], &[(0, 6), (1, 7)], &[]]
    );
}

#[test]
fn a_damaged_plan_is_refused_or_harmless() {
    for length in 0..FIXTURE.len() {
        assert!(Plan::open(&FIXTURE[..length]).is_err());
    }
    let altered = |at: usize, byte: u8| [&FIXTURE[..at], &[byte], &FIXTURE[at + 1..]].concat();
    assert_eq!(Plan::open(&altered(0, 0)).unwrap_err(), PlanError::NotAPlan);
    assert_eq!(
        Plan::open(&altered(4, 2)).unwrap_err(),
        PlanError::Version(2)
    );
    for (at, byte) in (0..FIXTURE.len()).flat_map(|at| [0, 1, 2, 255].map(|byte| (at, byte))) {
        let bytes = altered(at, byte);
        let Ok(plan) = Plan::open(&bytes) else {
            continue;
        };
        for room in 0..4 {
            let mut assembler = Assembler::new();
            assert!(assembler.assemble(plan, room, u8::MAX, |_, _| ()));
            assert!(
                assembler.assemble(plan, room, 0, |_, _| ()),
                "its segments overlap"
            );
        }
    }
}
