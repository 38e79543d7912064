//! What the art converters need to know of a game, whoever wrote its rules.

use crate::color::{LEGIBLE, Rgb, Shade, blend, nearest_c64};
use crate::picture::Picture;
use crate::text::Font;
pub use bytecell_formats::Bits;
use std::collections::{BTreeMap, BTreeSet};

/// The objects in a cell, as ascending indices into [`Cast::pieces`].
pub type Stack = Vec<usize>;

/// The objects that a cell's planes hold, given the bits of each.
pub(crate) fn stack_in(objects: &[Bits], cell: &[u8]) -> Stack {
    let is_there = |bits: &Bits| cell[usize::from(bits.plane)] & bits.mask == bits.value;
    (0..objects.len())
        .filter(|&id| is_there(&objects[id]))
        .collect()
}

/// An object.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Used in warnings.
    pub name: String,
    /// A square of any size.
    pub picture: Picture,
    /// A picture for 8x8 tiles, where scaling `picture` would not do.
    pub small: Option<Picture>,
    /// How a cell says that it is there.
    pub bits: Bits,
    /// The same for all forms of one moving thing; zero if it stays put.
    pub figure: u8,
    /// It is worth hardware sprites.
    pub hero: bool,
    /// The same for objects that play alike; `None` for scenery.
    pub role: Option<usize>,
}

/// What can be where in a level.
#[derive(Clone, Debug)]
pub struct Scenery {
    /// The width and height, in cells.
    pub size: [usize; 2],
    /// The distinct stacks that it starts with.
    pub stacks: Vec<Stack>,
    /// For each cell, column by column, an index into `stacks`.
    pub cells: Vec<u32>,
    /// The objects that may turn up in cells that did not start with them.
    pub roaming: BTreeSet<usize>,
    /// The view moves a cell at a time.
    pub glides: bool,
}

/// The colours of pages.
#[derive(Clone, Copy, Debug)]
pub struct Colors {
    /// Behind text, and around a level.
    pub background: Rgb,
    /// Of plain text.
    pub text: Rgb,
    /// Of the title and of what is chosen.
    pub accent: Rgb,
}

impl Colors {
    /// Adds an accent that stands out from both.
    pub fn new(background: Rgb, text: Rgb) -> Self {
        let accents = [[0xf4, 0xf0, 0x58], [0xff; 3], [0xa0, 0x30, 0x30], [0; 3]];
        let accent = accents.into_iter().find(|&accent| {
            let accent = Shade::of(accent);
            let pages = [
                Shade::of(background),
                Shade::c64(nearest_c64(background, |_| true)),
            ];
            pages
                .iter()
                .all(|&page| accent.contrast(page) >= 1.4 * LEGIBLE)
                && accent.distance(Shade::of(text)) >= LEGIBLE
        });
        Self {
            background,
            text,
            accent: accent.unwrap_or(text),
        }
    }

    /// Of plain, strong and faint text.
    pub(crate) fn inks(self) -> [Rgb; 3] {
        let grey = [(255.0 * Shade::of(self.text).contrast(Shade::of([0; 3]))) as u8; 3];
        [self.text, self.accent, blend(grey, self.background, 0.2)]
    }
}

impl Default for Colors {
    fn default() -> Self {
        Self::new([0; 3], [0xff; 3])
    }
}

/// How the C64 shows tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum C64Mode {
    /// In characters of two colours.
    Hires,
    /// In characters of up to four.
    #[serde(alias = "multicolour")]
    Multicolor,
    /// In a bitmap.
    Bitmap,
}

/// What a skin decides in the build's place.
#[derive(Clone, Debug, Default)]
pub struct C64Wishes {
    /// The mode.
    pub mode: Option<C64Mode>,
    /// The most pixels along a tile's side.
    pub tile: Option<usize>,
    /// The C64's colour for some of the game's.
    pub colors: BTreeMap<Rgb, u8>,
}

/// Everything that a game shows.
#[derive(Clone, Debug, Default)]
pub struct Cast {
    /// In the order of drawing.
    pub pieces: Vec<Piece>,
    /// The stacks that can occur, the most important first, each with how many
    /// cells were seen to hold it. On the C64 any other stack is drawn as a
    /// listed one that is part of it.
    pub stacks: Vec<(Stack, usize)>,
    /// The width and height of each level's view, in cells.
    pub views: Vec<[usize; 2]>,
    /// One for each view, or none. With them, the C64 can change its characters
    /// from place to place.
    pub scenery: Vec<Scenery>,
    /// The colours of pages.
    pub colors: Colors,
    /// The colour behind the C64's tiles, if not the one that suits them best.
    pub paper: Option<Rgb>,
    /// What a skin asks of the C64.
    pub c64: C64Wishes,
    /// Shown above the menu: at most 320x96. Without one the title is plain text.
    pub title: Picture,
    /// The letters of pages and captions.
    pub font: Font,
}

impl Cast {
    /// The part of a stack that can be seen.
    pub(crate) fn visible(&self, stack: &[usize]) -> Stack {
        let picture = |id: usize| &self.pieces[id].picture;
        let bottom = stack
            .iter()
            .rposition(|&id| picture(id).is_opaque())
            .unwrap_or(0);
        stack[bottom..]
            .iter()
            .copied()
            .filter(|&id| picture(id).is_visible())
            .collect()
    }

    /// A piece's picture at `side` pixels square.
    pub(crate) fn picture(&self, id: usize, side: usize) -> Picture {
        self.sampled(id, [side; 2], side)
    }

    /// What a stack tells the player: the roles of its objects.
    pub(crate) fn meaning(&self, stack: &[usize]) -> BTreeSet<usize> {
        stack
            .iter()
            .filter_map(|&id| self.pieces[id].role)
            .collect()
    }

    /// A stack as one picture, on the page's colour.
    pub(crate) fn flat(&self, stack: &[usize], side: usize) -> Picture {
        let mut whole = Picture::filled([side; 2], self.colors.background);
        for &id in stack {
            whole.draw(0, 0, &self.picture(id, side));
        }
        whole
    }

    /// A piece's picture for tiles of `side` pixels, at a size of its own.
    pub(crate) fn sampled(&self, id: usize, size: [usize; 2], side: usize) -> Picture {
        let piece = &self.pieces[id];
        piece
            .small
            .as_ref()
            .filter(|_| side == 8)
            .unwrap_or(&piece.picture)
            .stretched(size)
    }
}
