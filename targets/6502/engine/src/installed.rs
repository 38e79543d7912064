//! What the installer tells the player. Each fact has a symbol of its own, so the
//! two share no layout.

use bytecell::format::{SHAPE_BYTES, Shape};

macro_rules! words {
    ($($(#[$doc:meta])* $name:ident: $symbol:ident;)*) => {$(
        #[unsafe(no_mangle)]
        #[unsafe(link_section = ".data.installed")]
        static mut $symbol: usize = 0;

        $(#[$doc])*
        #[inline(always)]
        #[allow(dead_code)] // Only the files in `asm` read some.
        pub fn $name() -> usize {
            // SAFETY: Nothing writes it while the player runs.
            unsafe { $symbol }
        }
    )*};
}

words! {
    program: BYTECELL_PROGRAM;
    entries: BYTECELL_ENTRIES;
    entry_count: BYTECELL_ENTRY_COUNT;
    stacks: BYTECELL_STACKS;
    texts: BYTECELL_TEXTS;
    text_count: BYTECELL_TEXT_COUNT;
    matches: BYTECELL_MATCHES;
    match_bytes: BYTECELL_MATCH_BYTES;
    /// The first address with no room for a match.
    match_limit: BYTECELL_MATCH_LIMIT;
    undo: BYTECELL_UNDO;
    undo_bytes: BYTECELL_UNDO_BYTES;
    /// The number of the framed grid's first cell.
    origin: BYTECELL_ORIGIN;
    cell_size: BYTECELL_CELL_SIZE;
    nodes: BYTECELL_NODES;
}

#[unsafe(no_mangle)]
#[unsafe(link_section = ".data.installed")]
static mut BYTECELL_SHAPE: [u8; SHAPE_BYTES] = [0; _];

#[inline(always)]
pub fn shape() -> Shape<'static> {
    let bytes = &raw const BYTECELL_SHAPE;
    // SAFETY: Nothing writes it while the player runs.
    Shape(unsafe { &*bytes })
}
