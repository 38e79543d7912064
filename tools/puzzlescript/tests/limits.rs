//! Each limit admits a source that reaches it, and names the line that passes it.

mod common;

use bytecell_puzzlescript::{limits, read};
use common::{GAME, edited, with_rules};

fn assert_refused(source: &str, line: usize, about: &str) {
    let reading = read(source.as_bytes());
    assert_eq!(reading.error_lines(), [line], "{about}");
    let text = reading.render("game.txt", false);
    assert!(text.contains(about) && text.contains("limit"), "{text}");
}

fn assert_limit(limit: usize, line: usize, about: &str, source: impl Fn(usize) -> String) {
    assert_eq!(
        read(source(limit).as_bytes()).error_lines(),
        [0; 0],
        "{about}"
    );
    assert_refused(&source(limit + 1), line, about);
}

fn numbered(count: usize, item: impl Fn(usize) -> String, joint: &str) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(joint)
}

/// Adds objects, `width` to a layer, and `Many` for any of them.
fn with_objects(source: &str, count: usize, width: usize) -> String {
    let objects = numbered(count, |n| format!("x{n}\nred\n"), "");
    let members = numbered(count, |n| format!("x{n}"), " or ");
    let layers = numbered(
        count,
        |n| format!("x{n}{}", if (n + 1) % width == 0 { '\n' } else { ' ' }),
        "",
    );
    let source = source.replace("LEGEND\n", &format!("{objects}LEGEND\nMany = {members}\n"));
    source.replace("\nRULES", &format!("{layers}\nRULES"))
}

#[test]
fn file_size() {
    assert_limit(limits::FILE_BYTES, 53, "too large", |bytes| {
        GAME.to_owned() + &" ".repeat(bytes - GAME.len())
    });
}

#[test]
fn comment_depth() {
    assert_limit(limits::COMMENT_DEPTH, 42, "nested comments", |depth| {
        with_rules(&("(".repeat(depth) + &")".repeat(depth)))
    });
}

#[test]
fn objects_and_layers() {
    assert_limit(limits::OBJECTS, 8210, "objects", |count| {
        with_objects(GAME, count - 5, 200)
    });
    assert_limit(limits::LAYERS, 799, "layers", |count| {
        with_objects(GAME, count - 3, 1)
    });
    assert_limit(limits::OBJECTS_IN_LAYER, 553, "in one layer", |count| {
        with_objects(GAME, count, 999)
    });
    let random = with_rules("[ Wall ] -> [ random Many ]");
    assert_limit(limits::RANDOM_POOL, 556, "`random`", |count| {
        with_objects(&random, count, 200)
    });
}

#[test]
fn names() {
    let aliases = |count: usize| {
        edited(
            "Crate C",
            &format!("Crate C {}", numbered(count - 12, |n| format!("x{n}"), " ")),
        )
    };
    assert_limit(limits::NAMES, 30, "names", aliases);
}

#[test]
fn text_size() {
    let text = |bytes| "x".repeat(bytes);
    assert_limit(limits::TEXT_BYTES, 1, "an option", |bytes| {
        edited("Crates", &text(bytes))
    });
    assert_limit(limits::TEXT_BYTES, 42, "a message", |bytes| {
        with_rules(&format!("[ Wall ] -> message {}", text(bytes)))
    });
    assert_limit(limits::TEXT_BYTES, 54, "a message", |bytes| {
        format!("{GAME}\nmessage {}", text(bytes))
    });
}

#[test]
fn level_size() {
    assert_limit(limits::LEVEL_SIDE, 54, "columns", |width| {
        format!("{GAME}\n{}", "#".repeat(width))
    });
    assert_limit(limits::LEVEL_SIDE, 309, "rows", |height| {
        format!("{GAME}\n{}", "#\n".repeat(height))
    });
    let ragged = format!("\n{}\n{}", "#".repeat(250), "#\n".repeat(249));
    assert_refused(
        &(GAME.to_owned() + &ragged.repeat(200)),
        32_180,
        "cells in all levels",
    );
}

#[test]
fn rule_size() {
    assert_limit(limits::BRACKETS, 42, "brackets", |count| {
        with_rules(&("[ Wall ] ".repeat(count) + "-> win"))
    });
    assert_limit(limits::RULE_WORDS, 42, "words", |count| {
        with_rules(&format!("[ {}] -> win", "| ".repeat(count - 4)))
    });
    assert_limit(limits::RIGID_GROUPS, 72, "rigid", |count| {
        with_rules(&"rigid [ Wall ] -> [ > Wall ]\n".repeat(count))
    });
}

#[test]
fn exploding_rules() {
    let moving = |cells| {
        with_rules(&format!(
            "[ Wall ] -> win\n[ {} ] -> win",
            vec!["moving Wall"; cells].join(" | ")
        ))
    };
    assert_refused(&moving(7), 43, "expands to 312500");
    assert_refused(&moving(100), 43, "countless");
    let long = format!(
        "right [ {}{}] -> win",
        "moving Wall | ".repeat(7),
        "| ".repeat(500)
    );
    assert_refused(&with_rules(&long), 42, "size limit");
}

#[test]
fn a_legend_that_doubles_at_each_step_stays_small() {
    let steps = numbered(
        500,
        |n| format!("a{0} = a{n} or b{n}\nb{0} = b{n} or a{n}\n", n + 1),
        "",
    );
    let source = edited(
        "\nSOUNDS",
        &format!("a0 = Wall\nb0 = Crate\n{steps}\nSOUNDS"),
    );
    assert!(read(source.as_bytes()).game.is_some());
}

#[test]
fn endless_mistakes_are_cut_off() {
    let reading = read(with_rules(&"[ Nothing ] -> [ ]\n".repeat(10_000)).as_bytes());
    assert_eq!(reading.diagnostics.len(), limits::DIAGNOSTICS);
}
