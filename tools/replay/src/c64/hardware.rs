//! As much of a PAL C64 as a game needs to run: memory, the raster and its interrupt, joystick 2
//! and the keyboard. There are no timers and no ROMs but a cartridge's, and the VIC-II steals no cycles.

use mos6502::memory::Bus;

use super::cartridge::Cartridge;
use crate::far::FarMemory;

/// The cycles of one line.
pub const LINE: u64 = 63;
/// The cycles of one frame.
pub const FRAME: u64 = 312 * LINE;

const PORT: usize = 1;
const STACK_PAGE: u16 = 1;
const IO_START: u16 = 0xD000;
// Counted from the start of the I/O area.
const CONTROL: usize = 0x011;
const RASTER: usize = 0x012;
const RAISED: usize = 0x019;
const ENABLED: usize = 0x01A;
const KEY_ROWS: usize = 0xC00;
const KEY_COLUMNS: usize = 0xC01;
const CIA_RAISED: [usize; 2] = [0xC0D, 0xD0D];

/// The keyboard's matrix, eight to a row: its letters, DEL, RETURN and, as an escape, RUN/STOP.
const MATRIX: &[u8; 64] =
    b"\x08\n       WA ZSE  RD CFTX YG BHUV IJ MKON PL                   Q\x1b";

/// What the player presses at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// Some of [`stick`].
    Stick(u8),
    /// A capital letter, or another key of the matrix.
    Letter(u8),
}

/// The joystick's switches.
pub mod stick {
    pub const UP: u8 = 1;
    pub const DOWN: u8 = 2;
    pub const LEFT: u8 = 4;
    pub const RIGHT: u8 = 8;
    pub const FIRE: u8 = 16;
}

#[derive(Clone)]
pub struct Hardware {
    pub ram: Box<[u8; 0x1_0000]>,
    io: Box<[u8; 0x1000]>,
    pub cartridge: Option<Cartridge>,
    /// This makes it a MEGA65, though still at 1 MHz.
    pub far: Option<FarMemory>,
    shows_rom: bool,
    /// Cycles since power came on.
    pub now: u64,
    /// When the beam next comes to the interrupt's line.
    pub next_raise: u64,
    is_raised: bool,
    press: Press,
    released_at: u64,
    /// Counts the writes that changed anything but the stack.
    pub changes: u64,
    pub has_read_raster: bool,
    /// An address, and whether it has been written.
    pub watched: u16,
    pub is_watched_written: bool,
    /// Every address written, while that is wanted.
    pub written: Option<Vec<u16>>,
}

impl Hardware {
    /// As BASIC leaves it. Nothing may count on cleared memory.
    pub fn new(watched: u16) -> Self {
        let (mut ram, mut io) = (Box::new([0xA5; 0x1_0000]), Box::new([0; 0x1000]));
        ram[..=PORT].copy_from_slice(&[0x2F, 0x37]);
        io[KEY_ROWS] = 0xFF;
        Self {
            ram,
            io,
            cartridge: None,
            far: None,
            shows_rom: false,
            now: 0,
            next_raise: FRAME,
            is_raised: false,
            press: Press::Stick(0),
            released_at: 0,
            changes: 0,
            has_read_raster: false,
            watched,
            is_watched_written: false,
            written: None,
        }
    }

    pub fn insert(&mut self, cartridge: Cartridge) {
        (self.cartridge, self.shows_rom) = (Some(cartridge), true);
    }

    #[cold]
    fn bank(&mut self) {
        let port = self.ram[PORT];
        self.shows_rom = self.cartridge.as_ref().is_some_and(|it| it.shows_rom(port));
    }

    /// What was last written to each address of the I/O area.
    pub fn registers(&self) -> &[u8; 0x1000] {
        &self.io
    }

    /// An address, with the number of the bank that shows there above its 16 bits.
    #[inline]
    pub fn place(&self, address: u16) -> u32 {
        let cartridge = self.cartridge.as_ref().filter(|_| self.shows_rom);
        let bank = cartridge.and_then(|it| it.bank_at(address));
        u32::from(bank.unwrap_or(0)) << 16 | u32::from(address)
    }

