//! One instruction of an NMOS 6502, with its true cycles.

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::Status;

use crate::Error;

/// The longest that a step may take: half an hour of a C64's time. Translated rules have no step
/// limit of their own.
pub const MAX_CYCLES: u64 = 1_800_000_000;

/// Shifts, rotations, `inc` and `dec` at `abs,x`. The core adds a cycle when
/// they cross a page, but an NMOS 6502 always takes seven.
const ALWAYS_SEVEN: [u8; 6] = [0x1E, 0x3E, 0x5E, 0x7E, 0xDE, 0xFE];
const BRK: u8 = 0;
const IRQ_VECTOR: u16 = 0xFFFE;
const IRQ_CYCLES: u64 = 7;

/// Runs the next instruction, which begins with `opcode`, and gives its cycles.
#[inline]
pub fn execute<M: Bus>(cpu: &mut CPU<M, Nmos6502>, opcode: u8) -> Result<u64, Error> {
    let (at, before) = (cpu.registers.program_counter, cpu.cycles);
    // No program uses `brk`, so one that meets it has run into data.
    if opcode == BRK || !cpu.single_step() {
        return Err(Error::Emulator(format!(
            "the 6502 met a bad opcode at ${at:04X}"
        )));
    }
    let spent = cpu.cycles - before;
    Ok(if spent == 8 && ALWAYS_SEVEN.contains(&opcode) {
        7
    } else {
        spent
    })
}

/// Goes to the handler of interrupts, and gives the cycles of that.
pub fn enter_interrupt<M: Bus>(cpu: &mut CPU<M, Nmos6502>) -> u64 {
    let (registers, memory) = (&mut cpu.registers, &mut cpu.memory);
    let [low, high] = registers.program_counter.to_le_bytes();
    let status = registers
        .status
        .union(Status::PS_UNUSED)
        .difference(Status::PS_BRK);
    for byte in [high, low, status.bits()] {
        memory.set_byte(registers.stack_pointer.to_u16(), byte);
        registers.stack_pointer.decrement();
    }
    registers.status.insert(Status::PS_DISABLE_INTERRUPTS);
    registers.program_counter =
        u16::from_le_bytes([IRQ_VECTOR, IRQ_VECTOR + 1].map(|at| memory.get_byte(at)));
    IRQ_CYCLES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_indexed_increment_across_a_page_takes_seven_cycles() {
        let mut cpu = CPU::new(mos6502::memory::Memory::new(), Nmos6502);
        // ldx #2; inc $10ff,x; lda $10ff,x
        cpu.memory
            .set_bytes(0, &[0xA2, 2, 0xFE, 0xFF, 0x10, 0xBD, 0xFF, 0x10]);
        let cycles = [0xA2, 0xFE, 0xBD].map(|opcode| execute(&mut cpu, opcode).unwrap());
        assert_eq!(cycles, [2, 7, 5]);
    }
}
