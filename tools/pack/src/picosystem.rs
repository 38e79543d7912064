//! A game and the prebuilt player, as a UF2 file for the PicoSystem.

use bytecell_compiler::Compiled;
use bytecell_players::{PICOSYSTEM, uf2};
use bytecell_puzzlescript::model::Game;
use std::fmt;

const LEAST_UNDO_BYTES: u32 = 8 * 1024;
/// What a save holds besides its checkpoint.
const SAVE_HEADER: u32 = 44;

/// How full one of a handheld's memories is. As an error, it is one that overflows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    what: &'static str,
    needed: u32,
    limit: u32,
}

impl Usage {
    pub(crate) fn within(what: &'static str, needed: u32, limit: u32) -> Result<Self, Self> {
        let usage = Self {
            what,
            needed,
            limit,
        };
        if needed <= limit {
            Ok(usage)
        } else {
            Err(usage)
        }
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            what,
            needed,
            limit,
        } = self;
        if needed <= limit {
            return write!(f, "{what:<7}{needed:>8} of {limit:>7} bytes");
        }
        write!(
            f,
            "the game needs {needed} bytes for {what}, and the limit is {limit}; \
             make its largest level smaller, or use fewer layers"
        )
    }
}

impl std::error::Error for Usage {}

/// The file to copy to a PicoSystem, and how full its memories will be.
pub fn picosystem_uf2(game: &Game, compiled: &Compiled) -> Result<(Vec<u8>, [Usage; 3]), Usage> {
    let address = |name: &str| {
        PICOSYSTEM
            .symbol(name)
            .expect("the memory map sets it")
            .address
    };
    let size = |region| address(&format!("__{region}_end")) - address(&format!("__{region}_start"));
    let (cartridge, layout) = (
        bytecell_convert::handheld::cartridge(game, compiled),
        compiled.layout(),
    );
    let usage = [
        ("flash", cartridge.len() as u32, size("cartridge")),
        ("RAM", layout.bytes() + LEAST_UNDO_BYTES, size("game")),
        (
            "a save",
            layout.checkpoint_bytes() + SAVE_HEADER,
            address("__save_area_bytes") / 2,
        ),
    ];
    let usage = usage.map(|(what, needed, limit)| Usage {
        what,
        needed,
        limit,
    });
    if let Some(&overflow) = usage.iter().find(|usage| usage.needed > usage.limit) {
        return Err(overflow);
    }
    // In one run, since the boot ROM erases sectors by a block's number, not by its address.
    let mut flash = PICOSYSTEM.bytes().to_vec();
    flash.resize(
        (address("__cartridge_start") - PICOSYSTEM.load_address()) as usize,
        0xff,
    );
    flash.extend(cartridge);
    Ok((uf2(PICOSYSTEM.load_address(), &flash), usage))
}
