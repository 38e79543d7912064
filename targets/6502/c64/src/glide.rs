//! Moves the view by a cell, and shows all of it in one frame.
//!
//! The shadow has each cell's slot. It is shifted, and then copied to the screen a
//! row at a time just behind the beam, which takes more than a frame to catch up.

use crate::cells::{self, COLUMNS, FREE, IS_ALL, PAIRS, QUEUED, ROWS, SIZE};
use crate::machine::C64;
use crate::video::{self, Place};
use bytecell::Direction;
use bytecell::shell::Pair;
use bytecell_formats::c64::HEROES;

unsafe extern "C" {
    /// Takes the last cell's distance from the first, in characters, and moves on a row.
    fn c64_copy_row(last: u8);
    fn c64_shift_row_copier(by: u16, length: u8);
    fn c64_copy_strided(from: *const u8, to: *mut u8, first: u8, end: u8, step: u8);
}

#[inline(never)]
fn column(x: u8) -> u8 {
    COLUMNS.get(usize::from(x)).map_or(0, |it| it.get())
}

#[inline(never)]
fn row(y: u8) -> u8 {
    ROWS.get(usize::from(y)).map_or(0, |it| it.get())
}

#[inline(never)]
fn shadow_row(y: u8) -> *mut u8 {
    video::bytes(core::slice::from_ref(Place::new(0, row(y)).shadow()))
}

impl C64 {
    #[inline(never)]
    pub(crate) fn glide(&mut self, towards: Direction) {
        let (size, shown) = (SIZE.get(), self.shown);
        IS_ALL.set(1);
        let (mut by, mut count) = (Pair::default(), shown.y);
        let (left, right) = (column(0), column(shown.x.wrapping_sub(1)));
        let (mut first, mut end, mut step) = (left, right.wrapping_add(size), size);
        match towards {
            Direction::Up => (by.y, count) = (u8::MAX, count.wrapping_sub(1)),
            Direction::Down => (by.y, count) = (1, count.wrapping_sub(1)),
            Direction::Left => {
                (by.x, first, end, step) = (u8::MAX, right, left, size.wrapping_neg())
            }
            Direction::Right => (by.x, end) = (1, right),
        }
        self.glide_heroes(by);
        let aside = if by.x == 0 { 0 } else { step as i8 };
        for done in 0..count {
            let y = if towards == Direction::Up {
                count - done
            } else {
                done
            };
            let from = shadow_row(y.wrapping_add(by.y)).wrapping_offset(aside.into());
            if first != end {
                // SAFETY: all of it lies within the view's part of the shadow.
                unsafe { c64_copy_strided(from, shadow_row(y), first, end, step) }
            }
        }
    }

    /// Keeps each hero on its cell as the view moves.
    #[inline(never)]
    fn glide_heroes(&mut self, by: Pair) {
        let mut used = 0;
        for pair in (0..HEROES as u8).rev() {
            let pair = usize::from(pair);
            let mut x = PAIRS.cell_x[pair].get();
            let y = PAIRS.cell_y[pair].get().wrapping_sub(by.y);
            used <<= 2;
            if x != FREE && x.wrapping_sub(by.x) < self.shown.x && y < self.shown.y {
                (x, used) = (x.wrapping_sub(by.x), used | 3);
                PAIRS.cell_y[pair].set(y);
            } else {
                x = FREE;
            }
            PAIRS.cell_x[pair].set(x);
            PAIRS.is_aside[pair].set(1);
        }
        PAIRS.used.set(used);
        cells::c64_land();
    }

    #[inline(never)]
    pub(crate) fn glide_on_screen(&mut self) {
        const COPIER_BYTES: [u8; 4] = [12, 12, 48, 108];
        let (size, shown) = (SIZE.get(), self.shown);
        let corner = Pair {
            x: column(0),
            y: row(0),
        };
        let last = column(shown.x.wrapping_sub(1)).wrapping_sub(corner.x);
        IS_ALL.set(0);
        QUEUED.set(0);
        // SAFETY: the style has a row copier of this length, and it is aimed only at the view.
        let shift =
            |by: u16| unsafe { c64_shift_row_copier(by, COPIER_BYTES[usize::from(size % 4)]) };
        let stride = Place::new(0, size).offset();
        let mut moved = Place::new(corner.x, corner.y).offset();
        shift(moved);

        let mut bottom = video::line_of(corner.y);
        video::wait_for_line(bottom);
        // The VIC-II reads a row of characters on its first line.
        bottom = bottom.wrapping_sub(7);
        let (frame, mut has_sprites) = (self.clock.frame(), false);
        for _ in 0..shown.y {
            bottom = bottom.wrapping_add(size << 3);
            while video::line() < bottom && self.clock.frame() == frame {}
            // SAFETY: as for `shift`.
            unsafe { c64_copy_row(last) };
            moved = moved.wrapping_add(stride);
            if !has_sprites && self.clock.frame() != frame {
                has_sprites = true;
                cells::c64_show_sprites();
            }
        }
        shift(moved.wrapping_neg());
        while self.clock.frame() == frame {}
        cells::c64_show_sprites();
    }
}
