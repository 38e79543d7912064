//! Pages of text, and the way into a level.

use crate::cells::TOP;
use crate::machine::C64;
use crate::video::{self, COLUMNS, Place, ROWS};
use bytecell::Direction;
use bytecell::shell::{Display, Ink, Pair, Tiles};
use bytecell_formats::c64::ROOM;

impl C64 {
    fn tile(&mut self, cell: &[u8]) -> u8 {
        let plane = |plane: u8| cell.get(usize::from(plane)).copied().unwrap_or(0);
        self.find(cell.len() as u8, plane)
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
        self.forget_level();
        video::begin_page(self.art.header.background);
    }

    #[inline(never)]
    fn title_picture(&mut self) -> u8 {
        let art = &self.art.header;
        // SAFETY: the art has that much for both planes, and it ends on the screen.
        unsafe { video::show_picture(art.title_characters, art.title_inks, art.title_length) };
        art.title_bottom
    }

    #[inline(never)]
    fn write(&mut self, row: u8, text: &[u8], ink: Ink) {
        let (start, ink) = (Place::new(0, row), self.art.header.inks[ink as usize]);
        let length = text.len() as u8;
        let mut at = (COLUMNS.wrapping_sub(length) / 2).wrapping_neg();
        for column in 0..COLUMNS {
            let letter = if at < length {
                // SAFETY: the text is at least that long.
                unsafe { *text.as_ptr().add(at.into()) }
            } else {
                b' '
            };
            start.plus(column).put(letter, ink);
            at = at.wrapping_add(1);
        }
    }

    #[inline(never)]
    fn begin_level(&mut self, wanted: Pair) -> Pair {
        let shown = Pair {
            x: wanted.x.min(ROOM[0]),
            y: wanted.y.min(ROOM[1]),
        };
        self.forget_level();
        self.lay_out(shown);
        shown
    }

    #[inline(never)]
    fn caption(&mut self, name: &[u8], code: &[u8]) {
        self.spare_letter = 0;
        self.label(COLUMNS - 1 - code.len() as u8, code);
        self.label(1, name);
    }

    fn begin_view(&mut self, first: Pair) {
        self.enter_area(first);
        self.begin_redrawing();
    }

    fn scroll(&mut self, first: Pair, towards: Direction) -> bool {
        let can_glide = self.art.style.row_copier.get() != 0 && self.shown.x != 0;
        if can_glide {
            self.enter_area(first);
            self.glide(towards);
        }
        can_glide
    }

    fn draw(&mut self, at: Pair, cell: &[u8]) {
        let tile = self.tile(cell);
        self.put(at, tile);
    }

    fn figure(&mut self, cell: &[u8]) -> u8 {
        let tile = self.tile(cell);
        self.figure_of(tile)
    }

    fn draw_ground(&mut self, at: Pair, cell: &[u8]) {
        let tile = self.tile(cell);
        self.put_ground(at, tile);
    }

    fn draw_arriving(&mut self, at: Pair, cell: &[u8], towards: Direction) {
        let tile = self.tile(cell);
        self.put_arriving(at, tile, towards);
    }

    fn present(&mut self) {
        if TOP.get() < ROWS {
            self.show_changes();
        }
        video::show();
    }

    #[inline(always)]
    fn tiles(&mut self) -> Option<&mut impl Tiles> {
        Some(self)
    }
}
