//! Saves in NOR flash that survive a power cut at any moment.
//!
//! The area has two banks. Records are appended to one until it is full; then
//! the other is erased and begun. So the newest record is never in a bank being
//! erased, and each cell is erased once for a bank's worth of saves.
//!
//! A record is a header and then its checkpoint, in blocks of 32 bytes. The
//! header is written last and holds a checksum of both, so a record cut short
//! does not exist. `docs/saves.md` has the bytes.

use super::Keeper;
use crate::Layout;
use crate::shell::{Progress, Saves};
use core::ops::Range;
use crc::{Crc, NoTable};
use embedded_storage::nor_flash::NorFlash;

const BLOCK: u32 = 32;
type Block = [u8; BLOCK as usize];
const ERASED: Block = [0xff; _];
const MAGIC: u32 = u32::from_le_bytes(*b"BCSV");
const VERSION: u32 = 1;
const CHECKSUM_AT: usize = 28;
static CRC_32: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&crc::CRC_32_ISO_HDLC);

/// Why saves could not be opened or written. None of these loses a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SaveError<E> {
    /// The flash failed.
    Flash(E),
    /// The flash reported no fault, but does not hold what was written.
    NotWritten,
    /// The area is not two equal runs of whole sectors inside the flash.
    Misaligned,
    /// Half the area cannot hold the game's checkpoint.
    TooSmall,
    /// The area holds the saves of the game with this number.
    OtherGame(u32),
    /// The area holds saves of a version that came after this library.
    Newer,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    address: u32,
    length: u32,
    version: u32,
    game: u32,
    serial: u32,
    progress: Progress,
    has_checkpoint: bool,
}

impl Record {
    fn decode(address: u32, header: &Block) -> Option<Self> {
        let word = |index: usize| {
            header
                .as_chunks()
                .0
                .get(index)
                .copied()
                .map_or(0, u32::from_le_bytes)
        };
        (word(0) == MAGIC).then(|| Self {
            address,
            length: word(1),
            version: word(2),
            game: word(3),
            serial: word(4),
            progress: Progress {
                level: word(5) as u16,
                reached: (word(5) >> 16) as u16,
            },
            has_checkpoint: word(6) == 1,
        })
    }

    /// The header without its checksum.
    fn encode(&self) -> Block {
        let levels = u32::from(self.progress.level) | u32::from(self.progress.reached) << 16;
        let words = [
            MAGIC,
            self.length,
            self.version,
            self.game,
            self.serial,
            levels,
            self.has_checkpoint.into(),
        ];
        let mut header = ERASED;
        for (bytes, word) in header.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.to_le_bytes();
        }
        header
    }

    fn body(&self) -> Range<u32> {
        self.address.saturating_add(BLOCK)..self.address.saturating_add(record_bytes(self.length))
    }
}

fn record_bytes(checkpoint: u32) -> u32 {
    (checkpoint.div_ceil(BLOCK) + 1).saturating_mul(BLOCK)
}

fn blocks(bytes: Range<u32>) -> impl Iterator<Item = u32> {
    (bytes.start / BLOCK..bytes.end / BLOCK).map(|block| block * BLOCK)
}

/// One game's progress and checkpoint, in an area of flash.
#[derive(Debug)]
pub struct FlashSaves<F: NorFlash> {
    flash: F,
    banks: [Range<u32>; 2],
    game: u32,
    max_checkpoint: u32,
    newest: Option<Record>,
    /// That of the last attempt, which may have landed even if it failed.
    serial: u32,
    /// The checkpoint could not be read, so its level starting afresh must not replace it.
    is_unread: bool,
    error: Option<SaveError<F::Error>>,
}

impl<F: NorFlash> FlashSaves<F> {
    /// Finds the newest save, and writes nothing. `area` is an even number of
    /// sectors, and `game` tells this game from others, as
    /// [`Cartridge::checksum`](crate::Cartridge::checksum) does. To give up
    /// another game's saves, erase the area.
    pub fn open(
        flash: F,
        area: Range<u32>,
        game: u32,
        layout: &Layout,
    ) -> Result<Self, SaveError<F::Error>> {
        const {
            let block = BLOCK as usize;
            assert!(block.is_multiple_of(F::WRITE_SIZE) && block.is_multiple_of(F::READ_SIZE));
            assert!(F::ERASE_SIZE.is_multiple_of(block));
        }
        let (sector, size) = (F::ERASE_SIZE as u32, area.end.saturating_sub(area.start));
        let is_aligned = area.start.is_multiple_of(sector) && size.is_multiple_of(2 * sector);
        if !is_aligned || area.end as usize > flash.capacity() {
            return Err(SaveError::Misaligned);
        }
        let max_checkpoint = layout.checkpoint_bytes();
        if record_bytes(max_checkpoint) > size / 2 {
            return Err(SaveError::TooSmall);
        }
        let middle = area.start + size / 2;
        let banks = [area.start..middle, middle..area.end];
        let mut saves = Self {
            flash,
            banks,
            game,
            max_checkpoint,
            newest: None,
            serial: 0,
            is_unread: false,
            error: None,
        };
        for bank in saves.banks.clone() {
            let mut address = bank.start;
            while let Some(record) = saves.record_at(address, bank.end)? {
                if record.version > VERSION {
                    return Err(SaveError::Newer);
                } else if record.game != game {
                    return Err(SaveError::OtherGame(record.game));
                } else if record.serial > saves.serial {
                    (saves.newest, saves.serial) = (Some(record), record.serial);
                }
                address = record.body().end;
            }
        }
        Ok(saves)
    }

