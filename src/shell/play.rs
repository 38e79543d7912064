//! A level: which turn to play when, and what follows from it.

use super::keys::Keys;
use super::{Key, Machine, Shell, Stage};
use crate::storage::Trust;
use crate::{Cue, Direction, Events, Game, Input, Options, Rules, Storage};

/// Milliseconds for which a move is shown half way: three frames at 50 or 60 Hz.
const HALF_WAY: u8 = 50;
/// The most of that which the step that drew the move counts for: it was mostly thinking.
const FIRST_FRAME: u16 = 20;
/// Milliseconds for which a winning board stays.
const WIN_PAUSE: u16 = 500;
/// How many keys are kept while `again` runs. A power of two.
const KEPT_KEYS: u8 = 8;

#[derive(Debug)]
pub struct Play {
    /// What came of the last turn.
    events: Events,
    /// Milliseconds since the last turn, the last tick and the last input.
    since_turn: u16,
    since_tick: u16,
    since_input: u16,
    last_input: Key,
    /// Milliseconds for which a move has yet to show half way.
    half_way: u8,
    /// A ring of the keys that wait, and how many have entered and left it.
    kept: [Key; KEPT_KEYS as usize],
    entered: u8,
    left: u8,
}

impl Play {
    pub const fn new() -> Self {
        Self {
            events: Events::empty(),
            since_turn: 0,
            since_tick: 0,
            since_input: 0,
            last_input: Keys::NONE,
            half_way: 0,
            kept: [Keys::NONE; KEPT_KEYS as usize],
            entered: 0,
            left: 0,
        }
    }

    pub fn is_won(&self) -> bool {
        self.events.contains(Events::WON)
    }

    pub fn is_busy(&self) -> bool {
        let pending = Events::WON | Events::AGAIN | Events::FAULT;
        self.events.intersects(pending) || self.half_way != 0 || self.waiting() != 0
    }

    pub fn drop_keys(&mut self) {
        self.left = self.entered;
    }

    fn waiting(&self) -> u8 {
        self.entered.wrapping_sub(self.left)
    }

    fn keep(&mut self, key: Key) {
        if self.waiting() < KEPT_KEYS {
            self.kept[usize::from(self.entered % KEPT_KEYS)] = key;
            self.entered = self.entered.wrapping_add(1);
        }
    }

    fn take(&mut self) -> Key {
        let key = self.kept[usize::from(self.left % KEPT_KEYS)];
        self.left = self.left.wrapping_add(1);
        key
    }
}

#[inline(never)]
fn advance(timer: &mut u16, elapsed: u16) {
    *timer = timer.saturating_add(elapsed);
}

