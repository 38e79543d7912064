//! Turns the interrupt's queue of changed matrix rows into the editor's keys. The games' driver
//! would not do: it knows neither Ctrl nor the signs.

use bytecell_commodore::Register;
use bytecell_editor::{Key, LETTERS};

const QUEUE_LENGTH: u8 = 64;
const JOYSTICK: u8 = 8;
const FIRE: u8 = 0x10;
/// Frames until a held direction repeats, and then between repeats.
const DELAY: u8 = 15;
const INTERVAL: u8 = 3;

unsafe extern "C" {
    safe static commodore_rows: [Register; QUEUE_LENGTH as usize];
    safe static commodore_bits: [Register; QUEUE_LENGTH as usize];
    safe static commodore_entered: Register;
    safe static commodore_left: Register;
}

const MODIFIER: u8 = 0;
const DELETE: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 3;
const HOME: u8 = 4;
const STOP: u8 = 5;
const F1: u8 = 6;
/// A key that does nothing, but can say no to a question.
const OTHER: u8 = b'?';

#[rustfmt::skip]
static MATRIX: [u8; 64] = [
    DELETE, OTHER, RIGHT, OTHER, F1, OTHER, OTHER, DOWN,
    b'3', b'w', b'a', b'4', b'z', b's', b'e', MODIFIER,
    b'5', b'r', b'd', b'6', b'c', b'f', b't', b'x',
    b'7', b'y', b'g', b'8', b'b', b'h', b'u', b'v',
    b'9', b'i', b'j', b'0', b'm', b'k', b'o', b'n',
    b'+', b'p', b'l', b'-', b'.', b':', b'@', b',',
    OTHER, b'*', b';', HOME, MODIFIER, b'=', OTHER, b'/',
    b'1', OTHER, MODIFIER, b'2', b' ', MODIFIER, b'q', STOP,
];

/// The keyboard and joystick 2.
pub struct Keys {
    /// What is down, as far as the queue has been read.
    rows: [u8; 16],
    /// The direction that is held, and the frame in which it repeats.
    held: Option<Key>,
    due: u8,
    /// Fire has been pressed with a direction, so letting it go paints nothing.
    is_chord: bool,
}

impl Keys {
    pub const fn new() -> Self {
        Self {
            rows: [0; _],
            held: None,
            due: 0,
            is_chord: false,
        }
    }

    /// The oldest key not yet taken. Fire types the brush's letter.
    #[inline(never)]
    pub fn poll(&mut self, frame: u8, brush: u8) -> Option<Key> {
        while commodore_left.get() != commodore_entered.get() {
            self.held = None;
            if let Some(key) = self.take_change(brush) {
                if matches!(key, Key::Up | Key::Down | Key::Left | Key::Right) {
                    (self.held, self.due) = (Some(key), frame.wrapping_add(DELAY));
                }
                return Some(key);
            }
        }
        let key = self.held.filter(|_| frame.wrapping_sub(self.due) < 0x80)?;
        self.due = frame.wrapping_add(INTERVAL);
        Some(key)
    }

    /// Takes one bit's change from the oldest row in the queue. The highest comes first, so that
    /// fire comes before a direction pressed with it.
    fn take_change(&mut self, brush: u8) -> Option<Key> {
        let oldest = commodore_left.get() % QUEUE_LENGTH;
        let row = commodore_rows[usize::from(oldest)].get() % 16;
        let bits = commodore_bits[usize::from(oldest)].get();
        let changed = bits ^ self.rows[usize::from(row)];
        let (mut place, mut bit) = (7, 0x80);
        while place != 0 && changed & bit == 0 {
            (place, bit) = (place - 1, bit >> 1);
        }
        if changed & !bit == 0 {
            commodore_left.set((oldest + 1) % QUEUE_LENGTH);
        }
        self.rows[usize::from(row)] ^= changed & bit;
        let is_down = bits & bit != 0;
        if changed == 0 {
            None
        } else if row == JOYSTICK {
            self.stick(bit, is_down, brush)
        } else if is_down {
            self.key(MATRIX[usize::from((row << 3 | place) % 64)])
        } else {
            None
        }
    }

    fn key(&self, code: u8) -> Option<Key> {
        let is_shifted = self.rows[1] & 0x80 | self.rows[6] & 0x10 != 0;
        let is_control = self.rows[7] & 0x04 != 0;
        Some(match (code, is_shifted) {
            (MODIFIER, _) => return None,
            (DELETE, _) => Key::Backspace,
            (RIGHT, false) => Key::Right,
            (RIGHT, true) => Key::Left,
            (DOWN, false) => Key::Down,
            (DOWN, true) => Key::Up,
            (HOME, false) => Key::Home,
            (HOME, true) => Key::End,
            (STOP, _) => Key::Escape,
            (F1, _) => Key::Tab,
            _ if is_control => Key::Control(code),
            _ => Key::Plain(code),
        })
    }

    fn stick(&mut self, switch: u8, is_down: bool, brush: u8) -> Option<Key> {
        if switch == FIRE {
            let is_tap = !is_down && !self.is_chord;
            self.is_chord = false;
            return is_tap.then(|| Key::Plain(LETTERS[usize::from(brush) % LETTERS.len()]));
        } else if !is_down {
            return None;
        }
        self.is_chord = self.rows[usize::from(JOYSTICK)] & FIRE != 0;
        let [alone, with_fire] = match switch {
            1 => [Key::Up, Key::Plain(b' ')],
            2 => [Key::Down, Key::Plain(b'e')],
            4 => [Key::Left, Key::Backspace],
            _ => [Key::Right, Key::Tab],
        };
        Some(if self.is_chord { with_fire } else { alone })
    }
}
