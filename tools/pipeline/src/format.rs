//! The kinds of file that a build writes.

use bytecell_pack::Medium;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A Commodore program.
    Prg,
    /// A 1541 disk that starts by itself.
    D64,
    /// A 1581 disk that starts by itself.
    D81,
    /// An EasyFlash cartridge.
    Crt,
    /// A plain cartridge of 16 KB.
    PlainCrt,
    /// Firmware for the RP2040's boot ROM.
    Uf2,
    /// A ROM for the Game Boy Advance.
    Gba,
    /// Bytecell's own compiled game.
    Cartridge,
}

/// Extensions that promise something other than a cartridge.
#[rustfmt::skip]
const TAKEN: [&str; 38] = [
    "prg", "p00", "d64", "d71", "d81", "g64", "t64", "tap", "crt", "sid", "uf2", "elf", "hex", "gba",
    "exe", "wasm", "zip", "htm", "html", "js", "json", "txt", "md", "toml", "solutions", "xsb", "sok",
    "slc", "png", "gif", "jpg", "jpeg", "bmp", "tmx", "tsx", "rs", "c", "h",
];

impl Format {
    /// Its usual extension.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Prg => "prg",
            Self::D64 => "d64",
            Self::D81 => "d81",
            Self::Crt | Self::PlainCrt => "crt",
            Self::Uf2 => "uf2",
            Self::Gba => "gba",
            Self::Cartridge => "bcl",
        }
    }

    /// What it is to a Commodore.
    pub fn medium(self) -> Medium {
        match self {
            Self::D64 | Self::D81 => Medium::Disk,
            Self::Crt => Medium::EasyFlash,
            Self::PlainCrt => Medium::Rom,
            _ => Medium::Program,
        }
    }

    /// Whether such a file may have this extension, which is empty for none.
    pub(crate) fn may_be_named(self, extension: &str) -> bool {
        let is = |other: &str| other.eq_ignore_ascii_case(extension);
        match self {
            // Only the program that embeds it reads it, under any name.
            Self::Cartridge => !TAKEN.into_iter().any(is),
            // As on a Commodore's own disks.
            Self::Prg if extension.is_empty() => true,
            _ => is(self.extension()),
        }
    }
}
