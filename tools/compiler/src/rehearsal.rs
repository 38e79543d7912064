//! Plays a compiled game a little, at random, to see what is common and what is busy.
//!
//! The inputs are always the same, so a game always compiles to the same bytes.

use std::cell::RefCell;

use bytecell::{
    Cartridge, Cell, Engine, Entry, Events, Game, Input, Lent, Options, Region, Rules, Storage,
};

const TURNS: usize = 48;
/// A level is left once it has taken this many steps of the program.
const STEPS: u64 = 100_000;
/// How many `again` turns in a row are followed.
const MAX_AGAIN: usize = 8;
const MATCH_KILOBYTES: u16 = 32;

/// Hears what the engine does during a rehearsal.
pub trait Watcher {
    /// A level is about to be laid out in memory that is all zero.
    fn begin_level(&mut self) {}
    fn write(&mut self, _byte: u8, _old: u8, _new: u8) {}
    fn step(&mut self, _at: usize) {}
    /// A byte of the buffer for matches is written.
    fn keep_match(&mut self, _at: usize) {}
    fn begin_turn(&mut self) {}
    fn end_turn(&mut self) {}
}

struct Watched<'a, W> {
    inner: Lent<'a>,
    watcher: &'a RefCell<(&'a mut W, u64)>,
}

impl<W: Watcher> Storage for Watched<'_, W> {
    fn len(&self, region: Region) -> usize {
        self.inner.len(region)
    }

    fn get(&self, region: Region, index: usize) -> u8 {
        self.inner.get(region, index)
    }

    fn set(&mut self, region: Region, index: usize, value: u8) {
        if region == Region::Matches {
            self.watcher.borrow_mut().0.keep_match(index);
        }
        self.inner.set(region, index, value);
    }

    fn origin(&self) -> Cell {
        self.inner.origin()
    }

    fn cell(&self, cell: Cell, byte: u8) -> u8 {
        self.inner.cell(cell, byte)
    }

    fn set_cell(&mut self, cell: Cell, byte: u8, value: u8) {
        let old = self.inner.cell(cell, byte);
        if old != value {
            self.watcher.borrow_mut().0.write(byte, old, value);
            self.inner.set_cell(cell, byte, value);
        }
    }

    fn observe(&mut self, at: usize) {
        let (watcher, steps) = &mut *self.watcher.borrow_mut();
        watcher.step(at);
        *steps += 1;
    }
}

/// Plays up to so many levels, from all over the game.
pub fn rehearse(cartridge: &[u8], entries: usize, levels: usize, watcher: &mut impl Watcher) {
    let cartridge = Cartridge::trusted(cartridge);
    let mut inputs = vec![Input::Up, Input::Down, Input::Left, Input::Right];
    inputs.extend_from_within(..);
    inputs.extend((!cartridge.options().contains(Options::NO_ACTION)).then_some(Input::Action));
    inputs.extend(
        [Input::Tick; 4]
            .into_iter()
            .filter(|_| cartridge.view().realtime_interval != 0),
    );
    let is_level = |&entry: &u16| matches!(cartridge.entry(entry), Some(Entry::Level { .. }));
    let mut tried = 0;
    for part in 1..=levels {
        let end = (entries * part / levels) as u16;
        if let Some(entry) = (tried..end).rfind(is_level) {
            play_level(cartridge, entry, &inputs, watcher);
        }
        tried = end;
    }
}

fn play_level(cartridge: Cartridge<'_>, entry: u16, inputs: &[Input], watcher: &mut impl Watcher) {
    let engine = Engine::new(cartridge)
        .with_extra_matches(MATCH_KILOBYTES)
        .with_step_limit(STEPS as u32);
    let mut memory = vec![0; engine.layout().bytes() as usize];
    let Ok(inner) = Lent::new(&mut memory, &engine.layout()) else {
        return;
    };
    watcher.begin_level();
    let watcher = &RefCell::new((watcher, 0));
    let mut game = Game::with_storage(engine, Watched { inner, watcher });
    let mut events = game.start(entry, b"1", &mut ()).unwrap_or_default();
    let (mut random, mut again) = (fastrand::Rng::with_seed(entry.into()), 0);
    watcher.borrow_mut().1 = 0;
    for _ in 0..TURNS {
        again = if events.contains(Events::AGAIN) {
            (again + 1) % MAX_AGAIN
        } else {
            0
        };
        let input = if again != 0 {
            Input::Tick
        } else {
            // A `usize` would be drawn differently on a 32-bit host.
            inputs[usize::from(random.u8(..inputs.len() as u8))]
        };
        watcher.borrow_mut().0.begin_turn();
        events = game.press(input, &mut ());
        watcher.borrow_mut().0.end_turn();
        if watcher.borrow().1 > STEPS {
            break;
        }
    }
}
