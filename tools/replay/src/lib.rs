//! Replays inputs on the engine, and describes what happens step by step.
//!
//! This crate is a part of the `bytecell` command. It is published only
//! because that needs it, and any release may change it.
//!
//! Every CPU runs the same loop and writes the same stream of bytes; this crate
//! starts it there and reads the stream. A [`C64`] or a [`Mega65`] plays a finished program instead.

mod c64;
mod far;
mod host;
mod mos;
mod nmos;
mod profile;
mod stream;
#[doc(hidden)]
pub mod thumb;

use bytecell::Input;
use bytecell_compiler::Compiled;
use serde::Serialize;

pub use c64::{C64, FRAME_CYCLES, Happening, LiveC64, Mega65};
#[doc(hidden)]
pub use far::FarMemory;
#[doc(hidden)]
pub use mos::engine_bytes as engine_bytes_on_6502;
pub use profile::Profile;
#[doc(hidden)]
pub use stream::hash;

/// The least size of the undo ring on every CPU.
pub const UNDO_BYTES: usize = 8 * 1024;

/// Where the engine runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cpu {
    /// This machine.
    Host,
    /// An emulated 6502, which counts cycles.
    Mos6502,
    /// `thumbv6m` code under QEMU, which must be installed.
    Thumb,
    /// This machine, with the interpreter and the lists that firmware has.
    #[doc(hidden)]
    Interpreter,
}

/// What to play.
#[derive(Clone, Copy, Debug)]
pub struct Script<'a> {
    /// The entry to start, counting from 0 and counting messages.
    pub entry: u16,
    /// Keys the random generator whenever an entry is loaded.
    pub seed: &'a str,
    /// One step each.
    pub inputs: &'a [Input],
}

impl Script<'_> {
    /// The generator reads from 1 to 256 bytes of a key.
    fn key(&self) -> &[u8] {
        match self.seed.as_bytes() {
            [] => &[0],
            key => &key[..key.len().min(256)],
        }
    }
}

/// What happened.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// Loading the level.
    pub start: Step,
    /// One for each input.
    pub steps: Vec<Step>,
    /// The last board: its size, then each cell's objects by name.
    #[serde(skip)]
    pub board: String,
    /// Where the cycles went, on the 6502.
    #[serde(skip)]
    pub profile: Option<Profile>,
}

/// An input and all that follows by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The FNV-1a hash of the board's text afterwards.
    pub hash: String,
    /// The entry reached.
    pub level: u16,
    /// The hash of the winning board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub won: Option<String>,
    /// How many more turns `again` caused.
    #[serde(skip_serializing_if = "is_default")]
    pub again: u32,
    /// The texts of `message` commands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub messages: Vec<String>,
    /// The `sfx` commands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sfx: Vec<String>,
    /// The seeds of object sounds.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sounds: Vec<u64>,
    /// Whether a group or a loop reached its limit.
    #[serde(skip_serializing_if = "is_default")]
    pub loop_limit: bool,
    /// On the 6502: the cycles of all its turns, without loading a level. On a [`C64`], with its drawing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles: Option<u64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Why a replay did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The entry is a message, or past the last.
    #[error("entry {0} is not a level")]
    NoLevel(u16),
    /// A step did not end.
    #[error("step {0}: `again` was still going after 1,000 turns")]
    Endless(usize),
    /// A step ran out of room or time.
    #[error("step {0}: a rule has more matches than there is memory for, or the turn does not end")]
    Fault(usize),
    /// A finished program was asked for a tick that it never gives.
    #[error("step {0}: only a game with `realtime_interval` ticks on the C64")]
    NoClock(usize),
    /// The game does not fit this CPU's memory.
    #[error("{0}")]
    TooLarge(String),
    /// The emulator is missing, or failed.
    #[error("{0}")]
    Emulator(String),
}

/// Plays a script.
pub fn replay(game: &Compiled, cpu: Cpu, script: &Script<'_>) -> Result<Trace, Error> {
    let cartridge = game.cartridge();
    match cpu {
        Cpu::Host => stream::read(&cartridge, script, &host::run(game, script)),
        Cpu::Interpreter => stream::read(&cartridge, script, &host::interpret(game, script)),
        Cpu::Thumb => stream::read(&cartridge, script, &thumb::run(&cartridge, script)?),
        Cpu::Mos6502 => mos::replay(game, &cartridge, script),
    }
}
