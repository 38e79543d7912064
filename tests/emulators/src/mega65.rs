//! As much of a MEGA65 as the players use, starting as BASIC 65 leaves it: with ROM over
//! $C000-$CFFF. Xemu's Open ROMs do not, and Xemu is in no registry.

use crate::{Emulator, Screen, SidWrite, joystick_bits};
use anyhow::{Context, Result, bail, ensure};
use bytecell_replay::FarMemory;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::Status;

const ENTRY: u16 = 8209;
/// The cycles of a PAL frame at 40.5 MHz, and as the SID counts them.
const FRAME: u64 = 810_000;
const SID_FRAME: u64 = 19_656;
/// A program that writes nothing for so many instructions is waiting for the next frame.
const IDLE: u32 = 2000;
const PIXELS: usize = 0x4_0000;

const IO: u16 = 0xd000;
const INTERRUPTS: usize = 0x01a;
const BANKING: usize = 0x030;
const ROM_AT_C000: u8 = 0x20;
const FLOPPY_COMMAND: usize = 0x081;
const FLOPPY_STATUS: usize = 0x082;
const FLOPPY_TRACK: usize = 0x084;
const BUSY: u8 = 0x80;
const NOT_FOUND: u8 = 0x10;
const PALETTE: usize = 0x100;
const SID: usize = 0x400;
const TYPED_KEY: usize = 0x610;
const STICK: usize = 0xc00;
const KEYS: usize = 0xc01;

struct Hardware {
    memory: Vec<u8>,
    far: FarMemory,
    io: Vec<u8>,
    disk: Vec<u8>,
    /// How many more sectors reach the disk.
    writes_left: usize,
    stick: u8,
    frames: u64,
    since_write: u32,
    sid: Vec<SidWrite>,
    /// The first address that was read from the ROM.
    rom_read: Option<u16>,
}

impl Hardware {
    fn register(&self, address: u16) -> Option<usize> {
        (address & 0xf000 == IO && self.memory[1] & 7 > 4).then(|| usize::from(address - IO))
    }

    fn run_floppy(&mut self, command: u8) {
        let [track, sector, side] = [0, 1, 2].map(|at| usize::from(self.io[FLOPPY_TRACK + at]));
        let start = (20 * track + 10 * side + sector)
            .wrapping_sub(1)
            .wrapping_mul(512);
        let sector = self.disk.get_mut(start..).and_then(|it| it.get_mut(..512));
        let buffer = &mut self.far.sector;
        if std::mem::replace(&mut self.io[FLOPPY_STATUS], BUSY) & BUSY != 0 {
            return;
        }
        match (command, sector) {
            (0x40, Some(sector)) => buffer.copy_from_slice(sector),
            (0x84, Some(sector)) if self.writes_left != 0 => {
                sector.copy_from_slice(buffer);
                self.writes_left -= 1;
            }
            (0x40 | 0x84, None) => self.io[FLOPPY_STATUS] |= NOT_FOUND,
            _ => {}
        }
    }
}

