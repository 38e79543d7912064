//! What each level must play.

use crate::{at, position};
use bytecell_hex::Colour::{Black, White};
use bytecell_hex::{Level, Place, Position, Random, Thinker};

fn choice(level: Level, white: &str, black: &str) -> Place {
    Thinker::new().choose(&position(white, black), Black, level)
}

#[test]
fn easy_and_normal_guard_then_cut_then_join() {
    for level in [Level::Easy, Level::Normal] {
        assert_eq!(choice(level, "e4 f5", "a1"), at("g5"));
        assert_eq!(choice(level, "e4 f5", "g5"), at("g4"));
        assert_eq!(choice(level, "b5 d4", "a1 a3"), at("c4"));
        assert_eq!(choice(level, "h9", "a1 a3"), at("a2"));
    }
}

#[test]
fn hard_is_not_drawn_to_a_cell_that_it_cannot_reach() {
    // For `a5` the sum is 250 + 8, which would wrap to 2.
    let place = choice(Level::Hard, "a4 b4 b5 a6", "i1");
    assert!(
        place != at("a5") && place.position().0 > 1,
        "{:?}",
        place.position()
    );
}

#[test]
fn white_plays_as_black_does_on_the_transposed_board() {
    for level in Level::ALL {
        let (x, y) = Thinker::new()
            .choose(&position("b7 d5", "c3 f2 e4"), White, level)
            .position();
        assert_eq!(
            Place::new(y, x),
            Some(choice(level, "c3 b6 d5", "g2 e4")),
            "{level:?}"
        );
    }
}

#[test]
fn expert_takes_a_winning_cell_and_blocks_a_lone_losing_one() {
    let (mut random, mut thinker, mut checked) = (Random::new(5), Thinker::new(), [0; 2]);
    for _ in 0..150 {
        let (mut position, mut turn) = (Position::new(), White);
        while position.winner().is_none() {
            let winning = |colour| -> Vec<_> {
                let wins = |&place: &Place| {
                    let mut after = position.clone();
                    after.play(colour, place) && after.winner().is_some()
                };
                position.empty_cells().filter(wins).collect()
            };
            let (white, black) = (winning(White), winning(Black));
            for (colour, own, other) in [(White, &white, &black), (Black, &black, &white)] {
                if !own.is_empty() || other.len() == 1 {
                    let needed = if own.is_empty() { other } else { own };
                    assert!(needed.contains(&thinker.choose(&position, colour, Level::Expert)));
                    checked[usize::from(own.is_empty())] += 1;
                }
            }
            assert!(position.play(turn, random.empty_cell(&position)));
            turn = turn.other();
        }
        assert_eq!(
            thinker.choose(&position, turn, Level::Expert),
            Place::NOWHERE
        );
    }
    assert!(checked.iter().all(|&count| count > 200), "{checked:?}");
}

#[test]
fn expert_mends_a_bridge() {
    assert_eq!(choice(Level::Expert, "a1 a2 e4", "f3 e5 d7"), at("f4"));
}