    /// Holds something down from now on, for some frames.
    pub fn hold(&mut self, press: Press, frames: u64) {
        (self.press, self.released_at) = (press, self.now + frames * FRAME);
    }

    /// Lets cycles pass.
    #[inline]
    pub fn advance(&mut self, cycles: u64) {
        self.now += cycles;
        if self.now >= self.next_raise {
            self.is_raised = true;
            self.aim();
        }
    }

    /// Whether the VIC-II asks for an interrupt.
    #[inline]
    pub fn interrupts(&self) -> bool {
        self.is_raised && self.io[ENABLED] & 1 != 0
    }

    fn aim(&mut self) {
        let line = u64::from(self.io[RASTER]) | u64::from(self.io[CONTROL] & 0x80) << 1;
        let in_this_frame = self.now - self.now % FRAME + line * LINE;
        self.next_raise = in_this_frame + if in_this_frame <= self.now { FRAME } else { 0 };
    }

    #[inline]
    fn is_io(&self, address: u16) -> bool {
        address & 0xF000 == IO_START && self.ram[PORT] & 7 > 4
    }

    fn read_io(&mut self, register: usize) -> u8 {
        let [line, line_high, ..] = (self.now % FRAME / LINE).to_le_bytes();
        let held = (self.now < self.released_at).then_some(self.press);
        self.has_read_raster |= matches!(register, CONTROL | RASTER);
        match (register, held) {
            (CONTROL, _) => self.io[CONTROL] & 0x7F | line_high << 7,
            (RASTER, _) => line,
            (RAISED, _) => 0x70 | u8::from(self.is_raised) | u8::from(self.interrupts()) << 7,
            (KEY_ROWS, Some(Press::Stick(switches))) => self.io[KEY_ROWS] & !switches,
            (KEY_COLUMNS, Some(Press::Letter(letter))) => {
                let place = MATRIX.iter().position(|&key| key == letter);
                let selected = place.filter(|place| self.io[KEY_ROWS] & 1 << (place / 8) == 0);
                !selected.map_or(0, |place| 1 << (place % 8))
            }
            (KEY_COLUMNS, _) => 0xFF,
            _ if CIA_RAISED.contains(&register) => 0,
            _ => self.io[register],
        }
    }

    fn write_io(&mut self, register: usize, value: u8) {
        self.changes += u64::from(self.io[register] != value);
        self.io[register] = value;
        match register {
            CONTROL | RASTER => self.aim(),
            RAISED => self.is_raised &= value & 1 == 0,
            FarMemory::DMA_START if self.far.is_some() => {
                let job = u16::from_le_bytes([value, self.io[FarMemory::DMA_LIST]]);
                (self.far.iter_mut()).for_each(|far| far.run_dma(&mut self.ram[..], job));
                self.changes += 1;
            }
            _ => {
                if let Some(cartridge) = &mut self.cartridge {
                    cartridge.write_register(IO_START + register as u16, value);
                    self.bank();
                }
            }
        }
    }
}

impl Bus for Hardware {
    #[inline]
    fn get_byte(&mut self, address: u16) -> u8 {
        if self.shows_rom
            && let Some(cartridge) = &mut self.cartridge
            && let Some(byte) = cartridge.read(address, self.ram[PORT])
        {
            // A loop that watches the flash is not waiting for a frame.
            self.changes += 1;
            return byte;
        }
        if self.is_io(address) {
            return self.read_io((address - IO_START).into());
        }
        self.ram[usize::from(address)]
    }

    #[inline]
    fn set_byte(&mut self, address: u16, value: u8) {
        if self.shows_rom && (self.cartridge.as_mut()).is_some_and(|it| it.write(address, value)) {
            return;
        }
        if self.is_io(address) {
            return self.write_io((address - IO_START).into(), value);
        }
        let old = std::mem::replace(&mut self.ram[usize::from(address)], value);
        self.changes += u64::from(old != value && address >> 8 != STACK_PAGE);
        if usize::from(address) == PORT {
            self.bank();
        }
        self.is_watched_written |= address == self.watched;
        if let Some(written) = &mut self.written {
            written.push(address);
        }
    }
}
