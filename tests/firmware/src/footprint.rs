//! What the engine costs on `thumbv6m`, measured by running `tests/probes/footprint`.

use anyhow::{Context, Result};
use bytecell::Events;
use bytecell_compiler::Compiled;
use bytecell_players::{Player, image};

/// The engine at its smallest.
pub const SMALL: Player = image!("../probes/images/thumb-footprint");
/// The engine with the feature `fast`, as the shipped players have it.
pub const FAST: Player = image!("../probes/images/thumb-footprint-fast");

/// With `-icount shift=0` an instruction takes a nanosecond, and SysTick counts at 25 MHz.
const INSTRUCTIONS_A_TICK: u32 = 40;

/// The whole firmware's flash, and the part that is there only to boot and to measure.
pub fn flash(firmware: &Player) -> (u32, u32) {
    let is_harness = |name: &str| {
        let names = [
            "footprint::",
            "bytecell_qemu::",
            "__INTERRUPTS",
            "__EXCEPTIONS",
            "Reset",
        ];
        !name.starts_with("footprint::engine::") && names.iter().any(|part| name.contains(part))
    };
    let bytes = firmware.bytes().len() as u32;
    let in_flash = firmware.symbols().filter(|symbol| symbol.address < bytes);
    (
        bytes,
        in_flash
            .filter(|symbol| is_harness(symbol.name))
            .map(|symbol| symbol.size)
            .sum(),
    )
}

/// What some moves cost.
pub struct Run {
    /// For each turn, to the nearest 40.
    pub instructions: Vec<u32>,
    /// The deepest that the stack went, in bytes. The `Game` is on it.
    pub stack: u32,
    /// Whether the last turn won.
    pub is_won: bool,
}

/// Plays moves, given as letters, on the level at an entry.
pub fn run(firmware: &Player, game: &Compiled, entry: u16, moves: &str) -> Result<Run> {
    let job = [
        &game.cartridge()[..],
        &u32::from(entry).to_le_bytes(),
        moves.as_bytes(),
    ];
    let answer = bytecell_replay::thumb::run_job(firmware, &job, &["-icount", "shift=0"])?;
    let words: Vec<u32> = answer
        .as_chunks()
        .0
        .iter()
        .map(|&word| u32::from_le_bytes(word))
        .collect();
    let (&stack, turns) = words.split_last().context("the firmware gave no answer")?;
    Ok(Run {
        instructions: turns
            .iter()
            .step_by(2)
            .map(|ticks| ticks * INSTRUCTIONS_A_TICK)
            .collect(),
        stack,
        is_won: turns
            .last()
            .is_some_and(|&events| events & u32::from(Events::WON.bits()) != 0),
    })
}
