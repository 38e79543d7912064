//! A compiled game, read in place.

mod art;
#[doc(hidden)]
pub mod format;
mod identity;
mod levels;

pub use art::{Object, Screen, Sprite, View};
#[doc(hidden)]
pub use levels::lay_out;

use crate::layout::Layout;
use crate::rules::Options;
use format::{Section, Shape};

/// Why some bytes are not a cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum CartridgeError {
    /// They do not begin as one.
    NotACartridge,
    /// They are in a format of this version, which came after this library.
    Newer(u16),
    /// They end too soon.
    Truncated,
    /// They have been altered.
    Damaged,
}

impl core::fmt::Display for CartridgeError {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self {
            Self::NotACartridge => f.write_str("this is not a Bytecell cartridge"),
            Self::Newer(version) => write!(
                f,
                "the cartridge has format {version}, and this Bytecell reads up to {}",
                format::VERSION
            ),
            Self::Truncated => f.write_str("the cartridge is cut short"),
            Self::Damaged => f.write_str("the cartridge is damaged"),
        }
    }
}

impl core::error::Error for CartridgeError {}

/// A compiled game: rules, levels, text, art and sound.
///
/// No content, however wrong, makes any method here or any turn of the
/// [`Engine`](crate::Engine) panic or read out of bounds.
#[derive(Clone, Copy, Debug)]
pub struct Cartridge<'a> {
    bytes: &'a [u8],
}

impl<'a> Cartridge<'a> {
    /// Checks a cartridge. Bytes after its end, such as erased flash, are ignored.
    pub fn open(bytes: &'a [u8]) -> Result<Self, CartridgeError> {
        Self::open_up_to(format::VERSION, bytes)
    }

    #[inline(always)]
    fn open_up_to(newest: u16, bytes: &'a [u8]) -> Result<Self, CartridgeError> {
        if !bytes
            .iter()
            .zip(format::MAGIC)
            .all(|(&byte, magic)| byte == magic)
        {
            return Err(CartridgeError::NotACartridge);
        }
        let truncated = CartridgeError::Truncated;
        let version = u16::from_le_bytes(array(bytes, format::VERSION_AT).ok_or(truncated)?);
        if version > newest {
            return Err(CartridgeError::Newer(version));
        }
        let length = u32::from_le_bytes(array(bytes, format::LENGTH_AT).ok_or(truncated)?);
        let whole = usize::try_from(length)
            .ok()
            .and_then(|end| bytes.get(..end));
        let cartridge = Self::trusted(whole.ok_or(truncated)?);
        let checked = cartridge.bytes.get(format::LENGTH_AT..);
        let is_whole = version >= format::FIRST_VERSION
            && checked.map(format::checksum) == Some(cartridge.checksum())
            && cartridge.section(Section::Shape).len() >= format::SHAPE_BYTES
            && cartridge.layout().is_sound();
        is_whole.then_some(cartridge).ok_or(CartridgeError::Damaged)
    }

    /// A cartridge that was checked when it was built into the program. This
    /// saves the time and the code of [`Cartridge::open`].
    pub const fn trusted(bytes: &'a [u8]) -> Self {
        Self { bytes }
    }

    /// The checksum of its content, which tells one game from another.
    pub fn checksum(&self) -> u32 {
        u32::from_le_bytes(array(self.bytes, format::CHECKSUM_AT).unwrap_or_default())
    }

    /// The memory that the game needs.
    #[inline]
    pub fn layout(&self) -> Layout {
        self.shape().layout()
    }

    /// How the game is played.
    pub fn options(&self) -> Options {
        self.shape().options()
    }

    /// A title, name or message; empty if there is no such text.
    pub fn text(&self, number: u16) -> &'a [u8] {
        self.item(Section::Texts, number)
    }

    pub(crate) fn program(&self) -> &'a [u8] {
        self.section(Section::Program)
    }

    #[inline(never)]
    pub(crate) fn shape(&self) -> Shape<'a> {
        let bytes = self.section(Section::Shape).first_chunk();
        Shape(bytes.unwrap_or(&[0; _]))
    }

    /// The content of a section; empty if there is none.
    #[inline(never)]
    pub(crate) fn section(&self, section: Section) -> &'a [u8] {
        let mut rest = self.bytes.get(format::HEADER_BYTES..).unwrap_or_default();
        while let Some((&[tag, a, b, c, d], after)) = rest.split_first_chunk() {
            let length = u32::from_le_bytes([a, b, c, d]) as usize;
            let Some((content, after)) = after.split_at_checked(length) else {
                break;
            };
            if tag == section as u8 {
                return content;
            }
            rest = after;
        }
        &[]
    }

    /// An item of a list; empty if there is none.
    #[inline(never)]
    fn item(&self, section: Section, mut index: u16) -> &'a [u8] {
        let mut rest = self.section(section);
        while let Some((&length, after)) = rest.split_first_chunk() {
            let Some((item, after)) = after.split_at_checked(u16::from_le_bytes(length).into())
            else {
                break;
            };
            let Some(earlier) = index.checked_sub(1) else {
                return item;
            };
            (index, rest) = (earlier, after);
        }
        &[]
    }
}

fn array<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_library_opens_format_1() {
        let stored = *include_bytes!("../../tests/fixtures/cartridge-1.bcel");
        let open = |version: u8| {
            let mut bytes = stored;
            bytes[format::VERSION_AT] = version;
            Cartridge::open_up_to(2, &bytes).map(|cartridge| cartridge.layout())
        };
        assert_eq!(open(1), Ok(Cartridge::trusted(&stored).layout()));
        assert_eq!(open(0), Err(CartridgeError::Damaged));
        assert_eq!(open(3), Err(CartridgeError::Newer(3)));
    }
}
