//! Compares the reference engine with traces recorded from the official one.

use std::path::Path;

use serde_json::Value;

fn agrees_with(folder: &str) {
    let corpus = std::env::var("BYTECELL_CORPUS").expect("BYTECELL_CORPUS names the corpus");
    let corpus = Path::new(&corpus);
    let (mut played, mut wrong) = (0, Vec::new());
    for file in std::fs::read_dir(corpus.join(folder)).unwrap() {
        let path = file.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let record: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let text = |key: &str| record[key].as_str().unwrap();
        let source = std::fs::read(corpus.join(text("source"))).unwrap();
        let Some(game) = bytecell_puzzlescript::read(&source).game else {
            assert_eq!(text("verdict"), "error", "{}", path.display());
            continue;
        };
        let entry = record["level"].as_u64().unwrap() as usize;
        let trace = bytecell_reference::replay(&game, entry, text("seed"), text("inputs")).unwrap();
        played += 1;
        wrong.extend(
            bytecell_reference::first_difference(&record, &trace)
                .map(|d| format!("{}: {d}", path.display())),
        );
    }
    println!("{folder}: played {played}");
    assert!(played > 0 && wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_official() {
    agrees_with("official");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_games() {
    agrees_with("games");
}

#[test]
#[ignore = "needs the corpus"]
fn corpus_heroes() {
    agrees_with("heroes");
}
