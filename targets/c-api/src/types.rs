//! What crosses between C and the engine.
#![allow(non_camel_case_types, reason = "C has these names")]

use bytecell::{
    Board, CartridgeError, Cell, Cue, Effects, Engine, Events, Game, Lent, Listener, Options,
    Storage,
};

/// The level is won.
pub const BYTECELL_WON: u8 = 1;
/// The game wants `BYTECELL_TICK` next. This may go on for ever.
pub const BYTECELL_AGAIN: u8 = 2;
/// The rules cancelled the turn.
pub const BYTECELL_CANCELLED: u8 = 4;
/// The board went back to the restart point.
pub const BYTECELL_RESTARTED: u8 = 8;
/// The board became the restart point.
pub const BYTECELL_CHECKPOINT: u8 = 16;
/// Some rules were cut off after 200 rounds.
pub const BYTECELL_LOOP_LIMIT: u8 = 32;
/// The turn needed more memory or time than it has, and was taken back.
pub const BYTECELL_FAULT: u8 = 64;
/// The board changed.
pub const BYTECELL_CHANGED: u8 = 128;

/// The game has no undo.
pub const BYTECELL_NO_UNDO: u8 = 2;
/// The game has no restart.
pub const BYTECELL_NO_RESTART: u8 = 4;
/// The controls should not offer the action.
pub const BYTECELL_NO_ACTION: u8 = 8;
/// A held action button should not repeat.
pub const BYTECELL_NO_REPEAT_ACTION: u8 = 16;
/// Pressing a direction should be no faster than holding it.
pub const BYTECELL_THROTTLE_MOVEMENT: u8 = 32;

/// All of a level shows.
pub const BYTECELL_WHOLE: u8 = 0;
/// The page that has the player on it shows.
pub const BYTECELL_FLICK: u8 = 1;
/// The cells around the player show.
pub const BYTECELL_ZOOM: u8 = 2;

/// How many changed cells a turn lists.
pub const BYTECELL_MAX_CHANGES: usize = 32;
/// How many sounds a turn lists.
pub const BYTECELL_MAX_SOUNDS: usize = 24;

const _: () = {
    assert!(BYTECELL_WON == Events::WON.bits() && BYTECELL_AGAIN == Events::AGAIN.bits());
    assert!(
        BYTECELL_CANCELLED == Events::CANCELLED.bits()
            && BYTECELL_RESTARTED == Events::RESTARTED.bits()
    );
    assert!(
        BYTECELL_CHECKPOINT == Events::CHECKPOINT.bits()
            && BYTECELL_LOOP_LIMIT == Events::LOOP_LIMIT.bits()
    );
    assert!(BYTECELL_FAULT == Events::FAULT.bits() && BYTECELL_CHANGED == Events::CHANGED.bits());
    assert!(BYTECELL_NO_UNDO == Options::NO_UNDO.bits());
    assert!(BYTECELL_NO_RESTART == Options::NO_RESTART.bits());
    assert!(BYTECELL_NO_ACTION == Options::NO_ACTION.bits());
    assert!(BYTECELL_NO_REPEAT_ACTION == Options::NO_REPEAT_ACTION.bits());
    assert!(BYTECELL_THROTTLE_MOVEMENT == Options::THROTTLE_MOVEMENT.bits());
    assert!(BYTECELL_MAX_SOUNDS == Effects::MAX_CUES);
};

/// What every function returns.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum BytecellStatus {
    BYTECELL_OK,
    BYTECELL_NULL_POINTER,
    /// The bytes do not begin as a cartridge does.
    BYTECELL_NOT_A_CARTRIDGE,
    /// The cartridge's format came after this library.
    BYTECELL_NEWER_CARTRIDGE,
    /// The cartridge is cut short or altered.
    BYTECELL_DAMAGED_CARTRIDGE,
    /// The memory or buffer is too small.
    BYTECELL_TOO_SMALL,
    /// The entry is a message or is past the last, or no level has been started.
    BYTECELL_NO_SUCH_LEVEL,
    /// There is no such input, entry, cell, object, sound or checkpoint.
    BYTECELL_OUT_OF_RANGE,
}

