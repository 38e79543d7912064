//! What the shell asks of a machine.

use crate::{Cue, Direction};
use core::convert::Infallible;

/// A column and a row, or a width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Pair {
    /// Across, from the left.
    pub x: u8,
    /// Down, from the top.
    pub y: u8,
}

/// How much a row of text stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Ink {
    /// For most text.
    Plain,
    /// For the title, and the chosen item of the menu.
    Strong,
    /// For hints.
    Faint,
}

/// A screen that shows either a page of text or a level.
///
/// A cell arrives as its planes, and `at` counts cells from the top left of
/// what is shown. A display that keeps the provided methods shows no movement.
pub trait Display {
    /// How many characters fit across and down a page: at least 20 by 6.
    fn page_size(&self) -> Pair;

    /// Begins an empty page.
    fn begin_page(&mut self);

    /// Puts the game's title picture on the page, and returns the first row
    /// below it. With zero, the shell writes the title instead.
    fn title_picture(&mut self) -> u8 {
        0
    }

    /// Replaces a row of the page with centred text, which fits.
    fn write(&mut self, row: u8, text: &[u8], ink: Ink);

    /// What to call a level, counting from 0, in the place of its number.
    fn level_name(&self, _level: u16) -> Option<&'static [u8]> {
        None
    }

    /// Begins a level that would like to show `wanted` cells, and returns how
    /// many it will: no more, and at least one. The shell then draws them all.
    fn begin_level(&mut self, wanted: Pair) -> Pair;

    /// Names the level that was just begun, if there is room.
    fn caption(&mut self, _name: &[u8], _code: &[u8]) {}

    /// Every cell that shows is about to be drawn, from this one of the level on.
    fn begin_view(&mut self, _first: Pair) {}

    /// The view has moved one cell `towards`, and now begins at `first`. A display
    /// that moves what it shows to suit says so, and is given only the new edge.
    fn scroll(&mut self, _first: Pair, _towards: Direction) -> bool {
        false
    }

    /// Draws a cell.
    fn draw(&mut self, at: Pair, cell: &[u8]);

    /// The moving thing on top of a cell, as a number that all its forms share,
    /// or zero. One that leaves a cell and enters the next is shown half way.
    fn figure(&mut self, _cell: &[u8]) -> u8 {
        0
    }

    /// Draws a cell without its figure.
    fn draw_ground(&mut self, _at: Pair, _cell: &[u8]) {}

    /// Draws a cell's figure half a cell before it arrives, going `towards` it.
    /// Both cells that it covers will be drawn again.
    fn draw_arriving(&mut self, _at: Pair, _cell: &[u8], _towards: Direction) {}

    /// Ends a step of the shell: all that was drawn should now show.
    fn present(&mut self) {}

    /// If it numbers its tiles, the shell draws through those, and looks a cell up only once.
    #[doc(hidden)]
    #[inline(always)]
    fn tiles(&mut self) -> Option<&mut impl Tiles>
    where
        Self: Sized,
    {
        None::<&mut Infallible>
    }
}

/// The drawing methods of a [`Display`], for a cell that has been looked up.
#[doc(hidden)]
pub trait Tiles {
    /// The tile of a cell with so many planes.
    fn find(&mut self, planes: u8, plane: impl Fn(u8) -> u8) -> u8;
    fn figure_of(&self, tile: u8) -> u8;
    fn put(&mut self, at: Pair, tile: u8);
    fn put_ground(&mut self, at: Pair, tile: u8);
    fn put_arriving(&mut self, at: Pair, tile: u8, towards: Direction) -> Arrival;
    /// Brings to its cell each figure whose [`Arrival`] was [`Arrival::LANDS`].
    fn land(&mut self);
}

/// What must be drawn again after a figure has been shown half way.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Arrival(u8);

impl Arrival {
    /// Nothing.
    pub const LANDS: Self = Self(0);
    /// Its own cell.
    pub const IS_PUT: Self = Self(1);
    /// Both cells that it covers.
    pub const COVERS: Self = Self(2);
}

impl Tiles for Infallible {
    fn find(&mut self, _: u8, _: impl Fn(u8) -> u8) -> u8 {
        match *self {}
    }

