//! Keeps the display in step with the board, and shows moves half way.
//!
//! Rules may move things in any way they like, so moves are read off the
//! changes: a figure that leaves a cell and enters its neighbour has moved.

use super::camera::{Axis, Follow};
use super::locator::Locator;
use super::machine::{Arrival, Machine, Pair, Tiles};
use super::setup::Setup;
use crate::{Board, Cell, Cue, Direction, Listener, Screen, Storage};

/// The most planes of a cell that a display is given.
pub const MAX_PLANES: usize = 32;
/// Beyond this many changed figures in one turn, the rest just appear. A power of two.
const MAX_CHANGES: usize = 32;

/// The changed cells that held or hold a figure, as parallel arrays.
#[derive(Debug)]
struct Changes {
    len: u8,
    /// Those that have no arrival have been drawn for good.
    are_still_drawn: bool,
    /// Some of the others must be drawn when they have arrived.
    have_to_land: bool,
    x: [u8; MAX_CHANGES],
    y: [u8; MAX_CHANGES],
    before: [u8; MAX_CHANGES],
    after: [u8; MAX_CHANGES],
    tile: [u8; MAX_CHANGES],
    arrival: [Option<Direction>; MAX_CHANGES],
}

#[derive(Debug)]
pub struct Scene<'a, M> {
    pub machine: M,
    pub setup: Setup<'a>,
    /// The text that the last turn asked to show.
    pub message: Option<u16>,
    /// Changes are drawn. It is off while a page covers the level.
    pub is_shown: bool,
    across: Axis,
    down: Axis,
    follow: Follow,
    scrolls: bool,
    /// The player's cell, and the first one that this turn has put a player in.
    focus: Cell,
    new_focus: Option<Cell>,
    locator: Locator,
    changes: Changes,
    /// The cell that was last read: its tile if the display has such, or else its planes.
    tile: u8,
    planes: [u8; MAX_PLANES],
    plane_count: u8,
}

impl<'a, M: Machine> Scene<'a, M> {
    pub const fn new(machine: M, setup: Setup<'a>) -> Self {
        let bytes = [0; MAX_CHANGES];
        Self {
            machine,
            setup,
            message: None,
            is_shown: false,
            across: Axis::EMPTY,
            down: Axis::EMPTY,
            follow: Follow::Loosely,
            scrolls: false,
            focus: Cell::from_raw(0),
            new_focus: None,
            changes: Changes {
                len: 0,
                are_still_drawn: false,
                have_to_land: false,
                x: bytes,
                y: bytes,
                before: bytes,
                after: bytes,
                tile: bytes,
                arrival: [Some(Direction::Up); MAX_CHANGES],
            },
            locator: Locator::EMPTY,
            tile: 0,
            planes: [0; MAX_PLANES],
            plane_count: 0,
        }
    }

    /// Begins a level on the display and aims at its player.
    #[inline(never)]
    pub fn frame<S: Storage>(&mut self, board: &Board<S>) {
        let (width, height);
        (self.follow, width, height) = match self.setup.view.screen {
            Screen::Whole => (Follow::Loosely, u8::MAX, u8::MAX),
            Screen::Flick { width, height } => (Follow::ByPage, width, height),
            Screen::Zoom { width, height } => (Follow::Closely, width, height),
        };
        let size = Pair {
            x: board.width(),
            y: board.height(),
        };
        let page = Pair {
            x: width.min(size.x).max(1),
            y: height.min(size.y).max(1),
        };
        let shown = self.machine.begin_level(page);
        self.across = Axis {
            length: size.x,
            page: page.x,
            shown: shown.x,
            first: 0,
        };
        self.down = Axis {
            length: size.y,
            page: page.y,
            shown: shown.y,
            first: 0,
        };
        (self.is_shown, self.scrolls) = (true, shown != size);
        self.plane_count = board.planes().min(MAX_PLANES as u8);
        self.locator = Locator::new(&board.grid);
        if self.scrolls {
            self.follow_from_start(board);
        }
    }

    #[inline(never)]
    pub fn draw_all<S: Storage>(&mut self, board: &Board<S>) {
        (self.changes.len, self.changes.are_still_drawn) = (0, false);
        self.machine.begin_view(self.first());
        self.draw_box(board, Pair::default(), self.shown());
    }

