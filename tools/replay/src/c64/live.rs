//! Runs the program a frame at a time for a person, and tells what its shell does.

use std::sync::Arc;

use bytecell::Input;
use bytecell::shell::{Key, Stroke};
use bytecell_convert::c64::PALETTE;
use bytecell_convert::sound::Tone;
use bytecell_convert::{Picture, key_for};
use bytecell_pack::Release;
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::{StackPointer, Status};

use super::console::Console;
use super::hardware::{FRAME, Hardware, LINE, Press, stick};
use super::landmarks::{Landmarks, rekey};
use super::sid::Sid;
use super::vic::{FIRST_LINE, HEIGHT, Vic, WIDTH};
use crate::Error;
use crate::nmos::{MAX_CYCLES, enter_interrupt, execute};

const JSR: u8 = 0x20;
const FOR_EVER: u64 = u32::MAX as u64;
/// The frames of a hurried tap, and those that pass after it.
const HURRIED_FRAMES: [u64; 2] = [1, 4];

/// What the shell does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// It shows the title page.
    Title,
    /// It shows a message or the ending.
    Text,
    /// It has started the level at this entry.
    Start(u16),
    /// It shows the level.
    Level,
    /// It plays a turn. Those of `again` are ticks.
    Turn(Input),
}

/// Where the shell's functions begin.
#[derive(Clone, Copy)]
struct Doors {
    show_title: u16,
    show_text: u16,
    start_level: u16,
    show_level: u16,
    turn: u16,
}

/// The machine, with a watch on the table in which a turn looks up its key.
#[derive(Clone)]
struct Watched {
    hardware: Hardware,
    inputs: u16,
    key: Option<Key>,
}

impl Bus for Watched {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        if let index @ ..8 = address.wrapping_sub(self.inputs) {
            self.key = Some(Key(index as u8));
        }
        self.hardware.get_byte(address)
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        self.hardware.set_byte(address, value);
    }
}

/// A PAL C64 with a screen and a speaker.
#[derive(Clone)]
pub struct LiveC64 {
    cpu: CPU<Watched, Nmos6502>,
    vic: Vic,
    sid: Sid,
    landmarks: Arc<Landmarks>,
    doors: Doors,
    opens_with_picture: bool,
    seed: Vec<u8>,
    /// The stack as the program began to key its random numbers.
    keying: Option<StackPointer>,
    next_line: u64,
    held: Key,
    /// How often the program has begun to wait for a frame.
    steps: u64,
    is_starting: bool,
    is_turning: bool,
    happenings: Vec<Happening>,
}

impl LiveC64 {
    /// Runs a machine that holds `release` until the program has unpacked itself.
    pub(super) fn new(console: Console, release: &Release, seed: &[u8]) -> Result<Self, Error> {
        let find = |part: &str| {
            let mut symbols = release.player.symbols();
            let symbol = symbols.find(|it| it.name.contains("::Shell<") && it.name.contains(part));
            let lacks = || Error::Emulator(format!("the program's shell has no `{part}`"));
            symbol.map(|it| it.address as u16).ok_or_else(lacks)
        };
        let landmarks = console.landmarks.clone();
        let (registers, hardware) = console.into_parts();
        let watched = Watched {
            hardware,
            inputs: find("::turn::INPUTS")?,
            key: None,
        };
        let mut c64 = Self {
            cpu: CPU::new(watched, Nmos6502),
            vic: Vic::new(),
            sid: Sid::default(),
            landmarks,
            doors: Doors {
                show_title: find("::show_title::<")?,
                show_text: find("::show_text::<")?,
                start_level: find("::start_level::<")?,
                show_level: find("::show_level::<")?,
                turn: find("::turn::<")?,
            },
            opens_with_picture: release.opens_with_picture(),
            seed: seed.to_vec(),
            keying: None,
            next_line: 0,
            held: Key::default(),
            steps: 0,
            is_starting: false,
            is_turning: false,
            happenings: Vec::new(),
        };
        c64.cpu.registers = registers;
        // The interrupt starts just before a title picture or the menu.
        c64.run_until(false, |it| it.cpu.memory.hardware.interrupts())?;
        Ok(c64)
    }

    /// Takes a key going down or coming up. Only the last to go down is held.
    pub fn strike(&mut self, Stroke { key, is_down }: Stroke) {
        if !is_down && key != self.held {
            return;
        }
        self.held = if is_down { key } else { Key::default() };
        let press = match self.held {
            Key::UP => Press::Stick(stick::UP),
            Key::DOWN => Press::Stick(stick::DOWN),
            Key::LEFT => Press::Stick(stick::LEFT),
            Key::RIGHT => Press::Stick(stick::RIGHT),
            Key::ACTION => Press::Letter(b'\n'),
            Key::UNDO => Press::Letter(0x08),
            Key::RESTART => Press::Letter(b'R'),
            Key::MENU => Press::Letter(0x1b),
            Key::MUSIC => Press::Letter(b'M'),
            Key(letter @ b'A'..=b'Z') => Press::Letter(letter),
            _ => Press::Stick(0),
        };
        self.cpu.memory.hardware.hold(press, FOR_EVER);
    }

    /// Runs to the end of the frame, and gives what each voice sounded.
    pub fn frame(&mut self) -> Result<[Tone; 3], Error> {
        let end = (self.now() + 1).next_multiple_of(FRAME);
        self.run_until(true, |it| it.now() >= end)?;
        Ok(self.sid.take_tones(&self.cpu.memory.hardware))
    }

