//! One cell of a map.

use bytecell::map::Run;

/// The letter of each terrain type.
pub const LETTERS: [u8; Run::TYPES as usize] = *b"wbgrszuv";

const TERRAIN: u8 = Run::TYPES - 1;
const BLOCKED: u8 = Run::TYPES;

/// The terrain type that a letter of either case stands for.
pub fn terrain_of(letter: u8) -> Option<u8> {
    let letter = letter.to_ascii_lowercase();
    (0..Run::TYPES).find(|&terrain| LETTERS[usize::from(terrain)] == letter)
}

/// A terrain type in the low three bits, and the blocker in the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Square(u8);

impl Square {
    /// Only the low three bits of `terrain` count.
    pub const fn new(terrain: u8, is_blocked: bool) -> Self {
        Self(terrain & TERRAIN | if is_blocked { BLOCKED } else { 0 })
    }

    /// From 0 to 7.
    pub const fn terrain(self) -> u8 {
        self.0 & TERRAIN
    }

    /// Whether it stops movers.
    pub const fn is_blocked(self) -> bool {
        self.0 & BLOCKED != 0
    }

    /// The same blocker on other terrain.
    pub const fn with_terrain(self, terrain: u8) -> Self {
        Self(self.0 & BLOCKED | terrain & TERRAIN)
    }

    /// Its terrain's letter, in upper case if it is blocked.
    pub const fn letter(self) -> u8 {
        let letter = LETTERS[self.terrain() as usize];
        match self.is_blocked() {
            true => letter.to_ascii_uppercase(),
            false => letter,
        }
    }
}
