use crate::{play, start, winning_move};
use worm::cell::{GROUND, HOLE, PIECE, WORMHOLE};
use worm_host::{LEVELS, solve, text};

#[test]
fn each_level_is_solved_and_takes_longer_than_the_last() {
    let levels = text::read(LEVELS).unwrap();
    let lines = include_str!("../../../solutions.txt").lines();
    let solutions: Vec<_> = lines.filter_map(|line| line.split(' ').nth(1)).collect();
    assert!(levels.len() >= 10 && levels.len() == solutions.len());
    assert!(solutions.is_sorted_by(|a, b| a.len() < b.len()));
    for (level, moves) in levels.iter().zip(solutions) {
        assert_eq!(
            winning_move(&play(&mut start(level), moves)),
            Some(moves.len()),
            "\n{level}"
        );
        assert_eq!(solve(level).as_deref(), Ok(moves), "\n{level}");
    }
}

/// A piece hides the ground diagonally behind it, and half of each cell beside that.
#[test]
fn no_level_starts_with_a_hole_out_of_sight() {
    for level in text::read(LEVELS).unwrap() {
        let (width, height) = level.size();
        for (x, y) in (0..width * height).map(|at| (at % width, at / width)) {
            let matters = matches!(level.get((x, y)) & GROUND, HOLE | WORMHOLE);
            let has_piece = |right, down| level.get((x + right, y + down)) & PIECE != 0;
            let is_hidden = has_piece(1, 1) || has_piece(1, 0) && has_piece(0, 1);
            assert!(!(matters && is_hidden), "\n{level}");
        }
    }
}
