//! Which part of a level shows, along one axis.

/// How the window follows the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Follow {
    /// It jumps when the player nears its edge.
    Loosely,
    /// The same, but only within the player's page.
    ByPage,
    /// It keeps the player in its middle.
    Closely,
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// The cells of the level.
    pub length: u8,
    /// The cells that the game would like to show: at least one.
    pub page: u8,
    /// The cells that do show, and the first of them.
    pub shown: u8,
    pub first: u8,
}

impl Axis {
    pub const EMPTY: Self = Self {
        length: 0,
        page: 1,
        shown: 0,
        first: 0,
    };

    /// Moves the window for a player at `focus`.
    #[inline(never)]
    pub fn follow(&mut self, focus: u8, how: Follow) {
        let (mut start, mut span) = (0, self.length);
        if how == Follow::ByPage {
            span = self.page;
            start = focus - focus.checked_rem(span).unwrap_or(0);
            start = start.min(self.length.saturating_sub(span));
        }
        let margin = self.shown / 4;
        let place = focus.wrapping_sub(self.first);
        let mut first = self.first;
        if how == Follow::Closely || place < margin || place >= self.shown - margin {
            first = focus.saturating_sub(self.shown / 2);
        }
        self.first = first
            .min(start.saturating_add(span.saturating_sub(self.shown)))
            .max(start);
    }
}
