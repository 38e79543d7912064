//! Records in NOR flash that survive a power cut at any moment.
//!
//! The area has two banks. Records are appended to one until it is full, and then
//! the other is begun. A sector is erased only as a record grows into it, so the
//! newest record is never in one being erased.
//!
//! A record is a header and then its body. The header is written last and holds
//! a checksum of both, so a record cut short does not exist.

use super::chip::{Chip, blocks};
use super::error::SaveError;
use super::record::{BLOCK, Block, CHECKSUM_AT, ERASED, Record};
use crate::shell::Progress;
use core::ops::Range;
use crc::{Crc, NoTable};
use embedded_storage::nor_flash::NorFlash;

static CRC_32: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&crc::CRC_32_ISO_HDLC);

/// Whose records they are.
#[derive(Clone, Copy, Debug)]
pub struct Owner {
    pub version: u32,
    pub game: u32,
    /// The number by which version 1 knew the game.
    pub first_number: u32,
    pub max_body: u32,
}

impl Owner {
    fn number(&self, version: u32) -> u32 {
        match version {
            1 => self.first_number,
            _ => self.game,
        }
    }
}

#[derive(Debug)]
pub struct Log<F> {
    pub chip: Chip<F>,
    banks: [Range<u32>; 2],
    owner: Owner,
    pub newest: Option<Record>,
    /// That of the last attempt, which may have landed even if it failed.
    pub serial: u32,
}

impl<F: NorFlash> Log<F> {
    pub fn new(flash: F, area: Range<u32>, owner: Owner) -> Self {
        let middle = area.start + area.end.saturating_sub(area.start) / 2;
        Self {
            chip: Chip(flash),
            banks: [area.start..middle, middle..area.end],
            owner,
            newest: None,
            serial: 0,
        }
    }

    /// Finds the newest record, and writes nothing.
    pub fn open(&mut self) -> Result<(), SaveError<F::Error>> {
        self.check_area()?;
        if Self::record_bytes(self.owner.max_body) > self.banks[0].end - self.banks[0].start {
            return Err(SaveError::TooSmall);
        }
        for bank in self.banks.clone() {
            let mut address = bank.start;
            while let Some(record) = self.record_at(address, bank.end)? {
                if record.version > self.owner.version {
                    return Err(SaveError::Newer);
                } else if record.serial > self.serial {
                    (self.newest, self.serial) = (Some(record), record.serial);
                }
                address = Self::end(&record);
            }
        }
        // Only the newest counts: behind it may lie version 1 of an earlier build.
        match self.newest {
            Some(newest) if newest.game != self.owner.number(newest.version) => {
                Err(SaveError::OtherGame(newest.game))
            }
            _ => Ok(()),
        }
    }

    fn check_area(&self) -> Result<(), SaveError<F::Error>> {
        let [first, second] = &self.banks;
        let edges = [first.start, second.start, second.end];
        let is_aligned = edges.iter().all(|at| at.is_multiple_of(Chip::<F>::SECTOR));
        (is_aligned && second.end as usize <= self.chip.0.capacity())
            .then_some(())
            .ok_or(SaveError::Misaligned)
    }

    /// Erases each sector that is not blank.
    pub fn erase(&mut self) -> Result<(), SaveError<F::Error>> {
        self.check_area()?;
        self.newest = None;
        let area = self.banks[0].start..self.banks[1].end;
        area.step_by(Chip::<F>::SECTOR as usize)
            .try_for_each(|sector| self.chip.clear_from(sector))?;
        self.serial = 0;
        Ok(())
    }

    fn record_bytes(body: u32) -> u32 {
        (body.div_ceil(Chip::<F>::UNIT) + 1).saturating_mul(Chip::<F>::UNIT)
    }

    fn end(record: &Record) -> u32 {
        (record.address).saturating_add(Self::record_bytes(record.length))
    }

    pub fn body(record: &Record) -> Range<u32> {
        let start = record.address + Chip::<F>::UNIT;
        start..start + record.length
    }

