//! Hex: its parts against their definitions, its opponents, its commands and its machines.

mod command;
mod distance;
mod machines;
mod opponents;
mod table;

use bytecell_hex::{Colour, Place, Position};

/// `e5` is the centre.
fn at(name: &str) -> Place {
    Place::new(name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1').unwrap()
}

fn position(white: &str, black: &str) -> Position {
    let mut position = Position::new();
    for (colour, names) in [(Colour::White, white), (Colour::Black, black)] {
        assert!(
            names
                .split_whitespace()
                .all(|name| position.play(colour, at(name)))
        );
    }
    position
}
