//! Any valid source plays the same on the tuned and on the reference engine.
#![no_main]

use bytecell::Input;
use bytecell_puzzlescript::model::Entry;
use bytecell_reference::{first_difference, without_draws};
use bytecell_replay::{Cpu, Script};
use libfuzzer_sys::Corpus;

const LETTERS: &str = "RRDAZLUTXZDL";
/// Keeps each run quick.
const BUDGET: usize = 3_000;
const MAX_CELLS: usize = 100;

libfuzzer_sys::fuzz_target!(|source: &[u8]| -> Corpus {
    compare(source).map_or(Corpus::Reject, |()| Corpus::Keep)
});

fn compare(source: &[u8]) -> Option<()> {
    let game = bytecell_puzzlescript::read(source).game?;
    let is_large = |entry: &Entry| matches!(entry, Entry::Map(map) if map.cells.len() > MAX_CELLS);
    (!game.entries.iter().any(is_large)).then_some(())?;
    let entry = game
        .entries
        .iter()
        .position(|entry| matches!(entry, Entry::Map(_)))?;
    let expected = bytecell_reference::play(&game, entry, "1", LETTERS, BUDGET).ok()?;
    let compiled = bytecell_compiler::compile(&game).ok()?;
    let inputs: Vec<_> = LETTERS.bytes().filter_map(Input::from_letter).collect();
    let script = Script {
        entry: entry as u16,
        seed: "1",
        inputs: &inputs,
    };
    let trace = bytecell_replay::replay(&compiled, Cpu::Host, &script).unwrap();
    let trace = serde_json::to_value(trace).unwrap();
    assert_eq!(
        first_difference(&without_draws(expected.trace), &trace),
        None
    );
    Some(())
}
