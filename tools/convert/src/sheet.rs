//! A game's objects as the C64 shows them, on a PNG sheet that an author can edit.
//!
//! Each object has a slot with its 16x16 tile, its 8x8 tile and its name. The name is
//! how a slot is known again, so a sheet outlasts changes to the game's list of objects.

use crate::c64::{Art, Budget, PALETTE};
use crate::cast::{Cast, Stack};
use crate::color::{C64, Rgb};
use crate::picture::Picture;
use crate::shot::{Painter, View};
use crate::text::{self, Glyph};
use bytecell_formats::c64::ROOM;
use bytecell_puzzlescript::model::Game;
use std::collections::{BTreeMap, HashMap};

const SLOT: [usize; 2] = [168, 24];
const COLUMNS: usize = 3;
const MOST_ROWS: usize = 512;
/// The side of each tile, and where it lies in its slot.
const TILES: [(usize, [usize; 2]); 2] = [(16, [0, 0]), (8, [20, 4])];
const LABEL: [usize; 2] = [32, 4];
const LABEL_LENGTH: usize = 16;
/// None of the C64's, so that replacing a colour leaves the names alone.
const LABEL_COLOR: Rgb = [0x88, 0x88, 0xa0];
/// An editor that manages colour may shift each level this much.
const DRIFT: u8 = 3;
/// The side of PuzzleScript's own sprites.
const SPRITE: usize = 5;

/// The tiles of an edited sheet, by object.
#[derive(Clone, Debug, Default)]
pub struct Sheet(BTreeMap<usize, [Picture; 2]>);

/// The sheet of a cast.
pub fn export(cast: &Cast) -> Picture {
    let rows = cast.pieces.len().div_ceil(COLUMNS);
    let mut sheet = Picture::clear([COLUMNS * SLOT[0], rows * SLOT[1]]);
    let mut order: Vec<_> = cast.pieces.iter().zip(tiles(cast)).collect();
    order.sort_by_key(|(piece, _)| &piece.name);
    for (slot, (piece, tiles)) in order.into_iter().enumerate() {
        let (left, top) = (slot % COLUMNS * SLOT[0], slot / COLUMNS * SLOT[1]);
        for (tile, (_, [x, y])) in tiles.iter().zip(TILES) {
            sheet.draw(left + x, top + y, tile);
        }
        let letters = label(&piece.name);
        let name = Picture::from_fn(8 * LABEL_LENGTH, 8, |x, y| {
            (letters[x / 8][y] << (x % 8) >= 0x80).then_some(LABEL_COLOR)
        });
        sheet.draw(left + LABEL[0], top + LABEL[1], &name);
    }
    sheet
}

impl Sheet {
    pub(crate) fn read(file: &[u8], game: &Game) -> Result<Self, String> {
        let width = COLUMNS * SLOT[0];
        let sheet = Picture::from_png(file, [8 * width, MOST_ROWS * SLOT[1]])?;
        if sheet.width() != width || sheet.height() % SLOT[1] != 0 {
            return Err(format!(
                "it is {}x{}, and a sheet from `bytecell shot --art` is {width} wide, in rows of {}",
                sheet.width(),
                sheet.height(),
                SLOT[1]
            ));
        }
        if sheet.is_opaque() {
            return Err("it has lost its transparency; save it with an alpha channel".into());
        }
        let labels = game.objects.iter().map(|object| label(&object.name));
        let objects: HashMap<_, _> = labels.zip(0..).collect();
        let mut tiles = BTreeMap::new();
        for slot in 0..COLUMNS * sheet.height() / SLOT[1] {
            let (left, top) = (slot % COLUMNS * SLOT[0], slot / COLUMNS * SLOT[1]);
            let is_set = |x, y| sheet.at(left + LABEL[0] + x, top + LABEL[1] + y).is_some();
            let letters: [Glyph; LABEL_LENGTH] = std::array::from_fn(|letter| {
                std::array::from_fn(|y| {
                    (0..8).fold(0, |bits, x| bits << 1 | u8::from(is_set(8 * letter + x, y)))
                })
            });
            let own = TILES.map(|(side, [across, down])| {
                Picture::from_fn(side, side, |x, y| {
                    sheet.at(left + across + x, top + down + y).map(settled)
                })
            });
            let cause = match objects.get(&letters) {
                None if letters == [[0; 8]; LABEL_LENGTH] && !own[0].is_visible() => continue,
                None => "names no object of the game; restore its name, or erase the slot",
                Some(&id) => match tiles.insert(id, own) {
                    None => continue,
                    Some(_) => "names an object that an earlier slot has",
                },
            };
            return Err(format!("the slot at {left},{top} {cause}"));
        }
        Ok(Self(tiles))
    }

