//! Pages and levels in hires characters.

use crate::C64;
use crate::video::{self, COLUMNS, Place, ROWS, Set};
use bytecell::Direction;
use bytecell::shell::{Display, Ink, Pair};
use bytecell_formats::TITLE_ROWS;
use bytecell_formats::c64::{FIRST_SMALL_TILE, LARGE_VIEW, SMALL_VIEW, SOLID, Tile};

/// How the screen is being used.
#[derive(Debug)]
pub struct Layout {
    pub set: Set,
    /// The character at which the level's top left cell begins.
    corner: Pair,
    /// The title picture's glyphs are where the small tiles' belong.
    is_title_in_set: bool,
    /// The next character that can be drawn afresh, for the caption.
    spare: u8,
}

impl Layout {
    pub const fn new() -> Self {
        Self {
            set: Set::Text,
            corner: Pair { x: 0, y: 0 },
            is_title_in_set: false,
            spare: 0,
        }
    }
}

impl Display for C64 {
    fn page_size(&self) -> Pair {
        Pair {
            x: COLUMNS,
            y: ROWS,
        }
    }

    #[inline(never)]
    fn begin_page(&mut self) {
        let background = self.art.header().background;
        self.sprites.clear();
        self.changes.clear();
        video::begin(Set::Text, background, background, b' ');
    }

    #[inline(never)]
    fn title_picture(&mut self) -> u8 {
        let art = self.art.header();
        let [columns, rows] = art.title_size;
        if rows == 0 {
            return 0;
        }
        self.swap_title(true);
        let top = (TITLE_ROWS + 2 - rows) / 2;
        let mut cell = self.art.address(art.title_cells).cast::<[u8; 2]>();
        for row in top..top + rows {
            for column in 0..columns {
                // SAFETY: the picture has this many cells.
                let [character, ink] = unsafe { *cell };
                Place::new(art.title_column + column, row).put(character, ink);
                cell = cell.wrapping_add(1);
            }
        }
        top + rows + 1
    }

    #[inline(never)]
    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let (start, ink) = (Place::new(0, row), self.art.header().inks[ink as usize]);
        let indent = COLUMNS.wrapping_sub(text.len() as u8) / 2;
        for column in 0..COLUMNS {
            let character = text.get(usize::from(column.wrapping_sub(indent)));
            start
                .plus(column as i8)
                .put(character.copied().unwrap_or(b' '), ink);
        }
    }

    #[inline(never)]
    fn begin_level(&mut self, wanted: Pair) -> Pair {
        let is_large = wanted.x <= LARGE_VIEW[0] && wanted.y <= LARGE_VIEW[1];
        let shown = Pair {
            x: wanted.x.min(SMALL_VIEW[0]),
            y: wanted.y.min(SMALL_VIEW[1]),
        };
        self.layout.set = if is_large { Set::Large } else { Set::Text };
        let size = self.scaled(shown);
        self.layout.corner = Pair {
            x: (COLUMNS - size.x) / 2,
            y: (ROWS - 1 - size.y) / 2,
        };
        self.sprites.clear();
        self.changes.clear();
        video::begin(
            self.layout.set,
            self.art.header().paper,
            self.art.header().background,
            SOLID,
        );
        self.swap_title(false);
        shown
    }

    #[inline(never)]
    fn caption(&mut self, name: &[u8], code: &[u8]) {
        self.layout.spare = 0;
        self.label(COLUMNS - 1 - code.len() as u8, code);
        self.label(1, name);
    }

    fn begin_view(&mut self, first: Pair) {
        if cfg!(feature = "planned") {
            self.areas.enter(&self.art, self.layout.set, first);
        }
    }

    #[inline(never)]
    fn draw(&mut self, at: Pair, cell: &[u8]) {
        let mut tile = self.art.tile(cell);
        self.sprites.release(at);
        let corner = self.corner_of(at);
        if self.show_hero(
            at,
            tile,
            Pair {
                x: corner.x << 1,
                y: corner.y << 1,
            },
        ) {
            tile = self.art.ground(tile);
        }
        self.put(corner, tile, None);
    }

    fn figure(&mut self, cell: &[u8]) -> u8 {
        self.art.tile(cell).figure
    }

    #[inline(never)]
    fn draw_ground(&mut self, at: Pair, cell: &[u8]) {
        self.sprites.release(at);
        let corner = self.corner_of(at);
        self.put(corner, self.art.ground(self.art.tile(cell)), None);
    }

    #[inline(never)]
    fn draw_arriving(&mut self, at: Pair, cell: &[u8], towards: Direction) {
        const BACK_X: [i8; 4] = [0, 0, 1, -1];
        const BACK_Y: [i8; 4] = [1, -1, 0, 0];
        let (tile, corner, way) = (self.art.tile(cell), self.corner_of(at), towards as usize);
        let half = self.scaled(Pair {
            x: BACK_X[way] as u8,
            y: BACK_Y[way] as u8,
        });
        let sprite = Pair {
            x: (corner.x << 1).wrapping_add(half.x),
            y: (corner.y << 1).wrapping_add(half.y),
        };
        if self.show_hero(at, tile, sprite) {
            return;
        }
        let behind = Pair {
            x: corner.x.wrapping_add_signed(BACK_X[way]),
            y: corner.y.wrapping_add_signed(BACK_Y[way]),
        };
        if self.layout.set == Set::Text {
            self.put(corner, tile, Some(towards.opposite()));
        }
        self.put(behind, tile, Some(towards));
    }

    fn present(&mut self) {
        if self.show_changes() {
            self.clock.claim_frame();
        }
        video::show();
    }
}