    fn first(&self) -> Pair {
        Pair {
            x: self.across.first,
            y: self.down.first,
        }
    }

    fn shown(&self) -> Pair {
        Pair {
            x: self.across.shown,
            y: self.down.shown,
        }
    }

    /// The cell at a place in the view.
    fn cell_at<S: Storage>(&self, board: &Board<S>, at: Pair) -> Cell {
        let first = self.first();
        board
            .grid
            .cell(first.x.wrapping_add(at.x), first.y.wrapping_add(at.y))
    }

    /// Draws the view's cells from `start` up to `end`.
    #[inline(never)]
    fn draw_box<S: Storage>(&mut self, board: &Board<S>, start: Pair, end: Pair) {
        let mut row_start = self.cell_at(board, start);
        for y in start.y..end.y {
            let mut cell = row_start;
            for x in start.x..end.x {
                self.read(board, cell, 0);
                self.draw(Pair { x, y });
                cell = board.step(cell, Direction::Right);
            }
            row_start = board.step(row_start, Direction::Down);
        }
    }

    /// Shows what is left of a turn. With a likely direction of movement, it
    /// shows moves half way and says whether [`Scene::settle`] must follow.
    #[inline(never)]
    pub fn finish<S: Storage>(&mut self, board: &Board<S>, likely: Option<Direction>) -> bool {
        if self.scrolls {
            self.follow_player(board);
        }
        if likely.is_some_and(|likely| self.trace_all(board, likely)) {
            self.clear_ways(board);
            self.draw_arrivals(board);
            return true;
        }
        self.settle(board);
        false
    }

    /// Says whether any figure has moved.
    #[inline(never)]
    fn trace_all<S: Storage>(&mut self, board: &Board<S>, likely: Direction) -> bool {
        let (mut moves, mut index) = (false, 0);
        while index < self.changes.len {
            if self.changes.after[slot(index)] != 0 && self.trace(board, index, likely) {
                moves = true;
            }
            index += 1;
        }
        moves
    }

    /// Draws the changes without the figures that are on their way.
    #[inline(never)]
    fn clear_ways<S: Storage>(&mut self, board: &Board<S>) {
        for index in 0..self.changes.len {
            let at = self.recall(board, index);
            if self.changes.arrival[slot(index)].is_none() {
                self.draw(at);
            } else if let Some(tiles) = self.machine.tiles() {
                tiles.put_ground(at, self.tile);
            } else {
                self.machine
                    .draw_ground(at, planes(&self.planes, self.plane_count));
            }
        }
    }

    #[inline(never)]
    fn draw_arrivals<S: Storage>(&mut self, board: &Board<S>) {
        self.changes.are_still_drawn = self.machine.tiles().is_some();
        self.changes.have_to_land = false;
        for index in 0..self.changes.len {
            if let Some(way) = self.changes.arrival[slot(index)] {
                let at = self.recall(board, index);
                let Some(tiles) = self.machine.tiles() else {
                    let planes = planes(&self.planes, self.plane_count);
                    self.machine.draw_arriving(at, planes, way);
                    continue;
                };
                match tiles.put_arriving(at, self.tile, way) {
                    Arrival::LANDS => self.changes.arrival[slot(index)] = None,
                    Arrival::IS_PUT => self.changes.have_to_land = true,
                    _ => self.changes.are_still_drawn = false,
                }
            }
        }
    }

    /// Puts the figures in their cells.
    #[inline(never)]
    pub fn settle<S: Storage>(&mut self, board: &Board<S>) {
        if core::mem::take(&mut self.changes.are_still_drawn) {
            if !self.changes.have_to_land {
                self.changes.len = 0;
            }
            for index in 0..self.changes.len {
                if self.changes.arrival[slot(index)].is_some() {
                    let at = self.recall(board, index);
                    self.draw(at);
                }
            }
            if let Some(tiles) = self.machine.tiles() {
                tiles.land();
            }
        } else {
            // Emptied cells come first, so that a display's sprites are free again.
            self.draw_changes(board, true);
            self.draw_changes(board, false);
        }
        self.changes.len = 0;
    }

