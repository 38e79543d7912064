//! Plays the program as a person would: through its menu, its pages and its pauses.

use bytecell::{Cartridge, Entry, Events, Input, Options, trace};

use super::console::{Console, Stint};
use super::hardware::{Press, stick};
use crate::Error;
use crate::profile::Sampler;

/// The frames for which a press is held: too few for it to repeat.
const HELD: u64 = 3;
/// After this many quiet stints the program has answered a press.
const QUIET_STINTS: u64 = 6;
/// A stint is quiet if it takes no more than this over an idle one.
const QUIET_CYCLES: u64 = 200;
/// A program that animates by itself is never quiet.
const MAX_STINTS_TO_REST: usize = 200;
/// Longer than the shell shows a winning board.
const WIN_MILLISECONDS: u16 = 1000;
const MAX_PAGES: usize = 1000;

const FIRE: Press = Press::Stick(stick::FIRE);

fn frames(milliseconds: u16) -> u64 {
    u64::from(milliseconds.div_ceil(20))
}

/// What came of one step.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub cycles: u64,
    /// How many pages of text were closed.
    pub pages: usize,
}

pub struct Visit<'a> {
    console: Console,
    cartridge: Cartridge<'a>,
    /// A stint without input, but with the work of only one of its interrupts.
    idle: Stint,
    is_timed: bool,
    last_press: Press,
    entry: u16,
    /// A level was won, and what follows is no level.
    pub is_over: bool,
    pub sampler: Option<Sampler>,
    /// In the form of [`trace`].
    pub stream: Vec<u8>,
    /// For the start, and for each input so far.
    pub tallies: Vec<Tally>,
    tally: Tally,
}

impl<'a> Visit<'a> {
    /// The console must show its title page.
    pub fn new(console: Console, cartridge: Cartridge<'a>) -> Self {
        Self {
            console,
            cartridge,
            idle: Stint::default(),
            is_timed: false,
            last_press: FIRE,
            entry: 0,
            is_over: false,
            sampler: None,
            stream: Vec::new(),
            tallies: Vec::new(),
            tally: Tally::default(),
        }
    }

    /// Goes from the title page to a level, by its code unless it is the first.
    pub fn start(&mut self, entry: u16, code: Option<&str>) -> Result<(), Error> {
        let to_code = [stick::DOWN, stick::DOWN, stick::FIRE].map(Press::Stick);
        let presses: Vec<_> = match code {
            Some(code) => to_code
                .into_iter()
                .chain(code.bytes().map(Press::Letter))
                .collect(),
            None => vec![FIRE],
        };
        let mut has_started = false;
        for press in presses {
            self.tap(press)?;
            has_started = self.await_turn(QUIET_STINTS)?;
        }
        if !has_started {
            self.await_turn_past_pages(0)?;
        }
        self.expect_entry(entry)?;
        self.measure_idling()?;
        self.finish_step()
    }

    pub fn press(&mut self, input: Input) -> Result<(), Error> {
        let (options, view) = (self.cartridge.options(), self.cartridge.view());
        let (switches, barred_by) = match input {
            Input::Up => (stick::UP, Options::empty()),
            Input::Down => (stick::DOWN, Options::empty()),
            Input::Left => (stick::LEFT, Options::empty()),
            Input::Right => (stick::RIGHT, Options::empty()),
            Input::Action => (stick::FIRE, Options::NO_ACTION),
            Input::Undo => (stick::FIRE | stick::LEFT, Options::NO_UNDO),
            Input::Restart => (stick::FIRE | stick::UP, Options::NO_RESTART),
            Input::Tick if self.has_clock() => (0, Options::empty()),
            Input::Tick => return Err(Error::NoClock(self.tallies.len())),
        };
        // The shell would ignore it, and a game with a clock would go on meanwhile.
        if options.intersects(barred_by) {
            self.end_step();
            return Ok(());
        }
        let mut patience = QUIET_STINTS;
        if input == Input::Tick {
            patience += frames(view.realtime_interval);
        } else {
            if options.contains(Options::THROTTLE_MOVEMENT) {
                self.console.stall(frames(view.key_repeat_interval))?;
            }
            self.last_press = Press::Stick(switches);
            self.tap(self.last_press)?;
        }
        self.is_timed = true;
        if !self.await_turn(patience)? {
            return Err(self.stuck("took no turn"));
        }
        self.finish_step()
    }

