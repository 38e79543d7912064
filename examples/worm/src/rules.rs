//! What a move does.

use crate::cell::{self, BLOCK, EMPTY, FILLED, GROUND, HEAD, HOLE, PIECE, VOID, WORMHOLE};
use bytecell::{
    Board, Cell, Commands, Cue, Direction, Effects, Entry, Input, Layout, Rewrite, Rules, Storage,
};

const STEP_SOUND: Cue = Cue(0);
const PUSH_SOUND: Cue = Cue(2);
const DROP_SOUND: Cue = Cue(5);

/// The rules, for levels of up to `COLUMNS` by `ROWS` cells.
#[derive(Clone, Debug)]
pub struct Worm<'a, const COLUMNS: u8 = { crate::COLUMNS }, const ROWS: u8 = { crate::ROWS }> {
    levels: &'a [u8],
    // These three follow from the board. They spare each move a search.
    head: Cell,
    tail: Cell,
    open_holes: u16,
}

impl<'a, const COLUMNS: u8, const ROWS: u8> Worm<'a, COLUMNS, ROWS> {
    /// A move writes at most four cells.
    pub const LAYOUT: Layout = Layout::new(COLUMNS, ROWS, 1).with_journal(4);

    /// Each level is its width, its height, and its [cells](cell) column by column.
    pub const fn new(levels: &'a [u8]) -> Self {
        Self {
            levels,
            head: Cell::from_raw(0),
            tail: Cell::from_raw(0),
            open_holes: 0,
        }
    }

    /// The bytes from a level on.
    fn level(&self, number: u16) -> Option<&'a [u8]> {
        let mut rest = self.levels;
        for _ in 0..number {
            let (&[width, height], cells) = rest.split_first_chunk()?;
            rest = cells.get(usize::from(width) * usize::from(height)..)?;
        }
        Some(rest)
    }

    /// Moves the head one step, unless that is illegal.
    fn crawl<S: Storage>(&mut self, way: Direction, board: &mut Board<S>) -> Option<Cue> {
        let target = board.step(self.head, way);
        let mut front = target;
        while piece(board, front) == BLOCK {
            front = board.step(front, way);
        }
        // The body advances first, so the tail's cell is free.
        let is_free = piece(board, front) == EMPTY || front == self.tail;
        if !is_free || ground(board, front) == VOID || ground(board, target) == HOLE {
            return None;
        }

        put(board, self.head, cell::body(way));
        let tail = self.tail;
        self.tail = board.step(tail, cell::ahead(piece(board, tail)));
        put(board, target, HEAD);
        self.head = target;
        let sound = if front == target {
            STEP_SOUND
        } else if ground(board, front) == HOLE {
            // The block is now ground, so nothing of it is left to hide another.
            board.set(front, 0, FILLED);
            self.open_holes -= 1;
            DROP_SOUND
        } else {
            // Blocks are alike, so a chain moves by gaining one at its front.
            put(board, front, BLOCK);
            PUSH_SOUND
        };
        // Last, since undo takes fewer bytes for cells written next to each other.
        if front != tail {
            put(board, tail, EMPTY);
        }
        Some(sound)
    }
}

fn ground<S: Storage>(board: &Board<S>, cell: Cell) -> u8 {
    board.get(cell, 0) & GROUND
}

fn piece<S: Storage>(board: &Board<S>, cell: Cell) -> u8 {
    board.get(cell, 0) & PIECE
}

fn put<S: Storage>(board: &mut Board<S>, cell: Cell, piece: u8) {
    board.set(cell, 0, ground(board, cell) | piece);
}

/// The segment that points to this one.
fn behind<S: Storage>(board: &Board<S>, segment: Cell) -> Option<Cell> {
    Direction::ALL.iter().find_map(|&way| {
        let next = board.step(segment, way);
        (piece(board, next) == cell::body(way.opposite())).then_some(next)
    })
}

impl<const COLUMNS: u8, const ROWS: u8> Rules for Worm<'_, COLUMNS, ROWS> {
    fn layout(&self) -> Layout {
        Self::LAYOUT
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        let &[width, height] = self.level(index)?.first_chunk()?;
        Some(Entry::Level { width, height })
    }

    fn text(&self, number: u16) -> &[u8] {
        match number {
            Self::TITLE => b"Worm: fill every hole, then take the green wormhole",
            _ => b"",
        }
    }

    fn lay_out<S: Storage>(&mut self, entry: u16, board: &mut Board<S>) {
        let values = self.level(entry).and_then(|level| level.get(2..));
        let mut next = board.first();
        for &value in values.unwrap_or_default() {
            let Some(cell) = next else { break };
            board.set(cell, 0, value);
            next = board.after(cell);
        }
    }

    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        if let Some(sound) = input.direction().and_then(|way| self.crawl(way, board)) {
            effects.sound(sound);
            if self.open_holes == 0 && ground(board, self.head) == WORMHOLE {
                return Commands::WIN;
            }
        }
        Commands::empty()
    }

    /// Entering the wormhole wins. Lying on it does not.
    fn is_won<S: Storage>(&mut self, _: &mut Board<S>, _: &mut Effects) -> bool {
        false
    }

    fn rewritten<S: Storage>(&mut self, _: Rewrite, board: &mut Board<S>, _: &mut Effects) {
        self.open_holes = 0;
        for cell in board.cells() {
            self.open_holes += u16::from(ground(board, cell) == HOLE);
            if piece(board, cell) == HEAD {
                (self.head, self.tail) = (cell, cell);
            }
        }
        while let Some(segment) = behind(board, self.tail) {
            self.tail = segment;
        }
    }
}
