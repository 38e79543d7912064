//! Plays the very program that ships, on an emulated C64.
//!
//! `hardware` is the machine, `console` runs it and counts its work, `visit` plays it, and
//! `landmarks` finds the board in its memory. `live` runs it for a person instead, who sees it
//! through `vic` and hears it through `sid`.

mod cartridge;
mod console;
mod hardware;
mod landmarks;
mod live;
#[cfg(test)]
mod power;
#[cfg(test)]
mod restore;
mod sid;
mod vic;
mod visit;

use bytecell::{Cartridge, Entry};
use bytecell_compiler::Compiled;
use bytecell_pack::{Medium, Release};

use crate::profile::{Code, Sampler};
use crate::{Error, Script, Trace, host, stream};
use cartridge::Cartridge as Expansion;
use console::Console;
use hardware::{Press, stick};
use landmarks::Landmarks;
pub use live::{Happening, LiveC64};
use visit::Visit;

/// The cycles of a PAL C64's frame, without those that its VIC-II takes.
pub const FRAME_CYCLES: u64 = hardware::FRAME;

fn switch_on(release: &Release, game: &Compiled) -> Result<Console, Error> {
    let landmarks = Landmarks::of(release, game.layout())?;
    let console = match release.medium {
        Medium::Program => Console::load(&release.program, landmarks),
        Medium::Disk => None,
        _ => Expansion::new(&release.file).map(|it| Console::insert(it, landmarks)),
    };
    console.ok_or_else(|| Error::Emulator("it takes a program or a cartridge".into()))
}

impl LiveC64 {
    /// Runs the `release` of `game` until it has unpacked itself. `seed` keys its random numbers.
    pub fn start(release: &Release, game: &Compiled, seed: &[u8]) -> Result<Self, Error> {
        Self::new(switch_on(release, game)?, release, seed)
    }
}

/// A MEGA65 as far as a game's program can tell, but for its speed and its picture.
pub struct Mega65<'a>(C64<'a>);

impl<'a> Mega65<'a> {
    /// Runs the `release` that was built of `game` for the MEGA65.
    pub fn start(release: &'a Release, game: &'a Compiled) -> Result<Self, Error> {
        let mut console = switch_on(release, game)?;
        console.make_mega65();
        C64::at_title(console, release, game).map(Self)
    }

    /// As [`C64::replay`], without cycles.
    pub fn replay(&self, script: &Script<'_>) -> Result<Trace, Error> {
        let mut trace = self.0.replay(script)?;
        trace.steps.iter_mut().for_each(|step| step.cycles = None);
        Ok(trace)
    }
}

/// A C64 that has run a game's program up to its title page. Each replay starts from there.
pub struct C64<'a> {
    release: &'a Release,
    game: &'a Compiled,
    console: Console,
    is_profiled: bool,
}

impl<'a> C64<'a> {
    /// Runs the `release` that was built of `game` for the C64.
    pub fn start(release: &'a Release, game: &'a Compiled) -> Result<Self, Error> {
        Self::at_title(switch_on(release, game)?, release, game)
    }

    fn at_title(
        mut console: Console,
        release: &'a Release,
        game: &'a Compiled,
    ) -> Result<Self, Error> {
        // To the first wait for a frame, and through the step that draws the title.
        if release.opens_with_picture() {
            console.hold(Press::Stick(stick::FIRE), u32::MAX.into());
        }
        console.run(None)?;
        console.hold(Press::Stick(0), 0);
        console.run(None)?;
        Ok(Self {
            release,
            game,
            console,
            is_profiled: false,
        })
    }

    /// Gives each trace a [`Profile`](crate::Profile), which is slower.
    pub fn with_profile(self) -> Self {
        Self {
            is_profiled: true,
            ..self
        }
    }

    /// The cycles from `RUN` until the title page was drawn.
    pub fn cycles_to_title(&self) -> u64 {
        self.console.hardware().now
    }

    /// Plays a script. The trace ends early at a win that is followed by a message or by the
    /// ending, since the program then leaves the board.
    ///
    /// Boards, wins and `again` are read from the machine. It shows a message only as a page and a
    /// sound only as notes, so their names are the host's; each message must have had its page.
    pub fn replay(&self, script: &Script<'_>) -> Result<Trace, Error> {
        let bytes = self.game.cartridge();
        let on_host = stream::read(&bytes, script, &host::run(self.game, script))?;
        let cartridge = Cartridge::trusted(&bytes);
        let is_level = |&entry: &u16| matches!(cartridge.entry(entry), Some(Entry::Level { .. }));
        let level = (0..script.entry).filter(is_level).count();
        let code = self.release.codes.get(level).filter(|_| level != 0);

        let mut console = self.console.clone();
        console.key = script.key().to_vec();
        let mut visit = Visit::new(console, cartridge);
        let rules = Code::of(
            &self.release.parts,
            &self.release.lines,
            self.release.interpreted_groups,
        );
        visit.sampler = self.is_profiled.then(|| Sampler::new(rules));
        visit.start(script.entry, code.map(String::as_str))?;
        for &input in script.inputs {
            if visit.is_over {
                break;
            }
            visit.press(input)?;
        }

        let inputs = &script.inputs[..visit.tallies.len() - 1];
        let mut trace = stream::read(&bytes, &Script { inputs, ..*script }, &visit.stream)?;
        let steps = [&mut trace.start].into_iter().chain(&mut trace.steps);
        let named = [on_host.start].into_iter().chain(on_host.steps);
        for (number, ((step, named), tally)) in steps.zip(named).zip(&visit.tallies).enumerate() {
            if !named.messages.is_empty() && tally.pages == 0 && step.won.is_none() {
                return Err(Error::Emulator(format!(
                    "step {number}: the program showed no message"
                )));
            }
            (step.messages, step.sfx, step.sounds) = (named.messages, named.sfx, named.sounds);
            step.cycles = (number != 0).then_some(tally.cycles);
        }
        trace.profile = visit
            .sampler
            .map(|sampler| sampler.finish(self.release.player.symbols()));
        Ok(trace)
    }
}
