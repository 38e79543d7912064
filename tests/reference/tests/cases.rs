//! The recorded cases in `tests/cases` hold on the reference engine, and
//! together use every feature.

use std::path::Path;

use bytecell_reference::{Case, Coverage, first_difference, replay};
use serde_json::Value;

#[test]
fn cases_agree_and_use_every_feature() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../cases");
    let mut coverage = Coverage::default();
    let files = std::fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().path());
    let games: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|e| e == "txt"))
        .collect();
    assert!(!games.is_empty());
    for path in games {
        let record: Value =
            serde_json::from_slice(&std::fs::read(path.with_extension("json")).unwrap()).unwrap();
        let text = |key: &str| record[key].as_str().unwrap().to_owned();
        let case = Case {
            source: std::fs::read_to_string(&path).unwrap(),
            entry: record["level"].as_u64().unwrap() as usize,
            seed: text("seed"),
            inputs: text("inputs"),
        };
        let reading = bytecell_puzzlescript::read(case.source.as_bytes());
        assert_eq!(reading.verdict().to_string(), text("verdict"), "{path:?}");
        let trace = replay(&reading.game.unwrap(), case.entry, &case.seed, &case.inputs).unwrap();
        assert_eq!(first_difference(&record, &trace), None, "{path:?}");
        coverage.add(&case);
    }
    assert_eq!(coverage.rarer_than(1), [""; 0]);
}
