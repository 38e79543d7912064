//! RESTORE, pressed at every instruction from `RUN` until the game has the interrupts.

use bytecell_pack::Commodore;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

use super::hardware::Hardware;
use crate::nmos::execute;

const LOAD: usize = 0x0801;
const ENTRY: u16 = 2061;
const RTI: u8 = 0x40;
const NMI_VECTOR: [u16; 2] = [0xFFFA, 0xFFFB];
/// In the CPU's port: the KERNAL is in view, and answers for itself.
const KERNAL: u8 = 2;

#[test]
fn restore_does_no_harm_while_a_program_unpacks_and_starts() {
    let source = include_bytes!("../../../cli/src/template/game.txt");
    let game = bytecell_puzzlescript::read(source).game.unwrap();
    let compiled = bytecell_compiler::compile(&game).unwrap();
    let release = bytecell_pack::build(Commodore::C64, &game, &compiled, &Default::default(), "");
    let release = release.unwrap();
    let mut symbols = release.player.symbols();
    let frame = symbols.find(|it| it.name.ends_with("wait_for_frame"));
    let frame = frame.unwrap().address as u16;

    let mut cpu = CPU::new(Hardware::new(0), Nmos6502);
    cpu.memory.ram[LOAD..][..release.program.len() - 2].copy_from_slice(&release.program[2..]);
    (cpu.registers.program_counter, cpu.registers.stack_pointer.0) = (ENTRY, 0xF6);
    let mut presses = 0;
    while cpu.registers.program_counter != frame {
        let at = cpu.registers.program_counter;
        if cpu.memory.ram[1] & KERNAL == 0 {
            let mut stack = cpu.registers.stack_pointer;
            for _ in 0..3 {
                cpu.memory.set_byte(stack.to_u16(), 0);
                stack.decrement();
            }
            let handler = u16::from_le_bytes(NMI_VECTOR.map(|at| cpu.memory.get_byte(at)));
            assert_eq!(cpu.memory.get_byte(handler), RTI, "at ${at:04X}");
            presses += 1;
        }
        let opcode = cpu.memory.get_byte(at);
        let cycles = execute(&mut cpu, opcode).unwrap();
        cpu.memory.advance(cycles);
        assert!(cpu.cycles < 20_000_000);
    }
    assert!(presses > 100_000);
}
