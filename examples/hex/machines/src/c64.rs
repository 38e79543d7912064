//! Hexagons of four characters each.

use crate::statics::{self, Statics};
use bytecell::shell::Pair;
use bytecell_c64::C64;
use bytecell_commodore::Register;
use bytecell_hex::{Colour, Face, Level, Painter, SIDE, Table, words};
use core::mem::MaybeUninit;

const WORDS: &str = words!(
    "Return or fire plays a stone\n\
     Z takes back   R restarts\n\
     L level   F1 music   STOP menu"
);

/// The characters that the build script adds after the font.
const HEXAGONS: u8 = 128;
const UPRIGHT_BAND: u8 = HEXAGONS + 24;
const LEVEL_BAND: u8 = HEXAGONS + 25;

const BLACK: u8 = 0;
const WHITE: u8 = 1;
const YELLOW: u8 = 7;
const LIGHT_BLUE: u8 = 14;

unsafe extern "C" {
    #[link_name = "__screen"]
    safe static SCREEN: [Register; 0x400];
    #[link_name = "__colors"]
    safe static COLOURS: [Register; 0x400];
}

static mut TABLE: MaybeUninit<Table<C64, Characters, Statics>> = MaybeUninit::uninit();
static mut ART: [u8; made!("c64-records").len()] = *made!("c64-records");
static mut SOUND: [u8; made!("sound").len()] = *made!("sound");

struct Characters;

#[inline(never)]
fn put(column: u8, row: u8, character: u8, ink: u8) {
    let place = (40 * usize::from(row) + usize::from(column)) % SCREEN.len();
    SCREEN[place].set(character);
    COLOURS[place].set(ink);
}

fn corner(x: u8, y: u8) -> (u8, u8) {
    (7 + 2 * x + y, 2 + 2 * y)
}

impl Painter<C64> for Characters {
    /// Expert would take over a minute.
    const STRONGEST: Level = Level::Hard;
    const BAR: u8 = 10;

    fn edges(&mut self, _machine: &mut C64) {
        let (left, top) = corner(0, 0);
        for along in 0..2 * SIDE {
            put(left + along, top - 1, LEVEL_BAND, BLACK);
            put(left + SIDE - 1 + along, top + 2 * SIDE, LEVEL_BAND, BLACK);
            put(left - 1 + along / 2, top + along, UPRIGHT_BAND, WHITE);
            put(
                left + 2 * SIDE + along / 2,
                top + along,
                UPRIGHT_BAND,
                WHITE,
            );
        }
    }

    #[inline(never)]
    fn cell(&mut self, _machine: &mut C64, at: Pair, face: Face) {
        let (picture, ink) = match face.stone {
            None => (0, if face.has_cursor { YELLOW } else { LIGHT_BLUE }),
            Some(colour) => (
                1 + u8::from(face.is_marked),
                if colour == Colour::White {
                    WHITE
                } else {
                    BLACK
                },
            ),
        };
        let (first, (left, top)) = (
            HEXAGONS + 8 * picture + 4 * u8::from(face.has_cursor),
            corner(at.x, at.y),
        );
        for part in 0..4 {
            put(left + part % 2, top + part / 2, first + part, ink);
        }
    }

    fn bar(&mut self, _machine: &mut C64, _shown: u8, length: u8) {
        let character = if length == 0 { b' ' } else { LEVEL_BAND };
        for x in 0..Self::BAR {
            put(
                2 + x,
                20,
                character,
                if x < length { YELLOW } else { LIGHT_BLUE },
            );
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn main() {
    // SAFETY: `main` runs once.
    let (table, thinker) = unsafe { statics::table(&raw mut TABLE, C64::new(), Characters, WORDS) };
    C64::load(made!("c64-characters"), &[]);
    // SAFETY: the build script made the art and the sound, and nothing else uses them.
    unsafe {
        table
            .parts()
            .0
            .start((&raw mut ART).cast(), (&raw mut SOUND).cast())
    };
    // The C64 has no BASIC left to quit to.
    loop {
        let elapsed = table.parts().0.wait_for_frame();
        let _ = table.step(thinker, elapsed);
    }
}
