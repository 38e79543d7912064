//! Compares our diagnostics with those recorded from the official compiler.

use std::path::{Path, PathBuf};

use bytecell_puzzlescript::{Reading, read};
use serde_json::Value;

/// Each recording in a folder of the corpus, with our reading of its source.
fn recordings(folder: &str) -> Vec<(PathBuf, Value, Reading)> {
    let corpus = std::env::var("BYTECELL_CORPUS").expect("BYTECELL_CORPUS names the corpus");
    let corpus = Path::new(&corpus);
    let files = std::fs::read_dir(corpus.join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|e| e == "json"))
        .collect();
    files.sort();
    assert!(!files.is_empty());
    let load = |path: PathBuf| {
        let record: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let source = std::fs::read(corpus.join(record["source"].as_str().unwrap())).unwrap();
        (path, record, read(&source))
    };
    files.into_iter().map(load).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_sources_get_the_official_verdict() {
    let mut wrong = 0;
    for folder in ["rejects", "official", "games", "heroes"] {
        for (path, record, reading) in recordings(folder) {
            assert_eq!(reading.game.is_some(), reading.error_lines().is_empty());
            if record["verdict"] != reading.verdict().to_string() {
                wrong += 1;
                println!(
                    "{}: expected {} {} {}",
                    path.display(),
                    record["verdict"],
                    record["error_lines"],
                    record["warning_lines"]
                );
                println!(
                    "{}",
                    reading.render(record["source"].as_str().unwrap(), false)
                );
            }
        }
    }
    assert_eq!(wrong, 0);
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_rejects_have_their_first_error_on_an_official_line() {
    let (mut cases, mut hits) = (0, 0);
    for (path, record, reading) in recordings("rejects") {
        let mut lines: Vec<usize> = serde_json::from_value(record["error_lines"].clone()).unwrap();
        lines.retain(|&line| line != 0);
        if lines.is_empty() {
            continue;
        }
        cases += 1;
        match reading.error_lines().into_iter().find(|&line| line != 0) {
            Some(first) if lines.contains(&first) => hits += 1,
            first => println!("{}: {first:?} is not in {lines:?}", path.display()),
        }
    }
    println!("{hits} of {cases}");
    assert!(hits * 10 >= cases * 9);
}
