//! What a turn does.

use crate::cell::{self, *};
use crate::world::*;
use bytecell::shell::Pair;
use bytecell::{
    Board, Cell, Commands, Cue, Direction, Effects, Entry, Field, Input, Layout, Rewrite, Rules,
    Storage,
};

/// The memory that the game needs. Each bell is a checkpoint.
pub const LAYOUT: Layout = Layout::new(WIDTH as u8, HEIGHT as u8, 1).with_checkpoints();

const INTRODUCTION: u16 = 2;
const CAUGHT: u16 = 3;

const BOW_SOUND: Cue = Cue(1);
const CROW_SOUND: Cue = Cue(3);
const BELL_SOUND: Cue = Cue(9);

/// The rules. All that they keep follows from the board, so undo restores it too.
#[derive(Clone, Debug)]
pub struct Isles {
    blockers: Blockers,
    archer: Pair,
    /// Where an arrow and each screen's crow were last seen. They may be gone.
    arrow: Pair,
    crows: [Pair; SCREENS],
    has_silent_bell: [bool; SCREENS],
}

impl Isles {
    /// Before the world is laid out.
    pub const fn new() -> Self {
        Self {
            blockers: Blockers::new(),
            archer: START,
            arrow: START,
            crows: [START; _],
            has_silent_bell: [false; _],
        }
    }

    /// Brings what the rules keep up to date with a cell.
    #[inline(never)]
    fn note(&mut self, at: Pair, value: u8) {
        match value & GROUND.mask {
            BELL => self.has_silent_bell[screen_of(at)] = true,
            RUNG_BELL => self.has_silent_bell[screen_of(at)] = false,
            ground => self.blockers.follow(at, ground),
        }
        match value & FIGURE.mask {
            NOBODY => {}
            CROW => self.crows[screen_of(at)] = at,
            ARCHER.. => self.archer = at,
            _ => self.arrow = at,
        }
    }

    #[inline(never)]
    fn put<S: Storage>(&mut self, board: &mut Board<S>, at: Pair, field: Field, value: u8) {
        if let Some(cell) = board.cell(at.x, at.y) {
            board.set_field(cell, field, value);
            self.note(at, board.get(cell, 0));
        }
    }

    fn walk<S: Storage>(&mut self, way: Direction, board: &mut Board<S>) {
        let (from, mut to) = (self.archer, step(self.archer, way));
        if self.blockers.stop(WALKER, to) || figure(board, to) != NOBODY {
            to = from;
        }
        self.put(board, from, FIGURE, NOBODY);
        self.put(board, to, FIGURE, facing(ARCHER, way));
    }

    /// The crow of the archer's screen finds the archer's row, and then swoops along it.
    fn hunt<S: Storage>(&mut self, board: &mut Board<S>, effects: &mut Effects) -> Commands {
        let (prey, screen) = (self.archer, screen_of(self.archer));
        let from = self.crows[screen];
        if figure(board, from) != CROW || screen_of(from) != screen {
            return Commands::empty();
        }
        let to = step(
            from,
            match () {
                () if from.y > prey.y => Direction::Up,
                () if from.y < prey.y => Direction::Down,
                () if from.x > prey.x => Direction::Left,
                () => Direction::Right,
            },
        );
        if to == prey {
            effects.message(CAUGHT);
            return Commands::RESTART;
        } else if !self.blockers.stop(FLIER, to) {
            self.put(board, from, FIGURE, NOBODY);
            self.put(board, to, FIGURE, CROW);
        }
        Commands::empty()
    }

    /// Sends an arrow one cell on from a place. It falls at the edge of the screen.
    fn fly<S: Storage>(
        &mut self,
        from: Pair,
        way: Direction,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        let to = step(from, way);
        if screen_of(to) != screen_of(from) {
            return Commands::empty();
        } else if figure(board, to) == CROW {
            self.put(board, to, FIGURE, NOBODY);
            effects.sound(CROW_SOUND);
        } else if !self.blockers.stop(MISSILE, to) {
            self.put(board, to, FIGURE, facing(ARROW, way));
            return Commands::AGAIN;
        } else if value(board, to) == BELL {
            self.ring(to, board);
            effects.sound(BELL_SOUND);
            return Commands::CHECKPOINT;
        }
        Commands::empty()
    }

