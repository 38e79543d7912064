//! A game read despite its errors is the game that PuzzleScript would have played.

mod common;

use bytecell_puzzlescript::{Severity, read, read_despite_errors};
use common::{edited, with_rules};

#[track_caller]
fn plays_as(faulty: &str, sound: &str) {
    assert!(read(faulty.as_bytes()).game.is_none(), "{faulty}");
    let reading = read_despite_errors(faulty.as_bytes());
    let shown = reading.render("game.txt", false);
    let mut errors = reading
        .diagnostics
        .iter()
        .filter(|it| it.severity == Severity::Error);
    assert!(
        errors.all(|it| it.remedy.is_some()) && shown.contains("despite this, "),
        "{shown}"
    );
    assert!(
        reading.game.is_some() && reading.game == read(sound.as_bytes()).game,
        "{shown}"
    );
}

#[test]
fn a_faulty_rule_loses_a_word_or_is_ignored() {
    for (faulty, sound) in [
        ("[ Player Ghost ] -> [ Crate ]", "[ Player ] -> [ Crate ]"),
        (
            "[ > Ghost Player ] -> [ Crate ]",
            "[ > Player ] -> [ Crate ]",
        ),
        ("[ > < Player ] -> [ Crate ]", "[ > Player ] -> [ Crate ]"),
        (
            "late [ > Player ] -> [ Crate ]",
            "late [ Player ] -> [ Crate ]",
        ),
        (
            "late rigid [ Player ] -> [ Crate ]",
            "late [ Player ] -> [ Crate ]",
        ),
        ("+ [ Player ] -> [ Crate ]", "[ Player ] -> [ Crate ]"),
        (
            "[ Player ] again -> [ Crate ]",
            "[ Player ] -> [ Crate ] again",
        ),
        (
            "[ Player random Target ] -> [ Crate ]",
            "[ Player ] -> [ Crate ]",
        ),
        (
            "[ Player ] -> [ Crate > Crate ]",
            "[ Player ] -> [ > Crate ]",
        ),
        (
            "[ Player | no @ ] -> [ Crate | ]",
            "[ Player | no Crate no Target ] -> [ Crate | ]",
        ),
        (
            "[ Player | | ] -> [ | ... | Player ]",
            "[ Player | | ] -> [ | | Player ]",
        ),
        (
            "(up there) [ Player | ] -> [ | Player ]",
            "up [ Player | ] -> [ | Player ]",
        ),
        ("[ Player (me) ] -> [ Crate ]", ""),
        ("[ Player Crate ] -> [ Crate ]", ""),
        ("[ Player ] -> [ Solid ]", ""),
        ("[ ... | Player ] -> [ ... | Crate ]", ""),
        (
            "startloop\n[ Player ] -> [ Crate ]",
            "\n[ Player ] -> [ Crate ]",
        ),
        (
            "endloop\n[ Player ] -> [ Crate ]\nstartloop",
            "startloop\n[ Player ] -> [ Crate ]\nendloop",
        ),
    ] {
        plays_as(&with_rules(faulty), &with_rules(sound));
    }
}

#[test]
fn other_faulty_lines_are_read_as_far_as_they_go() {
    for (old, faulty, sound) in [
        ("author Nobody", "level_select", ""),
        ("author Nobody", "text_color beige", ""),
        ("Crate move 456", "Crate jump 456", ""),
        ("Crate move 456", "sfx0 456 loud", ""),
        ("Player, Wall", "Player, Ghost, Wall", "Player, Wall"),
        ("all Target on Crate", "all Ghost on Crate", ""),
        (
            "all Target on Crate",
            "all Target in Crate",
            "all Target on Crate",
        ),
        (
            "Crate and Target",
            "Crate and Target and Wall",
            "Crate and Target",
        ),
        (
            "Wall or Crate",
            "Wall or Crate\nC = Wall",
            "Wall or Crate\n",
        ),
        ("#.@.#", "#.@.#?", "#.@.#"),
    ] {
        plays_as(&edited(old, faulty), &edited(old, sound));
    }
}

#[test]
fn rules_use_the_last_of_two_definitions() {
    let game = |legend, rule| with_rules(rule).replace("Solid = Wall or Crate", legend);
    plays_as(
        &game("X1 = Wall\nX1 = Crate", "[ X1 ] -> []"),
        &game("\n", "[ Crate ] -> []"),
    );
}

#[test]
fn what_puzzlescript_does_not_play_or_corrupts_is_still_refused() {
    let errors = |count| edited("Crate move 456", &"Crate jump 456\n".repeat(count));
    assert!(read_despite_errors(errors(5).as_bytes()).game.is_some());
    for source in [
        errors(6),
        errors(200),
        with_rules("[ Player | ] -> [ Player ]"),
        with_rules("[ Player ] -> [ moving Player ]"),
        with_rules("[ Player ] -> [ Player Crate ]"),
        edited("#PCO#", "#P?O#"),
    ] {
        let reading = read_despite_errors(source.as_bytes());
        let mut errors = reading
            .diagnostics
            .iter()
            .filter(|it| it.severity == Severity::Error);
        assert!(
            reading.game.is_none() && errors.any(|it| it.remedy.is_none()),
            "{source}"
        );
    }
}
