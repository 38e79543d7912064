//! How a cartridge's game looks and sounds.

use super::format::{self, Section};
use super::{Cartridge, array};
use crate::board::Board;
use crate::effects::Cue;
use crate::grid::{Cell, Field};
use crate::storage::Storage;

/// How to tell that a cell holds an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Object {
    /// The field of its collision layer. The mask is zero for an object that is
    /// in every cell or in none.
    pub field: Field,
    /// What that field holds when the object is there.
    pub value: u8,
}

impl Object {
    /// Whether it is in a cell.
    pub fn is_in<S: Storage>(&self, board: &Board<S>, cell: Cell) -> bool {
        board.field(cell, self.field) == self.value
    }
}

/// An object's picture, five pixels by five.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a>(&'a [u8; format::SPRITE_BYTES]);

impl Sprite<'_> {
    /// The width and the height.
    pub const SIZE: u8 = 5;

    /// Red, green and blue; or `None` where it is transparent.
    pub fn pixel(&self, x: u8, y: u8) -> Option<[u8; 3]> {
        let index = (x < Self::SIZE && y < Self::SIZE).then(|| y * Self::SIZE + x)?;
        let opaque = u32::from_le_bytes(array(self.0, 0)?);
        array(self.0, 4 + 3 * usize::from(index)).filter(|_| opaque >> index & 1 != 0)
    }
}

/// How much of a level shows at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Screen {
    /// All of it.
    Whole,
    /// The page of this size that has the player on it.
    Flick {
        /// In cells.
        width: u8,
        /// In cells.
        height: u8,
    },
    /// This much around the player.
    Zoom {
        /// In cells.
        width: u8,
        /// In cells.
        height: u8,
    },
}

/// How a game is shown and paced. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct View {
    /// Red, green and blue, behind text and around the level.
    pub background: [u8; 3],
    /// Red, green and blue, of text.
    pub foreground: [u8; 3],
    /// How much of a level shows.
    pub screen: Screen,
    /// Between the repeats of a held key.
    pub key_repeat_interval: u16,
    /// Between `again` turns.
    pub again_interval: u16,
    /// Between ticks; zero if the game has none.
    pub realtime_interval: u16,
}

impl<'a> Cartridge<'a> {
    /// How the game is shown and paced.
    pub fn view(&self) -> View {
        let v: [u8; format::VIEW_BYTES] = array(self.section(Section::View), 0).unwrap_or_default();
        let (width, height) = (v[7], v[8]);
        View {
            background: [v[0], v[1], v[2]],
            foreground: [v[3], v[4], v[5]],
            screen: match v[6] {
                1 => Screen::Flick { width, height },
                2 => Screen::Zoom { width, height },
                _ => Screen::Whole,
            },
            key_repeat_interval: u16::from_le_bytes([v[9], v[10]]),
            again_interval: u16::from_le_bytes([v[11], v[12]]),
            realtime_interval: u16::from_le_bytes([v[13], v[14]]),
        }
    }

    /// The objects, in the order they are drawn and numbered.
    pub fn objects(&self) -> impl Iterator<Item = Object> + use<'a> {
        self.object_list(Section::Objects)
    }

    /// The objects that a scrolling screen follows: those of the player.
    pub fn player_objects(&self) -> impl Iterator<Item = Object> + use<'a> {
        self.object_list(Section::Players)
    }

    /// An object's name in lower case, as UTF-8.
    pub fn name(&self, object: u16) -> &'a [u8] {
        self.item(Section::Names, object)
    }

    /// An object's picture.
    pub fn sprite(&self, object: u16) -> Option<Sprite<'a>> {
        let (sprites, _) = self.section(Section::Sprites).as_chunks();
        sprites.get(usize::from(object)).map(Sprite)
    }

    /// The seed from which PuzzleScript makes a sound, if the game has one.
    pub fn sound(&self, cue: Cue) -> Option<u64> {
        let (sounds, _) = self.section(Section::Sounds).as_chunks::<9>();
        let &[_, seed @ ..] = sounds.iter().find(|sound| sound[0] == cue.0)?;
        Some(u64::from_le_bytes(seed))
    }

    fn object_list(&self, section: Section) -> impl Iterator<Item = Object> + use<'a> {
        let (objects, _) = self.section(section).as_chunks();
        objects.iter().map(|&[plane, mask, value]| Object {
            field: Field { plane, mask },
            value,
        })
    }
}
