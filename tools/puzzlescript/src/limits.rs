//! The most that a source may hold. Past any of these it is refused at once.

/// Bytes in the file.
pub const FILE_BYTES: usize = 4 << 20;
/// Comments inside one another.
pub const COMMENT_DEPTH: usize = 1_000;
/// Objects.
pub const OBJECTS: usize = 4_096;
/// Names, those of objects included.
pub const NAMES: usize = 16_384;
/// Collision layers.
pub const LAYERS: usize = 255;
/// Objects in one collision layer.
pub const OBJECTS_IN_LAYER: usize = 255;
/// Objects that the `random` names of one cell choose from.
pub const RANDOM_POOL: usize = 255;
/// Brackets on one side of a rule.
pub const BRACKETS: usize = 16;
/// Words, bars and brackets in one rule.
pub const RULE_WORDS: usize = 4_096;
/// Groups with a `rigid` rule. This limit is PuzzleScript's own.
pub const RIGID_GROUPS: usize = 30;
/// Rules after expansion, duplicates included.
pub const EXPANDED_RULES: usize = 100_000;
/// The size of all rules after expansion. A cell or a name counts
/// [`PART_SIZE`], and each member of a property that stays whole counts 1.
pub const EXPANDED_SIZE: usize = 16_000_000;
/// See [`EXPANDED_SIZE`].
pub const PART_SIZE: usize = 12;
/// Objects that the names outside RULES stand for, summed over their uses. A
/// glyph counts once in each level.
pub const MENTIONS: usize = 4_000_000;
/// Cells along one side of a level.
pub const LEVEL_SIDE: usize = 255;
/// Cells in all levels together.
pub const LEVEL_CELLS: usize = 8_000_000;
/// Lines in each of SOUNDS and WINCONDITIONS, and entries of LEVELS.
pub const ENTRIES: usize = 20_000;
/// Bytes in a message, or in the value of an option.
pub const TEXT_BYTES: usize = 65_535;
/// Errors reported in one run, and likewise warnings.
pub const DIAGNOSTICS: usize = 100;