    /// Saves, as [`Saves::save`] does, but gives any error at once.
    pub fn write(
        &mut self,
        progress: Progress,
        checkpoint: Option<impl Iterator<Item = u8>>,
    ) -> Result<(), SaveError<F::Error>> {
        let has_checkpoint = checkpoint.is_some();
        let is_same =
            |old: Record| old.progress == progress && (!old.has_checkpoint || self.is_unread);
        if !has_checkpoint && self.newest.is_some_and(is_same) {
            return Ok(());
        }
        let room = record_bytes(if has_checkpoint {
            self.max_checkpoint
        } else {
            0
        });
        let address = self.find_room(room)?;
        self.serial = self.serial.saturating_add(1);
        let (game, serial) = (self.game, self.serial);
        let mut record = Record {
            address,
            length: 0,
            version: VERSION,
            game,
            serial,
            progress,
            has_checkpoint,
        };

        let mut digest = CRC_32.digest();
        let mut bytes = checkpoint.into_iter().flatten().peekable();
        while bytes.peek().is_some() {
            let (mut block, at) = (ERASED, record.body().end);
            for (place, byte) in block.iter_mut().zip(&mut bytes) {
                (*place, record.length) = (byte, record.length + 1);
            }
            if record.length > self.max_checkpoint {
                return Err(SaveError::TooSmall);
            }
            digest.update(&block);
            self.flash.write(at, &block).map_err(SaveError::Flash)?;
        }
        let mut header = record.encode();
        digest.update(&header[..CHECKSUM_AT]);
        header[CHECKSUM_AT..].copy_from_slice(&digest.finalize().to_le_bytes());
        self.flash
            .write(address, &header)
            .map_err(SaveError::Flash)?;
        self.newest = Some(
            self.record_at(address, address + room)?
                .ok_or(SaveError::NotWritten)?,
        );
        Ok(())
    }

    /// After the newest record if that much is still erased; else in the other bank.
    fn find_room(&mut self, bytes: u32) -> Result<u32, SaveError<F::Error>> {
        let [mut other, mut current] = self.banks.clone();
        if let Some(newest) = self.newest {
            if other.contains(&newest.address) {
                (other, current) = (current, other);
            }
            let wanted = newest.body().end..newest.body().end.saturating_add(bytes);
            let mut is_free = wanted.end <= current.end;
            for address in blocks(wanted.clone()) {
                is_free = is_free && self.read(address)? == ERASED;
            }
            if is_free {
                return Ok(wanted.start);
            }
        }
        self.flash
            .erase(other.start, other.end)
            .map_err(SaveError::Flash)?;
        Ok(other.start)
    }

    /// The record at an address, if a whole one lies between there and `end`.
    fn record_at(&mut self, address: u32, end: u32) -> Result<Option<Record>, SaveError<F::Error>> {
        if address >= end {
            return Ok(None);
        }
        let header = self.read(address)?;
        let Some(record) =
            Record::decode(address, &header).filter(|record| record.body().end <= end)
        else {
            return Ok(None);
        };
        let mut digest = CRC_32.digest();
        for address in blocks(record.body()) {
            digest.update(&self.read(address)?);
        }
        digest.update(&header[..CHECKSUM_AT]);
        Ok((header[CHECKSUM_AT..] == digest.finalize().to_le_bytes()).then_some(record))
    }

    fn read(&mut self, address: u32) -> Result<Block, SaveError<F::Error>> {
        let mut block = ERASED;
        self.flash
            .read(address, &mut block)
            .map_err(SaveError::Flash)?;
        Ok(block)
    }

    fn note<T>(&mut self, outcome: Result<T, SaveError<F::Error>>) -> Option<T> {
        outcome
            .map_err(|error| self.error = self.error.take().or(Some(error)))
            .ok()
    }
}

impl<F: NorFlash> Saves for FlashSaves<F> {
    fn load(&mut self) -> Progress {
        self.newest
            .map(|record| record.progress)
            .unwrap_or_default()
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        let record = self
            .newest
            .filter(|record| record.has_checkpoint && record.progress.level == level)?;
        // Half a checkpoint would be a wrong board, so it is checked whole first.
        let checked = self.record_at(record.address, record.body().end);
        self.is_unread = self.note(checked).flatten().is_none();
        if self.is_unread {
            return None;
        }
        let blocks = blocks(record.body()).map_while(|address| {
            let block = self.read(address);
            self.note(block)
        });
        Some(blocks.flatten().take(record.length as usize))
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        let outcome = self.write(progress, checkpoint);
        self.note(outcome);
    }
}

impl<F: NorFlash> Keeper for FlashSaves<F> {
    type Error = SaveError<F::Error>;

    fn take_error(&mut self) -> Option<Self::Error> {
        self.error.take()
    }
}
