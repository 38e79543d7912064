//! A turn, undo and restart.

use std::collections::BTreeSet;

use bytecell_puzzlescript::model::{
    Command, Direction, Game, Map, Motion, ObjectId, Seed, Selector, Trigger,
};

use crate::board::{Board, Slot};
use crate::random::Random;

/// A move in which the official engine's sound code overwrites a buffer, so
/// that spent motions come back. Bytecell leaves that fault out.
pub(crate) const NOISY_STACK: &str = "noisy stack";

/// What an input and all that follows it have emitted.
#[derive(Default)]
pub(crate) struct Step {
    pub messages: Vec<String>,
    pub sfx: Vec<String>,
    pub sounds: Vec<Seed>,
    pub draws: usize,
    pub loop_limit: bool,
}

/// What the latest turn has to play.
#[derive(Default)]
pub(crate) struct Sounds {
    blocked: Vec<Seed>,
    moved: Vec<Seed>,
    pub created: BTreeSet<ObjectId>,
    pub destroyed: BTreeSet<ObjectId>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Input(Motion),
    /// A tick or an `again` turn.
    Idle,
    LevelStart,
    Rehearsal,
}

pub(crate) struct Engine<'a> {
    pub game: &'a Game,
    pub board: Board,
    pub queue: Vec<Command>,
    pub sounds: Sounds,
    pub step: Step,
    pub random: Random,
    /// False once the next entry is a message or the game is over.
    pub can_win: bool,
    pub won: bool,
    pub again: bool,
    /// Rules and combinations that may still be tried; `None` once overdrawn.
    pub budget: Option<usize>,
    pub effective_lines: BTreeSet<usize>,
    pub happened: BTreeSet<&'static str>,
    history: Vec<Board>,
    restart_point: Board,
    restarting: bool,
}

impl<'a> Engine<'a> {
    pub fn new(game: &'a Game, seed: &str, budget: usize) -> Self {
        Self {
            game,
            board: Board::default(),
            queue: Vec::new(),
            sounds: Sounds::default(),
            step: Step::default(),
            random: Random::new(seed),
            can_win: true,
            won: false,
            again: false,
            budget: Some(budget),
            effective_lines: BTreeSet::new(),
            happened: BTreeSet::new(),
            history: Vec::new(),
            restart_point: Board::default(),
            restarting: false,
        }
    }

    pub fn spend(&mut self, work: usize) -> bool {
        self.budget = self.budget.and_then(|left| left.checked_sub(work));
        self.budget.is_some()
    }

    pub fn draw(&mut self, choices: usize) -> usize {
        self.step.draws += 1;
        self.random.draw(choices)
    }

    pub fn load(&mut self, map: &Map) {
        self.board = Board::new(self.game, map);
        self.restart_point = self.board.clone();
        self.history.clear();
        if self.game.prelude.run_rules_on_level_start {
            self.turn(Turn::LevelStart);
        }
    }

    pub fn undo_key(&mut self) {
        if self.game.prelude.no_undo {
            return;
        }
        while let Some(earlier) = self.history.pop() {
            if !earlier.same_objects(&self.board) {
                self.happened.insert("undo key");
                return self.restore(earlier);
            }
        }
    }

    pub fn restart_key(&mut self) {
        if !self.game.prelude.no_restart {
            self.happened.insert("restart key");
            self.history.push(self.board.clone());
            self.restart();
        }
    }

    fn restore(&mut self, board: Board) {
        self.board = board;
        self.board.stop_everything();
        self.queue.clear();
    }

    fn restart(&mut self) {
        if std::mem::replace(&mut self.restarting, true) {
            return;
        }
        self.restore(self.restart_point.clone());
        if self.game.prelude.run_rules_on_level_start {
            self.turn(Turn::LevelStart);
        }
        self.queue.clear();
        self.restarting = false;
    }

