//! Runs the program from one wait for a frame to the next, and tells work from waiting.

use std::sync::Arc;

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::{Registers, Status};

use super::cartridge::Cartridge;
use super::hardware::{FRAME, Hardware, Press};
use super::landmarks::{Landmarks, rekey};
use crate::Error;
use crate::far::FarMemory;
use crate::nmos::{MAX_CYCLES, enter_interrupt, execute};
use crate::profile::Sampler;

const JMP: u8 = 0x4C;
const JSR: u8 = 0x20;
const RTI: u8 = 0x40;
/// BASIC's token for `SYS`.
const SYS: u8 = 0x9E;
/// How many times as many cycles a real MEGA65 runs in the same time.
const MEGA65_SPEED: u64 = 40;

/// What the program did between two waits for a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stint {
    /// The cycles outside interrupts, without waiting.
    pub work: u64,
    pub interrupts: u64,
    /// The cycles inside them, without playing notes.
    pub interrupt_work: u64,
    /// Whether the game took a turn or started a level.
    pub has_turn: bool,
}

/// The state at a jump back. If the next finds the same, the loop has only waited.
#[derive(Clone, Copy)]
struct Lap {
    registers: Registers,
    changes: u64,
    work: u64,
    samples: usize,
}

#[derive(Clone)]
pub struct Console {
    cpu: CPU<Hardware, Nmos6502>,
    pub landmarks: Arc<Landmarks>,
    /// Replaces the program's own key for random numbers.
    pub key: Vec<u8>,
}

impl Console {
    /// Loads a program, and goes to the `SYS` in its first line.
    pub fn load(program: &[u8], landmarks: Landmarks) -> Option<Self> {
        let (start, bytes) = program.split_first_chunk()?;
        let mut cpu = CPU::new(Hardware::new(landmarks.events), Nmos6502);
        let memory = &mut cpu.memory.ram[u16::from_le_bytes(*start).into()..];
        memory.get_mut(..bytes.len())?.copy_from_slice(bytes);
        // The line begins with a link and a number.
        let after_sys = bytes.get(4..)?.split(|&byte| byte == SYS).nth(1)?;
        let digits = after_sys.split(|byte| !byte.is_ascii_digit()).next()?;
        cpu.registers.program_counter = str::from_utf8(digits).ok()?.parse().ok()?;
        cpu.registers.stack_pointer.0 = 0xF6;
        Some(Self {
            cpu,
            landmarks: Arc::new(landmarks),
            key: vec![0],
        })
    }

    /// Switches the power on, with a cartridge in the port.
    pub fn insert(cartridge: Cartridge, landmarks: Landmarks) -> Self {
        let mut cpu = CPU::new(Hardware::new(landmarks.events), Nmos6502);
        let vector = cartridge.vector();
        cpu.memory.insert(cartridge);
        let start = [vector, vector + 1].map(|at| cpu.memory.get_byte(at));
        cpu.registers.program_counter = u16::from_le_bytes(start);
        Self {
            cpu,
            landmarks: Arc::new(landmarks),
            key: vec![0],
        }
    }

    /// Comes before it runs.
    pub fn make_mega65(&mut self) {
        self.cpu.memory.far = Some(FarMemory::default());
    }

    pub fn hardware(&self) -> &Hardware {
        &self.cpu.memory
    }

    pub fn into_parts(self) -> (Registers, Hardware) {
        (self.cpu.registers, self.cpu.memory)
    }

    pub fn hold(&mut self, press: Press, frames: u64) {
        self.cpu.memory.hold(press, frames);
    }

    /// Lets frames pass in which only the interrupt runs, as if the program were busy.
    pub fn stall(&mut self, frames: u64) -> Result<(), Error> {
        let end = self.cpu.memory.now + frames * FRAME;
        while self.cpu.memory.now < end {
            if self.cpu.memory.interrupts() {
                self.interrupt(&mut Stint::default())?;
            }
            let hardware = &mut self.cpu.memory;
            hardware.advance(hardware.next_raise.min(end).saturating_sub(hardware.now));
        }
        Ok(())
    }

    /// Runs to the next wait for a frame. A `sampler` is told of the work.
    pub fn run(&mut self, sampler: Option<&mut Sampler>) -> Result<Stint, Error> {
        self.run_until(sampler, false)
    }

    /// As [`Self::run`], but stops as soon as a turn begins.
    pub fn run_to_turn(&mut self) -> Result<Stint, Error> {
        self.run_until(None, true)
    }

