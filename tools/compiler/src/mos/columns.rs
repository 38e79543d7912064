//! How tall the board's columns are, and so how far it is to the cell on the right.

use bytecell::Layout;
use bytecell::program::Op;

use crate::Compiled;
use crate::code::{Item, Program, Step};

/// In a program for [`Columns::Own`], one column to the right. No other distance comes near half of it.
const COLUMN: i32 = 1 << 20;
/// A board that would shrink by less is not worth the longer code.
const LEAST_SAVING: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Columns {
    /// As the tallest level's, so that every distance is a constant. The interpreter needs this.
    Tallest,
    /// As each level's own, so that the board takes only what the largest needs.
    Own,
}

impl Columns {
    /// The kinds that are worth trying for a game, the faster first.
    pub fn choices(game: &Compiled) -> &'static [Self] {
        match Self::Tallest.board_bytes(game) - Self::Own.board_bytes(game) {
            _ if game.tuning.own_columns => &[Self::Own],
            LEAST_SAVING.. => &[Self::Tallest, Self::Own],
            _ => &[Self::Tallest],
        }
    }

    pub fn board_bytes(self, game: &Compiled) -> usize {
        match self {
            Self::Tallest => game.layout.cell_bytes() as usize,
            Self::Own => game.board_bytes(),
        }
    }

    /// What the player is told.
    pub fn layout(self, game: &Compiled) -> Layout {
        match self {
            Self::Tallest => game.layout,
            Self::Own => game.layout.without_rows(),
        }
    }
}

/// Restates each distance in bytes and in [`COLUMN`]s.
///
/// A distance runs one way only. One that is down by whole columns is taken for one to the
/// right, but no level is tall enough for its rule to match.
pub fn with_own_columns(program: &Program, layout: &Layout) -> Program {
    let (down, right) = (i32::from(layout.down()), i32::from(layout.right()));
    let restated = |distance: i32| match distance % right {
        0 => distance / right * COLUMN,
        _ => distance / down * i32::from(layout.cell_size()),
    };
    let mut program = program.clone();
    for item in program.stretches_mut().flatten() {
        if let Item::Step(step) = item {
            step.cursor = step.cursor.map(restated);
            if step.op == Op::Step {
                step.operands = Step::moving(restated(step.distance())).operands;
            }
        }
    }
    program
}

/// A distance as the columns that only the player can measure, and the bytes besides.
pub fn columns_and_bytes(distance: i32) -> (i32, i32) {
    let columns = (distance + COLUMN / 2).div_euclid(COLUMN);
    (columns, distance - columns * COLUMN)
}
