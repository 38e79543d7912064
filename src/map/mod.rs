//! Run-length terrain, and masks of the cells that stop movers.
//!
//! The two are independent. [`Runs`] are read in place and seldom change; a
//! [`Mask`] has one bit a cell and can change while a game runs. Each kind of
//! [`Mover`] names the masks that stop it.
//!
//! ```
//! use bytecell::map::{Mask, Mover, Runs, Size, encode};
//!
//! let size = Size { width: 4, height: 2 };
//! let mut buffer = [0; 8];
//! let runs = Runs::open(encode([0, 0, 3, 3, 3, 2, 2, 2], &mut buffer)?, size)?;
//! assert_eq!(runs.bytes().len(), 3);
//! assert!(runs.row(1).eq([3, 2, 2, 2]));
//!
//! const WATER: usize = 0;
//! const WALLS: usize = 1;
//! const WALKER: Mover = Mover::stopped_by(&[WATER, WALLS]);
//! const ARROW: Mover = Mover::stopped_by(&[WALLS]);
//! let mut masks = [Mask::open([0b0011, 0], size)?, Mask::open([0b1100, 1], size)?];
//! assert!(WALKER.is_stopped(&masks, 1, 0) && !ARROW.is_stopped(&masks, 1, 0));
//! masks[WALLS].set(2, 0, false);
//! assert!(!WALKER.is_stopped(&masks, 2, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blockers;
mod runs;

pub use blockers::{Mask, Mover, WrongLength};
pub use runs::{Cells, EncodeError, FillError, Run, Runs, encode};

/// A width and a height in cells: a [`Size`], or a [`Fixed`] one.
pub trait Extent: Copy + sealed::Sealed {
    /// The width and the height.
    fn size(self) -> Size;

    /// The byte and the bit of a cell of the map in a [`Mask`].
    #[doc(hidden)]
    #[inline(always)]
    fn locate(self, x: u16, y: u16) -> (usize, u8) {
        let row = usize::from(y).wrapping_mul(self.size().mask_row_bytes().into());
        (row.wrapping_add((x / 8).into()), 1 << (x % 8))
    }
}

/// A width and a height that are known only while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size {
    /// The columns.
    pub width: u16,
    /// The rows.
    pub height: u16,
}

impl Size {
    /// How many cells that is.
    pub const fn cells(self) -> u32 {
        self.width as u32 * self.height as u32
    }

    /// The bytes of one row of a [`Mask`].
    pub const fn mask_row_bytes(self) -> u16 {
        self.width.div_ceil(8)
    }

    /// The bytes of a [`Mask`].
    pub const fn mask_bytes(self) -> u32 {
        self.mask_row_bytes() as u32 * self.height as u32
    }
}

impl Extent for Size {
    #[inline(always)]
    fn size(self) -> Size {
        self
    }
}

/// A width and a height that the compiler knows. It takes no RAM. For a [`Mask`]
/// of up to 256 bytes it has tables, which spare the 6502 all shifting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fixed<const WIDTH: usize, const HEIGHT: usize>;

/// A table of one byte for each number below its length.
macro_rules! table {
    ($number:ident < $length:ident => $byte:expr) => {{
        let (mut table, mut $number) = ([0; $length], 0);
        while $number < $length {
            (table[$number], $number) = ($byte as u8, $number + 1);
        }
        table
    }};
}

impl<const WIDTH: usize, const HEIGHT: usize> Fixed<WIDTH, HEIGHT> {
    const SIZE: Size = {
        assert!(WIDTH <= u16::MAX as usize && HEIGHT <= u16::MAX as usize);
        Size {
            width: WIDTH as u16,
            height: HEIGHT as u16,
        }
    };
    const ROW_STARTS: [u8; HEIGHT] = table!(y < HEIGHT => y.wrapping_mul(WIDTH.div_ceil(8)));
    const COLUMN_BYTES: [u8; WIDTH] = table!(x < WIDTH => x / 8);
    const COLUMN_BITS: [u8; WIDTH] = table!(x < WIDTH => 1 << (x % 8));
}

impl<const WIDTH: usize, const HEIGHT: usize> Extent for Fixed<WIDTH, HEIGHT> {
    #[inline(always)]
    fn size(self) -> Size {
        Self::SIZE
    }

    #[inline(always)]
    fn locate(self, x: u16, y: u16) -> (usize, u8) {
        if const { Self::SIZE.mask_bytes() <= 256 }
            && let Some(row) = Self::ROW_STARTS.get(usize::from(y))
            && let Some(byte) = Self::COLUMN_BYTES.get(usize::from(x))
            && let Some(&bit) = Self::COLUMN_BITS.get(usize::from(x))
        {
            return (row.wrapping_add(*byte).into(), bit);
        }
        Self::SIZE.locate(x, y)
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Size {}
    impl<const WIDTH: usize, const HEIGHT: usize> Sealed for super::Fixed<WIDTH, HEIGHT> {}
}
