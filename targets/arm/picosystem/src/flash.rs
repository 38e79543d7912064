//! Saves in the upper half of the flash, which loading another game leaves alone.

use crate::map;
use bytecell::Layout;
use bytecell::handheld::{FlashSaves, SaveError};
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use rp2040_flash::flash::{flash_range_erase, flash_range_program};

/// Where the flash is mapped. The boot ROM counts from here.
const MAPPED_AT: u32 = 0x1000_0000;
const PAGE: usize = 256;

/// The game's own area: the first, from where its number points, that no other game holds. When
/// all are held, the one that it points to changes hands.
pub fn saves(game: u32, layout: &Layout) -> Option<FlashSaves<Flash>> {
    let size = map::save_area_bytes();
    let count = Flash.capacity() as u32 / size;
    let area = |tries: u32| {
        let start = game.wrapping_add(tries) % count * size;
        start..start + size
    };
    let open = |tries| FlashSaves::open(Flash, area(tries), game, layout);
    let mut areas = (0..count).map(open);
    let free = areas.find(|area| !matches!(area, Err(SaveError::OtherGame(_) | SaveError::Newer)));
    free.or_else(|| {
        Flash
            .erase(area(0).start, area(0).end)
            .ok()
            .map(|()| open(0))
    })?
    .ok()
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
