//! Finds where a player's shell keeps its progress, which no symbol says.

use crate::player::image::Image;
use bytecell::format::{LEVEL, MESSAGE};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::{Bus, Memory};

/// Where the trial keeps its call and its entries, where no player lies.
const CALL: u16 = 0xe000;
const LIST: u16 = 0xe100;
const JSR: u8 = 0x20;
const MOST_STEPS: usize = 10_000;

/// The address of the shell's `Progress`. The player is made to seek its third level, which
/// is its fourth entry, so only the level's number becomes 2.
pub fn address(image: &Image, seek: u16) -> u16 {
    let symbol = |name| image.address(name) as u16;
    let shell = image.player.symbol("bytecell_player_6502::SHELL");
    let shell = shell.expect("every player has one");
    let mut cpu = CPU::new(Memory::new(), Nmos6502);
    let entries = [MESSAGE, LEVEL, LEVEL, LEVEL].map(|kind| [3, 0, kind, 1, 1]);
    let [low, high] = seek.to_le_bytes();
    for (address, bytes) in image.player.segments() {
        cpu.memory.set_bytes(address as u16, bytes);
    }
    for (address, bytes) in [
        (LIST, entries.as_flattened()),
        (symbol("BYTECELL_ENTRIES"), &LIST.to_le_bytes()),
        (symbol("BYTECELL_ENTRY_COUNT"), &[entries.len() as u8, 0]),
        (symbol("__rc2"), &(shell.address as u16).to_le_bytes()),
        (CALL, &[JSR, low, high]),
    ] {
        cpu.memory.set_bytes(address, bytes);
    }
    let twos = |memory: &mut Memory| -> Vec<u16> {
        let fields = (shell.address as u16..).take(shell.size as usize);
        fields.filter(|&at| memory.get_byte(at) == 2).collect()
    };
    let before = twos(&mut cpu.memory);
    (cpu.registers.program_counter, cpu.registers.accumulator) = (CALL, 2);
    cpu.registers.stack_pointer.0 = u8::MAX;
    for _ in 0..MOST_STEPS {
        if cpu.registers.program_counter != CALL + 3 {
            cpu.single_step();
        }
    }
    let mut changed = twos(&mut cpu.memory);
    changed.retain(|at| !before.contains(at));
    assert_eq!(changed.len(), 1, "seeking sets the level");
    changed[0]
}
