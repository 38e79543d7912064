//! Players write codes down, so a level keeps its code for good.

use crate::{build, pusher};
use bytecell_pack::Commodore;

fn codes(source: &str, skin: &str) -> Vec<String> {
    build(Commodore::Mega65, source, skin).codes
}

#[test]
fn stored_codes_are_still_given() {
    let stored = include_str!("../../../../tests/fixtures/pusher.codes");
    let (wanted, levels): (Vec<_>, Vec<_>) =
        stored.lines().filter_map(|it| it.split_once(' ')).unzip();
    assert_eq!(codes(&pusher("", "", &levels.join("\n\n")), ""), wanted);
}

#[test]
fn other_levels_messages_and_objects_change_no_code() {
    let before = codes(&pusher("", "", "P*o\n\nP*.o"), "");
    let changed = pusher("", "", "P*.o\n\nmessage Hello\n\nP.*o\n\nP*o")
        .replace("OBJECTS\n", "OBJECTS\n\nAnt\nred\n")
        .replace("Background\nGoal", "Background\nAnt\nGoal");
    let after = codes(&changed, "");
    assert_eq!([&after[2], &after[0]], [&before[0], &before[1]]);
}

#[test]
fn a_skins_code_is_not_given_to_another_level_too() {
    let source = pusher("", "", "P*o\n\nP*.o");
    let first = &codes(&source, "")[0];
    let after = codes(&source, &format!("codes.2 = '{first}'"));
    assert!(after[1] == *first && after[0] != *first);
}