    /// Takes up the tiles that differ from what the cast gives without them. The rest
    /// keep the game's art, which suits every size of tile and every ground.
    pub(crate) fn apply(&self, cast: &mut Cast) {
        if self.0.is_empty() {
            return;
        }
        let unedited = tiles(cast);
        for (&id, [large, small]) in &self.0 {
            let piece = &mut cast.pieces[id];
            if *large != unedited[id][0] {
                piece.picture = coarsest(large).recolored(pinned);
            }
            if *small != unedited[id][1] {
                piece.small = Some(small.recolored(pinned));
            }
        }
    }
}

/// A name that is too long, or is not ASCII, ends in a hash of itself.
fn label(name: &str) -> [Glyph; LABEL_LENGTH] {
    let mut text = text::ascii(name);
    if text != name || text.len() > LABEL_LENGTH {
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        text.truncate(LABEL_LENGTH - 7);
        text += &format!("~{:06x}", name.bytes().fold(0x811c_9dc5, mix) & 0xff_ffff);
    }
    let mut letters = text.bytes().map(text::glyph);
    std::array::from_fn(|_| letters.next().unwrap_or_default())
}

fn settled(rgb: Rgb) -> Rgb {
    let is_near = |color: &Rgb| (0..3).all(|at| color[at].abs_diff(rgb[at]) <= DRIFT);
    PALETTE.into_iter().find(is_near).unwrap_or(rgb)
}

/// A colour of the sheet as a skin would name it, which the converter leaves as it is.
fn pinned(rgb: Rgb) -> Rgb {
    let number = PALETTE.iter().position(|&color| color == rgb);
    number.map_or(rgb, |number| C64[number].1)
}

/// A tile that was only recoloured is still a sprite of 5x5, and so scales to any size.
fn coarsest(tile: &Picture) -> Picture {
    let (sprite, side) = (tile.stretched([SPRITE; 2]), tile.width());
    let gives_tile = |across| sprite.stretched([across, side]).stretched([side; 2]) == *tile;
    match gives_tile(side) || gives_tile(side / 2) {
        true => sprite,
        false => tile.clone(),
    }
}

/// Each object's two tiles, cut out of the stack that it tops most often.
fn tiles(cast: &Cast) -> Vec<[Picture; 2]> {
    let views = TILES.map(|(side, _)| ROOM.map(|room| 8 * usize::from(room) / side));
    let budget = Budget {
        largest: TILES[0].0,
        ..Budget::ladder(cast, 0)[0]
    };
    let mut cast = Cast {
        views: views.into(),
        scenery: Vec::new(),
        title: Picture::default(),
        ..cast.clone()
    };
    cast.c64.tile = None;
    let painter = Art::new(&cast, budget).painter;
    let tile = |id: usize, size: usize| {
        let topped = cast.stacks.iter().filter(|it| it.0.last() == Some(&id));
        let stack: Stack = topped
            .max_by_key(|it| it.1)
            .map_or(vec![id], |it| it.0.clone());
        let mut view = View::default();
        view.shown = views[size].map(|cells| cells as u8);
        view.wanted = view.shown;
        view.cells = vec![cell(&cast, &stack), cell(&cast, &stack[..stack.len() - 1])];
        let (screen, side) = (painter.paint(&view), TILES[size].0);
        let shapes = [side, side / 2].map(|across| {
            let shape = cast.sampled(id, [across, side], side);
            shape.stretched([side; 2])
        });
        // Hires and multicolour give it different outlines, and the ground tells which it has.
        let misfit = |shape: &Picture| {
            let is_ground = |x, y| screen.at(x, y) == screen.at(side + x, y);
            let dots = (0..side * side).map(|at| (at % side, at / side));
            dots.filter(|&(x, y)| shape.at(x, y).is_some() == is_ground(x, y))
                .count()
        };
        let shape = &shapes[usize::from(misfit(&shapes[1]) < misfit(&shapes[0]))];
        Picture::from_fn(side, side, |x, y| shape.at(x, y).and(screen.at(x, y)))
    };
    let ids = 0..cast.pieces.len();
    ids.map(|id| [0, 1].map(|size| tile(id, size))).collect()
}

/// The planes of a cell that holds a stack.
fn cell(cast: &Cast, stack: &[usize]) -> Vec<u8> {
    let mut planes = vec![0; bytecell::shell::MAX_PLANES];
    for &id in stack {
        let bits = cast.pieces[id].bits;
        planes[usize::from(bits.plane)] |= bits.value;
    }
    planes
}
