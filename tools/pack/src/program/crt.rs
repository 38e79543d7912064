//! The C64's cartridges: an EasyFlash, or a plain ROM of 16 KB.

use super::dos::disk_name;
use super::{C64_ENTRY, C64_LOAD, Memory, assemble};
use crate::error::Error;
use std::collections::BTreeSet;
use std::ops::Range;

const ROML: u16 = 0x8000;
const ROMH: u16 = 0xa000;
const CHIP_BYTES: usize = 0x2000;
const BANK_BYTES: usize = 2 * CHIP_BYTES;
const PAGE: usize = 0x100;
const ERASED: u8 = 0xff;

/// Where the CPU sees a bank's ROMH.
pub(crate) const ROMH_WINDOW: Range<u32> = ROMH as u32..ROMH as u32 + CHIP_BYTES as u32;
const BANKS: u32 = 64;
/// The first of the sixteen banks whose ROML holds saves.
pub(crate) const FIRST_SAVE_BANK: u16 = 48;
const SAVE_BANKS: u16 = 16;
/// The RAM that the flash driver needs.
pub(crate) const EAPI_BYTES: usize = 0x300;

// Places in the ROMH of an EasyFlash's first bank, which a reset shows at $E000.
const EAPI_AT: usize = 0x1800;
const NAME_AT: usize = 0x1b00;
const RESET_AT: usize = 0x1c00;
const VECTORS_AT: usize = 0x1ffa;
const ULTIMAX: u16 = 0xe000;

struct Crt {
    bytes: Vec<u8>,
    chip_kind: u16,
}

impl Crt {
    fn new(title: &str, kind: u16, exrom: u8, chip_kind: u16) -> Self {
        let mut bytes = b"C64 CARTRIDGE   \0\0\0\x40\x01\0".to_vec();
        bytes.extend(kind.to_be_bytes());
        bytes.push(exrom);
        bytes.resize(0x20, 0);
        bytes.extend(disk_name(title));
        bytes.resize(0x40, 0);
        Self { bytes, chip_kind }
    }

    fn add(&mut self, bank: u16, address: u16, size: usize, contents: &[u8]) {
        self.bytes.extend(b"CHIP");
        self.bytes.extend((size as u32 + 0x10).to_be_bytes());
        let fields = [self.chip_kind, bank, address, size as u16];
        self.bytes.extend(fields.map(u16::to_be_bytes).concat());
        let end = self.bytes.len() + size;
        self.bytes.extend(contents);
        self.bytes.resize(end, ERASED);
    }
}

fn plain_start(program: usize) -> Vec<u8> {
    let source = [
        ".byte <cold, >cold, <warm, >warm, $c3, $c2, $cd, $38, $30\ncold:\nsei\n",
        include_str!("chips.s"),
        include_str!("rom.s"),
    ];
    let names = [
        ("load", C64_LOAD),
        ("entry", C64_ENTRY),
        ("pages", program.div_ceil(PAGE) as u16),
    ];
    assemble(&source.concat(), ROML, &names)
}

/// The longest program that a plain cartridge holds, with its load address.
pub(crate) fn plain_limit() -> usize {
    BANK_BYTES - plain_start(0).len() + 2
}

/// A cartridge of 16 KB that runs `program`, which must be within the limit.
pub(crate) fn plain(title: &str, program: &[u8]) -> Vec<u8> {
    let rom = [&plain_start(program.len()), &program[2..]].concat();
    let mut crt = Crt::new(title, 0, 0, 0);
    crt.add(0, ROML, BANK_BYTES, &rom);
    crt.bytes
}

/// The banks whose ROMH is free for art and rules, after a shelf of so many bytes and the pages of RAM.
pub(crate) fn free_banks(shelf: usize) -> Range<u32> {
    1 + (shelf + 0x1_0000).div_ceil(BANK_BYTES) as u32..BANKS
}

