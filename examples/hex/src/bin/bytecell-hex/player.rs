//! Everyone who can take a seat in a match.

use crate::rival::Rival;
use bytecell_hex::{Colour, Level, Place, Position, Random, Thinker};
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Player {
    /// Any empty cell
    Random,
    /// Three reflexes
    Easy,
    /// The reflexes, and random fills
    Normal,
    /// Shortest paths
    Hard,
    /// Looks ahead, and knows about bridges
    Expert,
    /// The classic evaluation at two plies, to measure expert against
    TwoDistance,
}

impl Player {
    pub fn name(self) -> String {
        let value = self.to_possible_value().expect("none is hidden");
        value.get_name().to_owned()
    }
}

/// What the players think with.
pub struct Minds {
    thinker: Thinker,
    rival: Rival,
    random: Random,
}

impl Minds {
    pub fn new(seed: u64) -> Self {
        // SplitMix64's finish, so that neighbouring seeds have nothing in common.
        let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        let mut thinker = Thinker::new();
        thinker.seed((bits >> 48) as u16);
        Self {
            thinker,
            rival: Rival::new(),
            random: Random::new((bits >> 32) as u16),
        }
    }

    /// A move in a game that is not over.
    pub fn choose(&mut self, player: Player, position: &Position, colour: Colour) -> Place {
        let level = match player {
            Player::Random => return self.random.empty_cell(position),
            Player::TwoDistance => return self.rival.choose(position, colour),
            Player::Easy => Level::Easy,
            Player::Normal => Level::Normal,
            Player::Hard => Level::Hard,
            Player::Expert => Level::Expert,
        };
        self.thinker.choose(position, colour, level)
    }
}
