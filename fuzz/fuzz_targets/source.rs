//! Any bytes give a game or an error, and diagnostics that are safe to print.
#![no_main]

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let reading = bytecell_puzzlescript::read(source);
    assert_eq!(reading.game.is_some(), reading.error_lines().is_empty());
    let text = reading.render("game.txt", false);
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
});