    fn ring<S: Storage>(&mut self, bell: Pair, board: &mut Board<S>) {
        let (left, top) = (bell.x - bell.x % SCREEN.x, bell.y - bell.y % SCREEN.y);
        let rows = TERRAIN.window(left.into(), top.into(), SCREEN_SIZE);
        for (y, row) in (top..).zip(rows) {
            for (x, terrain) in (left..).zip(row) {
                let ground = match terrain {
                    BELL => RUNG_BELL,
                    GATE => PATH,
                    FORD => STONES,
                    _ => continue,
                };
                self.put(board, Pair { x, y }, GROUND, ground);
            }
        }
    }
}

impl Default for Isles {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(never)]
fn value<S: Storage>(board: &Board<S>, at: Pair) -> u8 {
    board.cell(at.x, at.y).map_or(0, |cell| board.get(cell, 0))
}

fn figure<S: Storage>(board: &Board<S>, at: Pair) -> u8 {
    value(board, at) & FIGURE.mask
}

impl Rules for Isles {
    fn layout(&self) -> Layout {
        LAYOUT
    }

    fn entry(&self, index: u16) -> Option<Entry> {
        match index {
            0 => Some(Entry::Message(INTRODUCTION)),
            1 => Some(Entry::Level {
                width: WIDTH as u8,
                height: HEIGHT as u8,
            }),
            _ => None,
        }
    }

    fn text(&self, number: u16) -> &[u8] {
        match number {
            Self::TITLE => b"Bell Isles",
            INTRODUCTION => {
                b"Ring the four bells with your arrows. Beware of the crows, and trust the path."
            }
            CAUGHT => b"A crow drives you back.",
            _ => b"",
        }
    }

    fn lay_out<S: Storage>(&mut self, _: u16, board: &mut Board<S>) {
        let mut terrain = TERRAIN.cells();
        for y in 0..HEIGHT as u8 {
            let mut cell: Cell = board.cell(0, y).unwrap_or_default();
            for (x, ground) in (0..WIDTH as u8).zip(&mut terrain) {
                let at = Pair { x, y };
                let is_bush = ground == GRASS && self.blockers.is_wall(at);
                board.set(cell, 0, if is_bush { BUSH } else { ground });
                self.note(at, ground);
                cell = board.step(cell, Direction::Right);
            }
        }
        self.put(board, START, FIGURE, facing(ARCHER, Direction::Right));
        for nest in NESTS {
            self.put(board, nest, FIGURE, CROW);
        }
    }

    fn play<S: Storage>(
        &mut self,
        input: Input,
        board: &mut Board<S>,
        effects: &mut Effects,
    ) -> Commands {
        let arrow = figure(board, self.arrow);
        if arrow & ARROW != 0 {
            self.put(board, self.arrow, FIGURE, NOBODY);
            self.fly(self.arrow, cell::way(arrow), board, effects)
        } else if input == Input::Action {
            effects.sound(BOW_SOUND);
            self.fly(
                self.archer,
                cell::way(figure(board, self.archer)),
                board,
                effects,
            )
        } else if let Some(way) = input.direction() {
            self.walk(way, board);
            self.hunt(board, effects)
        } else {
            Commands::empty()
        }
    }

    fn is_won<S: Storage>(&mut self, _: &mut Board<S>, _: &mut Effects) -> bool {
        !self.has_silent_bell.contains(&true)
    }

    fn rewritten<S: Storage>(&mut self, _: Rewrite, board: &mut Board<S>, _: &mut Effects) {
        for cell in board.written() {
            // Finding a place divides, so plain ground is passed over unless it was a gate.
            let value = board.get(cell, 0);
            if value >= BELL && value != BUSH || board.previous(cell, 0) == GATE {
                let (x, y) = board.position(cell);
                self.note(Pair { x, y }, value);
            }
        }
    }
}