    #[inline(never)]
    fn draw_changes<S: Storage>(&mut self, board: &Board<S>, are_empty: bool) {
        for index in 0..self.changes.len {
            if (self.changes.after[slot(index)] == 0) == are_empty {
                let at = self.recall(board, index);
                self.draw(at);
            }
        }
    }

    /// Makes a change the cell that was last read, and gives its place.
    #[inline(always)]
    fn recall<S: Storage>(&mut self, board: &Board<S>, index: u8) -> Pair {
        let (changes, index) = (&self.changes, slot(index));
        let at = Pair {
            x: changes.x[index],
            y: changes.y[index],
        };
        self.tile = changes.tile[index];
        if self.machine.tiles().is_none() {
            self.copy_planes(board, self.cell_at(board, at), 0);
        }
        at
    }

    /// Finds the way by which a change's figure arrived, if it did.
    #[inline(never)]
    fn trace<S: Storage>(&mut self, board: &Board<S>, index: u8, likely: Direction) -> bool {
        const BACK_X: [u8; 4] = [0, 0, 1, u8::MAX];
        const BACK_Y: [u8; 4] = [1, u8::MAX, 0, 0];
        let index = slot(index);
        let figure = self.changes.after[index];
        for turn in 0..4 {
            let way = usize::from((likely as u8 ^ turn) & 3);
            let source = Pair {
                x: self.changes.x[index].wrapping_add(BACK_X[way]),
                y: self.changes.y[index].wrapping_add(BACK_Y[way]),
            };
            let held = match self.figure_before(source) {
                Some(before) => before == figure,
                None => turn == 0 && self.is_in_row(board, source, figure),
            };
            if held {
                self.changes.arrival[index] = Some(Direction::ALL[way]);
                return true;
            } else if figure == self.changes.before[index] {
                break;
            }
        }
        false
    }

    /// The figure that a place held, if it is among the changes.
    #[inline(always)]
    fn figure_before(&self, at: Pair) -> Option<u8> {
        let changes = &self.changes;
        let is_it = |&index: &usize| changes.x[index] == at.x && changes.y[index] == at.y;
        let index = (0..changes.len).map(slot).find(is_it)?;
        Some(changes.before[index])
    }

    /// The middle of a row of like things that moves is no change, so it is added as one.
    #[inline(never)]
    fn is_in_row<S: Storage>(&mut self, board: &Board<S>, at: Pair, figure: u8) -> bool {
        let is_in_row = self.is_in_view(at)
            && usize::from(self.changes.len) < MAX_CHANGES
            && self.figure(board, self.cell_at(board, at), 0) == figure;
        if is_in_row {
            self.note(at, figure, figure);
        }
        is_in_row
    }

    fn is_in_view(&self, at: Pair) -> bool {
        at.x < self.across.shown && at.y < self.down.shown
    }

    /// Keeps the cell that was last read for later if it has a figure and there
    /// is room; otherwise draws it now.
    #[inline(never)]
    fn note(&mut self, at: Pair, before: u8, after: u8) {
        let index = usize::from(self.changes.len);
        if before | after == 0 || index >= MAX_CHANGES {
            return self.draw(at);
        }
        let changes = &mut self.changes;
        (changes.x[index], changes.y[index], changes.tile[index]) = (at.x, at.y, self.tile);
        (changes.before[index], changes.after[index]) = (before, after);
        changes.arrival[index] = None;
        changes.len += 1;
    }

    // A game that never scrolls is linked without the three that begin with `follow_`.

    #[inline(never)]
    fn follow_from_start<S: Storage>(&mut self, board: &Board<S>) {
        let mut next = board.first();
        while let Some(cell) = next {
            if self.holds_player(board, cell) {
                return self.aim(board, cell);
            }
            next = board.after(cell);
        }
    }

    #[inline(never)]
    fn follow_change<S: Storage>(&mut self, board: &Board<S>, cell: Cell) {
        if self.new_focus.is_none_or(|first| cell < first) && self.holds_player(board, cell) {
            self.new_focus = Some(cell);
        }
    }

