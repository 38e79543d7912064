//! No collection, map, disk, save or plan makes its reader panic or hang, and a map that is read
//! can be stored and read again.
#![no_main]

use std::hint::black_box;
use std::path::Path;
use std::sync::LazyLock;

use bytecell::charset::{Assembler, Plan};
use bytecell::saves::CartridgeSaves;
use bytecell::shell::{Progress, Saves};
use bytecell::{Cartridge, format};
use bytecell_fuzz::{File, check, disk, patched, project};
use bytecell_map::disk::Disk;
use bytecell_map::{Done, Map, read_tiled};
use bytecell_pipeline::{Format, Target};
use bytecell_puzzlescript::sokoban;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

const FLASH_BYTES: usize = 1024;
const HEADER_BYTES: usize = 32;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else {
        return;
    };
    match File::ALL[usize::from(choice) % File::ALL.len()] {
        File::Sokoban => check(sokoban::read(bytes).reading, true),
        File::Tiled => tiled(bytes),
        File::TextMap => String::from_utf8_lossy(bytes)
            .parse()
            .into_iter()
            .for_each(round_trip),
        File::Stages => {
            let stages = Disk::new(&disk(bytes)).unwrap().stages();
            stages
                .into_iter()
                .flatten()
                .for_each(|(_, map)| round_trip(map));
        }
        File::Flash => flash(bytes),
        File::Medium => medium(bytes),
        File::CharacterPlan => plan(bytes),
    }
});

fn round_trip(map: Map) {
    let size = map.size();
    let mut again = Map::from_runs(&map.runs(), size.width, Some(size.height)).unwrap();
    again.set_mask(&map.mask()).unwrap();
    assert!(again == map && map.to_string().parse() == Ok(map));
}

fn tiled(bytes: &[u8]) {
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let [map, tileset] = [(); 2].map(|()| files.next().unwrap_or_default());
    let name = Path::new("map.tmx");
    let fetch = |path: &Path| Ok(if path == name { map } else { tileset }.to_vec());
    read_tiled(name, &fetch, &mut Done::default())
        .into_iter()
        .for_each(round_trip);
}

fn plan(bytes: &[u8]) {
    if let Ok(plan) = Plan::open(bytes) {
        let mut assembler = Assembler::new();
        for room in 0..4 {
            assembler.assemble(plan, room, u8::MAX, |slot, glyph| {
                _ = black_box((slot, glyph))
            });
        }
    }
}

/// Saves are taken from a damaged disk or cartridge.
fn medium(bytes: &[u8]) {
    thread_local! {
        static BUILDS: [bytecell_pipeline::Product; 3] =
            [(Target::C64, Format::D64), (Target::C64, Format::Crt), (Target::Mega65, Format::D81)]
                .map(|(target, format)| target.build(&project(), format).unwrap());
    }
    let Some((&choice, changes)) = bytes.split_first() else {
        return;
    };
    BUILDS.with(|builds| {
        let build = &builds[usize::from(choice) % builds.len()];
        let release = build.release.as_ref().unwrap();
        black_box(release.with_saves_from(&patched(&build.bytes, changes))).ok();
    });
}

/// Whatever the flash holds, a new save can be made and found again.
fn flash(bytes: &[u8]) {
    static CARTRIDGE: LazyLock<Vec<u8>> = LazyLock::new(|| project().handheld_cartridge());
    let cartridge = Cartridge::open(&CARTRIDGE).unwrap();
    let mut flash = Flash(bytes.to_vec());
    flash.0.resize(FLASH_BYTES, 0xff);
    seal(&mut flash.0);
    let area = 0..FLASH_BYTES as u32;
    let mut saves = CartridgeSaves::take_over(flash, area.clone(), cartridge).unwrap();
    let level = saves.load().level;
    black_box(saves.checkpoint(level).map(Iterator::count));
    let progress = Progress {
        level: 1,
        reached: 1,
    };
    if saves.write(progress, Some([1; 4].into_iter())).is_ok() {
        let mut saves = CartridgeSaves::open(saves.into_flash(), area, cartridge).unwrap();
        assert_eq!(saves.load(), progress);
    }
}

/// Gives each record its checksum, or the fuzzer would never get past that.
fn seal(flash: &mut [u8]) {
    for at in (0..flash.len()).step_by(HEADER_BYTES).rev() {
        let (header, rest) = flash[at..].split_at_mut(HEADER_BYTES);
        let length = u32::from_le_bytes(header[4..8].try_into().unwrap()) as usize;
        let body = rest.get(..length.next_multiple_of(HEADER_BYTES));
        if let Some(body) = body.filter(|_| header.starts_with(b"BCSV")) {
            let (fields, sum) = header.split_at_mut(HEADER_BYTES - 4);
            sum.copy_from_slice(&format::checksum(&[body, fields].concat()).to_le_bytes());
        }
    }
}

/// An access outside it panics.
struct Flash(Vec<u8>);

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.0[at as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 256;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.0[from as usize..to as usize].fill(0xff);
        Ok(())
    }

    fn write(&mut self, at: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        for (old, new) in self.0[at as usize..][..bytes.len()].iter_mut().zip(bytes) {
            *old &= new;
        }
        Ok(())
    }
}
