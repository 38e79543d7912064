//! The variables and the routines of `cells.s` and `sprites.s`.

use bytecell::Direction;
use bytecell::shell::Arrival;
use bytecell_commodore::Register;
use bytecell_formats::Word;
use bytecell_formats::c64::{HEROES, ROOM, Style};

/// The column of a pair of sprites that belongs to no cell.
pub const FREE: u8 = u8::MAX;

/// An instruction with an address.
type Instruction = [Register; 3];

/// The pairs of sprites.
#[repr(C)]
pub struct Pairs {
    pub cell_x: [Register; HEROES],
    pub cell_y: [Register; HEROES],
    /// In steps of four pixels.
    _x: [Register; HEROES],
    _y: [Register; HEROES],
    /// What each is about to show, if it has moved, and what it shows.
    pub hero: [Register; HEROES],
    pub dressed_as: [Register; HEROES],
    /// Two bits for each pair.
    pub is_aside: [Register; HEROES],
    pub used: Register,
}

unsafe extern "C" {
    /// The character at which each column and row of cells begins.
    #[link_name = "c64_columns"]
    pub safe static COLUMNS: [Register; ROOM[0] as usize];
    #[link_name = "c64_rows"]
    pub safe static ROWS: [Register; ROOM[1] as usize];
    /// The characters along a tile's side.
    #[link_name = "c64_size"]
    pub safe static SIZE: Register;
    /// The highest row of characters that has changed.
    #[link_name = "c64_top"]
    pub safe static TOP: Register;
    /// Not zero if the whole view will be copied from the shadow.
    #[link_name = "c64_is_all"]
    pub safe static IS_ALL: Register;
    /// `ONLY_MOVING` where a tile takes too long to be drawn half way.
    #[link_name = "c64_is_slow"]
    pub safe static IS_SLOW: Register;
    #[link_name = "c64_queued"]
    pub safe static QUEUED: Register;
    #[link_name = "c64_pairs"]
    pub safe static PAIRS: Pairs;

    safe static c64_slots: Instruction;
    safe static c64_grounds: Instruction;
    safe static c64_hero_numbers: Instruction;
    safe static c64_heroes: Instruction;
    safe static c64_copier: Instruction;
    safe static c64_row_copier: Instruction;
    pub safe static c64_finder: Instruction;

    /// These three need a style, and a cell of the view.
    pub fn c64_put(x: u8, y: u8, tile: u8);
    pub fn c64_put_ground(x: u8, y: u8, tile: u8);
    pub fn c64_put_arriving(x: u8, y: u8, tile: u8, towards: u8) -> Arrival;
    pub safe fn c64_land();
    pub safe fn c64_flush();
    pub safe fn c64_show_sprites();
    pub safe fn c64_find_tile() -> u8;
}

const _: () = assert!(matches!(
    Direction::ALL,
    [
        Direction::Up,
        Direction::Down,
        Direction::Left,
        Direction::Right
    ]
));

#[inline(always)]
pub fn aim(instruction: &Instruction, at: Word) {
    let [low, high] = at.get().to_le_bytes();
    instruction[1].set(low);
    instruction[2].set(high);
}

pub fn take_up(style: &Style) {
    aim(&c64_slots, style.slots);
    aim(&c64_grounds, style.grounds);
    aim(&c64_hero_numbers, style.hero_numbers);
    aim(&c64_heroes, style.heroes);
    aim(&c64_copier, style.copier);
    aim(&c64_row_copier, style.row_copier);
}
