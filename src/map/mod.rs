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
pub trait Extent: Copy {
    /// The width and the height.
    fn size(self) -> Size;
}

/// A width and a height that are known only while the program runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[allow(missing_docs)]
pub struct Size {
    pub width: u16,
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

/// A width and a height that the compiler knows. It takes no memory, and on the
/// 6502 it spares each test of a [`Mask`] a multiplication.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Fixed<const WIDTH: u16, const HEIGHT: u16>;

impl<const WIDTH: u16, const HEIGHT: u16> Extent for Fixed<WIDTH, HEIGHT> {
    #[inline(always)]
    fn size(self) -> Size {
        Size {
            width: WIDTH,
            height: HEIGHT,
        }
    }
}
