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
        "examples/by-hand/build.rs",
        "examples/by-hand/src/commodore.rs",
        "examples/by-hand/src/rules.rs",
        "examples/c/host.c",
        "examples/embed/build.rs",
        "examples/embed/src/main.rs",
        "examples/isles/build.rs",
        "examples/isles/src/world.rs",
        "examples/oled/src/bin/nrf52840.rs",
        "examples/oled/src/lib.rs",
        "src/iso/machine.rs",
    ];
    let examples = words(&examples.map(read).concat().replace("///", ""));
    let mut pieces = 0;
    for file in fs::read_dir(checkout("docs")).unwrap() {
        let page = file.unwrap().path();
        if page.is_dir() {
            continue;
        }
        let text = fs::read_to_string(&page).unwrap();
        for block in text.split("```").skip(1).step_by(2) {
            if let Some(piece) = block.strip_prefix("rust\n").or(block.strip_prefix("c\n")) {
                assert!(
                    examples.contains(&words(piece)),
                    "{}: {piece}",
                    page.display()
                );
                pieces += 1;
            }
        }
    }
    assert!(pieces > 10, "{pieces}");
}