    /// Taps a key while the shell stands still, and then lets it take one step, however long.
    /// A title picture is passed. The screen is not drawn.
    pub fn hurry(&mut self, key: Key) -> Result<(), Error> {
        let action = |is_down| Stroke {
            key: Key::ACTION,
            is_down,
        };
        if self.steps == 0 {
            self.strike(action(self.opens_with_picture));
            self.step()?;
            self.strike(action(false));
            self.step()?;
        }
        for (is_down, frames) in [true, false].into_iter().zip(HURRIED_FRAMES) {
            self.strike(Stroke { key, is_down });
            self.stall(frames)?;
        }
        self.step()
    }

    /// All that the shell has done since the last call.
    pub fn take_happenings(&mut self) -> Vec<Happening> {
        std::mem::take(&mut self.happenings)
    }

    /// The last frame, unless the program hid it.
    pub fn picture(&self) -> Option<Picture> {
        let color = |x: usize, y: usize| Some(PALETTE[usize::from(self.vic.pixels[y][x])]);
        (self.vic.is_shown).then(|| Picture::from_fn(WIDTH, HEIGHT, color))
    }

    fn now(&self) -> u64 {
        self.cpu.memory.hardware.now
    }

    fn step(&mut self) -> Result<(), Error> {
        let steps = self.steps;
        self.run_until(false, |it| it.steps != steps)
    }

    /// Lets only the interrupt run, so many times.
    fn stall(&mut self, frames: u64) -> Result<(), Error> {
        let stack = self.cpu.registers.stack_pointer;
        for _ in 0..frames {
            let hardware = &mut self.cpu.memory.hardware;
            if !hardware.interrupts() {
                hardware.advance(hardware.next_raise - hardware.now);
            }
            self.next_line = self.now() - self.now() % LINE;
            self.instruction()?;
            self.run_until(false, |it| it.cpu.registers.stack_pointer == stack)?;
        }
        Ok(())
    }

    fn run_until(&mut self, draws: bool, is_done: impl Fn(&Self) -> bool) -> Result<(), Error> {
        let deadline = self.now() + MAX_CYCLES;
        while !is_done(self) {
            self.instruction()?;
            while self.next_line <= self.now() {
                let hardware = &self.cpu.memory.hardware;
                let y = (self.next_line % FRAME / LINE).wrapping_sub(FIRST_LINE);
                if draws && y < HEIGHT as u64 {
                    self.vic.draw_line(hardware, y as usize);
                }
                self.sid.pass_line(hardware);
                self.next_line += LINE;
                if self.next_line > deadline {
                    return Err(Error::Emulator("a turn does not end".into()));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn instruction(&mut self) -> Result<(), Error> {
        let status = self.cpu.registers.status;
        if self.cpu.memory.hardware.interrupts() && !status.contains(Status::PS_DISABLE_INTERRUPTS)
        {
            let cycles = enter_interrupt(&mut self.cpu);
            self.cpu.memory.hardware.advance(cycles);
            return Ok(());
        }
        let at = self.cpu.registers.program_counter;
        // Until the program is unpacked, other code may lie at the shell's addresses, as may a bank.
        if self.steps != 0 && self.cpu.memory.hardware.place(at) == u32::from(at) {
            self.observe(at)?;
        }
        let opcode = self.cpu.memory.hardware.get_byte(at);
        let cycles = execute(&mut self.cpu, opcode)?;
        self.cpu.memory.hardware.advance(cycles);
        let waits = opcode == JSR && self.cpu.registers.program_counter == self.landmarks.frame;
        self.steps += u64::from(waits);
        Ok(())
    }

    #[inline]
    fn observe(&mut self, at: u16) -> Result<(), Error> {
        let (stack, watched) = (self.cpu.registers.stack_pointer, &mut self.cpu.memory);
        let hardware = &mut watched.hardware;
        if let Some(key) = watched.key.take()
            && std::mem::take(&mut self.is_turning)
        {
            let inputs = b"UDLRAZXT".map(Input::from_letter).into_iter().flatten();
            let pressed = inputs.filter(|&input| key_for(input) == key);
            self.happenings.extend(pressed.map(Happening::Turn));
        }
        if self.keying.take_if(|called| stack > *called).is_some() {
            let written = hardware.written.take().unwrap_or_default();
            rekey(&mut hardware.ram[..], written, &self.seed)?;
        }
        if at == self.doors.turn {
            self.is_turning = true;
        } else if at == self.doors.start_level {
            self.is_starting = true;
        } else if at == self.doors.show_title {
            self.happenings.push(Happening::Title);
        } else if at == self.doors.show_text {
            self.happenings.push(Happening::Text);
        } else if at == self.doors.show_level {
            let entry = [0, 1].map(|byte| hardware.ram[usize::from(self.landmarks.entry + byte)]);
            let start = Happening::Start(u16::from_le_bytes(entry));
            let has_started = std::mem::take(&mut self.is_starting);
            self.happenings.extend(has_started.then_some(start));
            self.happenings.push(Happening::Level);
        } else if Some(at.into()) == self.landmarks.reseed {
            (self.keying, hardware.written) = (Some(stack), Some(Vec::new()));
        }
        Ok(())
    }
}