/// An EasyFlash that fills `memory` and runs it. Its banks after the first begin with `shelf`,
/// and `romh` goes to the [`free_banks`].
/// A game that saves says where it copies the flash driver to.
pub(crate) fn easyflash(
    title: &str,
    memory: &Memory,
    shelf: &[u8],
    romh: &[Vec<u8>],
    eapi: Option<u16>,
) -> Result<Vec<u8>, Error> {
    let mut banks = shelf.to_vec();
    banks.resize(banks.len().next_multiple_of(PAGE), ERASED);
    let pages = memory.segments.iter();
    let pages = pages.flat_map(|it| it.start / PAGE..it.end.div_ceil(PAGE));
    let mut tables = [[0; PAGE]; 3];
    for (index, page) in BTreeSet::from_iter(pages).into_iter().enumerate() {
        tables[0][index] = page as u8;
        tables[1][index] = ((usize::from(ROML) + banks.len() % BANK_BYTES) / PAGE) as u8;
        tables[2][index] = (1 + banks.len() / BANK_BYTES) as u8;
        banks.extend(&memory.bytes[page * PAGE..][..PAGE]);
    }
    let limit = usize::from(FIRST_SAVE_BANK - 1) * BANK_BYTES;
    Error::unless_within("the cartridge's banks", banks.len(), limit)?;

    let mut crt = Crt::new(title, 32, 1, 2);
    crt.add(0, ROML, CHIP_BYTES, tables.as_flattened());
    crt.add(0, ROMH, CHIP_BYTES, &first_romh(title, memory, eapi));
    for (index, chip) in (2..).zip(banks.chunks(CHIP_BYTES)) {
        crt.add(
            index / 2,
            [ROML, ROMH][usize::from(index % 2)],
            CHIP_BYTES,
            chip,
        );
    }
    for (bank, bytes) in free_banks(shelf.len()).zip(romh) {
        crt.add(bank as u16, ROMH, CHIP_BYTES, bytes);
    }
    // EasyProg erases only the sectors that a file has.
    for bank in (FIRST_SAVE_BANK..FIRST_SAVE_BANK + SAVE_BANKS).filter(|_| eapi.is_some()) {
        crt.add(bank, ROML, CHIP_BYTES, &[]);
    }
    Ok(crt.bytes)
}

fn first_romh(title: &str, memory: &Memory, eapi: Option<u16>) -> Vec<u8> {
    let ignore = memory.ignore.expect("every player has room for it");
    let names = [("entry", memory.entry), ("later_ignore", ignore)];
    let loader = assemble(include_str!("easyflash.s"), 0x100, &names);
    let source = [
        "sei\nldx #$ff\ntxs\ncld\n",
        include_str!("chips.s"),
        "ldx #length\nplace:\nlda loader-1,x\nsta $ff,x\ndex\nbne place\njmp $100\nloader:",
    ];
    let start = ULTIMAX + RESET_AT as u16;
    let reset = assemble(&source.concat(), start, &[("length", loader.len() as u16)]);
    // The loader ends in a return from an interrupt.
    let ignore = start + (reset.len() + loader.len() - 1) as u16;
    let mut name = [&b"ef-nAME:"[..], &disk_name(title)].concat();
    name.resize(24, 0);

    let mut rom = vec![ERASED; CHIP_BYTES];
    let mut put = |at: usize, bytes: &[u8]| rom[at..][..bytes.len()].copy_from_slice(bytes);
    if let Some(address) = eapi {
        put(EAPI_AT, &assemble(include_str!("eapi.s"), address, &[]));
    }
    put(NAME_AT, &name);
    put(RESET_AT, &[reset, loader].concat());
    let vectors = [ignore, start, ignore].map(u16::to_le_bytes);
    put(VECTORS_AT, vectors.as_flattened());
    rom
}

/// Where in a `.crt` each bank of saves lies, with its place among those banks.
fn banks_of_saves(crt: &[u8]) -> Vec<(usize, usize)> {
    let (mut banks, mut at) = (Vec::new(), 0x40);
    while let Some(packet) = crt.get(at..at + 0x10 + CHIP_BYTES) {
        let word = |at: usize| u16::from_be_bytes([packet[at], packet[at + 1]]);
        let index = word(10).wrapping_sub(FIRST_SAVE_BANK);
        banks.extend((word(12) == ROML && index < SAVE_BANKS).then_some((at + 0x10, index.into())));
        at += packet.len();
    }
    banks
}

/// What a `.crt` has in the sectors for saves; `None` for any other file.
pub(crate) fn saves_in_flash(crt: &[u8]) -> Option<Vec<u8>> {
    crt.starts_with(b"C64 CARTRIDGE").then(|| {
        let mut flash = vec![ERASED; usize::from(SAVE_BANKS) * CHIP_BYTES];
        for (at, index) in banks_of_saves(crt) {
            flash[index * CHIP_BYTES..][..CHIP_BYTES].copy_from_slice(&crt[at..][..CHIP_BYTES]);
        }
        flash
    })
}

/// An EasyFlash as it was built, with one record at the start of its saves.
pub(crate) fn with_save_in_flash(crt: &[u8], record: &[u8]) -> Vec<u8> {
    let mut bytes = crt.to_vec();
    for ((at, _), piece) in banks_of_saves(crt)
        .into_iter()
        .zip(record.chunks(CHIP_BYTES))
    {
        bytes[at..][..piece.len()].copy_from_slice(piece);
    }
    bytes
}
