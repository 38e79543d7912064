//! The header of a save. `docs/saves.md` has the bytes.

use crate::shell::Progress;

pub const BLOCK: u32 = 32;
pub type Block = [u8; BLOCK as usize];
pub const ERASED: Block = [0xff; _];
pub const CHECKSUM_AT: usize = 28;
const MAGIC: u32 = u32::from_le_bytes(*b"BCSV");

#[derive(Clone, Copy, Debug)]
pub struct Record {
    pub address: u32,
    /// That of the body.
    pub length: u32,
    pub version: u32,
    pub game: u32,
    pub serial: u32,
    pub progress: Progress,
    pub has_checkpoint: bool,
}

impl Record {
    pub fn decode(address: u32, header: &Block) -> Option<Self> {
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
    pub fn encode(&self) -> Block {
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
}
