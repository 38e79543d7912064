//! Program files that unpack themselves, and disks and cartridges that start by themselves.

mod assemble;
mod crt;
mod crunch;
mod d64;
mod d81;
mod dos;

use crate::error::Error;
pub(crate) use assemble::assemble;
pub(crate) use assemble::{Names, assemble_named};
pub(crate) use crt::{
    EAPI_BYTES, FIRST_SAVE_BANK, ROMH_WINDOW, easyflash, free_banks, plain, plain_limit,
    saves_in_flash, with_save_in_flash,
};
use crunch::crunch;
pub(crate) use d64::{d64, files_on_d64, with_file_on_d64};
pub(crate) use d81::{PIECE_BYTES, SLOT_TRACKS, d81, saves_on_d81, with_save_on_d81};
pub(crate) use dos::{File, room as room_on_disk};
use std::ops::Range;

/// A program must load below this, where both machines have their I/O.
const IO_AREA: usize = 0xd000;
const C64_LOAD: u16 = 0x0801;
const MEGA65_LOAD: u16 = 0x2001;
/// Where the code after the C64's BASIC line begins.
const C64_ENTRY: u16 = 0x080d;
const UNPACKER: u16 = 0x0100;
/// The streams are lifted to just below the vectors.
const TOP: usize = 0xfffa;
/// Far memory is unpacked in pieces of this size, below the lifted streams.
const FAR_PIECE: usize = 0x2000;
const PIECE_START: usize = 0x200;

/// What memory holds when a program starts.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// The contents, from address zero.
    pub bytes: Vec<u8>,
    /// The parts of those that matter, in order, from $0200 on.
    pub segments: Vec<Range<usize>>,
    /// Where to jump, with interrupts off and RAM and I/O in view.
    pub entry: u16,
    /// A byte that is free until the program has set the NMI's vector, and can answer meanwhile.
    pub ignore: Option<u16>,
}

/// A compressed C64 program that loads at $0801 and starts with RUN.
pub(crate) fn c64(memory: &Memory) -> Result<Vec<u8>, Error> {
    let line = basic_line(C64_LOAD, &C64_ENTRY.to_string(), &[]);
    self_unpacking(C64_LOAD, line, "", "", &[], Vec::new(), memory)
}

/// A compressed MEGA65 program that loads at $2001. It also unpacks each of `far` to its
/// address, which begins a page, and spoils what follows up to a multiple of 8 KB on.
pub(crate) fn mega65(memory: &Memory, far: &[(u32, Vec<u8>)]) -> Result<Vec<u8>, Error> {
    const BANK_0: &[u8] = b"\xfe\x020:";
    let names = [
        ("piece_length", FAR_PIECE as u16),
        ("start", PIECE_START as u16),
    ];
    let line = basic_line(MEGA65_LOAD, "8209", BANK_0);
    let mut streams = Vec::new();
    for (start, bytes) in far {
        for (address, piece) in (*start..).step_by(FAR_PIECE).zip(bytes.chunks(FAR_PIECE)) {
            let memory = [&[0; PIECE_START][..], piece].concat();
            let [_, page, bank, _] = address.to_le_bytes();
            streams.extend([bank, page]);
            streams
                .extend(crunch(&memory, std::slice::from_ref(&(PIECE_START..memory.len()))).bytes);
        }
    }
    streams.push(0);
    let (prelude, sender) = (include_str!("mega65.s"), include_str!("far.s"));
    self_unpacking(MEGA65_LOAD, line, prelude, sender, &names, streams, memory)
}

/// The longest that a program can be, with its load address.
pub(crate) fn limit(load: u16) -> usize {
    IO_AREA - usize::from(load) + 2
}

fn basic_line(load: u16, address: &str, before: &[u8]) -> Vec<u8> {
    const SYS: u8 = 0x9e;
    let text = [before, &[SYS], address.as_bytes(), &[0]].concat();
    let next_line = load + 4 + text.len() as u16;
    [&next_line.to_le_bytes()[..], &[10, 0], &text, &[0, 0]].concat()
}

