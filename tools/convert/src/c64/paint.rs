//! Draws a level on the host as the C64's driver would.

use super::costumes::Wardrobe;
use super::palette::PALETTE;
use super::scheme::{Blocks, Scheme};
use super::tree::Tree;
use crate::cast::{Bits, Stack, stack_in};
use crate::pages::Stationery;
use crate::picture::Picture;
use crate::shot::{self, SCREEN, View};
use bytecell_formats::c64::{HEROES, ROOM};
use std::collections::BTreeMap;

/// How tiles of one size look.
#[derive(Clone, Debug)]
pub struct Faces {
    pub side: usize,
    pub scheme: Scheme,
    pub tiles: BTreeMap<usize, Blocks>,
    pub wardrobe: Wardrobe,
    pub caption: [u8; 2],
}

/// Draws as the C64's driver does.
#[derive(Clone, Debug)]
pub struct C64Painter {
    pub(super) stationery: Stationery,
    pub(super) background: u8,
    pub(super) bits: Vec<Bits>,
    pub(super) tree: Tree,
    /// For each tile, its objects and the tile under the top one.
    pub(super) tiles: Vec<(Stack, usize)>,
    /// The largest first.
    pub(super) sizes: Vec<Faces>,
}

/// Whether a view of so many cells fits the screen, or as much of it as the smallest tiles show.
pub fn fits(view: [usize; 2], side: usize) -> bool {
    side == 8 || (0..2).all(|axis| view[axis] * side <= 8 * usize::from(ROOM[axis]))
}

impl C64Painter {
    /// The objects that are drawn for a cell's planes.
    pub fn objects_shown(&self, cell: &[u8]) -> &[usize] {
        &self.tiles[self.tree.closest(&stack_in(&self.bits, cell))].0
    }
}

impl shot::Painter for C64Painter {
    fn stationery(&self) -> &Stationery {
        &self.stationery
    }

    fn shown(&self, wanted: [u8; 2]) -> [u8; 2] {
        [0, 1].map(|axis| wanted[axis].min(ROOM[axis]))
    }

    fn paint(&self, view: &View) -> Picture {
        let color = |number: u8| PALETTE[usize::from(number)];
        let mut screen = Picture::filled(SCREEN, color(self.background));
        let shown = view.shown.map(usize::from);
        let Some(faces) = self.sizes.iter().find(|it| fits(shown, it.side)) else {
            return screen;
        };
        let (side, across) = (faces.side, faces.side / 8);
        let [left, top] =
            [0, 1].map(|axis| 8 * ((usize::from(ROOM[axis]) - across * shown[axis]) / 2));
        let mut free_heroes = HEROES;
        for (column, row, cell) in view.cells() {
            let tile = self.tree.closest(&stack_in(&self.bits, cell));
            let (ref stack, ground) = self.tiles[tile];
            let costume = stack.last().and_then(|id| faces.wardrobe.costumes.get(id));
            let costume = costume.filter(|_| free_heroes != 0);
            free_heroes -= usize::from(costume.is_some());
            let Some(blocks) = faces.tiles.get(&costume.map_or(tile, |_| ground)) else {
                continue;
            };
            let picture = Picture::from_fn(side, side, |x, y| {
                let below = faces
                    .scheme
                    .pixel(&blocks[y / 8 * across + x / 8], x % 8, y % 8);
                let above = costume.and_then(|it| faces.wardrobe.pixel(it, side, x, y));
                Some(color(above.unwrap_or(below)))
            });
            screen.draw(left + column * side, top + row * side, &picture);
        }
        let [ink, behind] = faces.caption.map(color);
        view.caption(
            &mut screen,
            ink,
            behind,
            faces.scheme.mode.is_bitmap().into(),
        );
        screen
    }
}
