//! Skins, as they are saved and as they go wrong.

use crate::{build, pusher, read, read_skin};
use bytecell_pack::Commodore::{C64, Mega65};

const FIXTURE: &str = include_str!("../../../../tests/fixtures/pusher.skin.toml");

#[test]
fn a_stored_skin_still_dresses_its_game() {
    let build = build(Mega65, &pusher("", "", "P*#o"), FIXTURE);
    assert_eq!((&*build.title, &*build.codes[0]), ("Poussiere", "OPEN"));
    let shot = build.shot(0, &[]).unwrap();
    let corner_of = |cell: usize| shot.at(96 + 32 * cell, 80).unwrap();
    assert_eq!(
        [1, 2, 3].map(corner_of),
        [[0xe8, 0x78, 0x78], [0xe8, 0x78, 0x78], [0, 200, 200]]
    );
    assert_eq!(shot.at(0, 0), Some([0x30, 0x30, 0xc0]));
}

#[test]
fn line_ends_marks_indents_and_the_case_of_names_change_nothing() {
    let program = |skin: &str| build(C64, &pusher("", "", "P*#o"), skin).program;
    let untidy = FIXTURE
        .replace('\n', " \r\n\t")
        .replace("Crate", "CRATE")
        .replace("\"blue", "\"Blue");
    assert!(program(&format!("\u{feff}{untidy}")) == program(FIXTURE));
    assert!(program(&FIXTURE.replace('\n', "\r")) == program(FIXTURE));
    assert!(program("") != program(FIXTURE));
}

#[test]
fn a_fault_gets_its_line() {
    let game = read(&pusher("", "", "P*o"));
    for (old, new, cause) in [
        ("[palette]", "[palette", "unclosed table"),
        ("paper =", "papper =", "unknown field `papper`"),
        ("\"white\"", "\"beige\"", "`beige` is not #rrggbb"),
        ("objects.Wall", "objects.Door", "no object `Door`"),
        ("g..g", "g.g", "this row has 3 pixels, and the first has 4"),
        ("g..g", "g.xg", "`x` is not in [palette]"),
        (
            "like = \"Crate\"",
            "like = \"Player\"",
            "does not draw `Player`",
        ),
        (
            "\"pusher-goal.png",
            "\"pusher.txt",
            "cannot read pusher.txt",
        ),
        ("scale = 8", "scale = 9", "from 1 to 8"),
        ("Salle", "Antechamber", "11 characters, and the limit is 8"),
        ("1 = \"open", "2 = \"open", "not a level from 1 to 1"),
        ("\"open\"", "\"op3n\"", "four letters"),
        ("sounds.undo", "sounds.redo", "neither an event nor a seed"),
        ("frequency = 880", "frequency = 100", "within 0 to 3848 Hz"),
        ("[0, 9, 0, 9]", "[0, 16, 0, 9]", "from 0 to 15"),
        ("bb3", "h3", "`h3` is not a note"),
    ] {
        let error = read_skin(&game, &FIXTURE.replacen(old, new, 1)).unwrap_err();
        let line = 1 + FIXTURE.lines().position(|line| line.contains(old)).unwrap();
        assert!(
            error.line == line && error.message.contains(cause),
            "{new}: {error:?}"
        );
    }
}