fn self_unpacking(
    load: u16,
    line: Vec<u8>,
    prelude: &str,
    sender: &str,
    names: &[(&str, u16)],
    mut streams: Vec<u8>,
    memory: &Memory,
) -> Result<Vec<u8>, Error> {
    let main = crunch(&memory.bytes, &memory.segments);
    // The output must never catch up with the stream that lies at the top.
    let needed = main.lowest + main.bytes.len();
    Error::unless_within("memory while unpacking", needed, TOP)?;
    streams.extend(main.bytes);

    let pointers = [
        ("source", 2),
        ("target", 4),
        ("from", 6),
        ("back", 8),
        ("bits", 10),
    ];
    let names = [names, &pointers, &[("entry", memory.entry)]].concat();
    let body = format!(
        "{sender}jsr unpack\ninc 1\njmp entry\n{}",
        include_str!("unpack.s")
    );
    let body = assemble(&body, UNPACKER, &names);
    // Far memory is unpacked over all the low pages.
    let ignore = memory.ignore.filter(|_| sender.is_empty());
    let ignore = ignore.unwrap_or(UNPACKER + body.len() as u16);
    let origin = load + line.len() as u16;
    let head = |streams_end: usize| {
        let sizes = [
            ("body_length", body.len() as u16),
            ("streams_end", streams_end as u16),
            ("pages", streams.len().div_ceil(256) as u16),
            ("top", TOP as u16),
            ("lifted", TOP.wrapping_sub(streams.len()) as u16),
            ("ignore", ignore),
        ];
        let source = format!("sei\n{prelude}{}", include_str!("lift.s"));
        assemble(&source, origin, &[&names[..], &sizes].concat())
    };
    let end = usize::from(origin) + head(0).len() + body.len() + streams.len();
    let file = [&load.to_le_bytes()[..], &line, &head(end), &body, &streams].concat();
    Error::unless_within("the compressed program", file.len(), limit(load))?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;
    use mos6502::{cpu::CPU, instruction::Nmos6502, memory, memory::Bus};

    const RTI: u8 = 0x40;

    fn noise(seed: u64) -> impl Iterator<Item = u8> {
        let mut random = fastrand::Rng::with_seed(seed);
        std::iter::repeat_with(move || random.u8(..))
    }

    /// Has a gap after the first thousand bytes, if there are so many.
    fn memory(bytes: &[u8]) -> Memory {
        let end = 0x200 + bytes.len();
        let segments = [0x200..end.min(0x5e8), 0x600..end];
        Memory {
            bytes: [&[0; 0x200], bytes].concat(),
            segments: segments.into_iter().filter(|it| !it.is_empty()).collect(),
            entry: 0x4242,
            ignore: None,
        }
    }

    /// Also checks that RESTORE would do no harm meanwhile.
    fn unpacks(memory: &Memory) -> bool {
        let file = c64(memory).unwrap();
        let mut cpu = CPU::new(memory::Memory::new(), Nmos6502);
        cpu.memory.set_bytes(C64_LOAD, &file[2..]);
        cpu.registers.program_counter = C64_ENTRY;
        while cpu.registers.program_counter != 0x4242 {
            cpu.single_step();
            assert!(cpu.cycles < 20_000_000);
            if cpu.registers.program_counter < C64_LOAD {
                let vector = [0xfffa, 0xfffb].map(|at| cpu.memory.get_byte(at));
                assert_eq!(cpu.memory.get_byte(u16::from_le_bytes(vector)), RTI);
            }
        }
        let mut addresses = memory.segments.iter().cloned().flatten();
        addresses.all(|at| cpu.memory.get_byte(at as u16) == memory.bytes[at])
    }

    #[test]
    fn the_6502_unpacks_what_was_packed() {
        let few_values: Vec<u8> = noise(1).map(|byte| byte % 5).take(64_000).collect();
        let twice = noise(2).take(30_000).chain(noise(2).take(30_000)).collect();
        for bytes in [vec![7], vec![0; 257], vec![0; 64_000], few_values, twice] {
            assert!(unpacks(&memory(&bytes)), "{} bytes", bytes.len());
        }
    }

    #[test]
    fn a_program_that_would_load_over_the_io_area_is_refused() {
        let memory = memory(&noise(3).take(52_000).collect::<Vec<_>>());
        assert!(matches!(
            c64(&memory),
            Err(Error::TooLarge { limit: 51_201, .. })
        ));
    }
}
