//! Saves in the third quarter of the flash, which loading another game leaves alone.

use crate::map;
use bytecell::handheld::{CartridgeSaves, FlashSaves, SaveError};
use bytecell::shell::{Progress, Saves};
use bytecell::{Cartridge, Layout};
use core::ops::Range;
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use rp2040_flash::flash::{flash_range_erase, flash_range_program};

/// Where the flash is mapped. The boot ROM counts from here.
const MAPPED_AT: u32 = 0x1000_0000;
const PAGE: usize = 256;

/// The saves of a game with rules of its own, which is known by a number.
pub fn saves(game: u32, layout: &Layout) -> Option<FlashSaves<Flash>> {
    let open = |area| FlashSaves::open(Flash, area, game, layout);
    let mut saves = own_area(new_areas(game), open)
        .or_else(|| FlashSaves::take_over(Flash, new_areas(game).next()?, game, layout).ok())?;
    if !has_save(&mut saves) {
        inherit(game, layout, |old, progress| {
            saves.write(progress, old.checkpoint(progress.level))
        });
    }
    Some(saves)
}

/// The saves of a compiled game, which outlive its updates.
pub fn cartridge_saves(cartridge: Cartridge<'_>) -> Option<CartridgeSaves<'_, Flash>> {
    let game = cartridge.identity();
    let mut saves = own_area(new_areas(game), |area| {
        CartridgeSaves::open(Flash, area, cartridge)
    })
    .or_else(|| CartridgeSaves::take_over(Flash, new_areas(game).next()?, cartridge).ok())?;
    if !has_save(&mut saves) {
        inherit(
            cartridge.checksum(),
            &cartridge.layout(),
            |old, progress| saves.write(progress, old.checkpoint(progress.level)),
        );
    }
    Some(saves)
}

type Outcome<T> = Result<T, SaveError<NorFlashErrorKind>>;

/// Has what the first release saved under a number copied, and frees its area if that is ours.
fn inherit(
    game: u32,
    layout: &Layout,
    copy: impl FnOnce(&mut FlashSaves<Flash>, Progress) -> Outcome<()>,
) {
    let open = |area: Range<u32>| Ok((area.end, FlashSaves::open(Flash, area, game, layout)?));
    if let Some((end, mut old)) = own_area(areas(game, Flash.capacity() as u32), open)
        && has_save(&mut old)
    {
        let progress = old.load();
        if copy(&mut old, progress).is_ok() && end <= map::new_saves_bytes() {
            old.erase().ok();
        }
    }
}

fn has_save(saves: &mut impl Saves) -> bool {
    saves.load() != Progress::default() || saves.checkpoint(0).is_some()
}

/// When all are held, the first changes hands.
fn new_areas(game: u32) -> impl Iterator<Item = Range<u32>> {
    areas(game, map::new_saves_bytes())
}

/// Every area in so many bytes, from where a game's number points.
fn areas(game: u32, bytes: u32) -> impl Iterator<Item = Range<u32>> {
    let size = map::save_area_bytes();
    let count = bytes / size;
    let starts = (0..count).map(move |tries| game.wrapping_add(tries) % count * size);
    starts.map(move |start| start..start + size)
}

/// Opens the first area that no other game holds.
fn own_area<T>(
    areas: impl Iterator<Item = Range<u32>>,
    open: impl Fn(Range<u32>) -> Outcome<T>,
) -> Option<T> {
    let is_held = |area: &_| matches!(area, Err(SaveError::OtherGame(_) | SaveError::Newer));
    areas.map(open).find(|area| !is_held(area))?.ok()
}

/// The region for saves.
pub struct Flash;

fn address(offset: u32) -> u32 {
    map::saves().start as u32 + offset
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        for (address, byte) in (address(offset)..).zip(bytes) {
            // SAFETY: the address was checked to lie in mapped flash.
            *byte = unsafe { (address as *const u8).read_volatile() };
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        map::saves().len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 32;
    const ERASE_SIZE: usize = 4096;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        // SAFETY: the range was checked; with interrupts off, and no DMA or second core, nothing
        // reads the flash meanwhile.
        critical_section::with(|_| unsafe {
            flash_range_erase(address(from) - MAPPED_AT, to - from, true)
        });
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let starts = (address(offset) - MAPPED_AT..).step_by(Self::WRITE_SIZE);
        for (start, block) in starts.zip(bytes.chunks(Self::WRITE_SIZE)) {
            // The boot ROM writes whole pages, and ones leave a byte as it is.
            let mut page = [0xff; PAGE];
            let within = start as usize % PAGE;
            page[within..][..block.len()].copy_from_slice(block);
            // SAFETY: as for erasing.
            critical_section::with(|_| unsafe {
                flash_range_program(start - within as u32, &page, true)
            });
        }
        Ok(())
    }
}
