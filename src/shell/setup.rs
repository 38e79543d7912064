//! What the shell knows of a game besides its rules.

use crate::format::Section;
use crate::{Cartridge, Screen, View};

/// A level's code: four capital letters.
pub type Code = [u8; 4];

/// The shell's own texts, in the order of the lines of [`Setup::words`].
#[derive(Clone, Copy)]
pub(super) enum Word {
    Start,
    Continue,
    Level,
    EnterCode,
    WrongCode,
    By,
    GoOn,
    Ending,
    Fault,
    Help,
}

/// How a game is presented. Start from [`Setup::new`] or [`Setup::of`], and
/// then set what differs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// How much of a level shows, and how turns are paced.
    pub view: View,
    /// The plane, mask and value of each object that a scrolling screen follows.
    pub players: &'a [[u8; 3]],
    /// The code of each level. With none, the menu does not offer them.
    pub codes: &'a [Code],
    /// The lines of [`Setup::WORDS`], or others in their place. Further lines
    /// explain the controls at the foot of the title page.
    pub words: &'a [u8],
}

impl<'a> Setup<'a> {
    /// The shell's texts in English, one on each line.
    pub const WORDS: &'static str = "Start\nContinue\nLevel\nEnter code\nNo such code\nby\n\
        Action to go on\nThe end. Thank you for playing!\n\
        That move needs more memory than there is, so it was taken back.";

    /// The whole level, white on black, at PuzzleScript's pace.
    pub const fn new() -> Self {
        Self {
            view: View {
                background: [0; 3],
                foreground: [0xff; 3],
                screen: Screen::Whole,
                key_repeat_interval: 150,
                again_interval: 150,
                realtime_interval: 0,
            },
            players: &[],
            codes: &[],
            words: Self::WORDS.as_bytes(),
        }
    }

    /// What a cartridge's game asks for.
    pub fn of(cartridge: Cartridge<'a>) -> Self {
        Self {
            view: cartridge.view(),
            players: cartridge.section(Section::Players).as_chunks().0,
            ..Self::new()
        }
    }

    /// A line of the words; empty past the last.
    #[inline(never)]
    pub(super) fn word(&self, mut line: u8) -> &'a [u8] {
        let mut rest = self.words;
        while line != 0
            && let Some(&byte) = rest.split_off_first()
        {
            line -= u8::from(byte == b'\n');
        }
        first_line(rest)
    }

    #[inline(never)]
    pub(super) fn is_player(&self, cell: &[u8]) -> bool {
        self.players.iter().any(|&[plane, mask, value]| {
            cell.get(usize::from(plane))
                .is_some_and(|bits| bits & mask == value)
        })
    }
}

impl<'a> Cartridge<'a> {
    /// The level codes of a cartridge for handhelds, for [`Setup::codes`].
    pub fn codes(&self) -> &'a [Code] {
        self.section(Section::Codes).as_chunks().0
    }
}

impl Default for Setup<'_> {
    fn default() -> Self {
        Self::new()
    }
}

#[inline(never)]
fn first_line(text: &[u8]) -> &[u8] {
    let mut length = 0;
    while text.get(length).is_some_and(|&byte| byte != b'\n') {
        length += 1;
    }
    text.get(..length).unwrap_or(text)
}
