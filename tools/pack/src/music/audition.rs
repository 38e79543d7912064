//! Plays a PSID file's songs on an emulated 6502, to learn what their player touches.

use bytecell_convert::sound::Psid;
use mos6502::Variant;
use mos6502::cpu::CPU;
use mos6502::instruction::{AddressingMode as Mode, Instruction, Nmos6502};
use mos6502::memory::Bus;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{Range, RangeInclusive};

/// The SID's registers, and the addresses at which further SIDs are wired.
pub const SID: Range<u16> = 0xd400..0xd420;
const MORE_SIDS: [Range<u16>; 2] = [0xd420..0xd800, 0xde00..0xe000];
const IO: Range<u16> = 0xd000..0xe000;
const TIMER: RangeInclusive<u16> = 0xdc04..=0xdc05;
const PORT: u16 = 1;
/// RAM and I/O, as the game has them.
const BANKS: u8 = 0x35;
/// What the player's own calls may use of the stack.
const STACK: Range<u16> = 0x1b0..0x200;

/// How long each song is played.
const SECONDS: f64 = 300.0;
const LONGEST_INIT: u64 = 2_000_000;
const LONGEST_PLAY: u64 = 12_000;
const MOST_CALLS_A_SECOND: f64 = 500.0;

/// A C64's cycles in a second and in a frame, and its timer's period after a reset.
#[derive(Clone, Copy)]
pub struct Standard {
    clock: f64,
    frame: f64,
    timer: u16,
}

/// PAL, then NTSC.
pub const STANDARDS: [Standard; 2] = [
    Standard {
        clock: 985_248.0,
        frame: 312.0 * 63.0,
        timer: 0x4025,
    },
    Standard {
        clock: 1_022_727.0,
        frame: 263.0 * 65.0,
        timer: 0x4295,
    },
];

impl Standard {
    pub fn frames_a_second(self) -> f64 {
        self.clock / self.frame
    }
}

/// What an instruction writes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    Sid,
    /// Another chip, which is the game's.
    Chip,
    /// Now one thing and now another.
    Varies,
    Memory,
}

/// The work of one song.
pub struct Pace {
    pub calls_a_second: f64,
    /// The means of a call.
    pub cycles: f64,
    pub sid_writes: f64,
}

/// What the songs heard so far have done.
pub struct Findings {
    /// Each instruction that wrote anything, by its address.
    pub stores: BTreeMap<u16, Aim>,
    /// Those that did so while a song played on, and reached the SID.
    pub playing_stores: BTreeSet<u16>,
    pub zero_page: BTreeSet<u8>,
    written: Vec<bool>,
    executed: Vec<bool>,
}

impl Findings {
    pub fn new() -> Self {
        Self {
            stores: BTreeMap::new(),
            playing_stores: BTreeSet::new(),
            zero_page: BTreeSet::new(),
            written: vec![false; 0x1_0000],
            executed: vec![false; 0x1_0000],
        }
    }

    /// Whether the player leaves the three bytes at an address as they were loaded.
    pub fn is_fixed(&self, address: u16) -> bool {
        !self.written[address.into()..].iter().take(3).any(|&it| it)
    }

    /// The file's bytes, and all else that it writes above the stack.
    pub fn extent(&self, psid: &Psid) -> Range<u32> {
        let written = (0..0x1_0000).filter(|&at| self.written[at as usize]);
        let start = u32::from(psid.load);
        written.fold(start..start + psid.bytes.len() as u32, |all, at| {
            all.start.min(at)..all.end.max(at + 1)
        })
    }

    /// Plays a song, or says what stands in its way.
    pub fn hear(&mut self, psid: &Psid, song: u8) -> Result<Pace, String> {
        let standard = STANDARDS[usize::from(psid.is_ntsc)];
        let mut ram = vec![0; 0x1_0000];
        ram[psid.load.into()..][..psid.bytes.len()].copy_from_slice(&psid.bytes);
        ram[usize::from(PORT)] = BANKS;
        let stage = Stage {
            loaded: psid.load.into()..usize::from(psid.load) + psid.bytes.len(),
            findings: self,
            ram,
            instruction: 0,
            is_playing: false,
            timer: standard.timer.to_le_bytes(),
            sid_writes: 0,
            objection: None,
        };
        let mut cpu = CPU::new(stage, Nmos6502);
        cpu.registers.accumulator = song;
        call(&mut cpu, psid.init, LONGEST_INIT)?;
        // Some players put off their setting up until the first call.
        cpu.memory.is_playing = true;
        call(&mut cpu, psid.play, LONGEST_INIT)?;

        let (timer, uses_timer) = (cpu.memory.timer, psid.uses_timer(song));
        let calls_a_second = match uses_timer {
            true => standard.clock / (f64::from(u16::from_le_bytes(timer)) + 1.0),
            false => standard.frames_a_second(),
        };
        if calls_a_second > MOST_CALLS_A_SECOND {
            return Err(format!(
                "it is played {calls_a_second:.0} times a second, as samples are"
            ));
        }
        let (calls, mut cycles) = ((SECONDS * calls_a_second).ceil(), 0);
        cpu.memory.sid_writes = 0;
        for _ in 0..calls as u32 {
            cycles += call(&mut cpu, psid.play, LONGEST_PLAY)?;
            if uses_timer && cpu.memory.timer != timer {
                return Err("it changes its timer while it plays".into());
            }
        }
        Ok(Pace {
            calls_a_second,
            cycles: cycles as f64 / calls,
            sid_writes: cpu.memory.sid_writes as f64 / calls,
        })
    }

