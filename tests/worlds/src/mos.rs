//! A bare 6502 that counts cycles.

use crate::images::address;
use bytecell_players::Player;
use mos6502::{cpu::CPU, instruction::Nmos6502, memory::Bus};
use std::collections::VecDeque;

/// Far more than any run here takes.
const MAX_CYCLES: u64 = 2_000_000_000;

pub struct PortedRam {
    pub ram: Vec<u8>,
    /// The image's `PORTS`: input, output, and a clock that runs while a turn is played.
    ports: Option<u16>,
    pub input: VecDeque<u8>,
    pub output: Vec<u8>,
    is_timing: bool,
}

impl Bus for PortedRam {
    fn get_byte(&mut self, address: u16) -> u8 {
        match self.ports == Some(address) {
            true => self.input.pop_front().unwrap_or(0),
            false => self.ram[usize::from(address)],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match self.ports.map(|ports| address.wrapping_sub(ports)) {
            Some(1) => self.output.push(value),
            Some(2) => self.is_timing = value != 0,
            _ => self.ram[usize::from(address)] = value,
        }
    }
}

pub type Cpu = CPU<PortedRam, Nmos6502>;

/// Runs an image up to its `main`.
pub fn boot(image: &Player) -> Cpu {
    // Nothing may count on cleared memory.
    let mut ram = vec![0xa5; 0x1_0000];
    ram[image.load_address() as usize..][..image.bytes().len()].copy_from_slice(image.bytes());
    let machine = PortedRam {
        ram,
        ports: image.symbol("PORTS").map(|symbol| symbol.address as u16),
        input: VecDeque::new(),
        output: Vec::new(),
        is_timing: false,
    };
    let mut cpu = CPU::new(machine, Nmos6502);
    cpu.registers.program_counter = address(image, "_start");
    run_to(&mut cpu, address(image, "main"));
    cpu.memory.output.clear();
    cpu
}

/// Gives the cycles of each stretch for which the clock ran.
pub fn run_to(cpu: &mut Cpu, end: u16) -> Vec<u64> {
    let (mut stretches, mut began) = (Vec::new(), None);
    let limit = cpu.cycles + MAX_CYCLES;
    while cpu.registers.program_counter != end {
        let before = cpu.cycles;
        cpu.single_step();
        assert!(
            before < cpu.cycles && cpu.cycles < limit,
            "the 6502 has gone astray"
        );
        if cpu.memory.is_timing {
            began.get_or_insert(cpu.cycles);
        } else if let Some(began) = began.take() {
            stretches.push(cpu.cycles - began);
        }
    }
    stretches
}
