//! Levels as Sokoworm stores them: for each storey a count, then three bytes a cube.

use crate::{Error, Level, MAX_SIDE};
use bytecell::iso::Address;
use std::collections::HashSet;
use worm::cell::{self, GROUND};

/// The ground of each type, from 0.
const GROUNDS: [u8; 5] = [
    cell::VOID,
    cell::FLOOR,
    cell::HOLE,
    cell::WORMHOLE,
    cell::FILLED,
];
const BLOCK: u8 = 4;
const BODY: u8 = 5;
const HEAD: u8 = 6;

struct Cube {
    offset: usize,
    address: Address,
    kind: u8,
}

fn fault(offset: usize, message: impl std::fmt::Display) -> Error {
    Error(format!("offset {offset}: {message}"))
}

/// Reads one level or more.
pub fn read(bytes: &[u8]) -> Result<Vec<Level>, Error> {
    let (mut levels, mut offset) = (Vec::new(), 0);
    while offset < bytes.len() || levels.is_empty() {
        let start = offset;
        let ground = storey(bytes, &mut offset)?;
        levels.push(level(start, &ground, &storey(bytes, &mut offset)?)?);
    }
    Ok(levels)
}

/// Cubes of type 0 are left out. A dropped block becomes one, and must hide nothing.
fn storey(bytes: &[u8], offset: &mut usize) -> Result<Vec<Cube>, Error> {
    let start = *offset;
    let count = bytes.get(start).map(|&count| usize::from(count));
    let count = count.ok_or_else(|| fault(start, "the file ends before a count of cubes"))?;
    *offset += 1 + 3 * count;
    let entries = bytes.get(start + 1..*offset);
    let entries =
        entries.ok_or_else(|| fault(start, format!("the file ends within these {count} cubes")))?;
    let (mut cubes, mut taken) = (Vec::new(), HashSet::new());
    for (offset, &[x, y, kind]) in (start + 1..).step_by(3).zip(entries.as_chunks().0) {
        let address = Address { x, y };
        if kind == 0 {
            continue;
        } else if !taken.insert(address) {
            return Err(fault(
                offset,
                format!("there is a cube at ({x}, {y}) already"),
            ));
        }
        cubes.push(Cube {
            offset,
            address,
            kind,
        });
    }
    Ok(cubes)
}

fn level(start: usize, ground: &[Cube], upstairs: &[Cube]) -> Result<Level, Error> {
    let places = || ground.iter().map(|cube| cube.address.on_grid());
    let left = places().map(|(x, _)| x).min().unwrap_or(0);
    let top = places().map(|(_, y)| y).min().unwrap_or(0);
    // Whatever lies left of the level or above it wraps round to far outside.
    let place = |address: Address| {
        let (x, y) = address.on_grid();
        ((x - left) as usize, (y - top) as usize)
    };
    let (width, height) = ground.iter().fold((0, 0), |(width, height), cube| {
        let (x, y) = place(cube.address);
        ((x + 1).max(width), (y + 1).max(height))
    });
    if width.max(height) > usize::from(MAX_SIDE) {
        let message =
            format!("this level is {width} by {height}, but the limit is {MAX_SIDE} each way");
        return Err(fault(start, message));
    }

    let mut level = Level::void(width, height);
    for cube in ground {
        let unknown = || {
            fault(
                cube.offset,
                format!("type {} is no kind of ground", cube.kind),
            )
        };
        let bits = GROUNDS.get(usize::from(cube.kind)).ok_or_else(unknown)?;
        level.add(place(cube.address), *bits);
    }
    let (mut worm, mut offsets) = (Vec::new(), Vec::new());
    for cube in upstairs {
        let at = place(cube.address.below());
        if matches!(level.get(at) & GROUND, cell::VOID | cell::HOLE) {
            return Err(fault(cube.offset, "this cube has nothing to stand on"));
        }
        match (cube.kind, worm.is_empty()) {
            (BLOCK, _) => level.add(at, cell::BLOCK),
            (HEAD, true) | (BODY, false) => {
                worm.push(at);
                offsets.push(cube.offset);
            }
            (HEAD, false) => return Err(fault(cube.offset, "the worm has a head already")),
            (BODY, true) => return Err(fault(cube.offset, "the head must come before the body")),
            (kind, _) => {
                return Err(fault(
                    cube.offset,
                    format!("type {kind} is no kind of piece"),
                ));
            }
        }
    }
    if worm.is_empty() {
        return Err(fault(start, "this level has no head"));
    }
    level.add_worm(&worm).map_err(|number| {
        let message = "the worm is in pieces: this segment is not next to the one before";
        fault(offsets[number], message)
    })?;
    Ok(level)
}
