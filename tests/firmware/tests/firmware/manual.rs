//! The manual's code is that of the examples, which the other tests run.

use bytecell_firmware_tests::checkout;
use std::fs;

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_piece_of_code_is_in_an_example() {
    let read = |path: &str| fs::read_to_string(checkout(path)).expect(path);
    let examples = [
        "by-hand/build.rs",
        "by-hand/src/commodore.rs",
        "by-hand/src/rules.rs",
        "c/host.c",
        "embed/build.rs",
        "embed/src/main.rs",
    ];
    let examples = words(
        &examples
            .map(|file| read(&format!("examples/{file}")))
            .concat(),
    );
    for page in [
        "building-for-6502",
        "embedding-c",
        "embedding-rust",
        "rules-by-hand",
    ] {
        let text = read(&format!("docs/{page}.md"));
        let blocks = text.split("```").skip(1).step_by(2);
        let code: Vec<_> = blocks
            .filter_map(|block| block.strip_prefix("rust\n").or(block.strip_prefix("c\n")))
            .collect();
        assert!(!code.is_empty(), "{page}");
        for piece in code {
            assert!(examples.contains(&words(piece)), "{page}: {piece}");
        }
    }
}
