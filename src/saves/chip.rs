//! Any NOR flash, read in blocks and written in units.

use super::error::SaveError;
use super::record::{BLOCK, Block, ERASED};
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

const PAGE: usize = 256;
const LARGEST_UNIT: usize = 4096;

#[derive(Debug)]
pub struct Chip<F>(pub F);

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

impl<F: NorFlash> Chip<F> {
    /// What is written at once: a block, or more if the flash needs that.
    pub const UNIT: u32 = {
        let unit = max(BLOCK as usize, max(F::WRITE_SIZE, F::READ_SIZE));
        assert!(unit.is_multiple_of(F::WRITE_SIZE) && unit.is_multiple_of(F::READ_SIZE));
        assert!(unit.is_multiple_of(BLOCK as usize) && unit <= LARGEST_UNIT);
        unit as u32
    };
    /// What is erased at once.
    pub const SECTOR: u32 = {
        let sector = max(F::ERASE_SIZE, Self::UNIT as usize);
        assert!(sector.is_multiple_of(F::ERASE_SIZE) && sector.is_multiple_of(Self::UNIT as usize));
        sector as u32
    };

    /// Lends a unit of ones. Only a flash with large pages pays for them in stack.
    pub fn with_unit<T>(work: impl FnOnce(&mut [u8]) -> T) -> T {
        if const { Self::UNIT == BLOCK } {
            work(&mut [0xff; BLOCK as usize])
        } else if const { Self::UNIT as usize <= PAGE } {
            work(&mut [0xff; PAGE][..Self::UNIT as usize])
        } else {
            work(&mut [0xff; LARGEST_UNIT][..Self::UNIT as usize])
        }
    }

    pub fn read(&mut self, address: u32) -> Result<Block, SaveError<F::Error>> {
        let mut block = ERASED;
        if const { (BLOCK as usize).is_multiple_of(F::READ_SIZE) } {
            self.0.read(address, &mut block)
        } else {
            Self::with_unit(|unit| {
                let within = address % Self::UNIT;
                self.0.read(address - within, unit)?;
                block.copy_from_slice(&unit[within as usize..][..BLOCK as usize]);
                Ok(())
            })
        }
        .map_err(SaveError::Flash)?;
        Ok(block)
    }

    pub fn write(&mut self, address: u32, unit: &[u8]) -> Result<(), SaveError<F::Error>> {
        self.0.write(address, unit).map_err(SaveError::Flash)
    }

    pub fn is_blank(&mut self, bytes: Range<u32>) -> Result<bool, SaveError<F::Error>> {
        for address in blocks(bytes) {
            if self.read(address)? != ERASED {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Erases the sector that begins at an address, if one does and it is not blank.
    pub fn clear_from(&mut self, start: u32) -> Result<(), SaveError<F::Error>> {
        let end = start + Self::SECTOR;
        if start.is_multiple_of(Self::SECTOR) && !self.is_blank(start..end)? {
            self.0.erase(start, end).map_err(SaveError::Flash)?;
        }
        Ok(())
    }
}

/// The addresses of the blocks that hold some bytes, which begin at a block.
pub fn blocks(bytes: Range<u32>) -> impl Iterator<Item = u32> {
    (bytes.start / BLOCK..bytes.end.div_ceil(BLOCK)).map(|block| block * BLOCK)
}
