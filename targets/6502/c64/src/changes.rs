//! Tiles that wait to be put on the screen.
//!
//! Finding a tile takes far longer than putting it. Putting a move's tiles
//! together, ahead of the beam, keeps a frame from showing half of them.

use crate::C64;
use crate::video::{self, Place, Set, under_io};
use bytecell::Direction;
use bytecell::shell::Pair;
use bytecell_formats::c64::{FIRST_FREE, Tile};

const CAPACITY: u8 = 16;
/// The characters between [`FIRST_FREE`] and the font.
const SPARES: u8 = b' ' - FIRST_FREE;

#[derive(Debug)]
pub struct Changes {
    len: u8,
    column: [u8; CAPACITY as usize],
    row: [u8; CAPACITY as usize],
    tile: [Option<&'static Tile>; CAPACITY as usize],
    /// For an 8x8 tile that is between two cells, the way that it has gone.
    away: [Option<Direction>; CAPACITY as usize],
    /// How many spare characters show such tiles.
    spares: u8,
}

impl Changes {
    pub const fn new() -> Self {
        Self {
            len: 0,
            column: [0; _],
            row: [0; _],
            tile: [None; _],
            away: [None; _],
            spares: 0,
        }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl C64 {
    /// Queues a tile whose top left character is `at`.
    #[inline(never)]
    pub(crate) fn put(&mut self, at: Pair, tile: &'static Tile, away: Option<Direction>) {
        if self.changes.len == CAPACITY {
            self.flush();
        }
        let changes = &mut self.changes;
        let index = usize::from(changes.len % CAPACITY);
        (changes.column[index], changes.row[index]) = (at.x, at.y);
        (changes.tile[index], changes.away[index]) = (Some(tile), away);
        changes.len += 1;
    }

    /// Puts what is queued once the beam is clear of it, and says whether there was any.
    #[inline(never)]
    pub(crate) fn show_changes(&mut self) -> bool {
        let is_changed = self.changes.len != 0;
        if is_changed {
            video::wait_until_above(self.changes.row[0]);
        }
        self.sprites.present();
        self.flush();
        self.changes.spares = 0;
        is_changed
    }

    #[inline(never)]
    fn flush(&mut self) {
        for index in 0..core::mem::take(&mut self.changes.len) {
            let (changes, index) = (&self.changes, usize::from(index % CAPACITY));
            let place = Place::new(changes.column[index], changes.row[index]);
            let Some(tile) = changes.tile[index] else {
                continue;
            };
            match (self.layout.set, changes.away[index]) {
                (Set::Large, _) => place.put_square(&tile.large, &tile.inks),
                (Set::Text, None) => place.put(tile.small, tile.inks[0] >> 4),
                (Set::Text, Some(away)) => self.overlay(place, tile, away),
            }
        }
    }

    /// Adds to a place what is left of a small tile after it has gone half a
    /// cell `away`. With no spare character left, the place stays as it is.
    #[inline(never)]
    fn overlay(&mut self, place: Place, tile: &Tile, away: Direction) {
        let (mut character, mut kept) = (place.character(), 0xff);
        if character.wrapping_sub(FIRST_FREE) >= self.changes.spares {
            if self.changes.spares == SPARES {
                return;
            }
            (character, kept) = (FIRST_FREE + self.changes.spares, 0);
            self.changes.spares += 1;
        }
        let (from, to) = (Set::Text.glyph(tile.small), Set::Text.glyph(character));
        // SAFETY: a glyph has eight rows.
        under_io(|| unsafe {
            for row in 0..8u8 {
                let bits = |row: u8| from.add(row.into()).read_volatile();
                let bits = match away {
                    Direction::Left => bits(row) << 4,
                    Direction::Right => bits(row) >> 4,
                    _ if (row < 4) == (away == Direction::Up) => bits(row ^ 4),
                    _ => 0,
                };
                let row = to.add(row.into());
                row.write_volatile(row.read_volatile() & kept | bits);
            }
        });
        place.put(character, tile.inks[0] >> 4);
    }
}
