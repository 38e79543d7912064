//! The finished game, a frame at a time.

use crate::cabinet::{Cabinet, opponent_name};
use crate::rules::Hex;
use crate::{Colour, Painter, Position, Thinker};
use bytecell::shell::{Display, Ink, Key, Machine, Setup, Shell, Stage, Stroke};
use bytecell::{Game, Storage};
use core::ops::ControlFlow;

/// Enough undo for the longest game.
pub const UNDO_BYTES: usize = 1024;

/// A little more than a frame of the MEGA65's time, so that none is spent waiting for the next.
const STEPS_A_FRAME: u8 = 12;

/// Hex on a machine: the title page, the board and the opponent.
pub struct Table<M, P, S> {
    shell: Shell<'static, Cabinet<M, P>>,
    game: Game<S, Hex>,
    /// Milliseconds so far, from which chance is seeded.
    clock: u16,
    bar: u8,
}

impl<M: Machine, P: Painter<M>, S: Storage> Table<M, P, S> {
    /// `words` are the shell's, as [`words!`](crate::words) makes them. The storage is for
    /// [`LAYOUT`](crate::LAYOUT).
    pub fn new(machine: M, painter: P, words: &'static str, storage: S) -> Self {
        let mut setup = Setup::new();
        (setup.words, setup.view.realtime_interval) = (words.as_bytes(), 1);
        Self {
            shell: Shell::new(Cabinet::new(machine, painter), setup),
            game: Game::with_storage(Hex::new(P::STRONGEST), storage),
            clock: 0,
            bar: 0,
        }
    }

    /// The machine and its painter.
    pub fn parts(&mut self) -> (&mut M, &mut P) {
        let cabinet = self.shell.machine();
        (&mut cabinet.machine, &mut cabinet.painter)
    }

    /// The stones.
    pub fn position(&self) -> &Position {
        &self.game.rules().position
    }

    /// Takes a key, thinks a little and draws what changed. `elapsed` is the milliseconds since the
    /// last step began. It breaks when the player quits.
    ///
    /// The thinker is lent each time because the 6502 reaches it fastest in a static of its own.
    pub fn step(&mut self, thinker: &mut Thinker, elapsed: u16) -> ControlFlow<()> {
        self.clock = self.clock.wrapping_add(elapsed);
        self.follow_pointer();
        self.shell.step(&mut self.game, elapsed)?;
        let changes_level = core::mem::take(&mut self.shell.machine().changes_level);
        if self.shell.stage() == Stage::Level {
            let hex = self.game.rules();
            if changes_level {
                hex.entry
                    .set((hex.entry.get() + 1) % (P::STRONGEST as u8 + 2));
                hex.reply.set(None);
            }
            if core::mem::take(&mut self.shell.machine().is_bare) {
                self.bar = 0;
                hex.is_changed.set(true);
            }
            if hex.is_changed.take() || changes_level {
                self.begin_turn(thinker);
            }
            self.move_cursor();
            self.think(thinker);
            self.shell.machine().present();
        }
        ControlFlow::Continue(())
    }

    #[inline(never)]
    fn follow_pointer(&mut self) {
        let is_playing = self.shell.stage() == Stage::Level;
        let cabinet = self.shell.machine();
        let Some(pointer) = cabinet.painter.pointer(&mut cabinet.machine) else {
            return;
        };
        if let Some(cell) = pointer.cell {
            self.game.rules().cursor.set(cell);
        }
        let misses = is_playing && pointer.cell.is_none();
        if let Some(key) = pointer.key.filter(|&key| key != Key::ACTION || !misses) {
            cabinet.click = Some(Stroke { key, is_down: true });
        }
    }

    #[inline(never)]
    fn begin_turn(&mut self, thinker: &mut Thinker) {
        let (hex, cabinet) = (self.game.rules(), self.shell.machine());
        let status: &[u8] = match (hex.winner, hex.thinker(), hex.mover) {
            (Some(Colour::White), ..) => b"White wins!",
            (Some(Colour::Black), ..) => b"Black wins!",
            (_, Some(level), colour) => {
                thinker.seed(self.clock);
                thinker.begin(&hex.position, colour, level);
                b"Black is thinking"
            }
            (.., Colour::White) => b"White to move",
            (.., Colour::Black) => b"Black to move",
        };
        let last_row = cabinet.page_size().y.saturating_sub(1);
        cabinet.write(last_row.saturating_sub(1), status, Ink::Strong);
        cabinet.write(last_row, opponent_name(hex.opponent()), Ink::Faint);
    }

    #[inline(never)]
    fn move_cursor(&mut self) {
        let (board, cabinet) = (self.game.board(), self.shell.machine());
        let cursor = self.game.rules().cursor.get();
        let before = core::mem::replace(&mut cabinet.cursor, cursor);
        for at in [before, cursor].into_iter().filter(|_| before != cursor) {
            if let Some(cell) = board.cell(at.x, at.y) {
                cabinet.draw(at, &[board.get(cell, 0)]);
            }
        }
    }

    #[inline(never)]
    fn think(&mut self, thinker: &mut Thinker) {
        let (hex, mut bar) = (self.game.rules(), 0);
        if hex.thinker().is_some() {
            hex.reply
                .set((0..STEPS_A_FRAME).find_map(|_| thinker.step()));
            if hex.reply.get().is_none() {
                bar = thinker.progress(P::BAR).max(1);
            }
        }
        let shown = core::mem::replace(&mut self.bar, bar);
        if shown != bar {
            let cabinet = self.shell.machine();
            cabinet.painter.bar(&mut cabinet.machine, shown, bar);
        }
    }
}

/// The shell's words for a [`Table`], ending in three lines about a machine's controls.
#[macro_export]
macro_rules! words {
    ($controls:literal) => {
        concat!("Play\nPlay\n\n\n\n\n\n\n\n", $controls)
    };
}
