//! One bit for each cell, and the movers that it stops.

use super::{Extent, Size};

/// The bytes are not as many as [`Size::mask_bytes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct WrongLength {
    /// The bytes that were given.
    pub found: usize,
    /// The bytes that the map needs.
    pub needed: u32,
}

impl core::fmt::Display for WrongLength {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(
            f,
            "the mask has {} bytes, but the map needs {}",
            self.found, self.needed
        )
    }
}

impl core::error::Error for WrongLength {}

/// The blocked cells of a map, in an array or a slice.
///
/// Each row starts a byte. Column `x` is bit `x % 8` of its byte `x / 8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask<B, E = Size> {
    bytes: B,
    extent: E,
}

impl<const BYTES: usize, const WIDTH: usize, const HEIGHT: usize>
    Mask<[u8; BYTES], super::Fixed<WIDTH, HEIGHT>>
{
    /// A mask for a constant or a static. One of the wrong length does not compile.
    pub const fn fixed(bytes: [u8; BYTES]) -> Self {
        const {
            let size = super::Fixed::<WIDTH, HEIGHT>::SIZE;
            assert!(
                BYTES as u32 == size.mask_bytes(),
                "the mask has the wrong length"
            );
        }
        Self {
            bytes,
            extent: super::Fixed,
        }
    }
}

impl<B: AsRef<[u8]>, E: Extent> Mask<B, E> {
    /// Checks that the bytes are as many as the map needs.
    pub fn open(bytes: B, extent: E) -> Result<Self, WrongLength> {
        let (found, needed) = (bytes.as_ref().len(), extent.size().mask_bytes());
        if u32::try_from(found) != Ok(needed) {
            return Err(WrongLength { found, needed });
        }
        Ok(Self { bytes, extent })
    }

    /// The rows, from the top.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The map's width and height.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.extent.size()
    }

    /// Whether a cell is blocked. All around the map is.
    #[inline(always)]
    pub fn is_blocked(&self, x: u16, y: u16) -> bool {
        let Some((index, bit)) = self.place(x, y) else {
            return true;
        };
        self.bytes().get(index).is_none_or(|byte| byte & bit != 0)
    }

    /// Blocks or clears a cell of the map.
    pub fn set(&mut self, x: u16, y: u16, is_blocked: bool)
    where
        B: AsMut<[u8]>,
    {
        if let Some((index, bit)) = self.place(x, y)
            && let Some(byte) = self.bytes.as_mut().get_mut(index)
        {
            *byte = if is_blocked {
                *byte | bit
            } else {
                *byte & !bit
            };
        }
    }

    #[inline(always)]
    fn contains(&self, x: u16, y: u16) -> bool {
        x < self.size().width && y < self.size().height
    }

    #[inline(always)]
    fn place(&self, x: u16, y: u16) -> Option<(usize, u8)> {
        self.contains(x, y).then(|| self.extent.locate(x, y))
    }
}

/// A kind of mover: which of a game's masks, up to eight, stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Mover(u8);

impl Mover {
    /// One that the masks with these numbers stop. With none, it is a ghost.
    ///
    /// # Panics
    ///
    /// If a number is over 7; in a constant, that is an error when compiling.
    pub const fn stopped_by(mut masks: &[usize]) -> Self {
        let mut bits = 0;
        while let [mask, rest @ ..] = masks {
            assert!(*mask < 8, "there are at most eight masks");
            (bits, masks) = (bits | 1 << *mask, rest);
        }
        Self(bits)
    }

    /// Whether it cannot enter a cell. The edge of the map stops even a ghost.
    #[inline(always)]
    pub fn is_stopped<B: AsRef<[u8]>, E: Extent>(
        self,
        masks: &[Mask<B, E>],
        x: u16,
        y: u16,
    ) -> bool {
        // Not a loop, so that a constant mover leaves only the tests that it needs.
        macro_rules! any {
            ($($number:literal)*) => { $(self.is_stopped_by(masks, $number, x, y))||* };
        }
        any!(0 1 2 3 4 5 6 7)
    }

    #[inline(always)]
    fn is_stopped_by<B: AsRef<[u8]>, E: Extent>(
        self,
        masks: &[Mask<B, E>],
        number: usize,
        x: u16,
        y: u16,
    ) -> bool {
        match masks.get(number) {
            Some(mask) if self.0 & 1 << number != 0 => mask.is_blocked(x, y),
            Some(mask) => !mask.contains(x, y),
            None => false,
        }
    }
}
