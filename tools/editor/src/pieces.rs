//! Loops over squares. Each counts a piece by a byte, which is several times as quick on the 6502.

use crate::square::Square;

fn piece(length: usize) -> u8 {
    length.min(u8::MAX.into()) as u8
}

/// Gives them all one terrain.
#[inline(never)]
pub fn fill(mut squares: &mut [Square], terrain: u8) {
    while !squares.is_empty() {
        let count = piece(squares.len());
        let some;
        (some, squares) = squares.split_at_mut(count.into());
        for at in (0..count).map(usize::from) {
            some[at] = some[at].with_terrain(terrain);
        }
    }
}

/// Exchanges them with as many of the others.
#[inline(never)]
pub fn exchange(mut squares: &mut [Square], mut others: &mut [Square]) {
    while !squares.is_empty() {
        let count = piece(squares.len());
        let (some, their);
        (some, squares) = squares.split_at_mut(count.into());
        (their, others) = others.split_at_mut(count.into());
        for at in (0..count).map(usize::from) {
            (some[at], their[at]) = (their[at], some[at]);
        }
    }
}
