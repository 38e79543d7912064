//! The generated games are worth comparing engines on.

use bytecell_reference::{Coverage, generate};

#[test]
fn generated_games_use_every_feature() {
    let mut coverage = Coverage::default();
    (0..250).for_each(|seed| coverage.add(&generate(seed)));
    assert_eq!(coverage.rarer_than(1), [""; 0], "\n{coverage}");
}

#[test]
fn a_seed_decides_the_game() {
    assert_eq!(generate(7), generate(7));
    assert_ne!(generate(7), generate(8));
}
