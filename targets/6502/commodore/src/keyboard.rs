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

/// The keyboard and the joystick.
#[derive(Debug, Default)]
pub struct Keyboard {
    /// What is down, as far as strokes have told.
    rows: [u8; 16],
    /// What the cursor key last pressed meant, since shift may come up before it.
    cursor: u8,
}

impl Keyboard {
    /// With nothing pressed.
    pub const fn new() -> Self {
        Self {
            rows: [0; 16],
            cursor: 0,
        }
    }

    /// Takes a joystick in port 1 as well as in port 2.
    pub fn use_both_ports(&mut self) {
        commodore_first_port.set(0x1f);
    }

    /// The oldest stroke not yet taken.
    #[inline(never)]
    pub fn poll(&mut self) -> Option<Stroke> {
        loop {
            let oldest = commodore_left.get() % QUEUE_LENGTH;
            if oldest == commodore_entered.get() {
                return None;
            }
            let row = commodore_rows[usize::from(oldest)].get() % 16;
            let bits = commodore_bits[usize::from(oldest)].get();
            let changed = bits ^ self.rows[usize::from(row)];
            // No stick points both up and down, so that is some other device.
            if changed == 0 || row == JOYSTICK && bits & 3 == 3 {
                commodore_left.set((oldest + 1) % QUEUE_LENGTH);
                continue;
            }
            // From the top, so that fire comes before a direction pressed with it.
            let (mut bit, mut place) = (0x80, row * 8 + 7);
            if changed < 0x10 {
                (bit, place) = (0x08, place - 4);
            }
            while changed & bit == 0 {
                (bit, place) = (bit >> 1, place - 1);
            }
            self.rows[usize::from(row)] ^= bit;
            if changed == bit {
                commodore_left.set((oldest + 1) % QUEUE_LENGTH);
            }
            let is_down = bits & bit != 0;
            let mut key = KEYS.get(usize::from(place)).copied().unwrap_or(0);
            if row == 0 && matches!(key, DOWN | RIGHT) {
                key = self.shifted(key, is_down);
            }
            if key != 0 {
                return Some(Stroke {
                    key: Key(key),
                    is_down,
                });
            }
        }
    }

    /// Up and left come just before down and right.
    fn shifted(&mut self, key: u8, is_down: bool) -> u8 {
        if is_down {
            let is_shifted = self.rows[1] & 0x80 != 0 || self.rows[6] & 0x10 != 0;
            self.cursor = key - u8::from(is_shifted);
        }
        if is_down || self.cursor == key - 1 {
            self.cursor
        } else {
            key
        }
    }
}