impl Bus for Hardware {
    fn get_byte(&mut self, address: u16) -> u8 {
        if address >> 12 == 0xc && self.io[BANKING] & ROM_AT_C000 != 0 {
            self.rom_read.get_or_insert(address);
        }
        match self.register(address) {
            None => self.memory[usize::from(address)],
            Some(STICK) => self.io[STICK] & !self.stick,
            Some(FLOPPY_STATUS) => {
                let status = self.io[FLOPPY_STATUS];
                self.io[FLOPPY_STATUS] &= !BUSY;
                status
            }
            Some(KEYS) => 0xff,
            Some(TYPED_KEY) => 0,
            Some(register) => self.io[register],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.since_write = 0;
        let Some(register) = self.register(address) else {
            return self.memory[usize::from(address)] = value;
        };
        self.io[register] = value;
        match register {
            FLOPPY_COMMAND => self.run_floppy(value),
            FarMemory::DMA_START => {
                let job = u16::from_le_bytes([value, self.io[FarMemory::DMA_LIST]]);
                self.far.run_dma(&mut self.memory, job);
            }
            SID..0x419 => self.sid.push(SidWrite {
                cycle: self.frames * SID_FRAME,
                register: (register - SID) as u8,
                value,
            }),
            _ => {}
        }
    }
}

/// A running model of a MEGA65.
pub struct Mega65(CPU<Hardware, Nmos6502>);

impl Mega65 {
    /// Loads a program, and goes where its first line says.
    pub fn start(program: &[u8]) -> Result<Self> {
        let (load, bytes) = program.split_first_chunk().context("no load address")?;
        let mut hardware = Hardware {
            memory: vec![0xa5; 0x1_0000],
            far: FarMemory::default(),
            io: vec![0; 0x1000],
            disk: Vec::new(),
            writes_left: 0,
            stick: 0,
            frames: 0,
            since_write: 0,
            sid: Vec::new(),
            rom_read: None,
        };
        (hardware.memory[1], hardware.io[BANKING]) = (0x37, 0x64);
        hardware.memory[u16::from_le_bytes(*load).into()..][..bytes.len()].copy_from_slice(bytes);
        let mut cpu = CPU::new(hardware, Nmos6502);
        cpu.registers.program_counter = ENTRY;
        Ok(Self(cpu))
    }

    /// Puts a disk in the drive. After so many sectors, writing to it silently does nothing.
    pub fn insert(&mut self, image: &[u8], writes: usize) {
        (self.0.memory.disk, self.0.memory.writes_left) = (image.to_vec(), writes);
    }

    /// The disk as it now is.
    pub fn disk(&self) -> &[u8] {
        &self.0.memory.disk
    }

    /// All that was written to the first SID, timed to the frame.
    pub fn sid_writes(&self) -> &[SidWrite] {
        &self.0.memory.sid
    }

    fn interrupt(&mut self) {
        let (registers, hardware) = (&mut self.0.registers, &mut self.0.memory);
        let [low, high] = registers.program_counter.to_le_bytes();
        for byte in [high, low, registers.status.bits()] {
            hardware.set_byte(registers.stack_pointer.to_u16(), byte);
            registers.stack_pointer.decrement();
        }
        registers.status.insert(Status::PS_DISABLE_INTERRUPTS);
        registers.program_counter =
            u16::from_le_bytes([0xfffe, 0xffff].map(|at| hardware.get_byte(at)));
    }
}

impl Emulator for Mega65 {
    fn frame(&mut self) -> Result<()> {
        const BRK: u8 = 0;
        let is_masked = (self.0.registers.status).contains(Status::PS_DISABLE_INTERRUPTS);
        if self.0.memory.io[INTERRUPTS] & 1 != 0 && !is_masked {
            self.interrupt();
        }
        let (end, cpu) = (self.0.cycles + FRAME, &mut self.0);
        (cpu.memory.frames, cpu.memory.since_write) = (cpu.memory.frames + 1, 0);
        while cpu.cycles < end && cpu.memory.since_write < IDLE {
            let at = cpu.registers.program_counter;
            cpu.memory.since_write += 1;
            let Hardware { far, memory, .. } = &mut cpu.memory;
            if !far.step(memory, &mut cpu.registers) {
                let is_good = cpu.memory.get_byte(at) != BRK && cpu.single_step();
                ensure!(is_good, "a bad opcode at {at:#x}");
            }
            if let Some(address) = cpu.memory.rom_read {
                bail!("the program read the ROM at {address:#x}");
            }
        }
        Ok(())
    }

    fn joystick(&mut self, held: &str) -> Result<()> {
        self.0.memory.stick = joystick_bits(held);
        Ok(())
    }

    fn screen(&mut self) -> Result<Screen> {
        let Hardware { far, io, .. } = &self.0.memory;
        Ok(Screen::from_fn(|x, y| {
            let index = usize::from(far.bytes[PIXELS + x / 8 * 1600 + 8 * y + x % 8]);
            [0, 1, 2].map(|part| io[PALETTE + 0x100 * part + index].rotate_left(4))
        }))
    }
}
