//! Calls the routines of `tests/probes/map`.

use crate::images::{MAP_PROBE, address};
use crate::mos;

/// Free RAM for the call.
const CALLER: u16 = 0xf000;
const JSR: u8 = 0x20;

/// The bytes of one of its two masks, of 39 by 21 cells.
pub const MASK_BYTES: usize = 105;

/// One test of a cell.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Call {
    pub x: u8,
    pub y: u8,
    pub answer: bool,
    /// From the start of `jsr` to the end of `rts`.
    pub cycles: u64,
}

/// Calls a routine for every cell of the map, and for those just outside it.
pub fn probe(routine: &str, masks: &[[u8; MASK_BYTES]; 2]) -> Vec<Call> {
    let mut cpu = mos::boot(&MAP_PROBE);
    let [low, high] = address(&MAP_PROBE, routine).to_le_bytes();
    cpu.memory.ram[CALLER.into()..][..3].copy_from_slice(&[JSR, low, high]);
    cpu.memory.ram[address(&MAP_PROBE, "MASKS").into()..][..2 * MASK_BYTES]
        .copy_from_slice(masks.as_flattened());
    let around = |count: u8| (0..=count).chain([u8::MAX]);
    let places = around(21).flat_map(|y| around(39).map(move |x| (x, y)));
    let call = |(x, y)| {
        let (registers, before) = (&mut cpu.registers, cpu.cycles);
        (
            registers.program_counter,
            registers.accumulator,
            registers.index_x,
        ) = (CALLER, x, y);
        mos::run_to(&mut cpu, CALLER + 3);
        Call {
            x,
            y,
            answer: cpu.registers.accumulator != 0,
            cycles: cpu.cycles - before,
        }
    };
    places.map(call).collect()
}

/// The most cycles that a routine takes, whether all cells are blocked or none.
pub fn worst_cycles(routine: &str) -> u64 {
    let calls =
        [[0, 0], [0, 0xff], [0xff, 0xff]].map(|bits| probe(routine, &bits.map(|bits| [bits; _])));
    calls
        .iter()
        .flatten()
        .map(|call| call.cycles)
        .max()
        .unwrap_or(0)
}
