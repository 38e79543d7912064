//! Traces of the official engine: those of our own cases, and the corpus.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use bytecell_replay::{Cpu, Error, Script, replay};
use serde_json::Value;

use crate::{difference, inputs};

#[derive(Debug, Default)]
struct Tally {
    agreed: usize,
    /// Sources that the official compiler finds errors in too.
    invalid: usize,
    too_large: Vec<String>,
}

/// Plays every trace in a folder, and fails on any that plays differently.
fn play_all(folder: &Path, sources: &Path, cpu: Cpu) -> Tally {
    let mut by_source = BTreeMap::<String, Vec<(PathBuf, Value)>>::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path
            .extension()
            .is_some_and(|extension| extension == "json")
        {
            let trace: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            by_source
                .entry(trace["source"].as_str().unwrap().into())
                .or_default()
                .push((path, trace));
        }
    }
    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    for (source, traces) in by_source {
        let Some(game) =
            bytecell_puzzlescript::read(&fs::read(sources.join(&source)).unwrap()).game
        else {
            assert_eq!(traces[0].1["verdict"], "error", "{source} was refused");
            tally.invalid += traces.len();
            continue;
        };
        let compiled =
            bytecell_compiler::compile(&game).unwrap_or_else(|error| panic!("{source}: {error}"));
        for (path, expected) in traces {
            let script = Script {
                entry: expected["level"].as_u64().unwrap() as u16,
                seed: expected["seed"].as_str().unwrap(),
                inputs: &inputs(expected["inputs"].as_str().unwrap()),
            };
            let name = format!("{} ({source})", path.file_name().unwrap().display());
            match replay(&compiled, cpu, &script).map(|trace| difference(&expected, &trace)) {
                Ok(None) => tally.agreed += 1,
                Ok(Some(difference)) => failures.push(format!("{name}: {difference}")),
                Err(Error::TooLarge(why)) => tally.too_large.push(format!("{name}: {why}")),
                Err(error) => failures.push(format!("{name}: {error}")),
            }
        }
    }
    println!("{} on {cpu:?}: {tally:#?}", folder.display());
    assert!(
        failures.is_empty(),
        "{} differ:\n{}",
        failures.len(),
        failures.join("\n")
    );
    assert_ne!(tally.agreed, 0);
    tally
}

fn own_cases(cpu: Cpu) {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let tally = play_all(&cases, &cases, cpu);
    assert!(tally.too_large.is_empty() && tally.invalid == 0);
}

fn corpus(cpu: Cpu) {
    let corpus = PathBuf::from(std::env::var_os("BYTECELL_CORPUS").expect("set BYTECELL_CORPUS"));
    for folder in ["heroes", "games", "official"] {
        let tally = play_all(&corpus.join(folder), &corpus, cpu);
        let all = tally.agreed + tally.invalid + tally.too_large.len();
        match (cpu, folder) {
            (Cpu::Host | Cpu::Interpreter, _) | (_, "heroes") => {
                assert!(tally.too_large.is_empty())
            }
            _ => assert!(10 * tally.agreed >= 9 * all),
        }
    }
}

#[test]
fn cases_on_the_host() {
    own_cases(Cpu::Host);
    own_cases(Cpu::Interpreter);
}

#[test]
fn cases_on_the_6502() {
    own_cases(Cpu::Mos6502);
}

#[test]
fn cases_on_thumb() {
    own_cases(Cpu::Thumb);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_on_the_host() {
    corpus(Cpu::Host);
    corpus(Cpu::Interpreter);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_on_the_6502() {
    corpus(Cpu::Mos6502);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_on_thumb() {
    corpus(Cpu::Thumb);
}
