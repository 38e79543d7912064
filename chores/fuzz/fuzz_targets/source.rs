//! Any bytes give a game or an error, and diagnostics that are safe to print.
#![no_main]

use bytecell_puzzlescript::{read, sokoban};

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    for reading in [read(source), sokoban::read(source).reading] {
        assert_eq!(reading.game.is_some(), reading.error_lines().is_empty());
        let text = reading.render("game.txt", false);
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    }
});
