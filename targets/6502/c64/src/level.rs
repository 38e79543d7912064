//! A level's tiles: where they go, and when they reach the screen.

use crate::art::entry;
use crate::cells::{self, COLUMNS, FREE, IS_ALL, IS_SLOW, PAIRS, QUEUED, ROWS, SIZE, TOP};
use crate::machine::C64;
use crate::video::{self, SHADOW};
use bytecell::Direction;
use bytecell::shell::{Arrival, Pair, Tiles};
use bytecell_commodore::{Register, VIC};
use bytecell_formats::c64::{BITMAP, HEROES, LARGEST, ONLY_MOVING, ROOM};

/// In the shadow, the slot of a cell that must be drawn whatever it holds.
const UNKNOWN: u8 = 0xff;

const SPRITES_ENABLED: usize = 0x15;
const SPRITES_TALL: usize = 0x17;
const SPRITES_WIDE: usize = 0x1d;
const SPRITE_COLORS: usize = 0x25;

/// Spaces `count` cells about the middle of `room`, and says whether they fit.
#[inline(never)]
fn space(starts: &Register, count: u8, room: u8) -> bool {
    let (starts, size) = (video::bytes(core::slice::from_ref(starts)), SIZE.get());
    let mut spare = room;
    for _ in 0..count {
        spare = spare.wrapping_sub(SIZE.get());
    }
    let mut next = spare / 2;
    for index in 0..count {
        // SAFETY: the table is `room` long, which no count exceeds.
        unsafe { starts.add(index.into()).write_volatile(next) };
        next = next.wrapping_add(size);
    }
    spare <= room
}

impl C64 {
    pub(crate) fn is_bitmap(&self) -> bool {
        self.art.style.control & BITMAP != 0
    }

    #[inline(never)]
    pub(crate) fn forget_level(&mut self) {
        for pair in 0..HEROES as u8 {
            PAIRS.cell_x[usize::from(pair)].set(FREE);
            PAIRS.hero[usize::from(pair)].set(0);
            PAIRS.dressed_as[usize::from(pair)].set(0);
        }
        PAIRS.used.set(0);
        VIC[SPRITES_ENABLED].set(0);
        QUEUED.set(0);
        IS_ALL.set(0);
        self.shown = Pair::default();
    }

    /// Shows an empty view with the largest tiles that fit. `shown` is within [`ROOM`].
    pub(crate) fn lay_out(&mut self, shown: Pair) {
        SIZE.set(LARGEST);
        while !(space(&COLUMNS[0], shown.x, ROOM[0])
            && space(&ROWS[0], shown.y, ROOM[1])
            && self.art.choose(SIZE.get()))
        {
            SIZE.set(SIZE.get() - 1);
            if SIZE.get() == 0 {
                return;
            }
        }
        self.shown = shown;
        let style = &self.art.style;
        video::begin_level(style, self.art.header.background);
        IS_SLOW.set((style.control & BITMAP) * (ONLY_MOVING / BITMAP));
        video::fill(&SHADOW, UNKNOWN);
        VIC[SPRITES_TALL].set(style.sprite_stretch[1]);
        VIC[SPRITES_WIDE].set(style.sprite_stretch[0]);
        VIC[SPRITE_COLORS].set(style.sprite_colors[0]);
        VIC[SPRITE_COLORS + 1].set(style.sprite_colors[1]);
    }

    #[inline(always)]
    pub(crate) fn enter_area(&mut self, first: Pair) {
        if cfg!(feature = "planned") {
            self.areas.enter(&self.art, first);
        }
    }

    /// The whole view is about to change, and none should see it half done.
    pub(crate) fn begin_redrawing(&mut self) {
        if self.art.style.row_copier.get() != 0 {
            IS_ALL.set(1);
        } else {
            video::hide();
        }
    }

    /// Puts what is queued once the beam is clear of it.
    #[inline(never)]
    pub(crate) fn show_changes(&mut self) {
        if IS_ALL.get() != 0 {
            self.glide_on_screen();
        } else {
            // A bitmap's tiles take so long that they need the whole blank.
            let is_slow = QUEUED.get() != 0 && self.is_bitmap();
            video::wait_until_above(if is_slow { 0 } else { TOP.get() });
            cells::c64_show_sprites();
            if QUEUED.get() != 0 {
                cells::c64_flush();
            }
        }
        TOP.set(video::ROWS);
        self.clock.claim_frame();
    }

    /// Only a view that has been laid out has any cells.
    #[inline(always)]
    fn has(&self, at: Pair) -> bool {
        at.x < self.shown.x && at.y < self.shown.y
    }
}

impl Tiles for C64 {
    #[inline(always)]
    fn find(&mut self, planes: u8, plane: impl Fn(u8) -> u8) -> u8 {
        self.art.find(planes, plane)
    }

    #[inline(always)]
    fn figure_of(&self, tile: u8) -> u8 {
        entry(self.art.header.figures, tile)
    }

    #[inline(never)]
    fn put(&mut self, at: Pair, tile: u8) {
        if self.has(at) {
            // SAFETY: the cell is in the view, which has a style.
            unsafe { cells::c64_put(at.x, at.y, tile) }
        }
    }

    #[inline(always)]
    fn put_ground(&mut self, at: Pair, tile: u8) {
        if self.has(at) {
            // SAFETY: as for `put`.
            unsafe { cells::c64_put_ground(at.x, at.y, tile) }
        }
    }

    #[inline(always)]
    fn put_arriving(&mut self, at: Pair, tile: u8, towards: Direction) -> Arrival {
        if !self.has(at) {
            return Arrival::LANDS;
        }
        // SAFETY: as for `put`.
        unsafe { cells::c64_put_arriving(at.x, at.y, tile, towards as u8) }
    }

    #[inline(always)]
    fn land(&mut self) {
        cells::c64_land();
    }
}
