//! What a game must provide, and the words in which it speaks to [`Game`].
//!
//! [`Game`]: crate::Game

use bitflags::bitflags;

use crate::board::Board;
use crate::effects::Effects;
use crate::grid::Direction;
use crate::layout::Layout;
use crate::storage::Storage;

/// What the player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Input {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// The one button, which means what the rules make of it.
    Action,
    /// A turn without input: a tick of the clock, or the turn that
    /// [`Events::AGAIN`] asks for.
    Tick,
    /// Takes back the last move that changed the board.
    Undo,
    /// Goes back to the last checkpoint, or else to the start of the level.
    Restart,
}

impl Input {
    /// The direction, if this is one.
    pub const fn direction(self) -> Option<Direction> {
        match self {
            Self::Up => Some(Direction::Up),
            Self::Down => Some(Direction::Down),
            Self::Left => Some(Direction::Left),
            Self::Right => Some(Direction::Right),
            _ => None,
        }
    }

    /// Reads one of the letters `UDLRATZX`, in either case.
    pub const fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            b'U' => Self::Up,
            b'D' => Self::Down,
            b'L' => Self::Left,
            b'R' => Self::Right,
            b'A' => Self::Action,
            b'T' => Self::Tick,
            b'Z' => Self::Undo,
            b'X' => Self::Restart,
            _ => return None,
        })
    }

    /// The capital letter that [`Input::from_letter`] reads.
    pub const fn letter(self) -> u8 {
        b"UDLRATZX"[self as usize]
    }
}

bitflags! {
    /// What the rules ask for at the end of a turn.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Commands: u8 {
        /// Win the level, whatever [`Rules::is_won`] says.
        const WIN = 1;
        /// Follow with a turn without input, if that would change anything.
        const AGAIN = 1 << 1;
        /// Take the turn back, but play its `sfx` sounds and show its message.
        const CANCEL = 1 << 2;
        /// Go back to the restart point.
        const RESTART = 1 << 3;
        /// Make this board the restart point; see [`Layout::with_checkpoints`].
        const CHECKPOINT = 1 << 4;
        /// Pass on [`Events::LOOP_LIMIT`].
        const LOOP_LIMIT = 1 << 5;
        /// Take the turn back and pass on [`Events::FAULT`].
        const FAULT = 1 << 6;
        /// Take the turn back in silence.
        const REFUSE = 1 << 7;
    }

    /// What came of an input.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Events: u8 {
        /// The level is won. This comes once for each start of a level.
        const WON = 1;
        /// The game wants [`Input::Tick`] next. This may go on for ever, so
        /// take undo and restart in between.
        const AGAIN = 1 << 1;
        /// The rules cancelled the turn.
        const CANCELLED = 1 << 2;
        /// The board went back to the restart point.
        const RESTARTED = 1 << 3;
        /// The board became the restart point.
        const CHECKPOINT = 1 << 4;
        /// Some rules were still changing the board after 200 rounds, and the
        /// turn went on without them.
        const LOOP_LIMIT = 1 << 5;
        /// The turn needed more memory or time than it was given, and was taken
        /// back whole.
        const FAULT = 1 << 6;
        /// The board changed.
        const CHANGED = 1 << 7;
    }

    /// How a game is played.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Options: u8 {
        /// A turn without input follows each start and restart of a level.
        const RUN_ON_START = 1;
        /// [`Input::Undo`] does nothing.
        const NO_UNDO = 1 << 1;
        /// [`Input::Restart`] does nothing.
        const NO_RESTART = 1 << 2;
        /// The controls should not offer [`Input::Action`].
        const NO_ACTION = 1 << 3;
        /// A held action button should not repeat.
        const NO_REPEAT_ACTION = 1 << 4;
        /// Pressing a direction should be no faster than holding it.
        const THROTTLE_MOVEMENT = 1 << 5;
    }
}

/// One step of a game's course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Entry {
    /// A level to play.
    Level {
        /// In cells.
        width: u8,
        /// In cells.
        height: u8,
    },
    /// A page to read; [`Rules::text`] has its words.
    Message(u16),
}

