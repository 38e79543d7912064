//! What stays the same from one build of a game to the next. Saves hold these numbers,
//! so the way to them never changes.

use super::Cartridge;
use super::format::Section;
use crc::{Crc, NoTable};

const CRC_32: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&crc::CRC_32_ISO_HDLC);
const TITLE: u16 = 0;
const AUTHOR: u16 = 1;

impl Cartridge<'_> {
    /// A number that tells this game from others, and outlives its updates. It comes from the
    /// letters and digits of the title and the author, or without a title from the objects' names.
    pub fn identity(&self) -> u32 {
        let title = self.text(TITLE);
        let name = match title.iter().any(u8::is_ascii_alphanumeric) {
            true => title,
            false => self.section(Section::Names),
        };
        let mut digest = CRC_32.digest();
        for byte in name.iter().chain(self.text(AUTHOR)) {
            if byte.is_ascii_alphanumeric() {
                digest.update(&[byte.to_ascii_lowercase()]);
            }
        }
        digest.finalize()
    }

    /// A number that changes with what the bytes of a cell mean.
    #[doc(hidden)]
    pub fn cell_shape(&self) -> u32 {
        let mut digest = CRC_32.digest();
        digest.update(&[self.layout().planes]);
        digest.update(self.section(Section::Objects));
        digest.update(self.section(Section::Names));
        digest.finalize()
    }
}
