//! Keeps the display in step with the board, and shows moves half way.
//!
//! Rules may move things in any way they like, so moves are read off the
//! changes: a figure that leaves a cell and enters its neighbour has moved.

use super::camera::{Axis, Follow};
use super::{Machine, Pair, Setup};
use crate::{Board, Cell, Cue, Direction, Listener, Screen, Storage};

/// The most planes of a cell that a display is given.
pub const MAX_PLANES: usize = 32;
/// Beyond this many changed figures in one turn, the rest just appear.
const MAX_CHANGES: usize = 24;

/// The changed cells that held or hold a figure, as parallel arrays.
#[derive(Debug)]
struct Changes {
    len: u8,
    x: [u8; MAX_CHANGES],
    y: [u8; MAX_CHANGES],
    before: [u8; MAX_CHANGES],
    after: [u8; MAX_CHANGES],
    arrival: [Option<Direction>; MAX_CHANGES],
    cell: [Cell; MAX_CHANGES],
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
    changes: Changes,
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
                x: bytes,
                y: bytes,
                before: bytes,
                after: bytes,
                arrival: [Some(Direction::Up); MAX_CHANGES],
                cell: [Cell::from_raw(0); MAX_CHANGES],
            },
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
        let mut next = board.first().filter(|_| self.scrolls);
        while let Some(cell) = next {
            if self.holds_player(board, cell) {
                self.aim(board, cell);
                break;
            }
            next = board.after(cell);
        }
    }

    #[inline(never)]
    pub fn draw_all<S: Storage>(&mut self, board: &Board<S>) {
        self.changes.len = 0;
        let (x, y) = (self.across.first, self.down.first);
        self.machine.begin_view(Pair { x, y });
        let Some(mut row_start) = board.cell(x, y) else {
            return;
        };
        for y in 0..self.down.shown {
            let mut cell = row_start;
            for x in 0..self.across.shown {
                self.draw(board, cell, Pair { x, y });
                cell = board.step(cell, Direction::Right);
            }
            row_start = board.step(row_start, Direction::Down);
        }
    }

    /// Shows what is left of a turn. With a likely direction of movement, it
    /// shows moves half way and says whether [`Scene::settle`] must follow.
    #[inline(never)]
    pub fn finish<S: Storage>(&mut self, board: &Board<S>, likely: Option<Direction>) -> bool {
        if let Some(cell) = self.new_focus.take()
            && (cell < self.focus || !self.holds_player(board, self.focus))
            && self.aim(board, cell)
        {
            self.draw_all(board);
        }
        let mut moves = false;
        let mut index = 0;
        while let Some(likely) = likely
            && index < self.changes.len
        {
            moves |= self.trace(board, index, likely);
            index += 1;
        }
        if moves {
            self.draw_changes(board, Pass::Still);
            self.draw_changes(board, Pass::Ground);
            self.draw_changes(board, Pass::Arriving);
        } else {
            self.settle(board);
        }
        moves
    }

    /// Puts the figures in their cells.
    #[inline(never)]
    pub fn settle<S: Storage>(&mut self, board: &Board<S>) {
        self.draw_changes(board, Pass::Left);
        self.draw_changes(board, Pass::Entered);
        self.changes.len = 0;
    }

    #[inline(never)]
    fn draw_changes<S: Storage>(&mut self, board: &Board<S>, pass: Pass) {
        for index in 0..self.changes.len {
            let index = slot(index);
            let (cell, arrival) = (self.changes.cell[index], self.changes.arrival[index]);
            let at = Pair {
                x: self.changes.x[index],
                y: self.changes.y[index],
            };
            // Emptied cells come first, so that a display's sprites are free again.
            let is_due = match pass {
                Pass::Still => arrival.is_none(),
                Pass::Ground | Pass::Arriving => arrival.is_some(),
                Pass::Left => self.changes.after[index] == 0,
                Pass::Entered => self.changes.after[index] != 0,
            };
            if is_due {
                self.read(board, cell, 0);
                let planes = planes(&self.planes, self.plane_count);
                match (pass, arrival) {
                    (Pass::Ground, _) => self.machine.draw_ground(at, planes),
                    (Pass::Arriving, Some(way)) => self.machine.draw_arriving(at, planes, way),
                    _ => self.machine.draw(at, planes),
                }
            }
        }
    }

    /// Finds the way by which a change's figure arrived, if it did.
    #[inline(never)]
    fn trace<S: Storage>(&mut self, board: &Board<S>, index: u8, likely: Direction) -> bool {
        let index = slot(index);
        let (cell, figure) = (self.changes.cell[index], self.changes.after[index]);
        let tries = match figure {
            0 => 0,
            _ if figure == self.changes.before[index] => 1,
            _ => 4,
        };
        for turn in 0..tries {
            let way = Direction::ALL[usize::from((likely as u8 ^ turn) & 3)];
            let source = board.step(cell, way.opposite());
            if self.gave_up(board, source, figure, turn == 0) {
                self.changes.arrival[index] = Some(way);
                return true;
            }
        }
        false
    }

    /// Whether a cell held a figure that may have moved on. The middle of a row
    /// of like things that moves is no change, so it is added as one.
    #[inline(never)]
    fn gave_up<S: Storage>(
        &mut self,
        board: &Board<S>,
        cell: Cell,
        figure: u8,
        in_row: bool,
    ) -> bool {
        for index in 0..self.changes.len {
            if self.changes.cell[slot(index)] == cell {
                return self.changes.before[slot(index)] == figure;
            }
        }
        in_row
            && !board.is_frame(cell)
            && self.figure(board, cell, 0) == figure
            && self.note(board, cell, figure, figure)
    }

    /// Keeps a change for later if it shows, has a figure and there is room;
    /// otherwise draws it now.
    #[inline(never)]
    fn note<S: Storage>(&mut self, board: &Board<S>, cell: Cell, before: u8, after: u8) -> bool {
        let (x, y) = board.position(cell);
        let at = Pair {
            x: x.wrapping_sub(self.across.first),
            y: y.wrapping_sub(self.down.first),
        };
        if at.x >= self.across.shown || at.y >= self.down.shown {
            return false;
        }
        let index = usize::from(self.changes.len);
        if before | after == 0 || index >= MAX_CHANGES {
            self.draw(board, cell, at);
            return false;
        }
        let changes = &mut self.changes;
        (changes.x[index], changes.y[index], changes.cell[index]) = (at.x, at.y, cell);
        (changes.before[index], changes.after[index]) = (before, after);
        changes.arrival[index] = None;
        changes.len += 1;
        true
    }

    /// Follows the player to a cell, and says whether the window moved.
    #[inline(never)]
    fn aim<S: Storage>(&mut self, board: &Board<S>, cell: Cell) -> bool {
        self.focus = cell;
        let (x, y) = board.position(cell);
        self.across.follow(x, self.follow) | self.down.follow(y, self.follow)
    }

    /// Copies a cell's planes from `first` on; its previous ones follow its own.
    #[inline(never)]
    fn read<S: Storage>(&mut self, board: &Board<S>, cell: Cell, first: u8) {
        for plane in 0..self.plane_count {
            self.planes[usize::from(plane) % MAX_PLANES] =
                board.get(cell, first.wrapping_add(plane));
        }
    }

    #[inline(never)]
    fn draw<S: Storage>(&mut self, board: &Board<S>, cell: Cell, at: Pair) {
        self.read(board, cell, 0);
        self.machine
            .draw(at, planes(&self.planes, self.plane_count));
    }

    #[inline(never)]
    fn figure<S: Storage>(&mut self, board: &Board<S>, cell: Cell, first: u8) -> u8 {
        self.read(board, cell, first);
        self.machine.figure(planes(&self.planes, self.plane_count))
    }

    #[inline(never)]
    fn holds_player<S: Storage>(&mut self, board: &Board<S>, cell: Cell) -> bool {
        self.read(board, cell, 0);
        self.setup.is_player(planes(&self.planes, self.plane_count))
    }
}

#[derive(Clone, Copy)]
enum Pass {
    Still,
    Ground,
    Arriving,
    Left,
    Entered,
}

/// An index into the changes, in a form that needs no bounds check.
fn slot(index: u8) -> usize {
    usize::from(index.min(MAX_CHANGES as u8 - 1))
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
        if self.scrolls
            && self.new_focus.is_none_or(|first| cell < first)
            && self.holds_player(board, cell)
        {
            self.new_focus = Some(cell);
        }
        let before = self.figure(board, cell, board.planes());
        let after = self.figure(board, cell, 0);
        self.note(board, cell, before, after);
    }

    #[inline(never)]
    fn sound(&mut self, cue: Cue) {
        self.machine.play(cue);
    }

    fn message(&mut self, text: u16) {
        self.message = Some(text);
    }
}