/// Why the board was written by something other than [`Rules::play`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Rewrite {
    /// The turn just played was taken back.
    Rollback,
    /// By a start, a restart, an undo or an edit.
    Replace,
}

/// A game's levels and rules.
///
/// [`Game`](crate::Game) adds undo, restart, checkpoints and `again`. For those
/// to work, all state that changes during a level must be on the board, or be
/// worked out from it in [`Rules::rewritten`].
///
/// ```
/// use bytecell::{Board, Commands, Effects, Entry, Events, Game, Input, Layout, Rules, Storage};
///
/// /// Each action lights the next of three lamps.
/// struct Lamps;
///
/// impl Rules for Lamps {
///     fn layout(&self) -> Layout {
///         Layout::new(3, 1, 1)
///     }
///     fn entry(&self, index: u16) -> Option<Entry> {
///         (index == 0).then_some(Entry::Level { width: 3, height: 1 })
///     }
///     fn lay_out<S: Storage>(&mut self, _: u16, board: &mut Board<S>) {
///         (0..3).for_each(|x| board.set(board.cell(x, 0).unwrap(), 0, 0));
///     }
///     fn play<S: Storage>(&mut self, input: Input, board: &mut Board<S>, _: &mut Effects) -> Commands {
///         let dark = board.cells().find(|&cell| board.get(cell, 0) == 0);
///         if let (Input::Action, Some(cell)) = (input, dark) {
///             board.set(cell, 0, 1);
///         }
///         Commands::empty()
///     }
///     fn is_won<S: Storage>(&mut self, board: &mut Board<S>, _: &mut Effects) -> bool {
///         board.cells().all(|cell| board.get(cell, 0) == 1)
///     }
/// }
///
/// let mut memory = [0; 256];
/// let mut game = Game::new(Lamps, &mut memory)?;
/// game.start(0, &[], &mut ())?;
/// for input in [Input::Action, Input::Action, Input::Undo, Input::Action] {
///     assert_eq!(game.press(input, &mut ()), Events::CHANGED);
/// }
/// assert!(game.press(Input::Action, &mut ()).contains(Events::WON));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Rules {
    /// The number of the text that is the game's title.
    const TITLE: u16 = 0;
    /// The number of the text that names its author.
    const AUTHOR: u16 = 1;

    /// Whether undo looks for neighbours that have traded their planes. That halves
    /// the record of a plain step, and costs time for every changed cell.
    #[doc(hidden)]
    const EXPECTS_TRADES: bool = false;

    /// Whether the rules are data, whose faults no assertion may turn into a panic.
    #[doc(hidden)]
    const IS_DATA: bool = false;

    /// The memory that the game needs. It must always be the same.
    fn layout(&self) -> Layout;

    /// An entry, counting from 0, or `None` past the last.
    fn entry(&self, index: u16) -> Option<Entry>;

    /// Writes every plane of every cell of a level.
    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>);

    /// Plays a turn. The input is never undo or restart.
    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands;

    /// Whether the board is a winning one. It must be left as it is.
    fn is_won<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> bool;

    /// How the game is played.
    fn options(&self) -> Options {
        Options::empty()
    }

    /// A title, name or message; empty if there is no such text.
    fn text(&self, _number: u16) -> &[u8] {
        &[]
    }

    /// A level is about to be laid out on an empty board. `seed` is for
    /// whatever the rules leave to chance.
    fn begin<S: Storage>(&mut self, _entry: u16, _seed: &[u8], _board: &mut Board<S>) {}

    /// Starts the rules' chance afresh, in the middle of a level. Only traces need it.
    #[doc(hidden)]
    fn reseed<S: Storage>(&mut self, _seed: &[u8], _board: &mut Board<S>) {}

    /// The board has just gone from [`Board::previous`] to [`Board::get`]
    /// without the rules. It must be left as it is.
    fn rewritten<S: Storage>(
        &mut self,
        _why: Rewrite,
        _board: &mut Board<S>,
        _effects: &mut Effects,
    ) {
    }
}
