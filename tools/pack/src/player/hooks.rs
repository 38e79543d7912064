//! The places where a build's routines meet the player.

use crate::player::image::Image;
use bytecell_players::HOOKED;
use std::ops::Range;

impl Image {
    /// Where the function lies whose name has this part, which is one of [`HOOKED`].
    pub fn hooked_range(&self, part: &str) -> Range<u32> {
        assert!(
            HOOKED.contains(&part),
            "`{part}` need not keep to the convention"
        );
        let symbol = self.player.symbols().find(|it| it.name.contains(part));
        let symbol = symbol.unwrap_or_else(|| panic!("the player has no `{part}`"));
        symbol.address..symbol.address + symbol.size
    }

    /// Its address.
    pub fn hooked(&self, part: &str) -> u16 {
        self.hooked_range(part).start as u16
    }

    /// Makes the calls to a function from some addresses go elsewhere.
    pub fn divert_within(&mut self, callers: Range<u32>, function: u16, to: u16) {
        let mut calls = self.player.words.clone();
        calls.retain(|(place, target)| callers.contains(place) && *target == u32::from(function));
        assert!(!calls.is_empty(), "nothing calls ${function:04X}");
        for (place, _) in calls {
            self.write(place, &to.to_le_bytes());
        }
    }

    /// The address after the engine's `Game`.
    pub fn game_end(&self) -> u32 {
        let game = self.player.symbol("BYTECELL_GAME");
        game.map(|it| it.address + it.size)
            .expect("every player has one")
    }
}