    /// Such a game ticks as soon as it has nothing else to do. So it is not left to rest, and
    /// each press is ready before it looks.
    fn has_clock(&self) -> bool {
        self.cartridge.view().realtime_interval != 0
    }

    fn tap(&mut self, press: Press) -> Result<(), Error> {
        let is_hurried = self.has_clock();
        tap(&mut self.console, press, is_hurried)
    }

    fn stuck(&self, what: &str) -> Error {
        Error::Emulator(format!("step {}: the program {what}", self.tallies.len()))
    }

    fn expect_entry(&mut self, entry: u16) -> Result<(), Error> {
        self.entry = entry;
        let in_memory = &self.console.hardware().ram[self.console.landmarks.entry.into()..];
        match in_memory.starts_with(&entry.to_le_bytes()) {
            true => Ok(()),
            false => Err(self.stuck(&format!("did not come to entry {entry}"))),
        }
    }

    /// Finds what a level costs while nothing happens, on a copy of the machine.
    fn measure_idling(&mut self) -> Result<(), Error> {
        let mut copy = self.console.clone();
        let mut quiet = Vec::new();
        while quiet.len() < 2 * QUIET_STINTS as usize {
            // A game that is never still has nothing to leave out.
            match copy.run_to_turn()? {
                stint if stint.has_turn => break,
                stint => quiet.push(stint),
            }
        }
        let each = quiet
            .iter()
            .filter_map(|it| it.interrupt_work.checked_div(it.interrupts));
        self.idle.interrupt_work = each.min().unwrap_or(self.idle.interrupt_work);
        self.idle.interrupts = quiet.last().map_or(1, |it| it.interrupts);
        // The first stint may find its frame over, and so have less to do.
        self.idle.work = quiet
            .iter()
            .skip(1)
            .map(|it| it.work)
            .min()
            .unwrap_or(self.idle.work);
        Ok(())
    }

    /// Runs a stint, and says whether it had a turn and whether it was quiet.
    fn run(&mut self) -> Result<(bool, bool), Error> {
        let stint = self
            .console
            .run(self.sampler.as_mut().filter(|_| self.is_timed))?;
        let idle_interrupts = self.idle.interrupt_work * stint.interrupts;
        let in_interrupts = stint.interrupt_work.saturating_sub(idle_interrupts);
        // In each of these frames the program would have idled.
        let frames = (stint.interrupts / self.idle.interrupts.max(1)).max(1);
        let extra = stint.work.saturating_sub(frames * self.idle.work) + in_interrupts;
        let is_quiet = extra <= QUIET_CYCLES && !stint.has_turn;
        let counts = self.is_timed && !is_quiet;
        self.tally.cycles += if counts { extra } else { 0 };
        match &mut self.sampler {
            Some(sampler) if counts => sampler.accept(in_interrupts),
            Some(sampler) => sampler.withdraw_after(0),
            None => {}
        }
        Ok((stint.has_turn, is_quiet))
    }

