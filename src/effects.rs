//! What a turn gives out besides its board: sounds and a message.

use crate::board::Board;
use crate::grid::Cell;
use crate::storage::Storage;

/// Names a sound. The number also says when in a turn the sound plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cue(pub u8);

impl Cue {
    /// Cues 0 to 10 are the `sfx` commands. They sound even when their turn is
    /// cancelled, and are the ones for hand-written rules to use.
    pub const LAST_SFX: Self = Self(10);
    /// A move is undone. No turn gives this cue or the nine that follow: the
    /// [shell](crate::shell) plays them.
    pub const UNDO: Self = Self(11);
    /// The level restarts.
    pub const RESTART: Self = Self(12);
    /// The rules cancel a turn.
    pub const CANCEL: Self = Self(13);
    /// The title page shows.
    pub const TITLE_SCREEN: Self = Self(14);
    /// The player leaves the title page to play.
    pub const START_GAME: Self = Self(15);
    /// The last entry is over.
    pub const END_GAME: Self = Self(16);
    /// A level starts.
    pub const START_LEVEL: Self = Self(17);
    /// A level is won.
    pub const END_LEVEL: Self = Self(18);
    /// A message shows.
    pub const SHOW_MESSAGE: Self = Self(19);
    /// The player closes a message.
    pub const CLOSE_MESSAGE: Self = Self(20);

    // How the compiler numbers the sounds of objects, which is no promise.
    /// From here, the sounds of blocked objects, in the order they were blocked.
    #[doc(hidden)]
    pub const FIRST_BLOCKED: Self = Self(24);
    /// From here, the sounds of moving objects, in the order they moved.
    #[doc(hidden)]
    pub const FIRST_MOVED: Self = Self(88);
    /// From here, the sounds of objects made and removed, by number.
    #[doc(hidden)]
    pub const FIRST_CREATED: Self = Self(168);

    /// Whether this is one of the `sfx` commands.
    pub const fn is_sfx(self) -> bool {
        self.0 <= Self::LAST_SFX.0
    }

    #[cfg_attr(target_pointer_width = "16", inline(never))]
    fn rank(self) -> u8 {
        if self >= Self::FIRST_CREATED {
            self.0
        } else if self >= Self::FIRST_MOVED {
            2
        } else {
            u8::from(!self.is_sfx())
        }
    }
}

/// Hears what a turn does. Every method does nothing unless overridden.
pub trait Listener {
    /// A cell has changed. During the call, [`Board::get`] has its new planes
    /// and [`Board::previous`] its old ones. A turn that restarts the level can
    /// report a cell twice.
    fn changed<S: Storage>(&mut self, _board: &Board<S>, _cell: Cell) {}

    /// A sound plays.
    fn sound(&mut self, _cue: Cue) {}

    /// A message shows; [`Rules::text`](crate::Rules::text) has its words.
    fn message(&mut self, _text: u16) {}
}

/// Hears nothing.
impl Listener for () {}

/// The sounds and the message of the turn being played.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    cues: heapless::Vec<Cue, { Self::MAX_CUES }, u8>,
    message: Option<u16>,
}

impl Effects {
    /// How many different sounds one turn can play. Further ones are dropped.
    pub const MAX_CUES: usize = 24;

    /// Plays a sound, once however often a turn asks.
    #[inline(never)]
    pub fn sound(&mut self, cue: Cue) {
        let mut at = 0;
        while let Some(&queued) = self.cue(at) {
            if queued == cue {
                return;
            }
            at += 1;
        }
        // It sinks from the end to its place. If there is no room, the last one is lost.
        let _ = self.cues.push(cue);
        while at != 0
            && let Some(&earlier) = self.cue(at - 1)
            && earlier.rank() > cue.rank()
        {
            self.put(at, earlier);
            at -= 1;
            self.put(at, cue);
        }
    }

    // Indices of one byte make far less code on the 6502 than an iterator does.
    #[inline(always)]
    fn cue(&self, at: u8) -> Option<&Cue> {
        self.cues.get(usize::from(at))
    }

    #[cfg_attr(any(not(target_arch = "arm"), feature = "fast"), inline(always))]
    fn put(&mut self, at: u8, cue: Cue) {
        if let Some(place) = self.cues.get_mut(usize::from(at)) {
            *place = cue;
        }
    }

    /// Shows a message, unless the turn has one already.
    pub fn message(&mut self, text: u16) {
        self.message.get_or_insert(text);
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.cues.clear();
        self.message = None;
    }

    /// Drops the message, and every sound outside `first..=last`.
    #[inline(never)]
    pub(crate) fn keep_only(&mut self, first: Cue, last: Cue) {
        self.message = None;
        let mut kept = 0;
        for at in 0..self.cues.len() as u8 {
            if let Some(&cue) = self.cue(at)
                && first <= cue
                && cue <= last
            {
                self.put(kept, cue);
                kept += 1;
            }
        }
        self.cues.truncate(kept.into());
    }

    /// Whether a command, rather than an object, has asked for something.
    pub(crate) fn has_commands(&self) -> bool {
        self.message.is_some() || self.cues.first().is_some_and(|cue| cue.is_sfx())
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.cues.is_empty() && self.message.is_none()
    }

    #[cfg_attr(target_pointer_width = "16", inline(never))]
    #[cfg_attr(not(target_pointer_width = "16"), inline(always))]
    pub(crate) fn announce(&self, objects: bool, commands: bool, listener: &mut impl Listener) {
        for at in 0..self.cues.len() as u8 {
            if let Some(&cue) = self.cue(at)
                && if cue.is_sfx() { commands } else { objects }
            {
                listener.sound(cue);
            }
        }
        if let (true, Some(text)) = (commands, self.message) {
            listener.message(text);
        }
    }
}
