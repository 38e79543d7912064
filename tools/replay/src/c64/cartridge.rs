//! What is in the expansion port: a plain ROM of 16 KB, or an EasyFlash with two Am29F040s.

use std::sync::Arc;

const CHIP_BYTES: usize = 0x2000;
const BANKS: usize = 64;
const SECTOR_BYTES: usize = 8 * CHIP_BYTES;
const EASYFLASH: u8 = 32;
const ULTIMAX: u8 = 5;
const SIXTEEN_KB: u8 = 7;
/// What a ROM that is not emulated reads as. No program runs it.
const BRK: u8 = 0;

/// What every KERNAL does on an interrupt: it pushes A, X and Y, and jumps through $0314.
const KERNAL_INTERRUPT: [u8; 8] = [0x48, 0x8A, 0x48, 0x98, 0x48, 0x6C, 0x14, 0x03];
const KERNAL_ENTRY: u16 = 0xFF48;
const IRQ_VECTOR: u16 = 0xFFFE;

/// The writes that begin a command: an address's low bits, and a byte.
const UNLOCK: [(u16, u8); 2] = [(0x555, 0xAA), (0x2AA, 0x55)];
const PROGRAM: [(u16, u8); 3] = [UNLOCK[0], UNLOCK[1], (0x555, 0xA0)];
const ERASE: [(u16, u8); 5] = [UNLOCK[0], UNLOCK[1], (0x555, 0x80), UNLOCK[0], UNLOCK[1]];
const ERASE_SECTOR: u8 = 0x30;
const TOGGLE: u8 = 0x40;
/// How many reads find the chip at work after a command.
const BUSY_READS: u8 = 4;

#[derive(Clone)]
pub struct Cartridge {
    /// ROML and ROMH.
    pub chips: [Arc<Vec<u8>>; 2],
    is_flash: bool,
    bank: usize,
    mode: u8,
    command: Vec<(u16, u8)>,
    busy: u8,
    /// How many more bytes or sectors it changes before the power goes, half way through the next.
    pub power: Option<usize>,
    pub erasures: usize,
}

impl Cartridge {
    /// Reads a `.crt` file.
    pub fn new(file: &[u8]) -> Option<Self> {
        let (header, mut rest) = file.split_first_chunk::<0x40>()?;
        let mut chips = [(); 2].map(|()| vec![0xFF; BANKS * CHIP_BYTES]);
        while let Some((packet, after)) = rest.split_first_chunk::<0x10>() {
            let word = |at: usize| usize::from(u16::from_be_bytes([packet[at], packet[at + 1]]));
            let (bank, first, contents);
            (bank, first) = (word(10), usize::from(word(12) != 0x8000));
            (contents, rest) = after.split_at_checked(word(14))?;
            for (chip, bytes) in chips[first..].iter_mut().zip(contents.chunks(CHIP_BYTES)) {
                chip[bank * CHIP_BYTES..][..bytes.len()].copy_from_slice(bytes);
            }
        }
        let is_flash = header[0x17] == EASYFLASH;
        Some(Self {
            chips: chips.map(Arc::new),
            is_flash,
            bank: 0,
            mode: if is_flash { ULTIMAX } else { SIXTEEN_KB },
            command: Vec::new(),
            busy: 0,
            power: Some(usize::MAX),
            erasures: 0,
        })
    }

    /// Where the CPU finds its first address: the reset vector, or the one that the KERNAL takes.
    pub fn vector(&self) -> u16 {
        if self.is_flash { 0xFFFC } else { 0x8000 }
    }

    /// Whether the CPU sees anything but RAM and I/O, with this in its port.
    pub fn shows_rom(&self, port: u8) -> bool {
        self.mode == ULTIMAX || port & 2 != 0
    }

    /// The byte at an address, unless RAM or I/O is there.
    pub fn read(&mut self, address: u16, port: u8) -> Option<u8> {
        let chip = match (address >> 12, self.mode) {
            (8 | 9, ULTIMAX) => 0,
            (0xE.., ULTIMAX) => 1,
            (1..=0xC, ULTIMAX) => return Some(BRK),
            (0xE.., _) => return Some(kernal(address)),
            (8 | 9, SIXTEEN_KB) if port & 1 != 0 => 0,
            (0xA | 0xB, SIXTEEN_KB) => 1,
            _ => return None,
        };
        if chip == 0 && self.busy != 0 {
            self.busy -= 1;
            return Some(self.busy % 2 * TOGGLE);
        }
        Some(self.chips[chip][self.offset(address)])
    }

    /// The bank that the CPU sees at an address of ROMH.
    pub fn bank_at(&self, address: u16) -> Option<u8> {
        (address >> 13 == 5 && self.mode == SIXTEEN_KB).then_some(self.bank as u8)
    }

    fn offset(&self, address: u16) -> usize {
        self.bank * CHIP_BYTES + usize::from(address) % CHIP_BYTES
    }

    /// Takes a write, and says whether RAM and I/O miss it.
    pub fn write(&mut self, address: u16, value: u8) -> bool {
        match (address >> 12, self.mode) {
            (8 | 9, ULTIMAX) => self.write_flash(address, value),
            (1..=0xC | 0xE.., ULTIMAX) => {}
            _ => return false,
        }
        true
    }

    pub fn write_register(&mut self, address: u16, value: u8) {
        match address {
            0xDE00 if self.is_flash => self.bank = usize::from(value) % BANKS,
            0xDE02 if self.is_flash => self.mode = value & 7,
            _ => {}
        }
    }

    fn write_flash(&mut self, address: u16, value: u8) {
        let (at, command) = (self.offset(address), std::mem::take(&mut self.command));
        let is_erasure = command == ERASE && value == ERASE_SECTOR;
        if command != PROGRAM && !is_erasure {
            self.command = [&command[..], &[(address & 0x7FF, value)]].concat();
            if !PROGRAM.starts_with(&self.command) && !ERASE.starts_with(&self.command) {
                self.command.clear();
            }
            return;
        }
        let Some(power) = self.power.filter(|_| self.busy == 0) else {
            return;
        };
        (self.power, self.busy) = (power.checked_sub(1), BUSY_READS);
        let changing = if self.power.is_some() { 0xFF } else { 0x0F };
        let chip = Arc::make_mut(&mut self.chips[0]);
        if is_erasure {
            self.erasures += 1;
            let sector = &mut chip[at - at % SECTOR_BYTES..][..SECTOR_BYTES];
            sector.iter_mut().for_each(|byte| *byte |= changing);
        } else {
            chip[at] &= value | !changing;
        }
    }
}

fn kernal(address: u16) -> u8 {
    let within =
        |start: u16, bytes: &[u8]| bytes.get(usize::from(address.checked_sub(start)?)).copied();
    let vector = within(IRQ_VECTOR, &KERNAL_ENTRY.to_le_bytes());
    vector
        .or(within(KERNAL_ENTRY, &KERNAL_INTERRUPT))
        .unwrap_or(BRK)
}