    #[inline(never)]
    fn follow_player<S: Storage>(&mut self, board: &Board<S>) {
        let Some(cell) = self.new_focus.take() else {
            return;
        };
        if cell >= self.focus && self.holds_player(board, self.focus) {
            return;
        }
        let old = self.first();
        self.aim(board, cell);
        let (new, mut start, mut end) = (self.first(), Pair::default(), self.shown());
        let towards;
        match (new.x.wrapping_sub(old.x), new.y.wrapping_sub(old.y)) {
            (0, 0) => return,
            (0, u8::MAX) => (towards, end.y) = (Direction::Up, 1),
            (0, 1) => (towards, start.y) = (Direction::Down, end.y.wrapping_sub(1)),
            (u8::MAX, 0) => (towards, end.x) = (Direction::Left, 1),
            (1, 0) => (towards, start.x) = (Direction::Right, end.x.wrapping_sub(1)),
            _ => return self.draw_all(board),
        }
        // The changes have their places in the old view.
        (self.across.first, self.down.first) = (old.x, old.y);
        self.settle(board);
        (self.across.first, self.down.first) = (new.x, new.y);
        if self.machine.scroll(new, towards) {
            self.draw_box(board, start, end);
        } else {
            self.draw_all(board);
        }
    }

    #[inline(never)]
    fn aim<S: Storage>(&mut self, board: &Board<S>, cell: Cell) {
        self.focus = cell;
        let at = self.locator.locate(&board.grid, cell);
        self.across.follow(at.x, self.follow);
        self.down.follow(at.y, self.follow);
    }

    /// Reads a cell from its plane `first` on; its previous planes follow its own.
    #[inline(always)]
    fn read<S: Storage>(&mut self, board: &Board<S>, cell: Cell, first: u8) {
        if let Some(tiles) = self.machine.tiles() {
            let plane = |plane| board.get(cell, first.wrapping_add(plane));
            self.tile = tiles.find(self.plane_count, plane);
        } else {
            self.copy_planes(board, cell, first);
        }
    }

    #[inline(never)]
    fn copy_planes<S: Storage>(&mut self, board: &Board<S>, cell: Cell, first: u8) {
        for plane in 0..self.plane_count {
            self.planes[usize::from(plane) % MAX_PLANES] =
                board.get(cell, first.wrapping_add(plane));
        }
    }

    /// Draws the cell that was last read.
    #[inline(always)]
    fn draw(&mut self, at: Pair) {
        if let Some(tiles) = self.machine.tiles() {
            tiles.put(at, self.tile);
        } else {
            self.machine
                .draw(at, planes(&self.planes, self.plane_count));
        }
    }

    #[inline(never)]
    fn figure<S: Storage>(&mut self, board: &Board<S>, cell: Cell, first: u8) -> u8 {
        self.read(board, cell, first);
        if let Some(tiles) = self.machine.tiles() {
            return tiles.figure_of(self.tile);
        }
        self.machine.figure(planes(&self.planes, self.plane_count))
    }

    #[inline(never)]
    fn holds_player<S: Storage>(&mut self, board: &Board<S>, cell: Cell) -> bool {
        self.copy_planes(board, cell, 0);
        self.setup.is_player(planes(&self.planes, self.plane_count))
    }
}

/// An index into the changes, in a form that needs no bounds check.
fn slot(index: u8) -> usize {
    usize::from(index % MAX_CHANGES as u8)
}

fn planes(planes: &[u8; MAX_PLANES], count: u8) -> &[u8] {
    &planes[..usize::from(count.min(MAX_PLANES as u8))]
}

impl<M: Machine> Listener for Scene<'_, M> {
    #[inline(never)]
    fn changed<S: Storage>(&mut self, board: &Board<S>, cell: Cell) {
        if !self.is_shown {
            return;
        }
        if self.scrolls {
            self.follow_change(board, cell);
        }
        let at = self.locator.locate(&board.grid, cell);
        let at = Pair {
            x: at.x.wrapping_sub(self.across.first),
            y: at.y.wrapping_sub(self.down.first),
        };
        if self.is_in_view(at) {
            let before = self.figure(board, cell, board.planes());
            let after = self.figure(board, cell, 0);
            self.note(at, before, after);
        }
    }

    #[inline(never)]
    fn sound(&mut self, cue: Cue) {
        self.machine.play(cue);
    }

    fn message(&mut self, text: u16) {
        self.message = Some(text);
    }
}
