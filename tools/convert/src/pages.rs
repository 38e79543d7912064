//! Pictures of the pages of text that surround the levels.

use crate::color::Rgb;
use crate::picture::Picture;
use crate::text::Font;
use bytecell::shell::Ink;

/// A screen that is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    /// What shows first: a skin's full-screen picture, or else the menu.
    Title,
    /// The title page, with its menu.
    Menu,
    /// A skin's instructions.
    Instructions,
    /// A skin's credits.
    Credits,
}

/// How a machine shows pages.
#[derive(Clone, Debug, Default)]
pub struct Stationery {
    pub(crate) background: Rgb,
    /// Of plain, strong and faint text.
    pub(crate) inks: [Rgb; 3],
    pub(crate) font: Font,
    /// The picture above the menu, from the top left of the screen on.
    pub(crate) title: Picture,
    /// The first row of text below it, or zero if there is none.
    pub(crate) title_bottom: u8,
}

impl Stationery {
    /// Replaces a row of a page with text that is centred to a `step` of pixels.
    pub(crate) fn write(&self, page: &mut Picture, row: u8, text: &[u8], ink: Ink, step: usize) {
        let top = 8 * usize::from(row);
        let left = (page.width() - 8 * text.len()) / 2 / step * step;
        page.draw(0, top, &Picture::filled([page.width(), 8], self.background));
        for (x, &letter) in (left..).step_by(8).zip(text) {
            let glyph = self.font.glyph(letter);
            let letter = Picture::of_glyph(&glyph, self.inks[ink as usize], self.background);
            page.draw(x, top, &letter);
        }
    }
}
