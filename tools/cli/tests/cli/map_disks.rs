//! The disk of the C64's map editor. `tests/emulators` runs the editor itself.

use std::fs;

use crate::Folder;

/// A stage whose first row is this letter.
fn stage(letter: &str) -> String {
    letter.repeat(39) + "\n" + &("w".repeat(39) + "\n").repeat(20)
}

fn with_disk() -> Folder {
    let folder = Folder::empty();
    folder.write("a.txt", stage("G"));
    folder.write("b.txt", stage("r"));
    folder.ok("map editor --target c64 -o edit.d64 a.txt b.txt");
    folder
}

/// Changes the first stage's runs, which begin with a load address and 32 cells of grass.
fn patch(folder: &Folder, bytes: [u8; 3]) {
    let mut image = fs::read(folder.path("edit.d64")).unwrap();
    let at = image
        .windows(4)
        .position(|it| it == [0x00, 0xc0, 0x5f, 0x46]);
    image[at.unwrap()..][..3].copy_from_slice(&bytes);
    folder.write("edit.d64", image);
}

#[test]
fn stages_come_back_as_they_went() {
    let folder = with_disk();
    folder.ok("map extract edit.d64 -o out");
    assert_eq!(folder.read("out/stage1.txt"), stage("G"));
    folder.ok("map encode edit.d64 --stage 2 -o from-disk.rs");
    folder.ok("map encode b.txt -o from-text.rs");
    assert_eq!(folder.read("from-disk.rs"), folder.read("from-text.rs"));

    fs::remove_file(folder.path("out/stage1.txt")).unwrap();
    folder.ok("map editor --target c64 -o second.d64 out");
    folder.ok("map editor --target c64 -o third.d64 second.d64 a.txt");
    folder.ok("map encode second.d64 -o only.rs");
    folder.refuses("map encode third.d64 -o x.rs", 1, "--stage: 2, 3");
}

#[test]
fn what_cannot_be_a_stage_or_a_disk_is_refused() {
    let folder = with_disk();
    folder.write("small.txt", "ww\n");
    folder.write("short.d64", "ww\n");
    folder.ok("map editor --target c64 -o blank.d64");
    let nine = format!("map editor --target c64 -o x.d64{}", " a.txt".repeat(9));
    for (line, cause) in [
        ("map editor --target c64 -o x.d64 small.txt", "is 39 by 21"),
        (
            "map editor --target c64 -o x.prg a.txt",
            "name the output .d64",
        ),
        (
            "map editor --target c64 -o edit.d64 edit.d64",
            "would overwrite",
        ),
        (
            "map editor --target c64 -o x.d64 a.txt edit.d64",
            "given twice",
        ),
        (&nine, "only 8 stages"),
        ("map extract short.d64 -o out", "too short"),
        ("map extract blank.d64 -o out", "no stages"),
        ("map encode edit.d64 --stage 3 -o x.rs", "--stage: 1, 2"),
        ("map encode a.txt --stage 1 -o x.rs", "from a .d64"),
        ("map encode a.txt -o edit.d64", "`bytecell map editor`"),
    ] {
        folder.refuses(line, 1, cause);
    }
}

#[test]
fn a_damaged_stage_is_named_and_the_others_are_read() {
    let folder = with_disk();
    patch(&folder, [0x00, 0xc0, 0x5e]);
    folder.refuses(
        "map encode edit.d64 --stage 1 -o x.rs",
        1,
        "stage 1: the runs underfill",
    );
    let ended = folder.run("map extract edit.d64 -o out");
    assert!(
        ended.err.contains("stage 1: the runs underfill"),
        "{ended:?}"
    );
    assert_eq!(folder.read("out/stage2.txt"), stage("r"));
}

#[test]
fn work_done_on_the_machine_is_not_overwritten() {
    let folder = with_disk();
    folder.ok("map editor --target c64 -o edit.d64 b.txt a.txt");
    folder.ok("map editor --target c64 -o edit.d64 a.txt");
    patch(&folder, [0x00, 0x04, 0x7f]);
    folder.refuses(
        "map editor --target c64 -o edit.d64 a.txt",
        1,
        "would be lost",
    );
    folder.ok("map extract edit.d64 -o out");
    folder.ok("map editor --target c64 -o edit.d64 out");
}
