//! Where instructions and the bytes of cells lie.

/// The place of an instruction.
pub type Target = u32;
/// Where a byte lies in the planes when the anchor is the cell 0.
pub type Place = u32;

/// Where the bytes of the cells lie.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The bytes before the first plane and after the last, for tests that reach past the frame.
    pub margin: usize,
    pub stride: usize,
}

impl Shape {
    #[inline(always)]
    pub fn start(self, byte: u8) -> usize {
        self.margin + usize::from(byte) * self.stride
    }
}
