//! Any text or exported page gives a game or an error, and diagnostics that are safe to print.
#![no_main]

use bytecell_fuzz::check;
use bytecell_puzzlescript::{read, read_despite_errors};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match input {
        [choice, source @ ..] if choice % 2 == 0 => check(read(source), true),
        [_, source @ ..] => check(read_despite_errors(source), false),
        [] => {}
    }
});