    /// Adds a record with a body of at most `most` bytes, unless the newest says the same.
    pub fn append(
        &mut self,
        progress: Progress,
        has_checkpoint: bool,
        most: u32,
        body: &mut dyn Iterator<Item = u8>,
    ) -> Result<(), SaveError<F::Error>> {
        let mut record = Record {
            address: 0,
            length: 0,
            version: self.owner.version,
            game: self.owner.game,
            serial: self.serial.checked_add(1).ok_or(SaveError::NotWritten)?,
            progress,
            has_checkpoint,
        };
        let mut next_block = || {
            let (mut block, mut length) = (ERASED, 0);
            for (place, byte) in block.iter_mut().zip(&mut *body) {
                (*place, length) = (byte, length + 1);
            }
            (block, length)
        };

        // The body can be read only once. What has matched is then copied from the old record.
        let mut waiting = next_block();
        let mut matched = 0..0;
        let head = |it: &Record| (it.version, it.progress, it.has_checkpoint);
        if let Some(old) = self.newest.filter(|old| head(old) == head(&record))
            && old.serial == self.serial
            && self.is_whole(&old)?
        {
            let Range { start, end } = Self::body(&old);
            matched = start..start;
            while waiting.1 == (end - matched.end).min(BLOCK)
                && (waiting.1 == 0 || waiting.0 == self.chip.read(matched.end)?)
            {
                if waiting.1 < BLOCK {
                    return Ok(());
                }
                (matched.end, waiting) = (matched.end + BLOCK, next_block());
            }
        }

        let room = Self::record_bytes(most);
        record.address = self.find_room(room)?;
        self.serial = record.serial;
        self.chip.clear_from(record.address)?;
        let mut digest = CRC_32.digest();
        let mut matched = blocks(matched).peekable();
        while matched.peek().is_some() || waiting.1 != 0 {
            let at = Self::end(&record);
            Chip::<F>::with_unit(|unit| {
                for place in unit.as_chunks_mut().0 {
                    let (block, length): (Block, u32) = match matched.next() {
                        Some(address) => (self.chip.read(address)?, BLOCK),
                        None if waiting.1 == 0 => break,
                        None => core::mem::replace(&mut waiting, next_block()),
                    };
                    digest.update(&block);
                    (*place, record.length) = (block, record.length + length);
                }
                if record.length > most {
                    return Err(SaveError::TooSmall);
                }
                self.chip.clear_from(at)?;
                self.chip.write(at, unit)
            })?;
        }
        let mut header = record.encode();
        digest.update(&header[..CHECKSUM_AT]);
        header[CHECKSUM_AT..].copy_from_slice(&digest.finalize().to_le_bytes());
        Chip::<F>::with_unit(|unit| {
            unit[..header.len()].copy_from_slice(&header);
            self.chip.write(record.address, unit)
        })?;
        let written = self.record_at(record.address, record.address + room)?;
        self.newest = Some(written.ok_or(SaveError::NotWritten)?);
        Ok(())
    }

    /// After the newest record if that much is left and its sector is blank from
    /// there; else in the other bank.
    fn find_room(&mut self, bytes: u32) -> Result<u32, SaveError<F::Error>> {
        let [mut other, mut current] = self.banks.clone();
        if let Some(newest) = self.newest {
            if other.contains(&newest.address) {
                (other, current) = (current, other);
            }
            let start = Self::end(&newest);
            let rest = start..start.next_multiple_of(Chip::<F>::SECTOR);
            if bytes <= current.end - start && self.chip.is_blank(rest)? {
                return Ok(start);
            }
        }
        Ok(other.start)
    }

    pub fn is_whole(&mut self, record: &Record) -> Result<bool, SaveError<F::Error>> {
        Ok(self.record_at(record.address, Self::end(record))?.is_some())
    }

    /// The record at an address, if a whole one lies between there and `end`.
    fn record_at(&mut self, address: u32, end: u32) -> Result<Option<Record>, SaveError<F::Error>> {
        if address >= end {
            return Ok(None);
        }
        let header = self.chip.read(address)?;
        let Some(record) = Record::decode(address, &header).filter(|it| Self::end(it) <= end)
        else {
            return Ok(None);
        };
        let mut digest = CRC_32.digest();
        for address in blocks(Self::body(&record)) {
            digest.update(&self.chip.read(address)?);
        }
        digest.update(&header[..CHECKSUM_AT]);
        Ok((header[CHECKSUM_AT..] == digest.finalize().to_le_bytes()).then_some(record))
    }
}