    fn run_until(
        &mut self,
        mut sampler: Option<&mut Sampler>,
        stops_at_turn: bool,
    ) -> Result<Stint, Error> {
        let (mut stint, mut lap, mut keying) = (Stint::default(), None::<Lap>, None);
        let speed = (self.cpu.memory.far.as_ref()).map_or(1, |_| MEGA65_SPEED);
        let deadline = self.cpu.memory.now + speed * MAX_CYCLES;
        self.cpu.memory.is_watched_written = false;
        loop {
            let is_masked = self
                .cpu
                .registers
                .status
                .contains(Status::PS_DISABLE_INTERRUPTS);
            if self.cpu.memory.interrupts() && !is_masked {
                self.interrupt(&mut stint)?;
            }
            let (at, stack) = (
                self.cpu.registers.program_counter,
                self.cpu.registers.stack_pointer,
            );
            let place = self.cpu.memory.place(at);
            if Some(place) == self.landmarks.reseed {
                (keying, self.cpu.memory.written) = (Some(stack), Some(Vec::new()));
            }
            let (opcode, cycles) = self.execute()?;
            stint.work += cycles;
            if let Some(sampler) = &mut sampler {
                sampler.propose(place, stack.0, cycles);
            }
            let (registers, hardware) = (self.cpu.registers, &mut self.cpu.memory);
            if keying
                .take_if(|called| registers.stack_pointer > *called)
                .is_some()
            {
                let written = hardware.written.take().unwrap_or_default();
                rekey(&mut hardware.ram[..], written, &self.key)?;
            }
            let is_branch = opcode & 0x1F == 0x10;
            if (is_branch || opcode == JMP) && registers.program_counter <= at {
                let watches_beam = std::mem::take(&mut hardware.has_read_raster);
                let is_same = |lap: &Lap| {
                    lap.changes == hardware.changes
                        && lap.registers.program_counter == registers.program_counter
                        && (watches_beam || lap.registers == registers)
                };
                if let Some(lap) = lap.filter(is_same) {
                    stint.work = lap.work;
                    if let Some(sampler) = &mut sampler {
                        sampler.withdraw_after(lap.samples);
                    }
                    // Nothing but an interrupt can end this wait.
                    if !watches_beam {
                        hardware.advance(hardware.next_raise - hardware.now);
                    }
                }
                lap = Some(Lap {
                    registers,
                    changes: hardware.changes,
                    work: stint.work,
                    samples: sampler.as_ref().map_or(0, |sampler| sampler.proposed()),
                });
            }
            if hardware.now > deadline {
                return Err(Error::Emulator(
                    "the program did not come back to its frame clock".into(),
                ));
            }
            stint.has_turn = hardware.is_watched_written;
            let waits = opcode == JSR && registers.program_counter == self.landmarks.frame;
            if waits || stops_at_turn && stint.has_turn {
                return Ok(stint);
            }
        }
    }

    fn interrupt(&mut self, stint: &mut Stint) -> Result<(), Error> {
        let stack = self.cpu.registers.stack_pointer;
        let cycles = enter_interrupt(&mut self.cpu);
        self.cpu.memory.advance(cycles);
        let deadline = self.cpu.memory.now + MAX_CYCLES;
        stint.interrupts += 1;
        while self.cpu.memory.now < deadline {
            let at = u32::from(self.cpu.registers.program_counter);
            let (opcode, cycles) = self.execute()?;
            if !self.landmarks.sound.iter().any(|code| code.contains(&at)) {
                stint.interrupt_work += cycles;
            }
            if opcode == RTI && self.cpu.registers.stack_pointer == stack {
                // The loop that was interrupted may have something new to see.
                self.cpu.memory.changes += 1;
                return Ok(());
            }
        }
        Err(Error::Emulator("an interrupt did not end".into()))
    }

    #[inline]
    fn execute(&mut self) -> Result<(u8, u64), Error> {
        let opcode = self.cpu.memory.get_byte(self.cpu.registers.program_counter);
        let Hardware { far, ram, .. } = &mut self.cpu.memory;
        let registers = &mut self.cpu.registers;
        if (far.as_mut()).is_some_and(|far| far.step(&mut ram[..], registers)) {
            return Ok((opcode, 0));
        }
        let cycles = execute(&mut self.cpu, opcode)?;
        self.cpu.memory.advance(cycles);
        Ok((opcode, cycles))
    }
}
