//! Turns strokes into commands: letter keys, the fire button's chords, repeat.

use super::{Controls, Key};

/// A held key waits this much longer for its first repeat, in milliseconds, so
/// that a slow tap is one step.
const FIRST_REPEAT_DELAY: u16 = 100;

/// What the keys are for at present.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Playing,
    Choosing,
    Typing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fire {
    Released,
    Alone,
    InChord,
}

#[derive(Debug)]
pub struct Keys {
    /// The key last pressed, while it is down, and what it meant then.
    held: Key,
    meaning: Key,
    /// Milliseconds until it repeats.
    wait: u16,
    fire: Fire,
}

impl Keys {
    pub const NONE: Key = Key(0);

    pub const fn new() -> Self {
        Self {
            held: Self::NONE,
            meaning: Self::NONE,
            wait: 0,
            fire: Fire::Released,
        }
    }

    /// Keeps what is held now from repeating, and fire from acting on release.
    pub fn forget(&mut self) {
        self.held = Self::NONE;
        if self.fire == Fire::Alone {
            self.fire = Fire::InChord;
        }
    }

    pub fn is_holding(&self) -> bool {
        self.held != Self::NONE
    }

    /// The next command that was pressed, or [`Keys::NONE`].
    #[inline(never)]
    pub fn pressed(&mut self, controls: &mut impl Controls, now: Use, interval: u16) -> Key {
        while let Some(stroke) = controls.poll() {
            if stroke.key == Key::FIRE {
                let was = self.fire;
                self.fire = if stroke.is_down {
                    Fire::Alone
                } else {
                    Fire::Released
                };
                self.held = Self::NONE;
                if stroke.is_down && now != Use::Playing {
                    self.fire = Fire::InChord;
                    return Key::ACTION;
                } else if !stroke.is_down && was == Fire::Alone {
                    return Key::ACTION;
                }
            } else if stroke.is_down {
                self.held = stroke.key;
                self.meaning = self.meaning_of(stroke.key, now);
                self.wait = interval.saturating_add(FIRST_REPEAT_DELAY);
                return self.meaning;
            } else if stroke.key == self.held {
                self.held = Self::NONE;
            }
        }
        Self::NONE
    }

    fn meaning_of(&mut self, key: Key, now: Use) -> Key {
        const CHORDS: [Key; 4] = [Key::RESTART, Key::MENU, Key::UNDO, Key::MUSIC];
        // In the order of the keys' numbers, from 1.
        const LETTERS: &[u8; 9] = b"WSADXZRQM";
        if let Some(&chord) = CHORDS.get(usize::from(key.0.wrapping_sub(1)))
            && self.fire != Fire::Released
            && now == Use::Playing
        {
            self.fire = Fire::InChord;
            return chord;
        }
        if key.0 < b'A' || now == Use::Typing {
            return key;
        }
        let mut command = LETTERS.len() as u8;
        while command != 0 {
            if LETTERS.get(usize::from(command - 1)) == Some(&key.0) {
                return Key(command);
            }
            command -= 1;
        }
        key
    }

    /// The command of a held key whose time has come again, or [`Keys::NONE`].
    #[inline(never)]
    pub fn repeated(&mut self, elapsed: u16, interval: u16) -> Key {
        self.wait = self.wait.saturating_sub(elapsed);
        if self.wait != 0 || self.held == Self::NONE || self.meaning.0 > Key::UNDO.0 {
            return Self::NONE;
        }
        self.wait = interval;
        self.meaning
    }
}
