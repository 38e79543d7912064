//! Shares out the few characters of a set among the glyphs that want one.

use crate::text::Glyph;

/// Hands out characters until none is left, and then the nearest lookalike.
pub struct Glyphs {
    first: u8,
    pub taken: Vec<Glyph>,
    /// Glyphs that differ in no more pixels than this share a character.
    tolerance: u32,
}

fn difference(one: &Glyph, other: &Glyph) -> u32 {
    (u64::from_le_bytes(*one) ^ u64::from_le_bytes(*other)).count_ones()
}

impl Glyphs {
    /// The characters from `first` on, as exact as leaves room for all of `essential`.
    pub fn fitting(first: u8, essential: &[Glyph]) -> Self {
        let empty = |tolerance| Self {
            first,
            taken: vec![[0; 8]],
            tolerance,
        };
        let fits = |&tolerance: &u32| {
            let mut glyphs = empty(tolerance);
            for glyph in essential {
                glyphs.claim(glyph);
            }
            !glyphs.is_full()
        };
        empty((0..64).find(fits).unwrap_or(64))
    }

    fn is_full(&self) -> bool {
        usize::from(self.first) + self.taken.len() == 256
    }

    /// The index of the glyph that would stand for this one, unless it gets its own.
    fn lookalike(&self, glyph: &Glyph) -> Option<usize> {
        let differences = self.taken.iter().map(|taken| difference(taken, glyph));
        let (difference, index) = differences.zip(0..).min()?;
        (difference <= self.tolerance || self.is_full()).then_some(index)
    }

    pub fn glyph(&self, character: u8) -> Glyph {
        self.taken[usize::from(character - self.first)]
    }

    /// How `glyph` would look if it were claimed now.
    pub fn preview(&self, glyph: &Glyph) -> Glyph {
        self.lookalike(glyph)
            .map_or(*glyph, |index| self.taken[index])
    }

    /// The character that shows `glyph`.
    pub fn claim(&mut self, glyph: &Glyph) -> u8 {
        let index = self.lookalike(glyph).unwrap_or_else(|| {
            self.taken.push(*glyph);
            self.taken.len() - 1
        });
        self.first + index as u8
    }
}
