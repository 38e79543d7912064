//! Where moves can be played without a screen.

use anyhow::Result;
use bytecell_pack::{Commodore, Release};
use bytecell_replay::{C64, Cpu, Error, Script, Trace};
use clap::ValueEnum;

use crate::format::Format;
use crate::source::Loaded;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum On {
    /// This machine
    Host,
    /// The engine alone on an emulated 6502, counting cycles
    #[value(name = "6502")]
    Mos6502,
    /// The program that `build` writes on an emulated C64, counting cycles with drawing
    C64,
    /// Cortex-M code under QEMU (qemu-system-arm)
    Thumb,
}

/// A game made ready for one of those.
pub enum Ready {
    Engine(Cpu),
    Program(Box<Release>),
}

impl On {
    /// For the C64, the game must have been given its skin.
    pub fn ready(self, loaded: &Loaded) -> Result<Ready> {
        self.ready_as(loaded, None)
    }

    /// Without a `format`, a game that is too large for a program becomes a cartridge.
    pub fn ready_as(self, loaded: &Loaded, format: Option<Format>) -> Result<Ready> {
        Ok(match self {
            Self::Host => Ready::Engine(Cpu::Host),
            Self::Mos6502 => Ready::Engine(Cpu::Mos6502),
            Self::Thumb => Ready::Engine(Cpu::Thumb),
            Self::C64 => Ready::Program(Box::new(match format {
                Some(format) => loaded.release_on(Commodore::C64, format.in_pipeline().medium())?,
                None => loaded.any_release(Commodore::C64)?,
            })),
        })
    }
}

impl Ready {
    pub fn replay(&self, loaded: &Loaded, script: &Script<'_>) -> Result<Trace, Error> {
        match self {
            Self::Engine(cpu) => bytecell_replay::replay(&loaded.compiled, *cpu, script),
            Self::Program(release) => C64::start(release, &loaded.compiled)?
                .with_profile()
                .replay(script),
        }
    }
}
