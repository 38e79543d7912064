//! Saves that know a game by a number, and its levels by theirs.

use super::chip::blocks;
use super::error::SaveError;
use super::keeper::Keeper;
use super::log::{Log, Owner};
use super::ration::Ration;
use crate::Layout;
use crate::shell::{Progress, Saves};
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

const VERSION: u32 = 1;

/// One game's progress and checkpoint, in an area of flash. Whenever the power is
/// cut, the old save or the new one loads.
///
/// This is for rules written by hand. A compiled game has
/// [`CartridgeSaves`](super::CartridgeSaves), which outlive its updates.
#[derive(Debug)]
pub struct FlashSaves<F: NorFlash> {
    pub(super) log: Log<F>,
    max_body: u32,
    /// The checkpoint could not be read, so its level starting afresh must not replace it.
    pub(super) is_unread: bool,
    ration: Ration,
    error: Option<SaveError<F::Error>>,
}

impl<F: NorFlash> FlashSaves<F> {
    /// Finds the newest save, and writes nothing. `area` is an even number of
    /// sectors, and `game` tells this game from others. Lend the flash, as
    /// `&mut flash`, to keep it if this fails.
    pub fn open(
        flash: F,
        area: Range<u32>,
        game: u32,
        layout: &Layout,
    ) -> Result<Self, SaveError<F::Error>> {
        Self::open_as(flash, area, Self::owner(game, layout), false)
    }

    /// The same, but erases the area if it holds another game's saves or a later version's.
    pub fn take_over(
        flash: F,
        area: Range<u32>,
        game: u32,
        layout: &Layout,
    ) -> Result<Self, SaveError<F::Error>> {
        Self::open_as(flash, area, Self::owner(game, layout), true)
    }

    fn owner(game: u32, layout: &Layout) -> Owner {
        Owner {
            version: VERSION,
            game,
            first_number: game,
            max_body: layout.checkpoint_bytes(),
        }
    }

    pub(super) fn open_as(
        flash: F,
        area: Range<u32>,
        owner: Owner,
        takes_over: bool,
    ) -> Result<Self, SaveError<F::Error>> {
        let mut log = Log::new(flash, area, owner);
        match log.open() {
            Err(SaveError::OtherGame(_) | SaveError::Newer) if takes_over => log.erase()?,
            opened => opened?,
        }
        Ok(Self {
            log,
            max_body: owner.max_body,
            is_unread: false,
            ration: Ration::new(),
            error: None,
        })
    }

    /// Forgets all that was saved.
    pub fn erase(&mut self) -> Result<(), SaveError<F::Error>> {
        self.log.erase()
    }

    /// Gives the flash back.
    pub fn into_flash(self) -> F {
        self.log.chip.0
    }

    /// Saves, as [`Saves::save`] does, but at once, and gives any error.
    pub fn write(
        &mut self,
        progress: Progress,
        checkpoint: Option<impl Iterator<Item = u8>>,
    ) -> Result<(), SaveError<F::Error>> {
        self.write_after(&[], progress, checkpoint)
    }

    /// The body begins with `first`.
    pub(super) fn write_after(
        &mut self,
        first: &[u8],
        progress: Progress,
        checkpoint: Option<impl Iterator<Item = u8>>,
    ) -> Result<(), SaveError<F::Error>> {
        let has_checkpoint = checkpoint.is_some();
        let is_same = self.log.newest.is_some_and(|old| old.progress == progress);
        if self.is_unread && is_same && !has_checkpoint {
            return Ok(());
        }
        let most = match has_checkpoint {
            true => self.max_body,
            false => first.len() as u32,
        };
        let mut body = first
            .iter()
            .copied()
            .chain(checkpoint.into_iter().flatten());
        let before = self.log.serial;
        let outcome = self.log.append(progress, has_checkpoint, most, &mut body);
        if has_checkpoint && self.log.serial != before {
            self.ration.spend();
        }
        outcome
    }

    /// The same, unless the flash must rest. Any error waits for [`Keeper::take_error`].
    pub(super) fn save_after(
        &mut self,
        first: &[u8],
        progress: Progress,
        checkpoint: Option<impl Iterator<Item = u8>>,
    ) {
        if self.ration.allows(checkpoint.is_some()) {
            let outcome = self.write_after(first, progress, checkpoint);
            self.note(outcome);
        }
    }

    /// The newest record's body.
    pub(super) fn body(&mut self) -> Option<impl Iterator<Item = u8>> {
        let record = self.log.newest?;
        // Half a checkpoint would be a wrong board, so it is checked whole first.
        let checked = self.log.is_whole(&record);
        self.is_unread = self.note(checked) != Some(true);
        if self.is_unread {
            return None;
        }
        let blocks = blocks(Log::<F>::body(&record)).map_while(|address| {
            let block = self.log.chip.read(address);
            self.note(block)
        });
        Some(blocks.flatten().take(record.length as usize))
    }

    pub(super) fn note<T>(&mut self, outcome: Result<T, SaveError<F::Error>>) -> Option<T> {
        outcome
            .map_err(|error| self.error = self.error.take().or(Some(error)))
            .ok()
    }
}

impl<F: NorFlash> Saves for FlashSaves<F> {
    fn load(&mut self) -> Progress {
        let newest = self.log.newest;
        newest.map(|record| record.progress).unwrap_or_default()
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        let newest = self.log.newest?;
        (newest.has_checkpoint && newest.progress.level == level).then(|| self.body())?
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        self.save_after(&[], progress, checkpoint);
    }

    fn is_due(&mut self, elapsed: u16) -> bool {
        self.ration.is_due(elapsed)
    }
}

impl<F: NorFlash> Keeper for FlashSaves<F> {
    type Error = SaveError<F::Error>;

    fn take_error(&mut self) -> Option<Self::Error> {
        self.error.take()
    }
}
