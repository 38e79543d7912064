//! A game is the same however its file was typed or saved.

mod common;

use bytecell_puzzlescript::model::{Command, Entry, Game, Selector};
use bytecell_puzzlescript::read;
use common::{GAME, edited, with_rules};

fn game(source: impl AsRef<[u8]>) -> Game {
    let reading = read(source.as_ref());
    assert_eq!(reading.render("game.txt", false), "");
    reading.game.unwrap()
}

#[test]
fn the_model_holds_what_the_source_says() {
    let game = game(edited(
        "author Nobody",
        "color_palette 13\ntext_color Red\nzoomscreen 4X3\nagain_interval .5",
    ));
    let names: Vec<_> = game
        .objects
        .iter()
        .map(|o| (o.name.as_str(), o.layer))
        .collect();
    assert_eq!(
        names,
        [
            ("background", 0),
            ("target", 1),
            ("player", 2),
            ("wall", 2),
            ("crate", 2)
        ]
    );
    assert_eq!(
        game.objects[2].sprite[0][..2],
        [None, Some([0xff, 0x88, 0])]
    );
    assert_eq!(game.objects[3].sprite, [[Some([0x6c; 3]); 5]; 5]);
    assert_eq!(game.prelude.text_color, Some([0x68, 0x37, 0x2b]));
    assert_eq!(
        (game.prelude.zoomscreen, game.prelude.again_interval),
        (Some((4, 3)), Some(0.5))
    );
    assert_eq!(game.player, Selector::Any(vec![2]));
    assert_eq!(game.rules[0].rules.len(), 4);
    let [Entry::Message(text), Entry::Map(map)] = &game.entries[..] else {
        panic!("{:?}", game.entries)
    };
    assert_eq!(text, "Push (gently)!");
    assert_eq!((map.line, map.width, map.height), (53, 5, 3));
    assert_eq!(map.stacks[map.cells[2 * 3 + 2] as usize], [0, 1, 4]);
}

#[test]
fn line_ends_spaces_and_marks_make_no_difference() {
    let spaced = GAME
        .replace(" | ", "\t|\u{a0}")
        .replace(" = ", "=")
        .replace(", ", " ,");
    let utf16 = format!("\u{feff}{GAME}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    assert_eq!(game(utf16), game(GAME));
    for source in [
        GAME.replace('\n', "\r\n"),
        GAME.replace('\n', "\r"),
        GAME.replace('\n', " \t\n  "),
        format!("\u{feff}{GAME}"),
        GAME.trim_end().to_owned(),
        spaced,
        GAME.replace("[ ", "[")
            .replace(" ]", "]")
            .replace(" -> ", "->"),
    ] {
        assert_eq!(game(&source), game(GAME), "{source}");
    }
}

#[test]
fn only_texts_keep_their_letter_case() {
    let mut shouted = game(GAME.to_uppercase());
    assert_eq!(shouted.prelude.title.as_deref(), Some("CRATES"));
    let plain = game(GAME);
    (shouted.prelude, shouted.entries[0]) = (plain.prelude.clone(), plain.entries[0].clone());
    assert_eq!(shouted, plain);
}

#[test]
fn comments_nest_and_may_end_any_line() {
    let commented = |line: &str| match line.is_empty() || line.starts_with("message") {
        true => format!("{line}\n"),
        false => format!("{line}(a (nested) one)\n"),
    };
    assert_eq!(
        game(GAME.lines().map(commented).collect::<String>()),
        game(GAME)
    );
    assert_eq!(game(edited("Wall or", "(a) Wall (b (c)) or")), game(GAME));
    let looped = game(with_rules(
        "startloop (go)\n( [ Wall ] -> win\n) \n[ Wall ] -> message :) (hi\nendloop",
    ));
    assert_eq!(looped.rules.len(), 1);
    assert_eq!(
        looped.rules[0].rules[0].commands,
        [Command::Message(":) (hi".to_owned())]
    );
}

#[test]
fn names_and_glyphs_may_be_in_any_script() {
    let source = edited("Wall #", "Wall 壁")
        .replace("#\n#", "壁\n壁")
        .replace("####", "壁壁壁壁")
        .replace(".#", ".壁");
    let source = source
        .replace("Crate ", "ЯЩИК ")
        .replace("Crate\n", "Ящик\n")
        .replace('@', "🎁");
    let game = game(source.replace("Target O", "Target É").replace("PCO", "PCé"));
    assert_eq!(game.objects[4].name, "ящик");
    assert_eq!(game.entries, self::game(GAME).entries);
}

#[test]
fn the_editors_export_is_read_as_its_game() {
    let source = edited("Crates", "\"Crates\" </b> \\ $1");
    let script = format!(
        "const sourceCode={};compile([\"restart\"],sourceCode);",
        serde_json::json!(source)
    );
    let page = format!(
        "<!DOCTYPE html>\n<script>function f(sourceCode){{sourceCode=1}}</script>\n<script>{script}</script>"
    );
    assert_eq!(game(page), game(source));
    let other = read(b"<html><p>Play my game</p></html>");
    assert!(other.game.is_none() && other.diagnostics[0].message.contains("web page"));
}

#[test]
fn another_encoding_is_named_with_its_line() {
    let reading = read(b"title Tea\nauthor Ren\xe9e\n");
    assert_eq!(reading.error_lines(), [2]);
    assert!(reading.diagnostics[0].message.contains("UTF-8"));
}
