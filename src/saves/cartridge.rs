//! Saves that outlive an update of their game.

use super::bookmark::Bookmark;
use super::error::SaveError;
use super::flash::FlashSaves;
use super::keeper::Keeper;
use super::log::{Log, Owner};
use crate::format::Section;
use crate::shell::{Code, Progress, Saves};
use crate::{Cartridge, Entry};
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

const VERSION: u32 = 2;
const BOOKMARK_BYTES: usize = size_of::<Bookmark>();

/// A compiled game's progress and checkpoint, in an area of flash.
///
/// They are [`FlashSaves`] that know the game by its [identity](Cartridge::identity) and its
/// levels by their codes, so an update loses no more than a checkpoint that no longer fits.
/// They also read what `FlashSaves` wrote under the cartridge's checksum.
#[derive(Debug)]
pub struct CartridgeSaves<'a, F: NorFlash> {
    saves: FlashSaves<F>,
    cartridge: Cartridge<'a>,
    cell_shape: u32,
}

impl<'a, F: NorFlash> CartridgeSaves<'a, F> {
    /// Finds the newest save, and writes nothing. `area` is an even number of sectors.
    /// Lend the flash, as `&mut flash`, to keep it if this fails.
    pub fn open(
        flash: F,
        area: Range<u32>,
        cartridge: Cartridge<'a>,
    ) -> Result<Self, SaveError<F::Error>> {
        Self::open_as(flash, area, cartridge, false)
    }

    /// The same, but erases the area if it holds another game's saves or a later version's.
    pub fn take_over(
        flash: F,
        area: Range<u32>,
        cartridge: Cartridge<'a>,
    ) -> Result<Self, SaveError<F::Error>> {
        Self::open_as(flash, area, cartridge, true)
    }

    fn open_as(
        flash: F,
        area: Range<u32>,
        cartridge: Cartridge<'a>,
        takes_over: bool,
    ) -> Result<Self, SaveError<F::Error>> {
        let owner = Owner {
            version: VERSION,
            game: cartridge.identity(),
            first_number: cartridge.checksum(),
            max_body: BOOKMARK_BYTES as u32 + cartridge.layout().checkpoint_bytes(),
        };
        Ok(Self {
            saves: FlashSaves::open_as(flash, area, owner, takes_over)?,
            cartridge,
            cell_shape: cartridge.cell_shape(),
        })
    }

    /// Forgets all that was saved.
    pub fn erase(&mut self) -> Result<(), SaveError<F::Error>> {
        self.saves.erase()
    }

    /// Gives the flash back.
    pub fn into_flash(self) -> F {
        self.saves.into_flash()
    }

    /// Saves, as [`Saves::save`] does, but at once, and gives any error.
    pub fn write(
        &mut self,
        progress: Progress,
        checkpoint: Option<impl Iterator<Item = u8>>,
    ) -> Result<(), SaveError<F::Error>> {
        let bookmark = self.bookmark(progress);
        (self.saves).write_after(bytes(&bookmark).as_flattened(), progress, checkpoint)
    }

    fn codes(&self) -> &'a [Code] {
        self.cartridge.section(Section::Codes).as_chunks().0
    }

    fn bookmark(&self, progress: Progress) -> Bookmark {
        // A code stands for its level's size and content. Without one, nothing may have changed.
        let shape = match self.codes() {
            [] => self.cartridge.checksum(),
            _ => self.cell_shape,
        };
        Bookmark::new(progress, self.codes(), shape.to_le_bytes())
    }

    /// That of the newest record, if it has one.
    fn saved_bookmark(&mut self) -> Option<Bookmark> {
        let record = self.saves.log.newest.filter(|it| it.version == VERSION)?;
        let block = self.saves.log.chip.read(Log::<F>::body(&record).start);
        let [level, reached, shape] = *self.saves.note(block)?.as_chunks().0.first_chunk()?;
        Some(Bookmark {
            level,
            reached,
            shape,
        })
    }

    fn checkpoint_bytes(&self, level: u16) -> Option<u32> {
        let entries = (0..=u16::MAX).map_while(|index| self.cartridge.entry(index));
        let mut cells = entries.filter_map(|entry| match entry {
            Entry::Level { width, height } => Some(u32::from(width) * u32::from(height)),
            Entry::Message(_) => None,
        });
        Some(cells.nth(level.into())? * u32::from(self.cartridge.layout().planes))
    }
}

fn bytes(bookmark: &Bookmark) -> [[u8; 4]; 3] {
    [bookmark.level, bookmark.reached, bookmark.shape]
}

impl<F: NorFlash> Saves for CartridgeSaves<'_, F> {
    fn load(&mut self) -> Progress {
        let saved = self.saves.load();
        let bookmark = self.saved_bookmark();
        bookmark.map_or(saved, |bookmark| bookmark.find(saved, self.codes()))
    }

    fn checkpoint(&mut self, level: u16) -> Option<impl Iterator<Item = u8>> {
        let record = self.saves.log.newest.filter(|it| it.has_checkpoint)?;
        let wanted = self.bookmark(Progress { level, reached: 0 });
        let is_its_number = record.progress.level == level;
        let (fits, start) = match (record.version, self.saved_bookmark()) {
            (VERSION, Some(saved)) => {
                let is_its_level =
                    saved.level == wanted.level && (is_its_number || !self.codes().is_empty());
                (is_its_level && saved.shape == wanted.shape, BOOKMARK_BYTES)
            }
            (VERSION, None) => {
                self.saves.is_unread = true;
                return None;
            }
            _ => (is_its_number, 0),
        };
        if !fits || record.length.checked_sub(start as u32) != self.checkpoint_bytes(level) {
            return None;
        }
        Some(self.saves.body()?.skip(start))
    }

    fn save(&mut self, progress: Progress, checkpoint: Option<impl Iterator<Item = u8>>) {
        let bookmark = self.bookmark(progress);
        (self.saves).save_after(bytes(&bookmark).as_flattened(), progress, checkpoint);
    }

    fn is_due(&mut self, elapsed: u16) -> bool {
        self.saves.is_due(elapsed)
    }
}

impl<F: NorFlash> Keeper for CartridgeSaves<'_, F> {
    type Error = SaveError<F::Error>;

    fn take_error(&mut self) -> Option<Self::Error> {
        self.saves.take_error()
    }
}
