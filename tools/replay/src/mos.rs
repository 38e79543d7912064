//! Runs the prebuilt 6502 image on a core that counts cycles.

use std::collections::VecDeque;

use bytecell_compiler::Compiled;
use bytecell_compiler::mos::{self, Installation, Target};
use bytecell_players::REPLAY_6502;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

use crate::nmos::{MAX_CYCLES, execute};
use crate::profile::{Code, Sampler};
use crate::{Error, Script, Trace, UNDO_BYTES, stream};

/// Left for the software stack.
const STACK_BYTES: u32 = 0x100;

/// Memory, and the three ports that the image talks through.
struct Bench {
    ram: Box<[u8; 0x1_0000]>,
    /// The input port; the output and the clock follow it.
    ports: u16,
    input: VecDeque<u8>,
    output: Vec<u8>,
    is_timing: bool,
    /// How many bytes of the input have been read.
    taken: usize,
}

impl Bus for Bench {
    fn get_byte(&mut self, address: u16) -> u8 {
        if address != self.ports {
            return self.ram[usize::from(address)];
        }
        self.taken += 1;
        self.input.pop_front().unwrap_or(0)
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match address.wrapping_sub(self.ports) {
            1 => self.output.push(value),
            2 => self.is_timing = value != 0,
            _ => self.ram[usize::from(address)] = value,
        }
    }
}

fn address(name: &str) -> u32 {
    REPLAY_6502
        .symbol(name)
        .expect("the image has this symbol")
        .address
}

/// The bytes of the image, less the loop that replays. That leaves the engine with
/// undo, the cartridge reader, the start-up code and the runtime routines.
pub fn engine_bytes() -> usize {
    let is_replaying = |name: &str| name == "main" || name.starts_with("<bytecell::trace::");
    let symbols = REPLAY_6502.symbols();
    let replaying = symbols.filter(|symbol| is_replaying(symbol.name));
    REPLAY_6502.size() - replaying.map(|symbol| symbol.size as usize).sum::<usize>()
}

fn install(game: &Compiled) -> Result<Installation, Error> {
    let end = address("__stack") - STACK_BYTES;
    let free = address("__work_end")..end;
    // The image keeps only what a game's own link would, so every replay tests that too.
    let needs = mos::needs(game, true);
    let symbol = |name: &str| {
        REPLAY_6502
            .symbol(name)
            .filter(|_| needs.called.contains(&name))
    };
    let target = Target {
        symbol: &|name| Some(symbol(name)?.address),
        loaded: std::slice::from_ref(&free),
        working: &[],
        undo: UNDO_BYTES..=UNDO_BYTES,
        sections: &[],
        banks: None,
    };
    let installed = mos::install(game, &target);
    let mut installed = installed.map_err(|error| Error::TooLarge(error.to_string()))?;
    const RETURN: u8 = 0x60;
    let is_unreachable = |name: &str| needs.unreachable.iter().any(|part| name.contains(part));
    let dropped = REPLAY_6502.symbols().filter(|it| is_unreachable(it.name));
    installed
        .segments
        .extend(dropped.map(|it| (it.address, vec![RETURN])));
    Ok(installed)
}

fn bench(installation: &Installation, script: &Script<'_>) -> Bench {
    // Nothing may count on cleared memory.
    let mut ram = Box::new([0xA5; 0x1_0000]);
    let segments = installation
        .segments
        .iter()
        .map(|(start, bytes)| (*start, &bytes[..]));
    for (start, bytes) in [(REPLAY_6502.load_address(), REPLAY_6502.bytes())]
        .into_iter()
        .chain(segments)
    {
        ram[start as usize..][..bytes.len()].copy_from_slice(bytes);
    }
    let key = script.key();
    let header = [
        &script.entry.to_le_bytes()[..],
        &[(key.len() - 1) as u8],
        key,
    ]
    .concat();
    Bench {
        ram,
        ports: address("REPLAY_PORTS") as u16,
        input: header
            .into_iter()
            .chain(script.inputs.iter().map(|input| input.letter()))
            .collect(),
        output: Vec::new(),
        is_timing: false,
        taken: 0,
    }
}

pub fn replay(game: &Compiled, cartridge: &[u8], script: &Script<'_>) -> Result<Trace, Error> {
    let installation = install(game)?;
    let mut cpu = CPU::new(bench(&installation, script), Nmos6502);
    cpu.registers.program_counter = address("_start") as u16;
    let ends = ["exit", "abort"].map(|name| address(name) as u16);
    let header = cpu.memory.input.len() - script.inputs.len();
    let mut sampler = Sampler::new(Code::of(
        &installation.parts,
        &installation.lines,
        installation.interpreted_groups,
    ));
    // The start is not timed, but the `again` turns after it are.
    let mut cycles = vec![0; script.inputs.len() + 1];
    let (mut written, mut written_at) = (0, 0);
    while !ends.contains(&cpu.registers.program_counter) {
        let (at, is_timing) = (cpu.registers.program_counter, cpu.memory.is_timing);
        let step = cpu.memory.taken.saturating_sub(header);
        let (stack, opcode) = (
            cpu.registers.stack_pointer.0,
            cpu.memory.ram[usize::from(at)],
        );
        let spent = execute(&mut cpu, opcode)?;
        if is_timing {
            cycles[step] += spent;
            sampler.add(at.into(), stack, spent);
        }
        if cpu.memory.output.len() != written {
            (written, written_at) = (cpu.memory.output.len(), cpu.cycles);
        } else if cpu.cycles - written_at > MAX_CYCLES {
            return Err(Error::Fault(step));
        }
    }
    let mut trace = stream::read(cartridge, script, &cpu.memory.output)?;
    for (step, &cycles) in trace.steps.iter_mut().zip(&cycles[1..]) {
        step.cycles = Some(cycles);
    }
    trace.profile = Some(sampler.finish(REPLAY_6502.symbols()));
    Ok(trace)
}