impl<M: Machine> Shell<'_, M> {
    #[inline(never)]
    pub(super) fn start_level<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>) {
        (self.scene.is_shown, self.scene.message) = (false, None);
        self.scene.machine.play(Cue::START_LEVEL);
        self.scene.machine.fetch_level(self.progress.level);
        let seed = self.clock.to_le_bytes();
        // The saves lend the checkpoint, so they cannot listen as well.
        let resumed = (self.scene.machine.checkpoint(self.progress.level))
            .map(|checkpoint| game.resume(self.entry, &seed, checkpoint, &mut ()))
            .filter(|resumed| S::TRUSTS_PROGRAM || resumed.is_ok());
        let is_fresh = resumed.is_none();
        let started = resumed.unwrap_or_else(|| game.start(self.entry, &seed, &mut self.scene));
        let Ok(events) = started else {
            return self.show_title(game);
        };
        self.progress.reached = self.progress.reached.max(self.progress.level);
        if is_fresh {
            self.save_progress();
        }
        (self.play.events, self.is_under_way) = (events, true);
        self.show_level(game);
    }

    #[inline(never)]
    pub(super) fn show_level<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        self.set_stage(Stage::Level);
        (
            self.play.since_turn,
            self.play.since_tick,
            self.play.half_way,
        ) = (0, 0, 0);
        self.draw_level(game);
    }

    #[cfg(feature = "handheld")]
    pub(super) fn redraw_level<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        self.play.half_way = 0;
        self.draw_level(game);
    }

    #[inline(always)]
    fn draw_level<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        self.scene.frame(game.board());
        self.add_level_name(self.progress.level);
        let code = self.scene.setup.codes.get(usize::from(self.progress.level));
        self.scene
            .machine
            .caption(self.line.take(u8::MAX), code.map_or(&[], |code| code));
        self.scene.draw_all(game.board());
    }

    #[inline(never)]
    pub(super) fn play<S: Storage, R: Rules>(
        &mut self,
        game: &mut Game<S, R>,
        key: Key,
        is_repeat: bool,
        elapsed: u16,
    ) {
        advance(&mut self.play.since_turn, elapsed);
        advance(&mut self.play.since_tick, elapsed);
        advance(&mut self.play.since_input, elapsed);
        let left = self.play.half_way;
        let passed = elapsed.min(if left == HALF_WAY {
            FIRST_FRAME
        } else {
            left.into()
        }) as u8;
        if passed == left {
            self.settle(game);
        } else {
            self.play.half_way = left - passed;
        }
        if key != Keys::NONE && !self.play.is_won() && self.accepts(game.options(), key, is_repeat)
        {
            // These two cannot wait for `again`, which may never end.
            if matches!(key, Key::UNDO | Key::RESTART) {
                self.play.drop_keys();
                return self.turn(game, key);
            }
            self.play.keep(key);
        }
        let (play, view) = (&mut self.play, &self.scene.setup.view);
        if self.scene.message.is_some() || play.events.contains(Events::FAULT) {
            if play.half_way == 0 {
                play.events.remove(Events::FAULT);
                let text = self.scene.message.take();
                self.show_text(game, Stage::Message, text);
            }
        } else if play.is_won() {
            if play.since_turn >= WIN_PAUSE {
                (self.play.events, self.is_under_way) = (Events::empty(), false);
                self.entry = self.entry.wrapping_add(1);
                self.progress.level = self.progress.level.wrapping_add(1);
                self.enter(game);
            }
        } else if play.events.contains(Events::AGAIN) {
            if play.since_turn >= view.again_interval {
                self.turn(game, Keys::NONE);
            }
        } else if play.waiting() != 0 {
            let key = play.take();
            self.turn(game, key);
        } else {
            self.tick_when_due(game);
        }
    }

    /// A game without a clock is linked without this.
    #[inline(never)]
    fn tick_when_due<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>) {
        let interval = self.scene.setup.view.realtime_interval;
        if let Some(rest) = self.play.since_tick.checked_sub(interval)
            && interval != 0
        {
            // Carrying the rest over keeps the pace true whatever the frame rate.
            self.play.since_tick = rest.min(interval);
            self.turn(game, Keys::NONE);
        }
    }

    #[inline(never)]
    fn accepts(&mut self, options: Options, key: Key, is_repeat: bool) -> bool {
        let play = &mut self.play;
        let is_busy = || play.events.contains(Events::AGAIN) || play.waiting() != 0;
        let barred_by = match key {
            Key::UNDO => return !options.contains(Options::NO_UNDO),
            Key::RESTART => return !options.contains(Options::NO_RESTART),
            _ if key.0 > Key::ACTION.0 || is_repeat && is_busy() => return false,
            Key::ACTION if is_repeat => Options::NO_ACTION | Options::NO_REPEAT_ACTION,
            Key::ACTION => Options::NO_ACTION,
            _ if key == play.last_input
                && !is_repeat
                && play.since_input < self.scene.setup.view.key_repeat_interval =>
            {
                Options::THROTTLE_MOVEMENT
            }
            _ => Options::empty(),
        };
        let accepts = !options.intersects(barred_by);
        if accepts {
            (play.last_input, play.since_input) = (key, 0);
        }
        accepts
    }

    #[inline(always)]
    fn settle<S: Storage, R: Rules>(&mut self, game: &Game<S, R>) {
        if self.play.half_way != 0 {
            self.play.half_way = 0;
            self.scene.settle(game.board());
        }
    }

    /// Plays a key, or a tick for [`Keys::NONE`].
    #[inline(never)]
    fn turn<S: Storage, R: Rules>(&mut self, game: &mut Game<S, R>, key: Key) {
        use Input::{Action, Down, Left, Restart, Right, Tick, Undo, Up};
        static INPUTS: [Input; 8] = [Tick, Up, Down, Left, Right, Action, Undo, Restart];
        self.settle(game);
        let input = INPUTS[usize::from(key.0 % 8)];
        let events = game.press(input, &mut self.scene);
        let likely = match input {
            _ if events.contains(Events::RESTARTED) => None,
            Tick => Some(Direction::Down),
            _ => input.direction(),
        };
        if self.scene.finish(game.board(), likely) {
            self.play.half_way = HALF_WAY;
        }
        (self.play.events, self.play.since_turn) = (events, 0);
        if input == Undo || events != Events::CHANGED {
            self.follow_turn(game, input == Undo);
        }
    }

    /// Saves and sounds what was more than a move.
    #[inline(never)]
    fn follow_turn<S: Storage, R: Rules>(&mut self, game: &Game<S, R>, was_undo: bool) {
        let events = self.play.events;
        if events.contains(Events::CHECKPOINT) {
            self.scene.machine.save(self.progress, game.checkpoint());
        }
        self.scene.machine.play(if events.contains(Events::WON) {
            Cue::END_LEVEL
        } else if events.contains(Events::RESTARTED) {
            Cue::RESTART
        } else if events.contains(Events::CANCELLED) {
            Cue::CANCEL
        } else if was_undo && events.contains(Events::CHANGED) {
            Cue::UNDO
        } else {
            return;
        });
    }
}
