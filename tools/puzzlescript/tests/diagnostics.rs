//! What authors are told about their mistakes.

mod common;

use bytecell_puzzlescript::{Severity, Verdict, read};
use common::{GAME, edited, with_rules};

/// Renders each source, all of which must have the one verdict.
fn rendered(verdict: Verdict, sources: impl IntoIterator<Item = String>) -> String {
    let render = |source: String| {
        let reading = read(source.as_bytes());
        let text = reading.render("game.txt", false);
        assert_eq!(reading.verdict(), verdict, "{source}\n{text}");
        assert_eq!(reading.game.is_none(), verdict == Verdict::Error);
        text
    };
    sources
        .into_iter()
        .map(render)
        .collect::<Vec<_>>()
        .join("\n")
}

fn edits(edits: &[(&str, &str)]) -> Vec<String> {
    edits.iter().map(|(old, new)| edited(old, new)).collect()
}

#[test]
fn errors_outside_rules() {
    let sources = edits(&[
        ("author", "auther"),
        ("author Nobody", "color_palette amigo"),
        ("author Nobody", "text_color #12345"),
        ("author Nobody", "homepage"),
        ("yellow", "yelow"),
        (".111.", ".121."),
        (".111.", ".1x1."),
        ("Wall #", "Wall P"),
        ("brown\n", ""),
        ("LEGEND", "LEGEND\nLEGEND"),
        ("SOUNDS", "SOUND"),
        ("Wall or Crate", "Wall or Carte"),
        ("Wall or Crate", "Wall or Crate and Target"),
        ("Wall or Crate", "Wall or"),
        ("Crate and Target", "Crate and Wall"),
        ("Crate move 456", "Crate moves 456"),
        ("Crate move 456", "Crate create up 456"),
        ("Player, Wall, Crate", "Player, Crate"),
        ("Background\nTarget", "Background, Target"),
        ("all Target on Crate", "all Target in Crate"),
        ("#PCO#", "#PxO#"),
        ("RULES", "(RULES"),
    ]);
    insta::assert_snapshot!(rendered(Verdict::Error, sources));
}

#[test]
fn errors_in_rules() {
    let rules = [
        "[ > Playr | Crate ] -> [ >Player | Crate ] agian",
        "[ Player ] [ Crate ]",
        "[ Player | Crate ] -> [ Player ]",
        "[ Player ] -> [ Solid ]",
        "[ Player ] -> [ moving Player ]",
        "[ Player Crate ] -> [ ]",
        "[ Target ] -> [ Wall Crate ]",
        "[ Target ] -> [ Wall no Solid ]",
        "[ no @ ] -> [ ]",
        "[ random Solid ] -> [ ]",
        "[ > ] -> [ ]",
        "[ ... | Wall ] -> [ ... | ]",
        "[ Wall | ... | Wall ] -> [ Wall | | Wall ]",
        "late [ > Player ] -> [ Player ]",
        "> [ Player ] -> [ ]",
        "+ [ Player ] -> [ ]",
        "[ Player (me) ] -> [ ]",
        "startloop\n[ Player ] -> [ ]",
        "[ Wall ] -> [ ]\nstartloop\n+ [ Crate ] -> [ ]\nendloop",
    ];
    insta::assert_snapshot!(rendered(Verdict::Error, rules.map(with_rules)));
}

#[test]
fn warnings() {
    let rules = [
        "[ Player ] [ Crate ] -> [ Player ]",
        "[ Player no Wall ] -> sfx1",
        "[ Crate no Solid ] -> [ ]",
        "[ Player ] -> [ random Wall ] (why) again",
    ];
    let sources = edits(&[
        ("author Nobody", "zoomscreen 8 by 8"),
        (".111.", ".111"),
        ("Target\nPlayer", "Target, Wall\nPlayer"),
        ("#.@.#", "#."),
        ("#.@.#", "(row) \n#.@.#"),
    ]);
    insta::assert_snapshot!(rendered(
        Verdict::Warning,
        rules.map(with_rules).into_iter().chain(sources)
    ));
}

#[test]
fn features_of_forks_are_named() {
    let sources = edits(&[
        ("author Nobody", "sprite_size 8"),
        ("author Nobody", "// note"),
        ("author Nobody", "TAGS\nShade = Light Dark"),
        ("Crate C", "Crate C copy:Wall"),
        ("brown", "#80402080"),
        ("[ > Player", "global [ > Player"),
        ("] sfx0", "] undo"),
        ("| Crate ]", "| Crate:> ]"),
        ("message Push", "section Push"),
    ]);
    insta::assert_snapshot!(rendered(Verdict::Error, sources));
}

#[test]
fn one_run_reports_several_mistakes_in_order() {
    let source = with_rules("[ Playr ] -> [ ]\n[ Wall ] -> [ Solid ]\n[ Wall ] -> sfx3")
        .replace("grey", "gery");
    let reading = read(source.as_bytes());
    assert_eq!(reading.error_lines(), [23, 42, 43]);
    assert_eq!(reading.warning_lines(), [44]);
    assert!(
        reading
            .diagnostics
            .is_sorted_by_key(|diagnostic| diagnostic.line)
    );
}

#[test]
fn control_characters_are_shown_not_sent() {
    let source = with_rules("[ \x1b[2J\u{9b}\x07\u{202e}\0 ] -> [ ]");
    let text = read(source.as_bytes()).render("a\x1b]0;\nb", false);
    assert!(!text.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202e}'));
    assert!(
        text.contains("[ ␛[2J�␇�␀ ]") && text.contains("a␛]0;␊b"),
        "{text}"
    );
}

#[test]
fn a_later_stage_can_report() {
    let mut reading = read(GAME.as_bytes());
    assert_eq!(reading.render("game.txt", true), "");
    reading.report(Severity::Warning, 0, "this is slow", None);
    assert!(reading.game.is_some());
    reading.report(
        Severity::Error,
        50,
        "this level is too big",
        Some("shrink it"),
    );
    assert!(reading.game.is_none());
    insta::assert_snapshot!(reading.render("game.txt", false));
}
