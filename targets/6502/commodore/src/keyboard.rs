//! Turns the interrupt's queue of changed matrix rows into strokes.

use crate::Register;
use bytecell::shell::{Key, Stroke};

const QUEUE_LENGTH: u8 = 64;
const JOYSTICK: u8 = 8;

unsafe extern "C" {
    safe static commodore_rows: [Register; QUEUE_LENGTH as usize];
    safe static commodore_bits: [Register; QUEUE_LENGTH as usize];
    safe static commodore_entered: Register;
    safe static commodore_left: Register;
    safe static commodore_first_port: Register;
}

const UP: u8 = Key::UP.0;
const DOWN: u8 = Key::DOWN.0;
const LEFT: u8 = Key::LEFT.0;
const RIGHT: u8 = Key::RIGHT.0;
const ACTION: u8 = Key::ACTION.0;
const MENU: u8 = Key::MENU.0;

/// The key of each bit of each row, or zero.
#[rustfmt::skip]
static KEYS: [u8; 72] = [
    Key::UNDO.0, ACTION, RIGHT, 0, Key::MUSIC.0, 0, 0, DOWN,
    0, b'W', b'A', 0, b'Z', b'S', b'E', 0,
    0, b'R', b'D', 0, b'C', b'F', b'T', b'X',
    0, b'Y', b'G', 0, b'B', b'H', b'U', b'V',
    0, b'I', b'J', 0, b'M', b'K', b'O', b'N',
    0, b'P', b'L', 0, 0, 0, 0, 0,
    0, 0, 0, 0, 0, 0, 0, 0,
    0, MENU, 0, 0, ACTION, 0, b'Q', MENU,
    UP, DOWN, LEFT, RIGHT, Key::FIRE.0, 0, 0, 0,
];

/// The place of a nibble's highest bit, and the bit at each place.
static HIGHEST: [u8; 16] = [0, 0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3];
static BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// The keyboard and the joystick.
#[derive(Debug, Default)]
pub struct Keyboard {
    /// What is down, as far as strokes have told.
    rows: [u8; 16],
    /// What the cursor key last pressed meant, since shift may come up before it.
    cursor: u8,
    /// The bit of the change last taken, or zero if that key came up.
    bit: u8,
}

impl Keyboard {
    /// With nothing pressed.
    pub const fn new() -> Self {
        Self {
            rows: [0; 16],
            cursor: 0,
            bit: 0,
        }
    }

    /// Takes a joystick in port 1 as well as in port 2.
    pub fn use_both_ports(&mut self) {
        commodore_first_port.set(0x1f);
    }

    /// The oldest stroke not yet taken.
    #[inline(always)]
    pub fn poll(&mut self) -> Option<Stroke> {
        while commodore_left.get() != commodore_entered.get() {
            let key = self.take_change();
            if key != 0 {
                return Some(Stroke {
                    key: Key(key),
                    is_down: self.bit != 0,
                });
            }
        }
        None
    }

    /// Takes one bit's change from the oldest row in the queue, and gives its key or zero.
    #[inline(never)]
    fn take_change(&mut self) -> u8 {
        let oldest = usize::from(commodore_left.get() % QUEUE_LENGTH);
        let (row, bits) = (
            commodore_rows[oldest].get() % 16,
            commodore_bits[oldest].get(),
        );
        let changed = bits ^ self.rows[usize::from(row)];
        // No stick points both up and down, so that is some other device.
        if changed == 0 || row == JOYSTICK && bits & 3 == 3 {
            leave_row();
            return 0;
        }
        // From the top, so that fire comes before a direction pressed with it.
        let place = match changed {
            ..0x10 => HIGHEST[usize::from(changed)],
            _ => HIGHEST[usize::from(changed >> 4)] | 4,
        };
        let bit = BITS[usize::from(place % 8)];
        self.rows[usize::from(row)] ^= bit;
        self.bit = bits & bit;
        if changed == bit {
            leave_row();
        }
        let key = KEYS
            .get(usize::from(row << 3 | place))
            .copied()
            .unwrap_or(0);
        if row == 0 { self.shifted(key) } else { key }
    }

    /// Up and left come just before down and right.
    #[inline(never)]
    fn shifted(&mut self, key: u8) -> u8 {
        if key != DOWN && key != RIGHT {
            return key;
        } else if self.bit != 0 {
            let is_shifted = self.rows[1] & 0x80 | self.rows[6] & 0x10 != 0;
            self.cursor = if is_shifted { key - 1 } else { key };
        }
        if self.cursor == key - 1 {
            self.cursor
        } else {
            key
        }
    }
}

#[inline(always)]
fn leave_row() {
    commodore_left.set(commodore_left.get().wrapping_add(1) % QUEUE_LENGTH);
}