    /// Adds the zero page of code that was not heard, but that a branch or a call leads to.
    pub fn read_on(&mut self, psid: &Psid) {
        let bytes_at = |at: u16| psid.bytes.get(at.checked_sub(psid.load)?.into()..);
        let mut seen = std::mem::take(&mut self.executed);
        let mut waiting: Vec<u16> = (0..=u16::MAX).filter(|&at| seen[usize::from(at)]).collect();
        while let Some(at) = waiting.pop() {
            let Some(&[opcode, low, ref rest @ ..]) = bytes_at(at) else {
                continue;
            };
            let Some((name, mode)) = Nmos6502::decode(opcode) else {
                continue;
            };
            let after = at.wrapping_add(1 + mode.extra_bytes());
            let far = u16::from_le_bytes([low, rest.first().copied().unwrap_or(0)]);
            let pointer = [low, low.wrapping_add(1)];
            let used = match mode {
                Mode::ZeroPage => &pointer[..1],
                Mode::IndirectIndexedY => &pointer[..],
                _ => &[],
            };
            self.zero_page
                .extend(used.iter().filter(|&&it| u16::from(it) > PORT));
            let next = match (name, mode) {
                (_, Mode::Relative) => vec![after, after.wrapping_add_signed((low as i8).into())],
                (Instruction::JSR, _) => vec![after, far],
                (Instruction::JMP, Mode::Absolute) => vec![far],
                (Instruction::JMP | Instruction::RTS | Instruction::RTI | Instruction::BRK, _) => {
                    vec![]
                }
                _ => vec![after],
            };
            let is_new = |at: &u16| !std::mem::replace(&mut seen[usize::from(*at)], true);
            waiting.extend(next.into_iter().filter(is_new));
        }
    }
}

/// Runs a routine to its end, and gives its cycles.
fn call(cpu: &mut CPU<Stage<'_>, Nmos6502>, address: u16, limit: u64) -> Result<u64, String> {
    const BRK: u8 = 0;
    // Two zeros above it make a return to address 1.
    const STACK_POINTER: u8 = 0xf0;
    let start = cpu.cycles;
    (cpu.registers.program_counter, cpu.registers.stack_pointer.0) = (address, STACK_POINTER);
    loop {
        let (at, stage) = (cpu.registers.program_counter, &mut cpu.memory);
        let place = usize::from(at);
        if at == 1 && cpu.registers.stack_pointer.0 == STACK_POINTER + 2 {
            return Ok(cpu.cycles - start);
        } else if !stage.loaded.contains(&place) && !stage.findings.written[place] {
            return Err(format!("it jumps to ${at:04X}, where it has no code"));
        }
        (stage.instruction, stage.findings.executed[place]) = (at, true);
        if stage.ram[place] == BRK || !cpu.single_step() {
            return Err(format!("its player crashes at ${at:04X}"));
        } else if let Some(objection) = cpu.memory.objection.take() {
            return Err(objection);
        } else if cpu.cycles - start > limit {
            return Err(format!(
                "its routine at ${address:04X} has not returned after {limit} cycles"
            ));
        }
    }
}

/// A machine that holds nothing but the tune.
struct Stage<'a> {
    findings: &'a mut Findings,
    ram: Vec<u8>,
    loaded: Range<usize>,
    instruction: u16,
    is_playing: bool,
    timer: [u8; 2],
    sid_writes: u64,
    objection: Option<String>,
}

impl Stage<'_> {
    fn note_zero_page(&mut self, address: u16) {
        if let Ok(address @ 2..) = u8::try_from(address) {
            self.findings.zero_page.insert(address);
        }
    }
}

impl Bus for Stage<'_> {
    fn get_byte(&mut self, address: u16) -> u8 {
        self.note_zero_page(address);
        self.ram[usize::from(address)]
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        self.note_zero_page(address);
        let aim = if SID.contains(&address) {
            self.sid_writes += 1;
            if self.is_playing {
                self.findings.playing_stores.insert(self.instruction);
            }
            Aim::Sid
        } else if IO.contains(&address) {
            if TIMER.contains(&address) {
                self.timer[usize::from(address - TIMER.start())] = value;
            } else if MORE_SIDS.iter().any(|it| it.contains(&address)) {
                self.objection = Some(format!(
                    "it needs several SIDs, and writes to ${address:04X}"
                ));
            }
            Aim::Chip
        } else {
            if address <= PORT && (address != PORT || value & 7 != BANKS & 7) {
                self.objection = Some("it switches the C64's memory banks".into());
            }
            self.ram[usize::from(address)] = value;
            self.findings.written[usize::from(address)] |=
                address > 0xff && !STACK.contains(&address);
            Aim::Memory
        };
        let known = self.findings.stores.entry(self.instruction).or_insert(aim);
        if *known != aim {
            *known = Aim::Varies;
        }
        if *known == Aim::Varies && aim == Aim::Chip {
            self.objection = Some(format!("it writes to ${address:04X}, which the game needs"));
        }
    }
}
