//! The byte arrays that a game works in, besides its cells.

/// One of the byte arrays that a game works in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Region {
    /// The low bytes of the cells that this turn has written.
    TouchedLow,
    /// Their high bytes.
    TouchedHigh,
    /// The low bytes of the cells in the rule engine's position lists.
    NodeLow,
    /// Their high bytes.
    NodeHigh,
    /// The links between them.
    NodeNext,
    /// Where each bracket's matches are in [`Region::Matches`].
    Brackets,
    /// The state of the random generator.
    Random,
    /// The matches of the rule being applied.
    Matches,
    /// The undo ring.
    Undo,
}

impl Region {
    #[doc(hidden)]
    pub const ALL: [Self; 9] = [
        Self::TouchedLow,
        Self::TouchedHigh,
        Self::NodeLow,
        Self::NodeHigh,
        Self::NodeNext,
        Self::Brackets,
        Self::Random,
        Self::Matches,
        Self::Undo,
    ];
}
