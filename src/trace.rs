//! Plays inputs and writes what happens as bytes, the same on every CPU.
//!
//! The stream is a series of records, each a tag and what its constant says. A
//! board is its width, its height, and each cell's planes in order.
//!
//! This is for Bytecell's own crates, and no promise.
#![allow(missing_docs)]

use crate::{Board, Cue, Events, Game, Input, Listener, Rules, Storage};

/// A cue.
pub const SOUND: u8 = b's';
/// A text's number, in two bytes.
pub const MESSAGE: u8 = b'm';
/// The [`Events`] of a turn.
pub const TURN: u8 = b't';
/// Nothing: the next turn is one that `again` asked for.
pub const AGAIN: u8 = b'a';
/// The winning board.
pub const WON: u8 = b'w';
/// The end of a step: the entry reached, in two bytes, and the board.
pub const STEP: u8 = b'.';
/// Nothing, and the stream ends: the first entry is not a level.
pub const NO_LEVEL: u8 = b'?';
/// Nothing, and the stream ends: `again` went on for more than [`MAX_AGAIN`] turns.
pub const ENDLESS: u8 = b'!';

pub const MAX_AGAIN: u16 = 1000;

/// How far before the end of a 6502's [`Game`] its entry and its events lie. A replay of a finished
/// program reads them there.
pub const FROM_GAMES_END: [usize; 2] = [8, 5];

/// The way to and from the host.
pub trait Port {
    /// The next input, if there is one.
    fn read(&mut self) -> Option<Input>;

    fn write(&mut self, byte: u8);

    /// Called just before and just after each turn that counts towards a step's time.
    fn clock(&mut self, _is_running: bool) {}
}

struct Recorder<'a, P>(&'a mut P);

impl<P: Port> Listener for Recorder<'_, P> {
    fn sound(&mut self, cue: Cue) {
        self.0.write(SOUND);
        self.0.write(cue.0);
    }

    fn message(&mut self, text: u16) {
        self.0.write(MESSAGE);
        self.number(text);
    }
}

impl<P: Port> Recorder<'_, P> {
    fn number(&mut self, number: u16) {
        let [low, high] = number.to_le_bytes();
        self.0.write(low);
        self.0.write(high);
    }

    #[inline(never)]
    fn board<S: Storage>(&mut self, board: &Board<S>) {
        self.0.write(board.width());
        self.0.write(board.height());
        for cell in board.cells() {
            for plane in 0..board.planes() {
                self.0.write(board.get(cell, plane));
            }
        }
    }

    #[inline(never)]
    fn press<S: Storage, R: Rules>(
        &mut self,
        game: &mut Game<S, R>,
        input: Input,
        is_timed: bool,
    ) -> Events {
        self.0.clock(is_timed);
        let events = game.press(input, self);
        self.0.clock(false);
        events
    }

    /// Lets `again` and any win play out, and says whether they ended.
    fn settle<S: Storage, R: Rules>(
        &mut self,
        game: &mut Game<S, R>,
        mut events: Events,
        entry: &mut u16,
        seed: &[u8],
    ) -> bool {
        let (mut turns, mut is_timed) = (0, true);
        loop {
            self.0.write(TURN);
            self.0.write(events.bits());
            if events.contains(Events::WON) {
                self.0.write(WON);
                self.board(game.board());
                (*entry, is_timed) = (entry.wrapping_add(1), false);
                let Ok(started) = game.start(*entry, seed, self) else {
                    // PuzzleScript reseeds for a message too.
                    if game.rules.entry(*entry).is_some() {
                        game.rules.reseed(seed, &mut game.board);
                    }
                    break;
                };
                events = started;
            } else if !events.contains(Events::AGAIN) {
                break;
            } else if turns == MAX_AGAIN {
                self.0.write(ENDLESS);
                return false;
            } else {
                turns += 1;
                self.0.write(AGAIN);
                events = self.press(game, Input::Tick, is_timed);
            }
        }
        self.0.write(STEP);
        self.number(*entry);
        self.board(game.board());
        true
    }
}

/// Starts an entry and plays every input of the port. A win goes on to the next
/// entry if that is a level, and otherwise leaves the board as it is.
pub fn record<S: Storage, R: Rules>(
    game: &mut Game<S, R>,
    mut entry: u16,
    seed: &[u8],
    port: &mut impl Port,
) {
    let mut recorder = Recorder(port);
    let Ok(mut events) = game.start(entry, seed, &mut recorder) else {
        return recorder.0.write(NO_LEVEL);
    };
    while recorder.settle(game, events, &mut entry, seed) {
        let Some(input) = recorder.0.read() else {
            return;
        };
        events = recorder.press(game, input, true);
    }
}
