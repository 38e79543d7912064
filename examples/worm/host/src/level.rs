//! A level as the rules take it.

use bytecell::{Board, Direction, Storage};
use std::fmt;
use worm::cell::{self, HEAD, PIECE};

/// A column and a row.
pub(crate) type Place = (usize, usize);

/// A grid of [cells](worm::cell) that holds one whole worm. It displays as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// Column by column.
    pub(crate) cells: Vec<u8>,
}

impl Level {
    pub(crate) fn void(width: usize, height: usize) -> Self {
        Self {
            width,
            height,
            cells: vec![cell::VOID; width * height],
        }
    }

    /// A board as it stands.
    pub fn of<S: Storage>(board: &Board<S>) -> Self {
        Self {
            width: board.width().into(),
            height: board.height().into(),
            cells: board.cells().map(|cell| board.get(cell, 0)).collect(),
        }
    }

    /// Its columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// A cell; void outside the level.
    pub fn get(&self, (x, y): Place) -> u8 {
        match x < self.width && y < self.height {
            true => self.cells[x * self.height + y],
            false => cell::VOID,
        }
    }

    pub(crate) fn add(&mut self, (x, y): Place, bits: u8) {
        self.cells[x * self.height + y] |= bits;
    }

    /// Lays the worm, head first. An error is the first segment that is not next to the one ahead.
    pub(crate) fn add_worm(&mut self, segments: &[Place]) -> Result<(), usize> {
        for (number, &place) in segments.iter().enumerate() {
            let piece = match number.checked_sub(1) {
                None => HEAD,
                Some(ahead) => {
                    let leads_there = |&way: &Direction| step(place, way) == segments[ahead];
                    cell::body(Direction::ALL.into_iter().find(leads_there).ok_or(number)?)
                }
            };
            self.add(place, piece);
        }
        Ok(())
    }

    /// The worm's cells, head first.
    pub fn worm(&self) -> Vec<Place> {
        let mut places = (0..self.width).flat_map(|x| (0..self.height).map(move |y| (x, y)));
        let head = places.find(|&place| self.get(place) & PIECE == HEAD);
        let behind = |&place: &Place| {
            let points_back =
                |&way: &Direction| self.get(step(place, way)) & PIECE == cell::body(way.opposite());
            Some(step(place, Direction::ALL.into_iter().find(points_back)?))
        };
        std::iter::successors(head, behind).collect()
    }
}

fn step((x, y): Place, way: Direction) -> Place {
    match way {
        Direction::Up => (x, y.wrapping_sub(1)),
        Direction::Down => (x, y + 1),
        Direction::Left => (x.wrapping_sub(1), y),
        Direction::Right => (x + 1, y),
    }
}

/// The bytes for [`worm::Worm::new`].
pub fn pack(levels: &[Level]) -> Vec<u8> {
    let bytes =
        |level: &Level| [&[level.width as u8, level.height as u8], &level.cells[..]].concat();
    levels.iter().flat_map(bytes).collect()
}

/// A fault in a file of levels, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