pub(crate) use BytecellStatus as Status;

impl From<CartridgeError> for Status {
    fn from(error: CartridgeError) -> Self {
        match error {
            CartridgeError::NotACartridge => Self::BYTECELL_NOT_A_CARTRIDGE,
            CartridgeError::Newer(_) => Self::BYTECELL_NEWER_CARTRIDGE,
            _ => Self::BYTECELL_DAMAGED_CARTRIDGE,
        }
    }
}

/// What the player does. The values are the letters that `bytecell replay` takes.
#[repr(u8)]
#[allow(dead_code, reason = "only C names them")]
pub enum BytecellInput {
    BYTECELL_UP = b'U',
    BYTECELL_DOWN = b'D',
    BYTECELL_LEFT = b'L',
    BYTECELL_RIGHT = b'R',
    BYTECELL_ACTION = b'A',
    /// A turn without input: a tick of the clock, or the answer to `BYTECELL_AGAIN`.
    BYTECELL_TICK = b'T',
    BYTECELL_UNDO = b'Z',
    BYTECELL_RESTART = b'X',
}

/// A game being played. It lives in the memory that was lent to `bytecell_open`.
pub struct BytecellGame(pub(crate) Game<Lent<'static>, Engine<'static>>);

/// One step of a game's course: a level, or a message between levels.
#[repr(C)]
pub struct BytecellEntry {
    /// A level's size in cells. Both are zero for a message.
    pub width: u8,
    pub height: u8,
    /// A message's number, for `bytecell_text`.
    pub text: u16,
}

/// How a game is shown, paced and controlled. Times are in milliseconds.
#[repr(C)]
pub struct BytecellView {
    /// Behind text and around the level, as 0xRRGGBB.
    pub background: u32,
    /// Of text.
    pub foreground: u32,
    /// Between the repeats of a held key.
    pub key_repeat_interval: u16,
    /// Between `BYTECELL_AGAIN` and its tick.
    pub again_interval: u16,
    /// Between ticks of the clock; zero if the game has none.
    pub realtime_interval: u16,
    /// `BYTECELL_WHOLE`, `BYTECELL_FLICK` or `BYTECELL_ZOOM`.
    pub screen: u8,
    /// The cells that show. Both are zero for `BYTECELL_WHOLE`.
    pub width: u8,
    pub height: u8,
    /// `BYTECELL_NO_UNDO` and the flags after it.
    pub options: u8,
}

/// A column and a row, from the top left.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct BytecellCell {
    pub x: u8,
    pub y: u8,
}

/// What came of a turn.
#[derive(Default)]
#[repr(C)]
pub struct BytecellTurn {
    /// `BYTECELL_WON` and the other flags.
    pub events: u8,
    /// More has changed than `changes` lists.
    pub redraw_all: bool,
    pub change_count: u8,
    pub changes: [BytecellCell; BYTECELL_MAX_CHANGES],
    pub sound_count: u8,
    /// Cues for `bytecell_sound`. 0 to 10 are the commands `sfx0` to `sfx10`.
    pub sounds: [u8; BYTECELL_MAX_SOUNDS],
    pub has_message: bool,
    /// The message's number, for `bytecell_text`.
    pub message: u16,
}

impl Listener for BytecellTurn {
    fn changed<S: Storage>(&mut self, board: &Board<S>, cell: Cell) {
        let Some(change) = self.changes.get_mut(usize::from(self.change_count)) else {
            self.redraw_all = true;
            return;
        };
        (change.x, change.y) = board.position(cell);
        self.change_count += 1;
    }

    fn sound(&mut self, cue: Cue) {
        if let Some(sound) = self.sounds.get_mut(usize::from(self.sound_count)) {
            *sound = cue.0;
            self.sound_count += 1;
        }
    }

    fn message(&mut self, text: u16) {
        (self.has_message, self.message) = (true, text);
    }
}
