//! How bytes are weighed against cycles.

/// About what a step takes, with the routines that it calls.
const CYCLES_OF_A_STEP: u64 = 25;
/// The share of a step that a rehearsal did not come to, since real play may.
const UNSEEN_SHARE: u64 = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thrift {
    /// The bytes that a hundredth of a turn's time is worth.
    price: u64,
    /// Whether instructions that repeat may become subroutines.
    pub shares_code: bool,
}

impl Thrift {
    /// From the fastest code to the smallest.
    pub const ALL: [Self; 4] = [
        Self::new(900, false),
        Self::new(120, true),
        Self::new(15, true),
        Self::new(0, true),
    ];

    const fn new(price: u64, shares_code: bool) -> Self {
        Self { price, shares_code }
    }

    /// The bytes that some cycles are worth, in a step with this share.
    pub fn bytes_for(self, cycles: u64, share: u32) -> usize {
        let millionths = (u64::from(share) + UNSEEN_SHARE) * cycles / CYCLES_OF_A_STEP;
        (millionths * self.price / 10_000) as usize
    }
}
