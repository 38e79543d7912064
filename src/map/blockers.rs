//! One bit for each cell, and the movers that it stops.

use super::{Extent, Size};

/// A look-up, since the 6502 shifts by one bit at a time.
const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];

/// The bytes are not as many as [`Size::mask_bytes`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs)]
pub struct WrongLength {
    pub found: usize,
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

impl<const BYTES: usize, const WIDTH: u16, const HEIGHT: u16>
    Mask<[u8; BYTES], super::Fixed<WIDTH, HEIGHT>>
{
    /// A mask for a constant or a static. One of the wrong length does not compile.
    pub const fn fixed(bytes: [u8; BYTES]) -> Self {
        const {
            let size = Size {
                width: WIDTH,
                height: HEIGHT,
            };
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
        let stride = self.size().mask_row_bytes();
        self.contains(x, y).then(|| {
            let index = if self.bytes().len() <= 256 {
                // Byte arithmetic halves the time on the 6502.
                usize::from(
                    (y as u8)
                        .wrapping_mul(stride as u8)
                        .wrapping_add((x / 8) as u8),
                )
            } else {
                usize::from(y)
                    .wrapping_mul(stride.into())
                    .wrapping_add((x / 8).into())
            };
            (index, BITS[usize::from(x as u8 % 8)])
        })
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
            (bits, masks) = (bits | BITS[*mask], rest);
        }
        Self(bits)
    }

    /// Whether it cannot enter a cell. The edge of the map stops even a ghost.
    #[inline]
    pub fn is_stopped<B: AsRef<[u8]>, E: Extent>(
        self,
        masks: &[Mask<B, E>],
        x: u16,
        y: u16,
    ) -> bool {
        masks
            .iter()
            .zip(BITS)
            .any(|(mask, bit)| match self.0 & bit {
                0 => !mask.contains(x, y),
                _ => mask.is_blocked(x, y),
            })
    }
}