    fn await_turn(&mut self, stints: u64) -> Result<bool, Error> {
        for _ in 0..stints {
            if self.run()?.0 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Waits for a turn that comes by itself after some milliseconds, unless a page is in its way.
    fn await_turn_past_pages(&mut self, milliseconds: u16) -> Result<(), Error> {
        for _ in 0..MAX_PAGES {
            if self.await_turn(QUIET_STINTS + frames(milliseconds))? || self.close_page()? {
                return Ok(());
            }
        }
        Err(self.stuck("did not go on"))
    }

    /// Presses fire, which is no part of the press being timed. Says whether a level started.
    fn close_page(&mut self) -> Result<bool, Error> {
        let was_timed = std::mem::take(&mut self.is_timed);
        tap(&mut self.console, FIRE, true)?;
        let (has_turn, _) = self.run()?;
        (self.is_timed, self.tally.pages) = (was_timed, self.tally.pages + 1);
        Ok(has_turn)
    }

    fn rest(&mut self) -> Result<(), Error> {
        let mut quiet = 0;
        for _ in 0..MAX_STINTS_TO_REST {
            quiet = match self.run()? {
                (true, _) => return Err(self.stuck("took a turn that nothing asked for")),
                (_, true) => quiet + 1,
                (_, false) => 0,
            };
            if quiet == QUIET_STINTS {
                break;
            }
        }
        Ok(())
    }

    /// Whether a page covers the level or is about to, so that a copy of the machine takes no move.
    fn has_page(&self) -> Result<bool, Error> {
        let mut copy = self.console.clone();
        // Pressing the same way again could be throttled.
        let ways = [stick::UP, stick::DOWN].map(Press::Stick);
        tap(
            &mut copy,
            ways[usize::from(self.last_press == ways[0])],
            true,
        )?;
        for _ in 0..QUIET_STINTS {
            if copy.run_to_turn()?.has_turn {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lets `again` and any win play out, after a turn.
    fn finish_step(&mut self) -> Result<(), Error> {
        let mut turns = 0;
        loop {
            let bits = self.console.hardware().ram[usize::from(self.console.landmarks.events)];
            let events = Events::from_bits_retain(bits);
            self.stream.extend([trace::TURN, bits]);
            if events.contains(Events::FAULT) {
                return Err(Error::Fault(self.tallies.len()));
            } else if events.contains(Events::WON) {
                self.write_board(&[trace::WON]);
                (self.entry, self.is_timed) = (self.entry.wrapping_add(1), false);
                self.is_over =
                    !matches!(self.cartridge.entry(self.entry), Some(Entry::Level { .. }));
                if self.is_over {
                    break;
                }
                self.await_turn_past_pages(WIN_MILLISECONDS)?;
                self.expect_entry(self.entry)?;
            } else if !events.contains(Events::AGAIN) {
                break self.clear_level()?;
            } else if turns == trace::MAX_AGAIN {
                return Err(Error::Endless(self.tallies.len()));
            } else {
                turns += 1;
                self.stream.push(trace::AGAIN);
                self.await_turn_past_pages(self.cartridge.view().again_interval)?;
            }
        }
        self.end_step();
        Ok(())
    }

    /// Lets the drawing end, and closes the pages of any message.
    fn clear_level(&mut self) -> Result<(), Error> {
        if !self.has_clock() {
            self.rest()?;
        }
        for _ in 0..MAX_PAGES {
            if !self.has_page()? {
                return Ok(());
            }
            self.rest()?;
            self.is_timed = false;
            self.close_page()?;
            if !self.has_clock() {
                self.rest()?;
            }
        }
        Err(self.stuck("did not go on"))
    }

    fn end_step(&mut self) {
        let [low, high] = self.entry.to_le_bytes();
        self.write_board(&[trace::STEP, low, high]);
        self.tallies.push(std::mem::take(&mut self.tally));
        self.is_timed = false;
    }

    fn write_board(&mut self, header: &[u8]) {
        self.stream.extend(header);
        self.console
            .landmarks
            .write_board(&self.console.hardware().ram[..], &mut self.stream);
    }
}

/// Presses and lets go. A hurried press is over before the program runs on.
fn tap(console: &mut Console, press: Press, is_hurried: bool) -> Result<(), Error> {
    if is_hurried {
        // The interrupt must first see the end of the press before.
        console.hold(Press::Stick(0), 0);
        console.stall(1)?;
        console.hold(press, 2);
        return console.stall(4);
    }
    console.hold(press, HELD);
    Ok(())
}
