//! Battery-backed RAM, used as flash is, so that a save survives a power cut at any moment.

use bytecell::saves::{CartridgeSaves, FlashSaves};
use bytecell::shell::{Progress, Saves};
use bytecell::{Cartridge, Layout};
use bytecell_formats::gba::{MAX_CHECKPOINT, SRAM_BYTES};
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use voladdress::{Safe, VolBlock};

// SAFETY: this is the save memory's address. It takes only single bytes.
const BYTES: VolBlock<u8, Safe, Safe, { SRAM_BYTES as usize }> =
    unsafe { VolBlock::new(0x0e00_0000) };

/// The game's progress. A ROM holds one game, so the saves of any other give way.
pub enum Kept {
    Whole(CartridgeSaves<'static, Sram>),
    /// The game's checkpoints are too large.
    Levels(FlashSaves<Sram>),
}

impl Kept {
    pub fn open(cartridge: Cartridge<'static>) -> Option<Self> {
        let area = 0..SRAM_BYTES;
        if cartridge.layout().checkpoint_bytes() <= MAX_CHECKPOINT {
            return CartridgeSaves::take_over(Sram, area, cartridge)
                .ok()
                .map(Self::Whole);
        }
        let saves = FlashSaves::take_over(Sram, area, cartridge.identity(), &Layout::new(1, 1, 1));
        saves.ok().map(Self::Levels)
    }
}

/// It never tells them the time, since RAM does not wear and no save need be put off.
impl Saves for Kept {
    fn load(&mut self) -> Progress {
        match self {
            Self::Whole(saves) => saves.load(),
            Self::Levels(saves) => saves.load(),
        }
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        match self {
            Self::Whole(saves) => saves.checkpoint(level),
            Self::Levels(_) => None,
        }
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        match self {
            Self::Whole(saves) => saves.save(progress, checkpoint),
            Self::Levels(saves) => saves.save(progress, checkpoint.filter(|_| false)),
        }
    }
}

pub struct Sram;

impl ErrorType for Sram {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Sram {
    const READ_SIZE: usize = 1;

    /// It shares the ROM's bus, so the code that reads it runs from RAM.
    #[inline(never)]
    #[unsafe(link_section = ".iwram.sram")]
    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        for (at, byte) in (offset as usize..).zip(bytes) {
            *byte = BYTES.get(at).ok_or(NorFlashErrorKind::OutOfBounds)?.read();
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        BYTES.len()
    }
}

impl NorFlash for Sram {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = 512;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        for place in BYTES.iter_range(from as usize..to as usize) {
            place.write(0xff);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        for (place, &byte) in BYTES.iter_range(offset as usize..).zip(bytes) {
            place.write(byte);
        }
        Ok(())
    }
}
