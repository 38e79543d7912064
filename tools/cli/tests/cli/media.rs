//! Disks and cartridges.

use crate::Folder;

/// With so many more levels of 40 by 24 cells, which hardly compress.
fn with_levels(count: usize) -> Folder {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    let mut text = folder.read("game.txt");
    for _ in 0..count {
        text += &format!("\nP*{}\n", ".".repeat(38));
        for _ in 1..24 {
            text.extend((0..40).map(|_| ['#', '.'][random.usize(..2)]).chain(['\n']));
        }
    }
    folder.write("game.txt", text);
    folder
}

#[test]
fn the_extension_or_the_format_picks_the_kind_of_file() {
    let folder = Folder::new();
    for (options, file, kind) in [("", "a.crt", 32), (" --format crt16", "b.CRT", 0)] {
        folder.ok(&format!("build game.txt --target c64 -o {file}{options}"));
        let bytes = std::fs::read(folder.path(file)).unwrap();
        assert_eq!((&bytes[..13], bytes[0x17]), (&b"C64 CARTRIDGE"[..], kind));
    }
    folder.ok("build game.txt --target mega65 -o a.d81");
    assert_eq!(folder.path("a.d81").metadata().unwrap().len(), 819_200);
    for (line, status, cause) in [
        ("build --target c64 --format crt -o a.prg", 1, "a .crt file"),
        (
            "build --target mega65 --format crt -o a.prg",
            1,
            "another machine",
        ),
        ("run --target mega65 --format d81", 1, "own ROM"),
        ("replay --level 1 --moves R --format crt", 2, "--on c64"),
        (
            "replay --level 1 --moves R --on c64 --format d64",
            2,
            "no drive",
        ),
    ] {
        folder.refuses(&format!("{line} game.txt"), status, cause);
    }
}

#[test]
fn a_cartridge_replays_as_the_host_does() {
    let folder = Folder::new();
    let hashes = |options: &str| -> Vec<_> {
        let trace = folder.json(&format!(
            "replay game.txt --level 2 --moves RDZXL --json{options}"
        ));
        let steps = trace["steps"].as_array().unwrap().iter();
        steps.map(|step| step["hash"].to_string()).collect()
    };
    for format in ["crt", "crt16"] {
        assert_eq!(hashes(&format!(" --on c64 --format {format}")), hashes(""));
    }
}

#[test]
fn a_refusal_names_the_cause_and_a_format_that_fits() {
    let folder = with_levels(60);
    let refused = folder.run("build game.txt --target c64 -o a.prg").err;
    assert!(refused.contains("its 63 levels take "), "{refused}");
    assert!(refused.ends_with("it fits with --target c64 -o GAME.d64\n"));
    // It takes the cartridge by itself.
    folder.ok("replay game.txt --level 63 --moves R --on c64");

    let folder = Folder::new();
    let line = folder.read("game.txt").lines().count() + 2;
    let level = format!("\nP{}\n", ".".repeat(149)) + &(".".repeat(150) + "\n").repeat(139);
    folder.write("game.txt", folder.read("game.txt") + &level);
    let cause =
        format!("for level 4 (line {line}) of 150x140 cells; it fits with --target picosystem");
    folder.refuses("build game.txt --target c64 -o a.crt", 1, &cause);

    // The picture of another level is what it is without that one.
    let small = Folder::new();
    for target in ["c64", "mega65"] {
        let shot = format!("shot game.txt --level 2 --moves R --target {target} -o a.png");
        let [with, without] = [&folder, &small].map(|folder| {
            folder.ok(&shot);
            std::fs::read(folder.path("a.png")).unwrap()
        });
        assert!(with == without);
    }
    folder.refuses("shot game.txt --level 4 --target c64 -o b.png", 1, "needs");
}

#[test]
fn saves_are_taken_only_from_a_file_that_has_some() {
    let folder = Folder::new();
    folder.ok("build game.txt --target c64 -o old.d64");
    // Every block leads to itself or off the disk.
    folder.write(
        "loop.d64",
        [18, 1, 0x82, 18, 1, 99, 99, 0].repeat(174_848 / 8),
    );
    folder.write("cut.crt", b"C64 CARTRIDGE   ");
    for (output, played, cause) in [
        ("new.crt", "old.d64", "holds no save"),
        ("new.crt", "loop.d64", "holds no save"),
        ("new.d64", "cut.crt", "holds no save"),
        ("new.d64", "game.txt", "is no .d64"),
        ("new.prg", "old.d64", "saves nothing"),
        ("old.d64", "old.d64", "old.d64"),
    ] {
        let line = format!("build game.txt --target c64 -o {output} --saves-from {played}");
        folder.refuses(&line, 1, cause);
    }
}