impl C64 {
    /// From cells to characters.
    fn scaled(&self, cells: Pair) -> Pair {
        if self.layout.set == Set::Large {
            Pair {
                x: cells.x << 1,
                y: cells.y << 1,
            }
        } else {
            cells
        }
    }

    #[inline(never)]
    fn corner_of(&self, at: Pair) -> Pair {
        let (at, corner) = (self.scaled(at), self.layout.corner);
        Pair {
            x: corner.x.wrapping_add(at.x),
            y: corner.y.wrapping_add(at.y),
        }
    }

    /// Says whether the tile has a hero and there were sprites for it.
    #[inline(never)]
    fn show_hero(&mut self, cell: Pair, tile: &Tile, at: Pair) -> bool {
        let size = usize::from(self.layout.set == Set::Text);
        self.art
            .hero(tile)
            .is_some_and(|hero| self.sprites.claim(cell, at, hero.blocks[size], hero.inks))
    }

    /// Writes on the caption's row.
    #[inline(never)]
    fn label(&mut self, column: u8, text: &[u8]) {
        for at in 0..text.len() as u8 {
            self.put_letter(
                column.wrapping_add(at),
                text.get(usize::from(at)).copied().unwrap_or(0),
            );
        }
    }

    /// Draws a letter of the caption in a spare character, if one is left.
    #[inline(never)]
    fn put_letter(&mut self, column: u8, letter: u8) {
        let spare = self.layout.spare;
        if spare < SOLID {
            self.layout.spare += 1;
            Place::new(column, ROWS - 1).put(spare, self.art.header().caption_ink);
            let (from, to) = (Set::Text.glyph(letter), self.layout.set.glyph(spare));
            // SAFETY: both are in a set.
            unsafe { video::copy_glyph(from, to, self.art.header().caption_flip) }
        }
    }

    /// The title and the small tiles take turns in one part of the text set.
    #[inline(never)]
    fn swap_title(&mut self, wanted: bool) {
        if core::mem::replace(&mut self.layout.is_title_in_set, wanted) != wanted {
            let mut kept = self.art.address(self.art.header().title_glyphs).cast_mut();
            for glyph in 0..self.art.header().title_glyph_count {
                // SAFETY: the art has this many glyphs, and may be written.
                unsafe { video::swap_glyphs(Set::Text.glyph(FIRST_SMALL_TILE | glyph), kept) };
                kept = kept.wrapping_add(8);
            }
        }
    }
}
