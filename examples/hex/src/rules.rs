//! Hex as rules on Bytecell's board.
//!
//! The cursor is not on the board, so moving it leaves nothing to undo. The computer's stone comes
//! with a tick, so it joins the record of the move before, and one undo takes both back.

use crate::distance::Chain;
use crate::grid::Content;
use crate::{Colour, Level, Place, Position, SIDE};
use bytecell::shell::Pair;
use bytecell::{
    Board, Commands, Cue, Effects, Entry, Input, Layout, Options, Rewrite, Rules, Storage,
};
use core::cell::Cell;

/// The sound of a stone.
pub const CLICK: Cue = Cue(0);
/// The sound of a cell that is taken.
pub const REFUSAL: Cue = Cue(1);
/// The sound of the game's end.
pub const WIN: Cue = Cue(2);

/// The memory of the board.
pub const LAYOUT: Layout = Layout::new(SIDE, SIDE, 1);
pub const CENTRE: Pair = Pair {
    x: SIDE / 2,
    y: SIDE / 2,
};

// The bits of a cell.
pub const WHITE: u8 = 1;
pub const BLACK: u8 = 2;
const LATEST: u8 = 4;
const BEFORE_LATEST: u8 = 8;
const IN_CHAIN: u8 = 16;

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// Whose stone is there.
    pub stone: Option<Colour>,
    /// The stone is the latest one, or is in the chain that has won.
    pub is_marked: bool,
    /// The cursor is on it.
    pub has_cursor: bool,
}

impl Face {
    pub(crate) fn of(bits: u8, has_cursor: bool) -> Self {
        let stone = match bits & (WHITE | BLACK) {
            WHITE => Some(Colour::White),
            BLACK => Some(Colour::Black),
            _ => None,
        };
        Self {
            stone,
            is_marked: bits & (LATEST | IN_CHAIN) != 0,
            has_cursor,
        }
    }
}

/// Each entry is the same board, against the next level; the last is for two people.
pub fn opponent_at(entry: u8, strongest: Level) -> Option<Level> {
    Level::ALL
        .get(usize::from(entry))
        .copied()
        .filter(|&level| level <= strongest)
}

pub struct Hex {
    strongest: Level,
    // These follow from the board.
    pub position: Position,
    pub mover: Colour,
    pub winner: Option<Colour>,
    // These are shared with the table, which has the keys that the shell does not know.
    pub cursor: Cell<Pair>,
    pub entry: Cell<u8>,
    /// The computer's move, for the next tick.
    pub reply: Cell<Option<Place>>,
    /// The board has changed since the table last cleared this.
    pub is_changed: Cell<bool>,
}

impl Hex {
    pub fn new(strongest: Level) -> Self {
        Self {
            strongest,
            position: Position::BLANK,
            mover: Colour::White,
            winner: None,
            cursor: Cell::new(CENTRE),
            entry: Cell::new(0),
            reply: Cell::new(None),
            is_changed: Cell::new(true),
        }
    }

    pub fn opponent(&self) -> Option<Level> {
        opponent_at(self.entry.get(), self.strongest)
    }

    /// The computer's level, if it is to move.
    pub fn thinker(&self) -> Option<Level> {
        self.opponent()
            .filter(|_| self.mover == Colour::Black && self.winner.is_none())
    }

    #[inline(never)]
    fn read<S: Storage>(&mut self, board: &Board<S>) {
        (self.mover, self.winner) = (Colour::White, None);
        self.position.last = [Place::NOWHERE; 2];
        // Both go column by column.
        for (place, cell) in Place::all().zip(board.cells()) {
            let bits = board.get(cell, 0);
            let stone = Face::of(bits, false).stone;
            self.position.cells[place] = stone.map_or(Content::Empty, Colour::stone);
            let Some(colour) = stone else { continue };
            if bits & (LATEST | BEFORE_LATEST) != 0 {
                self.position.last[colour as usize] = place;
            }
            if bits & LATEST != 0 {
                self.mover = colour.other();
                self.winner = (bits & IN_CHAIN != 0).then_some(colour);
            }
        }
        self.reply.set(None);
        self.is_changed.set(true);
    }

    #[inline(never)]
    fn put<S: Storage>(&mut self, at: Place, board: &mut Board<S>) -> Cue {
        let (colour, mut chain) = (self.mover, Chain::new());
        if !self.position.play(colour, at) {
            return REFUSAL;
        }
        let cells = &self.position.cells;
        let has_won = chain.spans(cells, colour.stone(), colour.axis());
        chain.group(cells, at);
        let mut next = board.first();
        for place in Place::all() {
            let Some(cell) = next else { break };
            let old = board.get(cell, 0);
            let mut bits =
                old & (WHITE | BLACK) | if old & LATEST != 0 { BEFORE_LATEST } else { 0 };
            if place == at {
                bits = LATEST
                    | if colour == Colour::White {
                        WHITE
                    } else {
                        BLACK
                    };
            }
            if has_won && chain.holds(place) {
                bits |= IN_CHAIN;
            }
            if bits != old {
                board.set(cell, 0, bits);
            }
            next = board.after(cell);
        }
        self.read(board);
        if has_won { WIN } else { CLICK }
    }
}

impl Rules for Hex {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        (index <= self.strongest as u16 + 1).then_some(Entry::Level {
            width: SIDE,
            height: SIDE,
        })
    }

    fn options(&self) -> Options {
        Options::NO_REPEAT_ACTION
    }

    fn begin<S: Storage>(&mut self, entry: u16, _seed: &[u8], _board: &mut Board<S>) {
        self.entry.set(entry as u8);
        self.cursor.set(CENTRE);
    }

    #[inline(never)]
    fn lay_out<S: Storage>(&mut self, _entry: u16, board: &mut Board<S>) {
        let mut next = board.first();
        while let Some(cell) = next {
            board.set(cell, 0, 0);
            next = board.after(cell);
        }
    }

    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        let Pair { mut x, mut y } = self.cursor.get();
        let mut stone = None;
        match input {
            Input::Up => y = y.saturating_sub(1),
            Input::Down => y = (y + 1).min(SIDE - 1),
            Input::Left => x = x.saturating_sub(1),
            Input::Right => x = (x + 1).min(SIDE - 1),
            Input::Action if self.winner.is_some() => {
                self.lay_out(0, board);
                self.read(board);
            }
            Input::Action if self.thinker().is_none() => stone = Place::new(x, y),
            Input::Tick => stone = self.reply.take(),
            _ => {}
        }
        self.cursor.set(Pair { x, y });
        if let Some(place) = stone {
            effects.sound(self.put(place, board));
        }
        Commands::empty()
    }

    /// The shell would move on, and a finished game should stay, to be looked at or taken back.
    fn is_won<S: Storage>(&mut self, _board: &mut Board<S>, _effects: &mut Effects) -> bool {
        false
    }

    fn rewritten<S: Storage>(
        &mut self,
        _why: Rewrite,
        board: &mut Board<S>,
        _effects: &mut Effects,
    ) {
        self.read(board);
    }
}