    fn figure_of(&self, _: u8) -> u8 {
        match *self {}
    }

    fn put(&mut self, _: Pair, _: u8) {}

    fn put_ground(&mut self, _: Pair, _: u8) {}

    fn put_arriving(&mut self, _: Pair, _: u8, _: Direction) -> Arrival {
        match *self {}
    }

    fn land(&mut self) {}
}

/// A key or a button. Letters are their ASCII capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Key(pub u8);

impl Key {
    /// Moves up, or through the menu. `W` does too.
    pub const UP: Self = Self(1);
    /// Moves down, or through the menu. `S` does too.
    pub const DOWN: Self = Self(2);
    /// Moves left. `A` does too.
    pub const LEFT: Self = Self(3);
    /// Moves right. `D` does too.
    pub const RIGHT: Self = Self(4);
    /// Acts, chooses, or turns a page. `X` does too.
    pub const ACTION: Self = Self(5);
    /// Takes back a move. `Z` does too.
    pub const UNDO: Self = Self(6);
    /// Restarts the level. `R` does too.
    pub const RESTART: Self = Self(7);
    /// Goes to the title page, and from there quits. `Q` does too.
    pub const MENU: Self = Self(8);
    /// Switches the music off or on. `M` does too.
    pub const MUSIC: Self = Self(9);
    /// The only button of a joystick. In a level, a tap is the action; while it
    /// is held, up restarts, down is the menu, left undoes and right is music.
    pub const FIRE: Self = Self(10);
}

/// A key going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Stroke {
    /// Which it is.
    pub key: Key,
    /// Whether it went down.
    pub is_down: bool,
}

/// Keys, buttons or a joystick. The shell repeats a key that is held.
pub trait Controls {
    /// The oldest stroke not yet taken. Queue them in an interrupt, and none is
    /// lost during a long turn.
    fn poll(&mut self) -> Option<Stroke>;
}

/// Sound. The provided methods are silent.
pub trait Audio {
    /// Starts the sound of a cue, if the game has one.
    fn play(&mut self, _cue: Cue) {}

    /// Switches the music off or on.
    fn toggle_music(&mut self) {}
}

/// How far a player has come. Levels count from 0, without messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Progress {
    /// The level to go on with.
    pub level: u16,
    /// The furthest level that may be chosen.
    pub reached: u16,
}

/// Memory beyond the working RAM. The provided methods keep nothing.
pub trait Saves {
    /// What was last saved. The shell asks once, on its first step.
    fn load(&mut self) -> Progress {
        Progress::default()
    }

    /// A level is about to start. A machine that keeps the levels out of the
    /// CPU's reach brings this one in.
    fn fetch_level(&mut self, _level: u16) {}

    /// The checkpoint that was last saved, if it belongs to `level`.
    fn checkpoint(&mut self, _level: u16) -> Option<impl Iterator<Item = u8>> {
        None::<core::iter::Empty<u8>>
    }

    /// Replaces what was saved. The checkpoint is one of `progress.level`.
    fn save(&mut self, _progress: Progress, _checkpoint: Option<impl Iterator<Item = u8>>) {}

    /// Called at each step, with the milliseconds since the last. Saves that have put a
    /// checkpoint off, to spare the flash or the player, say here that they want it again.
    #[inline(always)]
    fn is_due(&mut self, _elapsed: u16) -> bool {
        false
    }
}

/// All that the shell needs.
pub trait Machine: Display + Controls + Audio + Saves {}

impl<M: Display + Controls + Audio + Saves> Machine for M {}

/// Keeps nothing.
impl Saves for () {}

/// Keeps nothing if `None`, as when the saves could not be opened.
impl<K: Saves> Saves for Option<K> {
    fn load(&mut self) -> Progress {
        self.as_mut().map(K::load).unwrap_or_default()
    }

    fn fetch_level(&mut self, level: u16) {
        if let Some(saves) = self {
            saves.fetch_level(level);
        }
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        self.as_mut()?.checkpoint(level)
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        if let Some(saves) = self {
            saves.save(progress, checkpoint);
        }
    }

    fn is_due(&mut self, elapsed: u16) -> bool {
        self.as_mut().is_some_and(|saves| saves.is_due(elapsed))
    }
}
