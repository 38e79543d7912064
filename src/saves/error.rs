//! Why saves fail.

use core::fmt;

/// Why saves could not be opened or written. None of these loses a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SaveError<E> {
    /// The flash failed.
    Flash(E),
    /// The flash reported no fault, but does not hold what was written. Or its serial numbers
    /// have run out, which erasing mends.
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

impl<E: fmt::Debug> fmt::Display for SaveError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flash(error) => return write!(f, "the flash failed: {error:?}"),
            Self::NotWritten => "the flash does not hold what was written",
            Self::Misaligned => "the area is not an even number of whole sectors in the flash",
            Self::TooSmall => "half the area cannot hold the game's checkpoint",
            Self::OtherGame(_) => "the area holds another game's saves",
            Self::Newer => "the area holds saves of a later version",
        })
    }
}

impl<E: fmt::Debug> core::error::Error for SaveError<E> {}
