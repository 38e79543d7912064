//! Figures on their way from one cell to the next.
//!
//! A display cannot be read back, so the cells under them are kept here and
//! each pixel is worked out afresh, which also spares it any flicker.

use super::art::{SIDE, Tile};
use crate::Direction;
use crate::shell::Pair;
use embedded_graphics::prelude::Point;
use fixed::types::U1F15;
use heapless::Vec;

/// Figures beyond these appear when the move is over.
const MAX_FIGURES: usize = 12;
/// The share of a move that a millisecond takes. The shell ends a move after 50.
const PACE: U1F15 = U1F15::lit("0.015");
/// Where the first frame of a move shows a figure.
const START: U1F15 = U1F15::lit("0.25");

pub struct Glides<C> {
    figures: Vec<(Pair, Direction, Tile<C>), MAX_FIGURES>,
    progress: U1F15,
}

impl<C: Copy> Glides<C> {
    pub const fn new() -> Self {
        Self {
            figures: Vec::new(),
            progress: START,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.figures.is_empty()
    }

    pub fn add(&mut self, at: Pair, tile: Tile<C>, towards: Direction) {
        self.progress = START;
        let _ = self.figures.push((at, towards, tile));
    }

    pub fn clear(&mut self) {
        self.figures.clear();
    }

    pub fn pass(&mut self, milliseconds: u16) {
        let gone = PACE.saturating_mul_int(milliseconds);
        self.progress = self.progress.saturating_add(gone).min(U1F15::ONE);
    }

    /// The figures that overlap a cell, each with its corner in pixels from the cell's.
    pub fn over(&self, cell: Pair, scale: u8) -> Vec<(Point, &Tile<C>), MAX_FIGURES> {
        let side = i32::from(scale) * SIDE as i32;
        let to_go = U1F15::ONE.saturating_sub(self.progress);
        let lag = (i32::from(to_go.to_bits()) * side) >> U1F15::FRAC_NBITS;
        let mut over = Vec::new();
        for (at, towards, tile) in &self.figures {
            let home = Point::new(
                i32::from(at.x) - i32::from(cell.x),
                i32::from(at.y) - i32::from(cell.y),
            );
            let corner = home * side
                + match towards {
                    Direction::Up => Point::new(0, lag),
                    Direction::Down => Point::new(0, -lag),
                    Direction::Left => Point::new(lag, 0),
                    Direction::Right => Point::new(-lag, 0),
                };
            if corner.x.abs() < side && corner.y.abs() < side {
                let _ = over.push((corner, tile));
            }
        }
        over
    }
}
