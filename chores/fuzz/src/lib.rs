//! What the targets share with each other and with their seeds.
//!
//! A target with several readers takes the first byte of its input to choose one.

use bytecell_pipeline::{Errors, Project, Source};
use bytecell_puzzlescript::Reading;

/// The readers of the target `files`.
#[derive(Clone, Copy)]
pub enum File {
    /// SOK, XSB or SLC.
    Sokoban,
    /// XML or JSON. What follows a zero byte is the tileset that it names.
    Tiled,
    TextMap,
    /// Blocks of a disk, as [`disk`] takes them.
    Stages,
    /// A game's area of flash.
    Flash,
    /// Changes to a disk or a cartridge, as [`patched`] takes them.
    Medium,
    CharacterPlan,
}

impl File {
    pub const ALL: [Self; 7] = [
        Self::Sokoban,
        Self::Tiled,
        Self::TextMap,
        Self::Stages,
        Self::Flash,
        Self::Medium,
        Self::CharacterPlan,
    ];
}

/// The target `skins` takes the rest of its input as the file that one of these names, or after an
/// empty one as the skin itself.
pub const SKINS: [&str; 7] = [
    "",
    "objects.Goal.png = 'file'",
    "title.png = 'file'",
    "c64.title.screen = 'file'",
    "font.png = 'file'",
    "font.charset = 'file'",
    "c64.music.sid = 'file'",
];

/// A small game with a checkpoint.
pub fn pusher() -> String {
    include_str!("../../../tests/fixtures/pusher.txt")
        .replace("(prelude)", "")
        .replace("(rules)", "[ > Crate ] -> checkpoint")
        .replace("(levels)", "P*o\n\nP*.o")
}

pub fn project() -> Project {
    let source = Source::read("pusher.txt", pusher().as_bytes(), Errors::Refuse);
    source.unwrap().take_project().unwrap()
}

/// Checks that the diagnostics explain the outcome, and that one of them is safe to print.
/// To print them all would take most of the time.
pub fn check(mut reading: Reading, is_strict: bool) {
    let has_errors = !reading.error_lines().is_empty();
    assert!(reading.game.is_some() || has_errors);
    assert!(!(is_strict && reading.game.is_some() && has_errors));
    let chosen = reading.text.len() % reading.diagnostics.len().max(1);
    reading.diagnostics = reading
        .diagnostics
        .into_iter()
        .skip(chosen)
        .take(1)
        .collect();
    let text = reading.render("game.txt", false);
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
}

pub const BLOCK: usize = 256;
const DISK_BLOCKS: usize = 683;

/// An image in which each block that is given, after its number, is set.
pub fn disk(blocks: &[u8]) -> Vec<u8> {
    let mut image = vec![0; DISK_BLOCKS * BLOCK];
    for piece in blocks.chunks(2 + BLOCK) {
        if let Some((&number, bytes)) = piece.split_first_chunk() {
            let number = usize::from(u16::from_le_bytes(number)) % DISK_BLOCKS;
            image[number * BLOCK..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    image
}

/// Each change is a place of three bytes and a value. The last also cuts the image there, if it has no value.
pub fn patched(image: &[u8], changes: &[u8]) -> Vec<u8> {
    let mut image = image.to_vec();
    let length = image.len();
    let place = |low, middle, high| u32::from_le_bytes([low, middle, high, 0]) as usize % length;
    for change in changes.chunks(4) {
        match *change {
            [low, middle, high, value] => image[place(low, middle, high)] = value,
            [low, middle, high] => image.truncate(place(low, middle, high)),
            _ => {}
        }
    }
    image
}
