//! A MEGA65's memory past the first 64 KB, and the ways by which its CPU reaches that.

use mos6502::registers::{Registers, Status};

const NEAR_BYTES: usize = 0x1_0000;
const CHIP_BYTES: usize = 0x6_0000;
const FLOPPY_BUFFER: std::ops::Range<usize> = 0xffd_6c00..0xffd_6e00;
const COLOR_RAM: usize = 0xff8_0000;

const TAZ: u8 = 0x4b;
const MAP: u8 = 0x5c;
/// Before one of the next two, it makes the pointer four bytes long.
const FLAT: u8 = 0xea;
const LDA_INDIRECT_Z: u8 = 0xb2;
const STA_INDIRECT_Z: u8 = 0x92;

/// Each method is lent the first 64 KB. It panics at what no player does.
#[derive(Clone)]
pub struct FarMemory {
    /// By address. Those of the first 64 KB are not used.
    pub bytes: Vec<u8>,
    /// The floppy controller's sector.
    pub sector: [u8; 512],
}

impl Default for FarMemory {
    fn default() -> Self {
        Self {
            bytes: vec![0xa5; CHIP_BYTES],
            sector: [0xa5; _],
        }
    }
}

impl FarMemory {
    /// In the I/O area, the high byte of a DMA job's address, and the low one that starts it.
    pub const DMA_LIST: usize = 0x701;
    #[allow(missing_docs)]
    pub const DMA_START: usize = 0x705;

    fn byte<'a>(&'a mut self, near: &'a mut [u8], address: usize) -> &'a mut u8 {
        match address {
            ..NEAR_BYTES => &mut near[address],
            0x2_0000..0x4_0000 => panic!("the ROM is at {address:#x}"),
            _ if FLOPPY_BUFFER.contains(&address) => &mut self.sector[address % 512],
            _ => &mut self.bytes[address],
        }
    }

    /// Does the job at an address.
    pub fn run_dma(&mut self, near: &mut [u8], job: u16) {
        let mut bytes = near[job.into()..].iter().copied();
        let mut next = || usize::from(bytes.next().expect("a job is short"));
        let (mut megabytes, mut step, mut skips, mut skipped) = ([0; 2], 1, false, 0);
        loop {
            match next() {
                0 => break,
                option @ (6 | 7) => skips = option == 7,
                0x0a => {}
                option @ (0x80 | 0x81) => megabytes[option % 2] = next(),
                0x85 => step = next(),
                0x86 => skipped = next() as u8,
                option => panic!("the DMA option {option:#x} is not emulated"),
            }
        }
        let mut number = |bytes: usize| (0..bytes).map(|at| next() << (8 * at)).sum::<usize>();
        let [command, count, from, to] = [1, 2, 3, 3].map(&mut number);
        let (from, to) = (megabytes[0] << 20 | from, megabytes[1] << 20 | to);
        for at in (0..count).filter(|_| to != COLOR_RAM) {
            let byte = match command {
                0 => *self.byte(near, from + at),
                _ => from as u8,
            };
            if !skips || byte != skipped {
                *self.byte(near, to + at * step) = byte;
            }
        }
    }

    /// Runs the next instruction if only a 45GS02 has it, and says whether it did. The players
    /// map nothing, and keep Z at zero.
    #[inline]
    pub fn step(&mut self, near: &mut [u8], registers: &mut Registers) -> bool {
        registers.program_counter += match near[registers.program_counter.into()..] {
            [TAZ, ..] if registers.accumulator == 0 => 1,
            [MAP, ..] => 1,
            [
                FLAT,
                opcode @ (LDA_INDIRECT_Z | STA_INDIRECT_Z),
                pointer,
                ..,
            ] => {
                let pointer = std::array::from_fn(|at| near[usize::from(pointer) + at]);
                let byte = self.byte(near, u32::from_le_bytes(pointer) as usize);
                if opcode == STA_INDIRECT_Z {
                    *byte = registers.accumulator;
                } else {
                    registers.accumulator = *byte;
                    registers.status.set(Status::PS_ZERO, *byte == 0);
                    registers.status.set(Status::PS_NEGATIVE, *byte >= 0x80);
                }
                3
            }
            _ => return false,
        };
        true
    }
}