    /// Plays a turn. For a rehearsal, says whether a real one should follow.
    pub fn turn(&mut self, turn: Turn) -> bool {
        self.again = false;
        let before = self.board.clone();
        let players = match turn {
            Turn::Input(motion) => self.push_players(motion),
            _ => Vec::new(),
        };
        self.run_rules();
        let stayed = |&at: &usize| {
            self.player_objects()
                .iter()
                .any(|&id| self.board.holds(at, id))
        };
        if self.game.prelude.require_player_movement
            && !players.is_empty()
            && players.iter().all(stayed)
        {
            self.happened.insert("require_player_movement");
            self.restore(before);
            return false;
        }
        if turn == Turn::Rehearsal {
            return self.end_rehearsal(before);
        }
        self.end_turn(turn, before);
        false
    }

    fn player_objects(&self) -> &'a [ObjectId] {
        let (Selector::Any(ids) | Selector::All(ids)) = &self.game.player;
        ids
    }

    fn push_players(&mut self, motion: Motion) -> Vec<usize> {
        let players: Vec<_> = self
            .board
            .cells()
            .filter(|&at| self.board.selects(at, &self.game.player))
            .collect();
        let ids = self.player_objects();
        for &at in &players {
            for slot in self.board.cell_mut(at) {
                if slot.object.is_some_and(|id| ids.contains(&id)) {
                    slot.motion = Some(motion);
                }
            }
        }
        players
    }

    /// The rules, movement and the late rules. Each retry bans another rigid
    /// group, so there are fewer than PuzzleScript's limit of 50.
    fn run_rules(&mut self) {
        let start = self.board.clone();
        let mut banned = BTreeSet::new();
        self.sounds.blocked.clear();
        loop {
            self.queue.clear();
            self.sounds = Sounds {
                blocked: std::mem::take(&mut self.sounds.blocked),
                ..Sounds::default()
            };
            self.run_groups(&self.game.rules, &banned);
            self.move_objects();
            let bans = banned.len();
            self.note_blocked(&mut banned);
            self.board.stop_everything();
            if banned.len() == bans {
                return self.run_groups(&self.game.late_rules, &banned);
            }
            self.happened.insert("rigid retry");
            self.board = start.clone();
        }
    }

    fn move_objects(&mut self) {
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for at in self.board.cells() {
                let stack = self.board.cell(at).to_vec();
                let layers = (0..self.game.layers).filter(|&layer| self.spend_motion(at, layer));
                let movers: Vec<_> = layers.map(|layer| stack[layer]).collect();
                moved |= !movers.is_empty();
                if is_noisy(self.game, &movers) {
                    self.happened.insert(NOISY_STACK);
                }
            }
        }
    }

    fn spend_motion(&mut self, at: usize, layer: usize) -> bool {
        let slot = self.board.cell(at)[layer];
        let free = |direction| {
            self.board
                .neighbour(at, direction)
                .filter(|&to| self.board.cell(to)[layer].object.is_none())
        };
        let target = match slot.motion {
            None => None,
            Some(Motion::Action) => Some(at),
            Some(Motion::Up) => free(Direction::Up),
            Some(Motion::Down) => free(Direction::Down),
            Some(Motion::Left) => free(Direction::Left),
            Some(Motion::Right) => free(Direction::Right),
        };
        let Some(target) = target else { return false };
        for sound in &self.game.object_sounds {
            if matches!(&sound.trigger, Trigger::Move(motions) if is_among(slot, &sound.objects, motions))
            {
                add_once(&mut self.sounds.moved, sound.seed);
            }
        }
        self.board.cell_mut(at)[layer] = Slot {
            mark: slot.mark,
            ..Slot::default()
        };
        self.board.cell_mut(target)[layer].object = slot.object;
        true
    }

    /// Takes the bans and the sounds of the motions that are left unspent.
    fn note_blocked(&mut self, banned: &mut BTreeSet<u8>) {
        for at in self.board.cells() {
            let cell = self.board.cell(at);
            let marked = cell.iter().any(|slot| slot.mark != 0);
            let blocked = || {
                cell.iter()
                    .filter(|slot| slot.motion.is_some() && (slot.mark != 0) == marked)
            };
            if let Some(slot) = blocked().next().filter(|_| marked) {
                banned.insert(slot.mark);
            }
            for sound in &self.game.object_sounds {
                if let Trigger::CantMove(motions) = &sound.trigger
                    && blocked().any(|&slot| is_among(slot, &sound.objects, motions))
                {
                    add_once(&mut self.sounds.blocked, sound.seed);
                }
            }
        }
    }

    fn queued(&self, command: Command) -> bool {
        self.queue.contains(&command)
    }

    fn end_rehearsal(&mut self, before: Board) -> bool {
        if self.queued(Command::Cancel) {
            let has_other_commands = self.queue.len() > 1;
            self.restore(before);
            return has_other_commands;
        }
        if self.queued(Command::Restart) {
            self.history.push(before.clone());
        }
        if !self.board.same_objects(&before) {
            self.restore(before);
            return true;
        }
        let decisive = self.queued(Command::Win) || self.queued(Command::Restart);
        if !decisive && self.queued(Command::Checkpoint) {
            self.restart_point = self.board.clone();
        }
        decisive
    }

    fn end_turn(&mut self, turn: Turn, before: Board) {
        if self.queued(Command::Cancel) {
            self.emit_commands();
            return self.restore(before);
        }
        if self.queued(Command::Restart) {
            self.emit_commands();
            self.history.push(before.clone());
            self.restart();
        }
        let changed = !self.board.same_objects(&before);
        if changed && matches!(turn, Turn::Input(_)) {
            self.history.push(before);
        }
        self.emit_sounds();
        self.emit_commands();
        if self.can_win
            && turn != Turn::LevelStart
            && (self.queued(Command::Win) || self.board.is_won(self.game))
        {
            (self.won, self.again) = (true, false);
            return;
        }
        if self.queued(Command::Checkpoint) {
            self.restart_point = self.board.clone();
        }
        if changed && self.queued(Command::Again) {
            self.again = self.turn(Turn::Rehearsal);
        }
    }

    fn emit_sounds(&mut self) {
        let Sounds {
            blocked,
            moved,
            created,
            destroyed,
        } = &self.sounds;
        let mut emit = |name, seeds: Vec<Seed>| {
            if !seeds.is_empty() {
                self.happened.insert(name);
            }
            self.step.sounds.extend(seeds);
        };
        let about = |trigger, objects: &BTreeSet<ObjectId>| {
            let sounds = self
                .game
                .object_sounds
                .iter()
                .filter(|sound| sound.trigger == trigger);
            sounds
                .filter(|sound| sound.objects.iter().any(|id| objects.contains(id)))
                .map(|sound| sound.seed)
                .collect()
        };
        emit("cantmove sound", blocked.clone());
        emit("move sound", moved.clone());
        emit("create sound", about(Trigger::Create, created));
        emit("destroy sound", about(Trigger::Destroy, destroyed));
    }

    fn emit_commands(&mut self) {
        for command in &self.queue {
            match command {
                Command::Message(text) => self.step.messages.push(text.clone()),
                Command::Sfx(number) => self.step.sfx.push(format!("sfx{number}")),
                _ => {}
            }
        }
    }
}

/// Whether several objects leave a cell with three `move` or `action` sounds
/// declared among them, for any direction.
fn is_noisy(game: &Game, movers: &[Slot]) -> bool {
    let sounds = game
        .object_sounds
        .iter()
        .filter(|sound| matches!(sound.trigger, Trigger::Move(_)));
    let mut hits = sounds
        .flat_map(|sound| &sound.objects)
        .filter(|&&id| movers.iter().any(|slot| slot.object == Some(id)));
    movers.len() > 1 && hits.nth(2).is_some()
}

fn is_among(slot: Slot, objects: &[ObjectId], motions: &[Motion]) -> bool {
    slot.object.is_some_and(|id| objects.contains(&id))
        && slot.motion.is_some_and(|motion| motions.contains(&motion))
}

fn add_once(seeds: &mut Vec<Seed>, seed: Seed) {
    if !seeds.contains(&seed) {
        seeds.push(seed);
    }
}
