//! What the processor is known to hold.

/// A byte that the accumulator can stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Cell { cursor: i32, byte: u8 },
    Variable(u8),
    Constant(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// These bits of a byte, and zero for the rest.
    pub a: Option<(Source, u8)>,
    /// The link from the head of this list.
    pub x: Option<u8>,
    pub y: Option<u8>,
    /// How far the scratch pointer is from the anchor.
    pub scratch: Option<i32>,
    /// How far from the anchor a cell is that the journal has.
    pub touched: Option<i32>,
}

impl Known {
    pub fn join(self, other: Self) -> Self {
        Self {
            a: self.a.filter(|_| self.a == other.a),
            x: self.x.filter(|_| self.x == other.x),
            y: self.y.filter(|_| self.y == other.y),
            scratch: self.scratch.filter(|_| self.scratch == other.scratch),
            touched: self.touched.filter(|_| self.touched == other.touched),
        }
    }

    /// What is left when the anchor moves.
    pub fn elsewhere(self) -> Self {
        Self {
            y: self.y,
            ..Self::default()
        }
    }
}
