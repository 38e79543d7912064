//! Why a game cannot be packed.

/// Why a game cannot be packed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something is larger than the machine allows.
    #[error(
        "the game needs {needed} bytes for {what}, and the limit is {limit}; \
         use fewer levels, layers or objects, shorter messages or a smaller skin"
    )]
    TooLarge {
        /// What the bytes are for.
        what: &'static str,
        /// How many it needs.
        needed: usize,
        /// How many it can have.
        limit: usize,
    },
    /// Saves cannot be carried from one file into another.
    #[error("{0}")]
    Saves(&'static str),
    /// A skin's PSID file cannot be played beside a game.
    #[error("{0}")]
    Music(String),
    /// The rules, the levels and the board do not fit beside the rest.
    #[error(transparent)]
    Install(#[from] bytecell_compiler::mos::Error),
}

impl Error {
    /// Whether a smaller game, or a roomier machine, would not have met it.
    pub fn is_for_room(&self) -> bool {
        use bytecell_compiler::mos::Error::TooLarge;
        matches!(self, Self::TooLarge { .. } | Self::Install(TooLarge { .. }))
    }

    pub(crate) fn unless_within(
        what: &'static str,
        needed: usize,
        limit: usize,
    ) -> Result<(), Self> {
        if needed > limit {
            Err(Self::TooLarge {
                what,
                needed,
                limit,
            })
        } else {
            Ok(())
        }
    }
}
