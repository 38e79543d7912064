//! Puts first the tests that a rehearsal saw fail most.

use bytecell::Layout;
use bytecell::program::Op;

use crate::code::{Item, Program, Step};

/// Rarer tests keep their order, and so stay like those of other rules.
const LEAST_SHARE: u32 = 300;

/// Tests in a row that all go to one place can come in any order. Only those of the anchor and
/// its neighbours move, since one further away might reach past the frame.
pub fn reorder_tests(program: &mut Program, layout: &Layout) {
    let near = [0, layout.down().into(), u32::from(layout.right())];
    let near_test = |item: &Item| {
        let step = item.step()?;
        let is_test = matches!(
            step.op,
            Op::IfEqual | Op::IfUnequal | Op::IfInside | Op::IfOutside
        );
        step.target.filter(|_| {
            is_test
                && step
                    .cursor
                    .is_some_and(|at| near.contains(&at.unsigned_abs()))
        })
    };
    for items in program.stretches_mut() {
        let mut start = 0;
        while let Some(first) = items.get(start) {
            let fail = near_test(first);
            let row = items[start..]
                .iter()
                .take_while(|item| fail.is_some() && near_test(item) == fail);
            let end = start + row.count().max(1);
            // After a label, the next step's share would include other ways in.
            let next = items.get(end).and_then(Item::step).copied();
            if let (Some(next), true) = (next, end - start > 1) {
                reorder(&mut items[start..end], next.share);
            }
            start = end;
        }
    }
}

/// `passed` is the share of what follows them.
fn reorder(row: &mut [Item], passed: u32) {
    let tests: Vec<Step> = row.iter().filter_map(Item::step).copied().collect();
    let mut share = tests[0].share;
    if share < LEAST_SHARE {
        return;
    }
    let after = tests[1..].iter().map(|test| test.share).chain([passed]);
    // In eighths, so that tests which are about as good stay as they were.
    let passing = |(test, after): (&Step, u32)| {
        (
            *test,
            (8 * after).checked_div(test.share).unwrap_or(8).min(7) + 1,
        )
    };
    let mut ranked: Vec<(Step, u32)> = tests.iter().zip(after).map(passing).collect();
    ranked.sort_by_key(|&(_, eighths)| eighths);
    for (item, (test, eighths)) in row.iter_mut().zip(ranked) {
        *item = Item::Step(Step { share, ..test });
        share = share * eighths / 8;
    }
}
